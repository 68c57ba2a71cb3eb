"""A sequence of candies, with the filtered and the smoothed belief about each one's bag beneath it."""

from dataclasses import replace

import numpy as np
from markupsafe import Markup

from bunya.algorithms import em, hmm
from bunya.algorithms.arrays import Bools, Floats, Ints
from bunya.kit import html
from bunya.kit.controls import Setting
from bunya.kit.numbers import chance, fixed, percent, round_step
from bunya.kit.plot import Axis, Panel, whole_ticks
from bunya.kit.progress import climb_panel
from bunya.kit.result import Cells, ResultTable
from bunya.kit.state import next_seed
from bunya.kit.theme import FAINT, INK, LIME, MUTED, RED, fade
from bunya.kit.view import Action, Handle, Readout, Section, Targets, View
from bunya.locales import N_, _

from ..shared.em_view import climb_table, narrate_gain, stepper, worked
from .model import COLORS, SAME_BAGS, Hindsight, Hmm, Learning, last_step

BAGS = ("A", "B")
FLAVOURS = (N_("Lime"), N_("Cherry"))
BELIEF_CONTROLS = ("seen", "watch", "stay")
LEARNING_CONTROLS = ("guess_a", "guess_b", "guess_stay", "step")

# Heights on the plot. A band of beliefs is one unit tall.
RAIL, SMOOTHED, FILTERED, LIMES, CHERRIES, TOP = -0.2, 0.0, 1.4, 2.92, 3.16, 3.4


def _band(panel: Panel, floor: float, chances: Floats, title: str) -> None:
    """A bar for each candy: up from even odds for the first bag, down for the second."""
    times, middle = np.arange(1, len(chances) + 1), floor + 0.5
    panel.segments(panel.x.low, [floor, floor + 1], panel.x.high, [floor, floor + 1], FAINT, 1, "dot")
    for color, own in zip(COLORS, (chances >= 0.5, chances < 0.5), strict=True):
        panel.boxes(times[own] - 0.4, middle, times[own] + 0.4, floor + chances[own], fade(color, 0.85))
    panel.line([panel.x.low, panel.x.high], [middle, middle], MUTED, 1)
    panel.labels([panel.x.low], [floor + 1.15], [title], INK, "middle right")


def _timeline(candies: Bools, seen: int, filtered: Floats, smoothed: Floats, bags: Ints | None) -> Panel:
    """Beliefs are chances of the first bag. Candies after `seen` are grey, and `bags` shade the row."""
    n = len(candies)
    times, every = np.arange(1, n + 1), max(int(round_step(n, 4)), 1)
    across = Axis(0.2, n + 0.8, _("Candy"), whole_ticks(times[every - 1 :: every]), False)
    ticks = {CHERRIES: _("Cherry"), LIMES: _("Lime")}
    a, b = (_("Bag {bag}", bag=bag) for bag in BAGS)
    for floor in (FILTERED, SMOOTHED):
        ticks |= {floor + 1: a, floor + 0.5: "50%", floor: b}
    panel = Panel(_("Which bag gave each candy?"), across, Axis(1.7 * RAIL, TOP, "", ticks, False))
    for bag, color in enumerate(COLORS):
        own = times[:0] if bags is None else times[bags == bag]
        panel.boxes(own - 0.5, LIMES - 0.16, own + 0.5, CHERRIES + 0.16, fade(color, 0.22))
    _band(panel, FILTERED, filtered, _("Filtered: from the candies so far"))
    _band(panel, SMOOTHED, smoothed, _("Smoothed: from later ones too"))
    colors = np.where(times > seen, FAINT, np.where(candies, RED, LIME)).tolist()
    shapes = np.where(candies, "circle", "diamond").tolist()
    size = 10 if n <= 40 else 6
    panel.dots(times, np.where(candies, CHERRIES, LIMES), colors, size, shapes, edge_width=0.5)
    return panel


