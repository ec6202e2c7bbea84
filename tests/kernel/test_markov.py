"""The solver, against closed forms and against plain value iteration."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fivegates.kernel.markov import solve

ENDS = {"won": 1.0, "drawn": 0.25, "lost": 0.0}


def test_a_gamblers_ruin_has_its_closed_form():
    purses = {0: "lost", 30: "won"}
    moves = {
        n: {"bet": {purses.get(n + 1, n + 1): 0.45, purses.get(n - 1, n - 1): 0.55}}
        for n in range(1, 30)
    }
    worth, ratio = solve(moves, ENDS.get).worth, 0.55 / 0.45
    for n in moves:
        assert worth[n] == pytest.approx((1 - ratio**n) / (1 - ratio**30), abs=1e-12)


@pytest.mark.parametrize("order", [("stall", "leap"), ("leap", "stall")])
def test_stalling_is_never_best_where_something_can_be_won(order):
    leads = {"stall": {"start": 1.0}, "leap": {"won": 0.1, "lost": 0.9}}
    solution = solve({"start": {command: leads[command] for command in order}}, ENDS.get)
    assert (solution.best["start"], solution.worth["start"]) == ("leap", pytest.approx(0.1))


def test_never_ending_is_worth_nothing():
    moves = {"a": {"go": {"b": 0.3, "a": 0.7}}, "b": {"go": {"a": 0.1, "b": 0.9}}}
    assert solve(moves, ENDS.get).worth == {"a": 0, "b": 0}


def test_a_long_chain_needs_no_recursion():
    moves = {n: {"go": {n + 1: 0.9999, "lost": 0.0001}} for n in range(5000)}
    worth = solve(moves, lambda end: float(end == 5000)).worth
    assert worth[0] == pytest.approx(0.9999**5000)


@st.composite
def graphs(draw):
    states = range(draw(st.integers(1, 6)))
    onward = st.dictionaries(
        st.sampled_from([*states, *ENDS]), st.integers(1, 3), min_size=1, max_size=3
    ).map(lambda weights: {to: it / sum(weights.values()) for to, it in weights.items()})
    return {n: draw(st.dictionaries(st.sampled_from("xyz"), onward, min_size=1)) for n in states}


def iterated(moves):
    worth, before = dict.fromkeys(moves, 0.0) | ENDS, None
    while before is None or max(worth[state] - before[state] for state in moves) > 1e-13:
        before = dict(worth)
        for state, commands in moves.items():
            worth[state] = max(
                sum(chance * worth[to] for to, chance in leads.items())
                for leads in commands.values()
            )
    return {state: worth[state] for state in moves}


@given(graphs())
def test_any_graph_agrees_with_value_iteration_and_its_policy_earns_that(moves):
    solution = solve(moves, ENDS.get)
    worth = pytest.approx({state: solution.worth[state] for state in moves}, abs=1e-7)
    assert iterated(moves) == worth
    assert iterated({n: {"best": moves[n][solution.best[n]]} for n in moves}) == worth
