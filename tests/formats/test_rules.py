import numpy as np
import pytest
from formats.samples import npy_bytes

from gridwright import GridError, GridWarning

NUMBERS = "-2,0,1,2,5,50,75.5\n"


@pytest.mark.parametrize(
    ("rule", "opened"),
    [
        ("1", [1]),
        ("2, 5", [2, 5]),
        (">=50", [50, 75.5]),
        ("> 50", [75.5]),
        ("<0,>5", [-2, 50, 75.5]),
        ("!=0", [-2, 1, 2, 5, 50, 75.5]),
        ("-2..1,75.5", [-2, 0, 1, 75.5]),
        (">-1e30", [-2, 0, 1, 2, 5, 50, 75.5]),
    ],
)
def test_a_rule_picks_numbers(read, rule, opened):
    values = np.array(NUMBERS.split(","), float)
    assert values[~read(NUMBERS, open_values=rule).blocked[0]].tolist() == opened


def test_a_rule_means_the_same_for_every_dtype(read):
    for dtype in ("?", "u1", "i8", "u8", "f2"):
        data = npy_bytes(np.array([[0, 1]], dtype))
        assert read(data, open_values="-1,1,>1e30,99999999999999999999").blocked.tolist() == [
            [1, 0]
        ]
    assert not read(npy_bytes(np.float32([[0.1]])), open_values="0.1").blocked.any()
    neighbours = npy_bytes(np.array([[2**60, 2**60 + 1]]))
    assert read(neighbours, open_values=str(2**60)).blocked.tolist() == [[False, True]]


def test_a_rule_picks_letters(read):
    grid = read("#.>~\n", open_values=".>", locked_values="~.")
    assert grid.blocked.tolist() == [[True, False, False, True]]
    assert grid.locked.tolist() == [[False, False, False, True]]
    assert grid.no_data is None


def test_locked_values_do_not_count_against_the_evident_rule(read):
    grid = read("0,1,9\n", locked_values="9")
    assert (grid.blocked.tolist(), grid.locked.tolist()) == ([[0, 1, 1]], [[0, 0, 1]])


@pytest.mark.parametrize(
    ("text", "rule", "cause"),
    [
        ("0,1,2\n", None, "holds 0, 1, 2. Say which are open, as in --open 0"),
        ("1,2\n", None, "holds 1, 2"),
        ("#.~\n", None, r"holds '#', '\.', '~'"),
        (",".join(map(str, range(500))), None, "over 30 values"),
        (NUMBERS, ".G", "no rule for numbers"),
        (NUMBERS, ">=5,<50", r"write 5\.\.50"),
        (NUMBERS, "", "a rule is text"),
        (NUMBERS, 1, "a rule is text"),
        ("#.\n", ">=5", "holds letters"),
    ],
)
def test_nothing_is_guessed(read, text, rule, cause):
    with pytest.raises(GridError, match=cause):
        read(text, open_values=rule)


def test_a_rule_that_opens_nothing_is_pointed_out(read):
    with pytest.warns(GridWarning, match="no cell is open by the rule 7; the map holds 0, 1"):
        read("0,1\n", open_values="7")
