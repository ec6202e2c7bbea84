"""A share of what tools/random_tales.py runs."""

import pytest
from tale.judging import judge
from tale.random_tales import searched_tale


@pytest.mark.parametrize("seed", range(30))
def test_the_prover_agrees_with_a_plain_search(seed):
    judge(*searched_tale(seed))
