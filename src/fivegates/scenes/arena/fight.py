"""What the steps of an effect mean in an arena: reach, blows, summoning and pushing."""

from itertools import product

from fivegates.kernel.run import Run
from fivegates.kernel.view import Spot
from fivegates.rules.actor import Actor
from fivegates.rules.blows import land
from fivegates.rules.effects.forecast import fighters
from fivegates.rules.effects.rulebook import Effect
from fivegates.rules.space import shapes
from fivegates.rules.space.grid import steps_between
from fivegates.scenes.arena import fighting, monsters
from fivegates.scenes.arena.content import ArenaRules
from fivegates.scenes.arena.ground import UNIT, tile_at
from fivegates.scenes.arena.reach import middle
from fivegates.scenes.arena.state import ArenaState, Body, harm

_SIDE = 4
"""Steps can summon to a side that has fewer than this, or for foes than `monsters.most`."""


class ArenaFight(ArenaState):
    def reaches(self, run: Run, user: Actor, means: Effect, target: Actor) -> bool:
        rules = self.rules(run)
        aimed = self._aim(rules, user, means, target)
        return not aimed or shapes.in_range(self.ground(rules).is_open, *aimed)

    def caught(self, run: Run, user: Actor, means: Effect, aimed: Actor) -> list[Actor]:
        rules, skill = self.rules(run), means.record
        if not (found := self._aim(rules, user, means, aimed)):
            return [aimed]
        size = skill.radius if skill.shape == "burst" else found[2]
        area = {*shapes.covered(self.ground(rules).is_open, *found[:2], skill.shape, size)}
        side = self.allies(run, aimed)
        return [it for it in side if it is aimed or area.intersection(self._tiles(rules, it))]

    def land(self, run: Run, attacker: Actor, target: Actor, force: int, means: Effect) -> bool:
        if target.id == self.hero and fighting.absorbs(self, run, self.rules(run), attacker):
            return False
        return land(run, attacker, target, harm(run, force, target), means)

    def summon(self, run: Run, summoner: Actor, kind: str) -> Actor | None:
        """On the nearest tile to the summoner that nobody stands on."""
        rules, hostile = self.rules(run), any(it.actor is summoner for it in self.foes)
        side, most = (self.monsters, rules.monsters.most) if hostile else (self.friends, 0)
        origin = self._tiles(rules, summoner)
        if not (origin and kind in rules.kinds and len(side) < max(most, _SIDE)):
            return None
        taken = {tile for it in fighters(run) for tile in self._tiles(rules, it)}
        for spot in shapes.nearest_free(self.ground(rules).is_open, origin[0], 1, taken):
            side.append(monsters.made(self, run, rules, kind, rules.kinds[kind], spot))
            return side[-1].actor
        return None

    def push(self, run: Run, pusher: Actor, target: Actor, tiles: int) -> bool:
        """Along the row or the column, as far as walls allow. A pull ends a tile short."""
        rules, source, body = self.rules(run), self.body(pusher), self.body(target)
        if not (source and body):
            return False
        ground, size = self.ground(rules), self.size_of(body, rules)
        (x, y), (from_x, from_y) = middle(self, rules, body), middle(self, rules, source)
        gap = max(x - from_x, y - from_y, key=abs)
        stride = UNIT if (gap >= 0) == (tiles > 0) else -UNIT
        for _ in range(tiles if tiles > 0 else min(-tiles, abs(gap) // UNIT - 1)):
            if gap == x - from_x:
                body.x = ground.shift_x(body.x, body.y, stride, size)
            else:
                body.y = ground.shift_y(body.x, body.y, stride, size)
        if isinstance(body, Body):
            body.asleep, body.goes_to = False, None
        return middle(self, rules, body) != (x, y)

    def interrupt(self, run: Run, target: Actor) -> bool:
        slam = self.rules(run).boss.slam
        if not (self.slam and slam and self.boss and self.boss.actor is target):
            return False
        self.slam, self.slam_ready = None, self.now + slam.every
        return True

    def withdraw(self, run: Run, actor: Actor) -> bool:
        if not isinstance(body := self.body(actor), Body) or body is self.boss:
            return False
        actor.hp = 0
        self.monsters = [it for it in self.monsters if it is not body]
        self.friends = [it for it in self.friends if it is not body]
        return True

    def _tiles(self, rules: ArenaRules, actor: Actor) -> list[Spot]:
        """Those that it stands on; none if it is not in the room."""
        if (body := self.body(actor)) is None:
            return []
        (x, y), (width, height) = tile_at(body.x, body.y), self.size_of(body, rules)
        return [(x + dx, y + dy) for dy in range(height) for dx in range(width)]

    def _aim(
        self, rules: ArenaRules, user: Actor, means: Effect, target: Actor
    ) -> tuple[Spot, Spot, int] | None:
        """The two fighters' nearest tiles, and the skill's range; None if either is not here."""
        pairs = product(self._tiles(rules, user), self._tiles(rules, target))
        if not (nearest := min(pairs, key=lambda it: steps_between(*it), default=None)):
            return None
        body = self.body(user)
        sight = self.kind_of(body, rules).sight if isinstance(body, Body) else rules.sight
        return *nearest, getattr(means.record, "range", 0) or sight // 10
