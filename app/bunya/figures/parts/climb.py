"""The log-likelihood by iteration, for any figure that steps through EM."""

import numpy as np

from bunya.algorithms.arrays import Floats
from bunya.kit.plot import Axis, Panel
from bunya.kit.scatter import sample
from bunya.kit.theme import FAINT, INK
from bunya.locales import _


def climb_panel(log_likelihoods: Floats, iteration: int) -> Panel:
    """The whole climb in grey, and in ink as far as `iteration`."""
    count = len(log_likelihoods)
    last = max(count - 1, 1)
    ticks = {float(i): str(i) for i in range(last + 1)} if last < 6 else None
    across = Axis(-0.06 * last, 1.06 * last, _("Iteration"), ticks)
    panel = Panel(_("Log-likelihood"), across, Axis.around(log_likelihoods))
    drawn = np.union1d(np.arange(min(count, 60)), np.append(sample(count, 80), count - 1))
    so_far = np.minimum(drawn, iteration)
    panel.line(drawn, log_likelihoods[drawn], FAINT, 1.5, name=_("Log-likelihood"))
    panel.line(so_far, log_likelihoods[so_far], INK)
    panel.dots([iteration], [log_likelihoods[iteration]], INK)
    return panel
