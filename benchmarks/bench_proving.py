"""What a proof costs: against loading the tale, with more chests, and where it must give up."""

import tomli
from ratios import report, turn_about

import fivegates
from fivegates import catalog
from fivegates.kernel.save import Changes, Pack
from fivegates.tale.proof.verdict import Proof

WON = '[endings.won]\noutcome = "won"\ntitle = "Won"\n'


def made(text):
    return catalog.load_changed("tale", Changes((Pack("bench", tomli.loads(text + WON)),)))


def hall(chests, way_out="true"):
    """A row of chests in nooks, each with a variable of its own."""
    row = "#." * chests + "#"
    things = "".join(
        f'things.c{at} = {{ at = [{2 * at + 1}, 0], if = "not v{at}", '
        f"script = [{{ gold = 5 }}, {{ set = {{ v{at} = true }} }}] }}\n"
        for at in range(chests)
    )
    return made(
        "[vars]\n"
        + "".join(f"v{at} = false\n" for at in range(chests))
        + f'[maps.hall]\nname = "Hall"\ntiles = """{row}\n@{"." * (2 * chests - 1)}>"""\n{things}'
        + f'things.out = {{ mark = ">", script = [{{ if = "{way_out}", end = "won" }}] }}\n'
    )


def proving(game, wanted="sound", **options):
    def job():
        assert Proof(game, **options).verdict == wanted

    return job


def the_last_ferry():
    """Loaded as a user's pack is, from its folder, since an installed game is read only once."""
    game = fivegates.load("ferry")

    def with_walks():
        proof = Proof(game)
        assert all(proof.walk_to_ending(it)[0].arrived for it in proof.endings)
        assert proof.verdict == "sound" and not any(proof.unreached.values())

    load, verdict, whole = turn_about(
        lambda: fivegates.load(game.blueprint.folder), proving(game), with_walks, rounds=3
    )
    for what, taken in (("The Last Ferry's verdict", verdict), ("With walks and unreached", whole)):
        figure = f"{taken / load:.1f}× its load ({taken:.2f} s)"
        report(what, figure, "under 10×", taken < 10 * load)


def chests():
    few, many = turn_about(proving(hall(12)), proving(hall(120)))
    figure = f"{many / few:.1f}× ({many * 1000:.0f} ms)"
    report("120 optional chests against 12", figure, "under 10×", many < 10 * few)


def limits():
    counter = made(
        '[vars]\nn = 0\n[maps.a]\nname = "A"\ntiles = "@G"\nthings.g = { mark = "G", script = ['
        '{ set = { n = "n + 2" } }, { if = "n % 2 == 1", end = "won" }] }\n'
    )
    ferry, *others = turn_about(
        proving(fivegates.load("ferry")),
        proving(counter, "unknown"),
        proving(hall(40, "self.gold >= 200"), "unknown"),
        rounds=1,
    )
    for what, taken in zip(("A count without end", "40 needed chests"), others, strict=True):
        print(f"     {what}: unknown after {taken / ferry:.1f}× the Ferry's proof ({taken:.1f} s)")


if __name__ == "__main__":
    the_last_ferry()
    chests()
    limits()
