"""Names beside a few points, each where it covers nothing."""

from collections.abc import Iterable

import numpy as np

from bunya.algorithms.arrays import Floats
from bunya.kit.plot import Panel, clipped
from bunya.kit.theme import MUTED

MOST_NAMED = 24
LETTER, LINE = 0.031, 0.07  # of a panel's side, on a narrow page
LONGEST_NUMBER = 2  # such a name is drawn even where there is no room
ABOVE = {"top center": (0, 1), "top right": (1, 1), "top left": (-1, 1)}
BELOW = {"bottom center": (0, -1), "bottom right": (1, -1), "bottom left": (-1, -1)}
BESIDE = {"middle right": (1, 0), "middle left": (-1, 0)}

Box = tuple[float, float, float, float]  # its middle and half its size, in a panel from −½ to ½ each way


def _shares(panel: Panel, x: Floats, y: Floats) -> Floats:
    spans = np.array([panel.x.span, panel.y.span])
    shares = np.column_stack([x - panel.x.at(0.5), y - panel.y.at(0.5)])
    shares /= spans.max() if panel.equal else spans
    return shares


def _is_free(box: Box, taken: Floats) -> bool:
    inside = abs(box[0]) + box[2] <= 0.5 and abs(box[1]) <= 0.5
    return inside and not (np.abs(taken[:, :2] - box[:2]) < taken[:, 2:] + box[2:]).all(axis=1).any()


def name_points(
    panel: Panel, x: Floats, y: Floats, names: list[str], size: float,
    scale: float = 1, obstacles: Iterable[Box] = (),
) -> None:  # fmt: skip
    """Outermost first, and away from its neighbours if it can be. `scale` is above 1 in a smaller panel."""
    places, line = _shares(panel, x, y), scale * LINE
    apart = places[:, None] - places
    pushed_up = (apart[..., 1] / ((apart**2).sum(axis=-1) + 1e-4) ** 1.5).sum(axis=1) > -20
    taken = np.array([*((*place, line / 4, line / 4) for place in places), *obstacles])
    texts, sides = [""] * len(names), ["top center"] * len(names)
    for row in np.argsort(-np.hypot(*places.T), kind="stable"):
        text, (across, up) = clipped(names[row], 12), places[row]
        half = scale * LETTER * len(text) / 2
        ways = (ABOVE | BELOW if pushed_up[row] else BELOW | ABOVE) | BESIDE
        boxes = {
            side: (across + right * (half + 0.3 * line), up + rise * 0.8 * line, half, line / 2)
            for side, (right, rise) in ways.items()
        }
        anyway = next(iter(ways)) if len(text) <= LONGEST_NUMBER else None
        if side := anyway or next((side for side in ways if _is_free(boxes[side], taken)), None):
            texts[row], sides[row] = text, side
            taken = np.vstack([taken, boxes[side]])
    panel.labels(x, y, texts, MUTED, sides, size=12, gap=size)
