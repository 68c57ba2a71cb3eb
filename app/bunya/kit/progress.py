"""A run's objective against its steps, for any figure that steps through a run."""

import numpy as np

from bunya.algorithms.arrays import Floats, Ints
from bunya.kit.plot import Axis, Panel, whole_ticks
from bunya.kit.sampling import sample
from bunya.kit.theme import FAINT, INK
from bunya.locales import _


def draw_progress(panel: Panel, heights: Floats, drawn: Ints, now: int) -> None:
    """The heights at the steps `drawn`: all of them in grey, and in ink as far as `now`."""
    so_far = np.minimum(drawn, now)
    panel.line(drawn, heights[drawn], FAINT, 1.5)
    panel.line(so_far, heights[so_far], INK)
    panel.dots([now], [heights[now]], INK)


def climb_panel(log_likelihoods: Floats, iteration: int) -> Panel:
    """EM's log-likelihood by iteration."""
    count = len(log_likelihoods)
    last = max(count - 1, 1)
    ticks = whole_ticks(range(last + 1)) if last < 6 else None
    across = Axis(-0.06 * last, 1.06 * last, _("Iteration"), ticks)
    panel = Panel(_("Log-likelihood"), across, Axis.around(log_likelihoods))
    drawn = np.union1d(np.arange(min(count, 60)), np.append(sample(count, 80), count - 1))
    draw_progress(panel, log_likelihoods, drawn, iteration)
    return panel
