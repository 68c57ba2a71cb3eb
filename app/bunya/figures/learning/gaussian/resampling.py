"""The Gaussian figure's second view: many samples from a known Gaussian, and what each divisor averages."""

from dataclasses import dataclass

import numpy as np

from bunya.algorithms import normal
from bunya.kit.memory import remember
from bunya.kit.numbers import fixed, percent
from bunya.kit.plot import Axis, Panel
from bunya.kit.theme import BLUE, FAINT, GREEN, INK, MUTED, fade
from bunya.kit.view import Readout
from bunya.locales import _

FEWEST_SAMPLES = 20  # on the slider
MOST_SAMPLES = 2000
LARGEST_SAMPLE = 30
DRAWN_COUNTS = np.unique(np.geomspace(1, MOST_SAMPLES, 110).round().astype(int))

_resample = remember(normal.resample)


@dataclass(frozen=True)
class Experiment:
    """The fit plays the part of the truth. Averages are in units of its variance, or of its σ."""

    truth: normal.Fit
    size: int
    count: int
    run: normal.Resamples

    @classmethod
    def of(cls, truth: normal.Fit, size: int, count: int, seed: int) -> "Experiment":
        return cls(truth, size, count, _resample(size, MOST_SAMPLES, seed))

    def values(self) -> dict[str, float]:
        return {
            "average_variance_mle": self.run.variance_mle[self.count - 1],
            "average_variance_n_minus_1": self.run.variance_n_minus_1[self.count - 1],
            "average_sigma_n_minus_1": self.run.sigma_n_minus_1[self.count - 1],
            "expected_variance_mle": (self.size - 1) / self.size,
        }

    def sample_panel(self, column: str) -> Panel:
        mu, sigma = self.truth.mu, self.truth.sigma
        x = mu + sigma * self.run.samples[self.count - 1]
        own_mean, top = float(x.mean()), float(normal.density(mu, mu, sigma))
        across = Axis.around([mu - 3.3 * sigma, mu + 3.3 * sigma], column, pad=0.02)
        panel = Panel(_("The latest sample"), across, Axis(-1.1 * top, 1.25 * top, ticks={}))
        grid = across.grid(81)
        panel.under(grid, normal.density(grid, mu, sigma), fade(FAINT, 0.18))
        panel.line(grid, normal.density(grid, mu, sigma), MUTED, 2, name=_("The true Gaussian"))
        panel.line([mu, mu], [-0.9 * top, top], MUTED, 1.5, "dot")
        lanes = np.linspace(0, -0.9 * top, self.size + 2)[1:-1]
        panel.segments(own_mean, lanes, x, lanes, BLUE)
        panel.line([own_mean, own_mean], [-0.9 * top, 0], BLUE)
        panel.dots(x, lanes, INK, 9 if self.size <= 12 else 6, name=_("Points"))
        texts = [_("true mean"), _("the sample's mean")]
        panel.labels(
            [mu, own_mean], [top, -0.9 * top], texts, [MUTED, BLUE], ["top center", "bottom center"], gap=3
        )
        return panel

    def averages_panel(self) -> Panel:
        ticks = {float(power): str(10**power) for power in range(4)}
        across = Axis(-0.1, np.log10(MOST_SAMPLES) + 0.15, _("Samples averaged"), ticks)
        settled = slice(min(self.count, FEWEST_SAMPLES) - 1, None)
        low = min(0.3, self.run.variance_mle[settled].min() - 0.05)
        high = max(1.45, self.run.variance_n_minus_1[settled].max() + 0.05)
        up = Axis(low, high, ticks={0.5: "0.5", 0.75: "0.75", 1: "1", 1.25: "1.25"})
        panel = Panel(_("Variance found ÷ true"), across, up)
        expected = (self.size - 1) / self.size
        panel.segments(across.low, [1, expected], across.high, [1, expected], MUTED, 1.5, "dot")
        counts = np.minimum(DRAWN_COUNTS, self.count)
        for averages, color, shape, name, side in (
            (self.run.variance_n_minus_1, GREEN, "diamond", "÷ (N − 1)", 1),
            (self.run.variance_mle, BLUE, "circle", "÷ N", -1),
        ):
            heights = averages[counts - 1]
            panel.line(np.log10(counts), heights, color, name=name)
            panel.dots([np.log10(self.count)], [heights[-1]], color, 11, shape)
            level = (1 if side > 0 else expected) + 0.14 * side
            panel.labels([across.high], [level], [name], color, "middle left", 14)
        return panel

    def readouts(self) -> list[Readout]:
        labels = {
            "average_variance_mle": (_("Dividing by N"), BLUE),
            "expected_variance_mle": (_("Expected: (N − 1)/N"), None),
            "average_variance_n_minus_1": (_("Dividing by N − 1"), GREEN),
        }
        values = self.values()
        return [Readout(name, label, fixed(values[name]), color) for name, (label, color) in labels.items()]

    def narration(self) -> str:
        values = self.values()
        return _(
            "A sample lies closer to its own mean than to the true one. So dividing by N = {size} averages "
            "{low} of the true variance here, and tends to {limit}; dividing by N − 1 averages {fair}, "
            "and tends to 100%.",
            size=self.size,
            low=percent(values["average_variance_mle"], 2),
            limit=percent(values["expected_variance_mle"], 1),
            fair=percent(values["average_variance_n_minus_1"], 2),
        )
