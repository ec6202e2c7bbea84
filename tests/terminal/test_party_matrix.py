from pseudo_terminal import play


def test_the_map_key_shows_the_whole_matrix_in_the_smallest_terminal():
    with play("party", "--set", "team=brannoc,orrin,aurel", "--set", "goal=2") as terminal:
        terminal.until("Heroes and Monsters")
        terminal.type("\r")
        terminal.until("M map")
        assert "0   2   2   2   2   *   2   0" not in terminal.text
        terminal.type("m")
        terminal.until(lambda: terminal.text.count("0   0   0   0   0   0   0   0") == 2)
        assert "0   2   2   2   2   *   2   0" in terminal.text
