import pytest

from bunya.figures.learning.beta_prior import BetaPrior
from tests.figures_support import narration, reply, values


def test_one_cherry_under_beta_2_2():
    found = values("beta-prior")
    assert (found["posterior"], found["imaginary"]) == ([3, 2], [1, 1])
    assert [found[name] for name in ("mle", "map", "mean")] == pytest.approx([1, 2 / 3, 0.6])


def test_plenty_of_data_outweighs_the_prior():
    assert values("beta-prior", cherry=180, lime=70)["mean"] == pytest.approx(0.716535, abs=5e-7)
    assert "0.0035 from the MLE" in narration("beta-prior", cherry=180, lime=70)


def test_a_flat_prior_gives_the_mle_and_add_one_smoothing():
    found = values("beta-prior", a=1, b=1, cherry=18, lime=7)
    assert (found["map"], found["mean"]) == (found["mle"], 19 / 27)


@pytest.mark.parametrize(("a", "b", "mode"), [(1, 1, None), (0.5, 0.5, None), (0.5, 3, 0), (3, 1, 1)])
def test_the_map_is_at_an_end_or_undefined(a, b, mode):
    found = reply("beta-prior", a=a, b=b, cherry=0)
    assert (found["values"]["mle"], found["values"]["map"]) == (None, mode)
    assert ("no MAP" in found["narration"]) == (mode is None)


def test_imaginary_candies_are_drawn_only_when_whole():
    assert reply("beta-prior", a=4, b=3)["html"]["stage"].count(" 14m") == 3 + 2 + 1
    assert reply("beta-prior", a=4.5, b=3)["html"]["stage"].count(" 14m") == 1


def test_the_track_keeps_the_order_in_which_candies_were_unwrapped():
    state = BetaPrior()
    for is_cherry in (0, 0, 1, 1):
        state = BetaPrior.from_link(state.patched(state.unwrapped(is_cherry)).link())
    assert [part.tolist() for part in state.history()] == [[0, 1, 2, 3, 4, 5], [0, 1, 1, 1, 2, 3]]


def test_an_order_that_the_counts_do_not_hold_is_ignored():
    seen, cherries = BetaPrior(cherry=2, lime=2, latest=(0, 0, 0)).history()
    assert (seen.tolist(), cherries.tolist()) == ([0, 1, 2, 3, 4], [0, 1, 1, 2, 2])
