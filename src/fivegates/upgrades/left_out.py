"""What a format 1 pack may hold to no effect, and so loses when it is upgraded."""

from collections.abc import Iterator

from fivegates.kernel.content import Fault
from fivegates.kernel.conversion import converted
from fivegates.packs.tree import Tree, join
from fivegates.upgrades.content import acts_at, never_read, rewrites, tables
from fivegates.upgrades.old_records import Able, Lender

_UNREAD = "warning: nothing reads this field, so it has no effect"
_IDLE = "warning: this ability can never act, so it is left out"


def left_out(game: str, pack: Tree) -> Iterator[Fault]:
    for rewrite in rewrites(game):
        for path, table in tables(pack, rewrite.pattern):
            given = {key: table[key] for key in rewrite.fields.__struct_fields__ if key in table}
            if rewrite.write is never_read:
                yield from (Fault(join(path, key), _UNREAD) for key in given)
            elif rewrite.fields in (Able, Lender):
                record = converted(given, rewrite.fields, path, [])
                for key in given:
                    for index, ability in enumerate(getattr(record, key, ())):
                        if not acts_at(path, ability):
                            yield Fault(f"{path}.{key}.{index}", _IDLE)
