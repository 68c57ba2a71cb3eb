"""One half-step of a run of Lloyd's algorithm, and what the figures say about it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from bunya.algorithms import lloyd
from bunya.algorithms.arrays import Floats, Ints
from bunya.data.table import Table
from bunya.kit.controls import Setting, resolve_step
from bunya.kit.memory import remember
from bunya.kit.numbers import measure
from bunya.kit.view import Readout
from bunya.locales import _, ngettext


@remember
def run_from(points: Floats, start: Floats, labels: Ints | None) -> lloyd.Run:
    return lloyd.run(points, start, labels=labels)


@dataclass(frozen=True)
class Moment:
    table: Table
    run: lloyd.Run
    step: int
    labels: Ints
    changed: Ints  # the rows that this half-step moved to another cluster

    @classmethod
    def of(cls, table: Table, run: lloyd.Run, step: int) -> "Moment":
        step = resolve_step(step, run.last)
        labels = run.labels(table.rows, step)
        before = run.labels(table.rows, step - 1) if step else labels
        return cls(table, run, step, labels, np.flatnonzero(labels != before))

    @property
    def centroids(self) -> Floats:
        centroids: Floats = self.run.offsets[self.step] + self.run.origin
        return centroids

    @property
    def inertia(self) -> float:
        return float(self.run.inertias[self.step])

    @property
    def converged(self) -> bool:
        return self.step == self.run.last and self.run.converged

    @property
    def assigned(self) -> bool:
        """Whether the points have clusters yet."""
        return self.step > 0 or self.run.given is not None

    @property
    def at_means(self) -> bool:
        """Whether each centroid is its cluster's mean. Only then is twice the inertia the sum over pairs."""
        return self.converged or (self.assigned and self.step % 2 == 0)

    @property
    def w_name(self) -> str:
        return "W" if self.at_means else _("2 × inertia")

    def objectives(self) -> list[Readout]:
        label = _("W = 2 × inertia") if self.at_means else _("2 × inertia")
        return [
            Readout("inertia", _("Inertia"), measure(self.inertia)),
            Readout("w", label, measure(2 * self.inertia)),
        ]

    def stepper(self) -> Setting:
        if self.step == 0:
            text = _("Start")
        elif self.step % 2:
            text = _("Assign {number}", number=(self.step + 1) // 2)
        else:
            text = _("Update {number}", number=self.step // 2)
        return Setting(self.step, high=self.run.last, text=text)

    def program(self) -> dict[str, Any]:
        """For programs/lloyd.py.jinja. It starts after the last refill, which scikit-learn does its own way."""
        refills = np.flatnonzero((self.run.taken[: self.step + 1] >= 0).any(axis=1))
        first = int(refills.max(initial=0))
        return {
            "table": self.table,
            "start": self.run.centroids[first],
            "refilled": _("These are the centroids just after an empty cluster was refilled.")
            if first
            else "",
            "labels": self.labels,
            "updates": (self.step - first) // 2,
            "held": _("The points keep these labels until the next assignment.")
            if self.assigned and self.step % 2 == 0
            else "",
        }

    def narrate(self) -> str:
        """What happened, in any half-step but the one that converges."""
        if self.step == 0 and self.assigned:
            return _("The points start in the clusters shown, with each centroid at its cluster's mean.")
        if self.step == 0:
            return _("The centroids are placed. Next, each point will join the nearest one.")
        if self.step == self.run.last:
            return _("The run stopped at its cap of {cap} iterations, still moving.", cap=self.run.iterations)
        return self._narrate_assignment() if self.step % 2 else self._narrate_update()

    def _narrate_assignment(self) -> str:
        if len(self.changed):
            text = ngettext(
                "Assign: {n} point, ringed, finds another centroid nearest and changes cluster.",
                "Assign: {n} points, ringed, find another centroid nearest and change cluster.",
                len(self.changed),
            )
        else:
            text = _("Assign: the centroids hold still, and each point joins the nearest one.")
        if empty := int((lloyd.sizes(self.labels, len(self.centroids)) == 0).sum()):
            text += " " + ngettext(
                "{n} centroid is left with no point.", "{n} centroids are left with no point.", empty
            )
        return text

    def _narrate_update(self) -> str:
        if len(self.changed):
            return _(
                "Update: each empty cluster takes the point farthest from its own centroid, ringed here. "
                "Then each centroid moves to the mean of its points."
            )
        return _("Update: the colours hold still, and each centroid moves to the mean of its points.")
