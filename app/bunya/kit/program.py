"""A short program that reproduces a view's numbers with scikit-learn or SciPy."""

from typing import Any

import numpy as np

from bunya.kit.figure import Figure, S
from bunya.kit.html import environment


def literal(value: Any) -> str:
    """Python source for a value. A reader's text can only come out of this as a string literal."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple) and len(value) > 3 and isinstance(value[0], list | tuple):
        return "[\n" + "".join(f"    {list(row)!r},\n" for row in value) + "]"
    return repr(list(value) if isinstance(value, tuple) else value)


environment.filters["py"] = literal


def program(figure: Figure[S], state: S) -> str:
    assert figure.program
    return environment.get_template(f"programs/{figure.id}.py.jinja").render(figure.program(state))