def _mark_moment(panel: Panel, time: int, seen: int) -> None:
    """Frame one candy and its two bars, and underline the candies seen."""
    panel.line([0.6, seen], [RAIL, RAIL], INK, 2.5)
    floors = np.array([SMOOTHED, FILTERED, LIMES - 0.16])
    tops = np.array([SMOOTHED + 1, FILTERED + 1, CHERRIES + 0.16])
    panel.boxes(time - 0.55, floors, time + 0.55, tops, fade(INK, 0), INK)


def _hindsight_panel(time: int, chances: Floats, seen: int, n: int) -> Panel:
    """The belief about one candy, from when it is seen until the last is."""
    up = Axis(-0.14, 1.14, ticks={0: BAGS[1], 0.5: "50%", 1: BAGS[0]})
    panel = Panel(_("The framed candy"), Axis(-0.04 * n, 1.08 * n, _("Candies seen")), up)
    times = np.arange(time, seen + 1)
    panel.line(times, chances, INK)
    ends = chances[[0, -1]]
    panel.dots([time, seen], ends, [COLORS[int(end < 0.5)] for end in ends], 12)
    sides = "top center", "bottom center"
    texts = [chance(ends[0]), chance(ends[1]) if seen > time else ""]
    panel.labels([time, seen], ends, texts, INK, sides if ends[0] >= ends[1] else sides[::-1], gap=12)
    return panel


def _narrate_hindsight(found: Hindsight) -> str:
    filtered, smoothed = chance(found.watched_filtered), chance(found.watched_smoothed)
    text = _(
        "When candy {time} was unwrapped, bag A had a chance of {chance}.", time=found.watch, chance=filtered
    )
    overturned = (found.watched_filtered > 0.5) != (found.watched_smoothed > 0.5)
    if found.seen == found.watch:
        after = N_("No later candy has been seen, so smoothing has nothing to add.")
    elif smoothed == filtered:
        after = N_("What followed, up to candy {seen}, leaves that as it was.")
    elif overturned and "50%" not in (filtered, smoothed):
        after = N_(
            "What followed, up to candy {seen}, makes it {chance}: later evidence has overturned the verdict."
        )
    else:
        after = N_("What followed, up to candy {seen}, makes it {chance}.")
    return f"{text} {_(after, seen=found.seen, chance=smoothed)}"


def _narrate_swaps(now: Learning) -> str:
    swaps = now.beliefs.moves[:, 0, 1] + now.beliefs.moves[:, 1, 0]
    tied = np.flatnonzero(swaps >= swaps.max() - 1e-9)
    time, late = int(tied[0]) + 2, chance(swaps.max())
    if len(tied) == 1:
        moves = hmm.forward_backward(now.believed, now.cherries[:time]).moves[-1]
        return _(
            "E step: forward–backward counts the swaps. The likeliest is just before candy {time}: "
            "{early} from the candies up to it, and {late} with those after it too.",
            time=time,
            early=chance(moves[0, 1] + moves[1, 0]),
            late=late,
        )
    if len(tied) == len(swaps):
        text = N_(
            "E step: forward–backward counts the swaps. No place is likelier than another: each has a chance of {chance}."
        )
    else:
        text = N_(
            "E step: forward–backward counts the swaps. Places that tie as the likeliest: {count}, "
            "each with a chance of {chance}. The first is just before candy {time}."
        )
    return _(text, count=len(tied), chance=late, time=time)


def _narrate_step(now: Learning) -> str:
    if now.step == now.last:
        return _narrate_end(now)
    if now.step.is_first_half:
        return _narrate_swaps(now)
    if now.step.is_second_half:
        text = _(
            "M step: the smoothed beliefs hold still, and each chance becomes a ratio of expected counts."
        )
        return f"{text} {narrate_gain(now.log_likelihoods, now.iteration)}"
    return _(
        "Now the model is unknown too. Baum–Welch starts from a guess, with log-likelihood {value}.",
        value=fixed(now.log_likelihood),
    )


