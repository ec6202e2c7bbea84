"""Programs written against a release keep working: `public.txt` pins all that they may use."""

import inspect
from importlib import import_module
from pathlib import Path

import click
import gymnasium
import msgspec

import fivegates
from fivegates.cli import fivegates as command_line
from fivegates.kernel import view
from fivegates.kernel.scene import Scene

PINNED = Path(__file__).with_name("public.txt")
MODULES = ("fivegates", "fivegates.kit", "fivegates.gym")
# These classes have members that only the engine uses. Any other's are all public.
MEMBERS = {
    "Game": "id options start bot bot_names",
    "Run": "step commands view digest copy save save_recording rules tell count refusal unknown",
    "Bot": "choose",
    "Event": "to_dict",
    "View": "to_dict",
    "Dice": "stream below chance weighted between pick shuffled",
    "Step": "value",
    "StepContext": "run owner amount name",
    "Option": "",
    "SceneType": "",
    "Text": "__call__ tell",
    "GameEnv": "__init__ reset step render run action_masks action_for",
    "ViewEnv": "__init__ reset step render run action_masks action_for action_labels expert_action"
    " get_state set_state",
}
INTERNAL = ("fivegates.kit.Blueprint.odds: keyword",)
# Of the stock scenes, only the arguments that docs/new-game.md gives are public.
STOCK_FIELDS = ("table", "party", "threat", "tempo", "heroes", "stock", "node")
NOT_MADE_BY_USERS = ("Game", "Dice", "Step", "StepContext")
ATTRIBUTES = {
    "Run": "game seed options steps outcome score stats events dice shared text",
    "Bot": "dice memory",
    "GameEnv": "scene_names action_names",
    "ViewEnv": "scene_names action_names achievement_names legend",
}


def signature(function):
    """Without annotations, whose spelling differs between Pythons."""
    parameters = [
        each.replace(annotation=each.empty)
        for each in inspect.signature(function).parameters.values()
        if each.name != "self"
    ]
    return str(inspect.Signature(parameters))


def field_lines(kind):
    if issubclass(kind, msgspec.Struct):
        fields = kind.__struct_fields__
        defaults = zip(reversed(fields), reversed(kind.__struct_defaults__), strict=False)
        optional = [field for field, default in defaults if default is not msgspec.NODEFAULT]
    else:
        fields, optional = getattr(kind, "_fields", ()), getattr(kind, "_field_defaults", ())
    for place, field in enumerate(fields):
        position = f"argument {place}" if field in kind.__match_args__ else "keyword"
        yield f"{field}: {position}{', required' * (field not in optional)}"


def class_lines(path, kind):
    name = kind.__name__
    yield f"class {path}"
    if kind.__module__.startswith("fivegates.scenes.") or name in ("Effects", "Items"):
        lines = field_lines(kind) if issubclass(kind, Scene) else ()
        yield from (f"{path}.{it}" for it in lines if it.partition(":")[0] in STOCK_FIELDS)
        return
    if issubclass(kind, Exception):
        yield f"{path} is a {kind.__mro__[1].__name__}"
    if name not in NOT_MADE_BY_USERS:
        yield from (f"{path}.{line}" for line in field_lines(kind))
    own = [key for key, it in vars(kind).items() if inspect.isfunction(it) and key[0] != "_"]
    for member in MEMBERS[name].split() if name in MEMBERS else own:
        found = getattr(kind, member)
        yield f"{path}.{member}{signature(found) if inspect.isfunction(found) else ''}"


def python_lines():
    for module in map(import_module, MODULES):
        for name in module.__all__:
            path, found = f"{module.__name__}.{name}", getattr(module, name)
            if inspect.isclass(found):
                yield from class_lines(path, found)
            else:
                yield path + (signature(found) if inspect.isfunction(found) else "")
    # The parts of a view that games cannot make are still read by bots.
    for name, kind in vars(view).items():
        if inspect.isclass(kind) and kind.__module__ == view.__name__:
            yield from (f"view part {name}.{it}" for it in getattr(kind, "__struct_fields__", ()))
    game = fivegates.load("castle")
    made = {
        "Run": game.start(1),
        "Bot": game.bot(),
        "GameEnv": gymnasium.make("fivegates/Castle-v0").unwrapped,
        "ViewEnv": gymnasium.make("fivegates/Castle-v1").unwrapped,
    }
    for name, attributes in ATTRIBUTES.items():
        yield from (f"{name}().{it}" for it in attributes.split() if hasattr(made[name], it))
    yield from (f"environment {it}" for it in gymnasium.registry if it.startswith("fivegates/"))


def command_lines():
    context = click.Context(command_line)
    names = command_line.list_commands(context)
    commands = {"": command_line, **{it: command_line.get_command(context, it) for it in names}}
    for name, command in commands.items():
        for each in command.params:
            spelt = " ".join(each.opts) if isinstance(each, click.Option) else each.name.upper()
            notes = ["required"] * each.required + ["repeatable"] * each.multiple
            notes += ["flag"] * getattr(each, "is_flag", False)
            yield " ".join(filter(None, ("$ fivegates", name, spelt, *notes)))


def game_lines():
    for game in map(fivegates.load, fivegates.game_ids()):
        yield from (f"game {game.id} bot {name}" for name in game.bot_names)
        for option in game.options:
            yield f"game {game.id} option {option.name}, by default {option.default!r}"
            yield from (f"game {game.id} option {option.name}={it.value}" for it in option.choices)


def surface():
    return [it for it in (*python_lines(), *command_lines(), *game_lines()) if it not in INTERNAL]


def pinned():
    return PINNED.read_text(encoding="utf-8").splitlines()


def test_nothing_released_is_gone_or_changed():
    now = set(surface())
    assert [line for line in pinned() if line not in now] == []


def test_nothing_is_public_by_accident():
    known = set(pinned())
    assert [line for line in surface() if line not in known] == [], "add these to public.txt"
