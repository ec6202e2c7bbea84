"""Small random tales, as the tables that their TOML would hold. Every count in them is bounded."""

from itertools import pairwise
from random import Random

from tale.plain_search import WAYS, Runaway, Search, TooLarge, step_from

FLAGS, ITEMS = ("a", "b", "c"), ("key", "gem")
MOST_STATES = 1000


def searched_tale(seed):
    """A tale and its search. Most that cannot be won at all, or are tiny, are passed over."""
    dice = Random(seed)
    wanted = dice.choice(["sound", "stuck"])
    while True:
        tale = Writer(dice).tale()
        try:
            search = Search(tale, MOST_STATES)
        except (TooLarge, Runaway):
            continue
        telling = search.can_be_won() and len(search.states) > 20
        if (telling and search.verdict == wanted) or dice.random() < 0.005:
            return tale, search


class Plan:
    """Rooms in a row with gaps between, nooks along the top, and stray pillars."""

    def __init__(self, dice):
        self.dice, self.things, self.marks = dice, {}, {}
        self.floor, self.gaps, self.nooks, self.rooms = set(), [], [], []
        height, left = dice.choice([1, 2, 2, 3]), 1
        for _ in range(dice.choice([1, 2, 2, 3])):
            if self.rooms:
                rows = dice.sample(range(2, 2 + height), min(height, dice.choice([1, 1, 2])))
                self.gaps += [(left - 1, y) for y in rows]
            width = dice.randint(2, 4)
            self.rooms.append([(left + x, 2 + y) for x in range(width) for y in range(height)])
            self.nooks += [(left + x, 1) for x in range(width) if dice.random() < 0.45]
            left += width + 1
        self.size = left, height + 3
        self.floor = {*self.gaps, *self.nooks, *(it for room in self.rooms for it in room)}
        self.start = dice.choice(self.rooms[0])
        if height > 1 and dice.random() < 0.3:
            self.floor -= {dice.choice(dice.choice(self.rooms))} - {self.start}
        self.used = [self.start]

    def spot(self, *liked):
        """Mostly a free one of those liked; now and then on or beside something else."""
        roll, floor = self.dice.random(), sorted(self.floor)
        if roll < 0.08:
            liked = self.used
        elif roll < 0.2:
            liked = [step_from(it, way) for it in self.used for way in WAYS]
        free = [it for it in liked if it in self.floor and (roll < 0.08 or it not in self.used)]
        self.used.append(
            self.dice.choice(free or [it for it in floor if it not in self.used] or floor)
        )
        return list(self.used[-1])

    def add(self, kind, liked=(), copies=1, **fields):
        name, spots = f"{kind}{len(self.things)}", [self.spot(*liked) for _ in range(copies)]
        unmarked = [tuple(it) for it in spots if tuple(it) not in {self.start, *self.marks}]
        if copies > 1 and unmarked:
            mark = chr(ord("A") + len(self.things))
            self.marks |= dict.fromkeys(unmarked, mark)
            place = {"mark": mark}
        else:
            place = {"at": spots[0]}
        self.things[name] = place | {key.rstrip("_"): it for key, it in fields.items()}
        return name

    def tiles(self):
        marks = dict.fromkeys(self.floor, ".") | self.marks | {self.start: "@"}
        width, height = self.size
        return "\n".join(
            "".join(marks.get((x, y), "#") for x in range(width)) for y in range(height)
        )


