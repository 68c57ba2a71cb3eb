# type: ignore
"""Runs a figure that has no `compute` yet."""

import dataclasses

from bunya.kit import challenge
from bunya.kit.figure import Figure as NewFigure
from bunya.kit.result import Result, ResultTable, plain, value_names
from bunya.kit.templates import render_text
from bunya.locales import speaking


class Old(Result):
    pass


def Goal(solution, reached, **rest):
    return challenge.Goal(reached=lambda state, result: reached(state, plain(result.view.values)), **rest)


def Prediction(answer, **rest):
    return challenge.Prediction(answer=lambda before, after: answer(plain(after.view.values)), **rest)


def Figure(lesson, place, view, challenges, records=None, per_row=(), program=None, **rest):
    def compute(state):
        shown = view(state)
        result = Old()
        vars(result).update(shown.values, view=shown)
        value_names(Old)[:] = shown.values
        return result

    def draw(state, result):
        work = [s._replace(content=lambda s=s: s.content) for s in result.view.work]
        return dataclasses.replace(result.view, work=work)

    path = f"{lesson}/{rest['id'].replace('-', '_')}/program.py.jinja"
    with speaking("en"):
        challenges = challenges()
    return NewFigure(
        compute=compute,
        view=draw,
        challenges=challenges,
        tables=lambda state, result: [ResultTable.of("", {"x": [1, 2, 3]})],
        program=program and (lambda state, result: render_text(path, **program(state))),
        **rest,
    )
