import random

import pytest

from fivegates.kernel.search import cheapest_first
from fivegates.rules.space.grid import beside, mark_at
from fivegates.rules.space.routes import cheapest_routes

COSTS = {".": 2, "~": 9}


def test_a_route_goes_round_dear_ground_and_never_through_a_wall():
    routes = cheapest_routes([".~.#.", "...#."], (0, 0), COSTS, {}, ())
    assert routes[2, 0] == (8, (2, 1)) and (4, 0) not in routes


def test_a_toll_turns_a_route_aside_and_is_no_part_of_its_cost():
    assert cheapest_routes(["...", "..."], (0, 0), COSTS, {(1, 0): 50}, ())[2, 0] == (8, (2, 1))
    assert cheapest_routes(["..."], (0, 0), COSTS, {(1, 0): 50}, ())[2, 0] == (4, (1, 0))


def test_a_dead_end_is_reached_and_not_passed():
    assert [*cheapest_routes(["..."], (0, 0), COSTS, {}, [(1, 0)])] == [(0, 0), (1, 0)]


@pytest.mark.parametrize("seed", range(20))
def test_routes_and_their_ties_are_those_of_the_plain_search(seed):
    dice = random.Random(seed)
    rows = ["".join(dice.choices("....~#", k=9)) for _ in range(6)]
    tolls = {(dice.randrange(9), dice.randrange(6)): 6 for _ in range(5)}

    def onward(offer):
        weight, cost, spot, _ = offer
        for to in beside(spot):
            if price := COSTS.get(mark_at(rows, to)):
                yield weight + price + 1 + tolls.get(spot, 0), cost + price, to, spot

    offers = cheapest_first([(0, 0, (4, 3), (4, 3))], onward, lambda offer: offer[2])
    plain = [(spot, (cost, before)) for _, cost, spot, before in offers]
    assert [*cheapest_routes(rows, (4, 3), COSTS, tolls, ()).items()] == plain
