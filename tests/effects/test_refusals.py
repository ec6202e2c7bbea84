"""What cannot act is refused with its file and line, and nothing that loads can run away."""

import random

import pytest
from packs.making import faults_of, write_pack
from playing import packed

import fivegates
from fivegates.rules.effects.expressions import BadExpression, Term, compiled
from fivegates.rules.effects.names import OF_A_FIGHTER
from fivegates.rules.effects.steps import TARGETS, VERBS

TRIGGERS = [
    "fight_start",
    "fight_end",
    "turn_end",
    "before_dealt",
    "before_taken",
    "dealt",
    "taken",
    "kill",
    "fall",
    "skill_used",
    "status_gained",
]


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ('on.turn_end = [{ heal = "1 +" }]', "is no expression"),
        ('on.turn_end = [{ heal = "self.levle" }]', "Did you mean 'self.level'?"),
        ('on.turn_end = [{ heal = "self.level / 2" }]', "`//` divides"),
        ('on.turn_end = [{ heal = "self.level > 2" }]', "where a number is due"),
        ('on.turn_end = [{ heal = 1, if = "self.level" }]', "where true or false is due"),
        ("on.turn_end = [{ heal = \"__import__('os')\" }]", "is not allowed"),
        ('on.turn_end = [{ heal = "2 ** 99" }]', "is not allowed"),
        ('on.turn_end = [{ heal = "self.__class__" }]', "unknown name"),
        ('on.fight_start = [{ heal = "blow.amount" }]', "no blow under `fight_start`"),
        ('on.turn_end = [{ heal = 1, if = "other.life > 1" }]', "no other fighter"),
        ('on.turn_end = [{ damage = 1, to = "other" }]', "can never act"),
        ("on.dealt = [{ add = 1 }]", "can never act"),
        ("on.dealt = [{ heal = 0 }]", "can never act"),
        ('on.dealt = [{ heal = 1, if = "1 > 2" }]', "always false"),
        ("on.dealt = [{ heal = 1, chance = 0 }]", "from 1 to 100"),
        ("on.dealt = [{ revive = 5 }]", "has not fallen"),
        ("on.fall = [{ revive = 5 }]", "or no fight ends"),
        ("on.dealt = [{ heal = 1, damage = 1 }]", "one verb"),
        ("on.dealt = [{ hael = 1 }]", "Did you mean 'heal'?"),
        ('on.dealt = [{ inflict = "wrad" }]', "Did you mean 'ward'?"),
        ('on.dealt = [{ summon = "nobody" }]', "there is no enemy"),
        ("on.dealtt = [{ heal = 1 }]", "Did you mean 'dealt'?"),
        ('skills = ["none"]', "there is no skill"),
    ],
)
def test_a_fault_names_its_file_and_line(tmp_path, line, told):
    (fault,) = faults_of(write_pack(tmp_path, {"a.toml": f"[hero]\nhits = 9\n{line}\n"}))
    assert "a.toml:3: hero." in fault and told in fault


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ('[heroes.warrior]\nlends = { name = "X", on.kill = [{ heal = 1 }] }', "never read"),
        ("[relics.thorn_ring]\ndo = [{ heal = 1 }]", "never read"),
        ("[items.weapons.cutpurse]\ndefence = 3", "never read"),
        ("[items.potions.cordial]\non.turn_end = [{ heal = 1 }]", "can never fire"),
        (
            '[skills.x]\non.fight_end = [{ heal = 1 }]\nname = "X"\ndo = [{ heal = 1 }]',
            "can never fire",
        ),
        ('[steps]\nx = [{ call = "x" }]', "without end"),
        (
            '[fields.field.battle]\ncombos = [{ name = "X", first = "ise", then = "fire" }]',
            "'ice'?",
        ),
    ],
)
def test_a_field_that_nothing_reads_is_refused(tmp_path, text, told):
    (fault,) = faults_of(write_pack(tmp_path, {"a.toml": text}, "campaign"))
    assert "a.toml:2: " in fault and told in fault


def test_dividing_by_zero_gives_zero_and_products_stay_small():
    assert compiled("7 // 0 + 7 % 0", int, None).constant == 0
    assert compiled(" * ".join(["999999"] * 20), int, None).constant == 10**15


def test_a_chain_of_comparisons_holds_only_if_each_does():
    held = [it for it in range(6) if compiled(f"1 < {it} <= 3", bool, None).constant]
    assert held == [2, 3]