class Writer:
    def __init__(self, dice):
        self.dice, self.scripts = dice, {}
        self.vars = {it: dice.random() < 0.2 for it in FLAGS} | {"n": 0}
        self.plans = {f"m{at}": Plan(dice) for at in range(dice.choice([1, 1, 2, 2, 3]))}
        # A tale that speaks of few facts ties them together more often.
        self.topics = dice.sample(
            [*FLAGS, *ITEMS, "a", "key", "n", "gold", "quest", "tam"], dice.randint(2, 5)
        )
        self.lucky, self.fierce = dice.random() < 0.4, dice.random() < 0.25

    def maybe(self, odds):
        return self.dice.random() < odds

    def pick(self, *among):
        return self.dice.choice(among)

    def tale(self):
        plans = list(self.plans.values())
        self.exit(plans[-1])
        self.join_maps()
        gadgets = [
            *[self.door] * 3,
            *[self.giver, self.lever, self.trigger, self.talker, self.chests] * 2,
            *[self.one_way, self.ledge, self.crate, self.pit, self.exit, self.moods],
            *[self.trader, self.wrecker],
        ]
        for _ in range(self.dice.randint(3, 8)):
            self.pick(*gadgets)(self.pick(*plans))
        maps = {key: self.map(key, plan) for key, plan in self.plans.items()}
        start = {
            "map": "m0",
            "gold": self.pick(0, 0, 3, 5, 12),
            "items": self.pick([], [], ["key"]),
        }
        if self.maybe(0.2):
            start["script"] = self.steps(1)
        tale = {
            "start": start,
            "vars": self.vars,
            "items": {it: {"name": it, "price": 2 + at} for at, it in enumerate(ITEMS)},
            "quests": {"q": {"name": "Q", "stages": {"one": "One.", "two": "Two."}}},
            "companions": {"tam": {"name": "Tam", "kind": "mage", "look": "witch"}},
            "monsters": {"imp": {"name": "Imp", "look": "rat", "life": 22, "damage": 12}},
            "scripts": self.scripts,
            "maps": maps,
            "endings": {
                key: {"outcome": outcome, "title": key}
                for key, outcome in (("home", "won"), ("away", "won"), ("dead", "lost"))
            },
        }
        if self.maybe(0.08):
            tale["dead_ends"] = {"meant": self.fact()}
        return tale

    def map(self, key, plan):
        names = list(plan.things)
        self.dice.shuffle(names)
        drawn = {
            "name": key,
            "tiles": plan.tiles(),
            "things": {it: plan.things[it] for it in names},
        }
        return drawn | ({"script": self.steps(1)} if self.maybe(0.2) else {})

    def fact(self):
        match self.pick(*self.topics):
            case "n":
                return f"n {self.pick('==', '>=', '<', '!=')} {self.pick(1, 2, 3)}"
            case "gold":
                return f"self.gold {self.pick('>=', '>=', '<', '==')} {self.pick(2, 3, 5)}"
            case "quest":
                return self.pick("quest.q", "quest.q.one", "quest.q.done", "not quest.q.failed")
            case "tam":
                return self.pick("party.tam", "not party.tam")
            case item if item in ITEMS:
                return f"has.{item} {self.pick('> 0', '> 0', '== 0', '>= 2', '== 1')}"
            case flag:
                return self.pick(flag, f"not {flag}")

    def condition(self, local=True):
        if self.maybe(0.75):
            return self.fact()
        other = self.fact()
        if local and self.maybe(0.3):
            other = self.pick(f"facing.{self.pick(*WAYS)}", f"map.{self.pick(*self.plans)}")
        return f"{self.fact()} {self.pick('and', 'or', 'and not')} {other}"

    def change(self):
        match self.pick(*self.topics):
            case "n":
                sums = ("min(n + 1, 3)", "(n + 1) % 3", "max(n - 1, 0)", 0, 2, "min(has.key, 3)")
                return self.pick(
                    {"set": {"n": self.pick(*sums)}},
                    {"if": "n < 3", "set": {"n": "n + 1"}},
                    {"once": True, "set": {"n": "n + 1"}},
                )
            case "gold":
                return self.pick(
                    {"gold": self.pick(2, 3, 5), "once": True},
                    {"if": "self.gold < 4", "gold": 2},
                    {"gold": -self.pick(1, 2, 3)},
                )
            case "quest":
                stage = self.pick(None, "one", "two", "done", "done", "failed")
                return {"quest": "q"} | ({"stage": stage} if stage else {})
            case "tam":
                return {self.pick("join", "join", "leave"): "tam"}
            case item if item in ITEMS:
                return self.pick(
                    {"give": item, "once": True, "count": self.pick(1, 1, 2)},
                    {"give": item, "if": f"has.{item} < {self.pick(1, 2)}"},
                    {"take": item, "count": self.pick(1, 1, 2)},
                )
            case flag:
                other = self.pick(*FLAGS)
                values = {flag: self.pick(True, True, False, f"not {flag}", self.fact())}
                return {"set": values | ({other: flag} if self.maybe(0.1) else {})}

    def steps(self, depth=2, this=False):
        return [self.step(depth, this) for _ in range(self.pick(1, 1, 2, 2, 3))]

    def step(self, depth, this):
        roll = self.dice.random()
        if roll < 0.5 or (not depth and roll < 0.8):
            step = self.change()
        elif roll < 0.6:
            step = self.question(depth - 1, this)
        elif roll < 0.68:
            step = {"if": self.condition(), "do": self.steps(depth - 1, this)}
            step |= {"else": self.steps(depth - 1, this)} if self.maybe(0.5) else {}
        elif roll < 0.74:
            step = self.call(depth - 1)
        elif roll < 0.8 and self.fierce:
            step = self.fight(depth - 1, this)
        else:
            step = self.pick(
                {"say": "Hm."},
                {"if": self.condition(), "stop": True},
                {"if": self.condition(), "stop": True},
                {"done": True} if this else {"say": "So."},
                {"done": True} if this else {"turn": "party", "facing": self.pick(*WAYS)},
                {"if": self.condition(), "end": self.pick("away", "dead")},
                {"checkpoint": self.pick(True, True, False)} if self.fierce else {"say": "Ah."},
            )
        if self.maybe(0.2):
            step.setdefault("if", self.condition())
        if self.maybe(0.1):
            step["once"] = True
        if self.lucky and self.maybe(0.15):
            step["chance"] = self.pick(40, 60)
        return step

    def question(self, depth, this):
        choices = []
        for number in range(self.pick(1, 2, 2, 3)):
            choice = {"label": f"Choice {number}", "do": self.steps(depth, this)}
            choice |= {"if": self.condition()} if self.maybe(0.4) else {}
            choice |= {"barred": "No."} if "if" in choice and self.maybe(0.3) else {}
            choice |= {"once": True} if self.maybe(0.25) else {}
            choice |= {"again": True} if number and self.maybe(0.4) else {}
            choices.append(choice)
        way_out = self.maybe(0.3) or any("again" in it for it in choices)
        return {"ask": "Well?", "choices": choices + [{"label": "Bye"}] * way_out}

    def call(self, depth):
        if not self.scripts or self.maybe(0.6):
            steps = self.steps(depth)
            name = f"s{len(self.scripts)}"
            loop = [{"say": "Again?"}, {"if": self.fact(), "go": name}]
            self.scripts[name] = steps + loop * self.maybe(0.2)
        verb = self.pick("run", "go")
        return {verb: self.pick(*self.scripts)} | ({"if": self.fact()} if verb == "go" else {})

    def fight(self, depth, this):
        lost = {"lost": self.pick([], self.steps(depth, this))} if self.maybe(0.5) else {}
        # Rested, a bot can both win and lose it.
        return {"do": [{"rest": True}, {"fight": "imp", "won": self.steps(depth, this)} | lost]}

    def exit(self, plan):
        end = {"end": self.pick("home", "home", "away")}
        end |= {"if": self.condition()} if self.maybe(0.6) else {}
        plan.add("out", plan.rooms[-1], solid=self.maybe(0.4), script=[end])

    def warp(self, where):
        plan = self.plans[where]
        places = [{}, {"at": list(self.pick(*sorted(plan.floor)))}]
        places += [{"at": it} for it in plan.things if it.startswith("stairs")] * 2
        facing = {"facing": self.pick(*WAYS)} if self.maybe(0.2) else {}
        return {"warp": where} | self.pick(*places) | facing

    def join_maps(self):
        names = list(self.plans)
        pairs = list(pairwise(names))
        pairs += [it[::-1] for it in pairs if self.maybe(0.8)]
        pairs += [(self.pick(*names), self.pick(*names))] * self.maybe(0.25)
        for here, there in pairs:
            script = [self.warp(there) | ({"if": self.condition()} if self.maybe(0.2) else {})]
            if self.maybe(0.2):
                script.insert(self.pick(0, 1), self.change())
            plan = self.plans[here]
            plan.add("stairs", plan.nooks, solid=self.maybe(0.3), script=script)

    def door(self, plan):
        item = self.pick(*[it for it in self.topics if it in ITEMS] or ["key"])
        lock = [{"if": f"has.{item} == 0", "stop": True}, {"take": item}, {"done": True}]
        toll = [{"if": "self.gold >= 3", "do": [{"gold": -3}, {"done": True}]}]
        fields = self.pick(
            {"if": self.condition(local=False)},
            {"if": self.condition(local=False), "script": self.steps(1, True)},
            {"script": toll if "gold" in self.topics else lock},
            {"script": lock},
            {"script": [{"if": self.condition(), "done": True}]},
        )
        plan.add("door", plan.gaps, self.pick(1, 1, 2), **fields)

    def one_way(self, plan):
        way = self.pick("east", "east", "west", "north")
        plan.add("gate", plan.gaps, script=[{"if": f"facing.{way}", "done": True}])

    def ledge(self, plan):
        by = self.pick(["east"], ["east"], ["west"], ["back"], ["ahead"], ["ahead", "ahead"])
        slide = {"move": "party", "by": by} | ({"if": self.fact()} if self.maybe(0.4) else {})
        plan.add("ledge", plan.gaps, self.pick(1, 1, 2), solid=False, script=[slide])

    def giver(self, plan):
        plan.add("giver", plan.nooks, script=self.steps(1, True))

    def lever(self, plan):
        flag = self.pick(*[it for it in self.topics if it in FLAGS] or ["a"])
        plan.add("lever", plan.nooks, script=[{"set": {flag: f"not {flag}"}}])

    def trigger(self, plan):
        fields = {"if": self.condition(local=False)} if self.maybe(0.3) else {}
        fields |= {"hidden": True} if self.maybe(0.3) else {}
        liked, copies = self.pick(plan.gaps, ()), self.pick(1, 1, 2, 3)
        plan.add("plate", liked, copies, solid=False, script=self.steps(1, True), **fields)

    def talker(self, plan):
        script = self.pick([self.question(1, True)], self.steps(2, True))
        plan.add("folk", plan.nooks, script=script)

    def moods(self, plan):
        fact = self.fact()
        first = plan.add("mood", plan.gaps, if_=fact, script=self.steps(1, True))
        plan.things[f"{first}b"] = {
            "at": plan.things[first]["at"],
            "if": f"not ({fact})",
            "solid": self.maybe(0.6),
            "script": self.steps(1, True),
        }

    def chests(self, plan):
        """In nooks, or in a heap. Most hold nothing that matters."""
        liked = self.pick(plan.nooks, plan.nooks, self.pick(*plan.rooms))
        for _ in range(self.pick(1, 2, 3)):
            loot, flag = [self.change()] * self.maybe(0.35), f"v{len(self.vars)}"
            self.vars[flag] = False
            fields = self.pick(
                {"if": f"not {flag}", "script": [*loot, {"set": {flag: True}}]},
                {"if": flag, "script": [*loot, {"say": "Here."}]},
                {"script": [*loot, {"done": True}]},
                {"script": [*loot, {"done": True}], "done_look": "door_open"},
            )
            plan.add("chest", liked, **fields)
            if fields.get("if") == flag:
                setter = [{"set": {flag: self.pick(True, f"not {flag}")}}]
                plan.add("switch", solid=self.maybe(0.5), script=setter)

    def crate(self, plan):
        room = self.pick(*plan.rooms)
        crate = plan.add("crate", room, script=[{"move": "this", "by": ["ahead"]}])
        if self.maybe(0.6):
            pad = plan.add("pad", room, solid=False)
            plan.add("bars", plan.gaps, if_=f"{self.pick('not ', 'not ', '')}on.{crate}.{pad}")

    def pit(self, plan):
        end = {"end": "dead"} | ({"if": self.condition()} if self.maybe(0.5) else {})
        end |= {"chance": 50} if self.lucky else {}
        plan.add("pit", self.pick(plan.gaps, ()), solid=False, script=[end])

    def trader(self, plan):
        shop = {"shop": self.dice.sample(ITEMS, self.pick(1, 2)), "buys": False}
        plan.add("trader", plan.nooks, script=[self.pick(shop, shop, {"inn": 2})])

    def wrecker(self, plan):
        """Does away with another thing, brings it back or shoves it."""
        if others := [key for key, it in plan.things.items() if "at" in it]:
            other = self.pick(*others)
            step = self.pick(
                {"done": True, "of": other},
                {"done": False, "of": other},
                {"move": other, "by": [self.pick(*WAYS)], "once": True},
            )
            plan.add("wrecker", solid=self.maybe(0.6), script=[step])