def _narrate_end(end: Learning) -> str:
    if not end.converged:
        return _(
            "Baum–Welch stopped at its cap of {cap} iterations, with the model still moving.",
            cap=end.iterations,
        )
    text = _(
        "Baum–Welch has converged at iteration {number}, with log-likelihood {value}.",
        number=end.iterations,
        value=fixed(end.log_likelihood),
    )
    if np.ptp(end.cherry) < SAME_BAGS:
        after = N_("The two bags give cherry equally often, so no candy can tell them apart.")
    elif end.true_log_likelihood is not None and end.log_likelihood > end.true_log_likelihood:
        after = N_("The true model scores only {value}: the fit follows the luck of these candies too.")
    else:
        after = N_("It never fell on the way, but another start may end elsewhere.")
    return f"{text} {_(after, value=fixed(end.true_log_likelihood))}"


def _model_table(now: Learning, revealed: bool) -> Markup:
    rows: list[list[str]] = []
    for bag, color, *chances in zip(BAGS, COLORS, now.cherry, now.stay, strict=True):
        rows.append([html.colored(text, color) for text in (_("Bag {bag}", bag=bag), *map(fixed, chances))])
    if revealed:
        for bag, cherry, stay in zip(BAGS, now.truth.cherry, now.truth.stay, strict=True):
            rows.append([_("True {bag}", bag=bag), fixed(cherry, 2), fixed(stay, 2)])
    return html.table(["", _("P(cherry)"), _("P(stay)")], rows)


def _candy_columns(candies: Bools, filtered: Floats, smoothed: Floats) -> dict[str, Cells]:
    unseen = [None] * (len(candies) - len(filtered))
    return {
        _("Candy"): range(1, len(candies) + 1),
        _("Flavour"): [_(FLAVOURS[cherry]) for cherry in candies.tolist()],
        _("P(A), filtered"): [*filtered.tolist(), *unseen],
        _("P(A), smoothed"): [*smoothed.tolist(), *unseen],
    }


def _belief_table(found: Hindsight) -> Markup:
    """The candies about the framed one."""
    columns, first = _candy_columns(found.cherries, found.filtered, found.smoothed), max(found.watch - 5, 0)
    near = zip(*(cells[first : min(found.watch + 4, found.seen)] for cells in columns.values()), strict=True)
    rows = [(time, flavour, *map(fixed, beliefs)) for time, flavour, *beliefs in near]
    return html.table(list(columns), rows, found.watch - 1 - first)


def _ratio(part: float, whole: float) -> str:
    shown = worked(lambda a, b: fixed(a / b if b > em.SMALLEST_WEIGHT else None, 4), part, whole)
    return "{}/{} = {}".format(*shown)


def _expected_counts(now: Learning) -> Markup:
    text = _(
        "Each candy counts towards a bag by its smoothed belief. Each pair of neighbours counts as a stay or a "
        "swap in the same way, and the evidence for a swap comes after it."
    )
    bags = [html.colored(_("Bag {bag}", bag=bag), color) for bag, color in zip(BAGS, COLORS, strict=True)]
    names = _("Cherries, of its candies"), _("Stays, of its stays and swaps")
    parts, wholes = hmm.BaumWelch(now.cherries).e_step(now.believed)[0]
    rows = [zip(bags, map(_ratio, *counts), strict=True) for counts in zip(parts, wholes, strict=True)]
    return html.paragraph(text) + html.abreast(map(html.table, [["", name] for name in names], rows))