def test_any_text_is_compiled_or_refused_and_reads_only_the_names_given():
    parts = [
        *[
            "+",
            "-",
            "*",
            "//",
            "%",
            "(",
            ")",
            "(",
            ")",
            ",",
            ".",
            "==",
            "<",
            ">=",
            "and",
            "or",
            "not",
            "if",
            "else",
            "min",
            "max",
            "abs",
            "0",
            "1",
            "7",
            "999999",
            "x",
            "x",
            "x",
        ],
        *[
            "**",
            "/",
            "[",
            "]",
            "lambda",
            ":",
            ";",
            "'",
            '"',
            "\\",
            "@",
            ":=",
            "1.5",
            "1e9",
            "1j",
            "None",
            "__class__",
            "open(",
            "f'{x}'",
            "await",
            "é",
            "\x00",
            "\n",
        ],
    ]

    def names(name):
        if name != "x":
            raise BadExpression(name)
        return Term(lambda it: 3, int)

    luck, accepted = random.Random(1), 0
    for _ in range(20_000):
        text = " ".join(luck.choices(parts, k=luck.randint(1, 7)))
        try:
            value = compiled(text, int, names).read(None)
        except BadExpression:
            continue
        accepted += 1
        assert type(value) is int
        if "//" not in text and "%" not in text and text.count("999999") < 3:
            assert value == eval(" ".join(text.split()), {"x": 3}), text
    assert accepted > 300


def random_number(luck, depth=2):
    if not depth or luck.random() < 0.4:
        who = luck.choice(("self", "self", "target", "other"))
        return luck.choice(
            ("1", "3", "40", "999999", "blow.amount", f"{who}.{luck.choice([*OF_A_FIGHTER])}")
        )
    sign = luck.choice(("+", "-", "*", "//", "%"))
    return f"({random_number(luck, depth - 1)} {sign} {random_number(luck, depth - 1)})"


def random_step(luck, enemy):
    verb = VERBS[luck.choice([it for it in VERBS if VERBS[it].takes != "steps"])]
    ids = {"status": luck.choice(("a", "b", "ward")), "enemy": enemy}
    value = "true" if verb.takes == "true" else f'"{ids.get(verb.takes) or random_number(luck)}"'
    extras = [
        f'to = "{luck.choice(TARGETS)}"',
        f"chance = {luck.randint(1, 99)}",
        f'if = "{random_number(luck, 1)} > {random_number(luck, 1)}"',
        f"times = {luck.randint(1, 3)}",
    ]
    return (
        f"{{ {', '.join([f'{verb.name} = {value}', *luck.sample(extras, luck.randint(0, 2))])} }}"
    )


def random_game(luck, foe):
    """The campaign with as many random lines as load, on statuses, a relic, a skill and a foe."""
    fivegates.load("campaign")  # The verbs are known once a game with effects has loaded.
    head = [
        'statuses.a = { name = "A", turns = 2, stacking = "add" }',
        f'statuses.b = {{ name = "B", turns = 1, skips = {str(luck.random() < 0.5).lower()} }}',
        'relics.r = { name = "R", skills = ["s"] }',
        'skills.s = { name = "S", do = [{ inflict = "a" }] }',
        f'{foe}.skills = ["s"]',
    ]
    places = [
        f"{it}.on.{on}" for it in ("statuses.a", "statuses.b", "relics.r", foe) for on in TRIGGERS
    ]
    enemy = foe.rpartition(".")[2]
    lines = {
        it: f"[{random_step(luck, enemy)}]" for it in ("skills.s.do", *luck.sample(places, 30))
    }
    while True:
        try:
            return packed(
                "campaign", "\n".join(head), "\n".join(f"{a} = {b}" for a, b in lines.items())
            )
        except fivegates.BadFile as error:
            sound = {path: it for path, it in lines.items() if f"{path}." not in str(error)}
            assert len(sound) < len(lines), error
            lines = sound


FOES = {
    "fields.field": "fields.field.monsters.marine",
    "keeps.keep": "keeps.keep.monsters.footmen",
    "roads.road": "roads.road.way.enemies.tollkeeper",
    "deeps.deep": "deeps.deep.caves.enemies.deep_rat",
    "vaults.vault": "vaults.vault.arena.kinds.sentry",
}


@pytest.mark.parametrize("encounter", FOES)
@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(it, marks=pytest.mark.sweep) for it in range(1, 12))]
)
def test_random_effects_never_crash_or_chain_without_end(encounter, seed):
    game = random_game(random.Random(f"{encounter} {seed}"), FOES[encounter])
    run, bot = game.start(seed, practice=encounter, relics="r"), game.bot("random", seed)
    while run.outcome is None and run.steps < 120:
        assert len(run.step(bot.choose(run))) < 20_000
        assert run.chain is None
        if run.steps % 15 == 0:
            run = game.restore(run.snapshot())
