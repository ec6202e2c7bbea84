from pathlib import Path

from fivegates.kit import check_game


def test_the_inherited_suite():
    check_game("well", golden=Path(__file__).with_name("golden.txt"))
