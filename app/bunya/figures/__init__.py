"""The figures: a folder a lesson, and in it a folder a figure. Each is imported when it is first asked for."""

import importlib
from collections.abc import Iterator, Mapping

from bunya.figures import kmeans, learning, structure
from bunya.kit.figure import AnyFigure

LESSONS = {"structure": structure.LESSON, "kmeans": kmeans.LESSON, "learning": learning.LESSON}
LESSON_OF = {figure_id: name for name, lesson in LESSONS.items() for figure_id in lesson.figures}


def folder_of(figure_id: str) -> str:
    return f"{LESSON_OF[figure_id]}/{figure_id.replace('-', '_')}"


def neighbours(figure_id: str) -> tuple[str | None, str | None]:
    """The figures before and after this one in its lesson."""
    order = [None, *LESSONS[LESSON_OF[figure_id]].figures, None]
    place = order.index(figure_id)
    return order[place - 1], order[place + 1]


class _Figures(Mapping[str, AnyFigure]):
    def __getitem__(self, figure_id: str) -> AnyFigure:
        figure: AnyFigure = importlib.import_module(
            f"{__name__}.{folder_of(figure_id).replace('/', '.')}"
        ).FIGURE
        return figure

    def __contains__(self, figure_id: object) -> bool:
        return figure_id in LESSON_OF

    def __iter__(self) -> Iterator[str]:
        return iter(LESSON_OF)

    def __len__(self) -> int:
        return len(LESSON_OF)


FIGURES = _Figures()