def _hindsight_view(found: Hindsight, revealed: Ints | None) -> View:
    n, seen, watch = len(found.candies), found.seen, found.watch
    panel = _timeline(found.cherries, seen, found.filtered, found.smoothed, revealed)
    _mark_moment(panel, watch, seen)
    clear_of_bar = SMOOTHED + (0.8 if found.watched_smoothed < 0.5 else 0.2)
    readouts = [
        Readout("watched_filtered", _("P(A), filtered"), fixed(found.watched_filtered)),
        Readout("watched_smoothed", _("P(A), smoothed"), fixed(found.watched_smoothed)),
    ]
    if revealed is not None:
        readouts += [
            Readout("filtered_correct", _("Filtering is right"), f"{found.filtered_correct}/{seen}"),
            Readout("smoothed_correct", _("Smoothing is right"), f"{found.smoothed_correct}/{seen}"),
        ]
    a, b = map(percent, found.cherry)
    return View(
        panels=[panel, _hindsight_panel(watch, found.history, seen, n)],
        handles=[
            Handle("seen", _("Candies seen"), seen, RAIL, moves="x", control="seen"),
            Handle("watch", _("The framed candy"), watch, clear_of_bar, moves="x", control="watch"),
        ],
        settings={"seen": Setting(seen, high=n), "watch": Setting(watch, high=n)},
        readouts=readouts,
        narration=_narrate_hindsight(found),
        note=_("Bag A gives cherry {a} of the time, and bag B {b}.", a=a, b=b),
        work=[Section(_("Chance of bag {bag}", bag=BAGS[0]), lambda: _belief_table(found))],
    )


def _learning_view(now: Learning, revealed: Ints | None) -> View:
    n, beliefs = len(now.candies), now.beliefs
    drawn = n if now.step else 0
    return View(
        prompt=_("Step forward to see the model learnt from the candies alone."),
        panels=[
            _timeline(now.cherries, n, beliefs.filtered[:drawn, 0], beliefs.smoothed[:drawn, 0], revealed),
            climb_panel(now.log_likelihoods, now.iteration),
        ],
        settings={"step": stepper(now.step, now.last)},
        board=_model_table(now, revealed is not None),
        readouts=[
            Readout("iteration", _("Iteration"), str(now.iteration)),
            Readout("log_likelihood", _("Log-likelihood"), fixed(now.log_likelihood)),
        ],
        narration=_narrate_step(now),
        work=[Section(_("The expected counts of this iteration's M step"), lambda: _expected_counts(now))],
    )


def view(state: Hmm, found: Hindsight | Learning) -> View:
    letters, revealed = found.candies, found.named_bags if state.reveal else None
    shown = (
        _learning_view(found, revealed) if isinstance(found, Learning) else _hindsight_view(found, revealed)
    )
    settings = {
        **dict.fromkeys(BELIEF_CONTROLS if state.learning else LEARNING_CONTROLS, Setting(hidden=True)),
        # The stepper keeps its length while hidden, because a sweep of it starts from the state without a step.
        "step": Setting(0, high=last_step(state.run(found.cherries)), hidden=True),
        **shown.settings,
        "mode": Setting("learn" if state.learning else "beliefs"),
        "reveal": Setting(hidden=found.named_bags is None),
        "length": Setting(len(letters)),
    }
    flipped = [letters[:t] + "cl"[letter == "c"] + letters[t + 1 :] for t, letter in enumerate(letters)]
    times, heights = np.arange(1, len(letters) + 1), np.where(found.cherries, CHERRIES, LIMES)
    picks = Targets(times, heights, label=_("Change a flavour"), field="candies", values=flipped)
    draw = Action(_("Draw new candies"), {"seed": next_seed(state.seed), "candies": None, "watch": None})
    return replace(shown, settings=settings, picks=picks, actions=[draw])


def tables(state: Hmm, found: Hindsight | Learning) -> list[ResultTable]:
    if isinstance(found, Learning):
        filtered, smoothed = found.beliefs.filtered[:, 0], found.beliefs.smoothed[:, 0]
        beside = climb_table(found.log_likelihoods)
    else:
        filtered, smoothed, seen = found.filtered, found.smoothed, range(found.watch, found.seen + 1)
        title = _("The belief about candy {time}, as later candies are seen", time=found.watch)
        beside = ResultTable.of(title, {_("Candies seen"): seen, _("P(A), smoothed"): found.history})
    candies = _candy_columns(found.cherries, filtered, smoothed)
    if state.reveal and found.named_bags is not None:
        candies[_("True bag")] = [BAGS[bag] for bag in found.named_bags]
    return [ResultTable.of(_("Which bag gave each candy?"), candies), beside]
