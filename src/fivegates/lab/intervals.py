"""Confidence intervals, for win rates and other shares."""

from math import sqrt

Z95 = 1.959963984540054


def wilson(won: int, runs: int, z: float = Z95) -> tuple[float, float]:
    """Wilson's score interval for a share, which stays sound near 0 and 1."""
    if not runs:
        return 0.0, 1.0
    middle = (won + z * z / 2) / (runs + z * z)
    reach = z * sqrt(won * (runs - won) / runs + z * z / 4) / (runs + z * z)
    return (middle - reach if won else 0.0), (middle + reach if won < runs else 1.0)


def paired(gained: int, dropped: int, runs: int) -> tuple[float, float]:
    """Agresti and Min's 95% interval for the change in a share over the same seeds."""
    up, down, count = gained + 0.5, dropped + 0.5, runs + 2
    reach = Z95 * sqrt(up + down - (up - down) ** 2 / count) / count
    return max((up - down) / count - reach, -1.0), min((up - down) / count + reach, 1.0)


def between(interval: tuple[float, float]) -> str:
    return f"{interval[0]:.1%} to {interval[1]:.1%}"
