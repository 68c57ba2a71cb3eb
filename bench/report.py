"""Results as Markdown tables."""

from collections.abc import Iterable, Sequence


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "**no**"
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 10 else f"{value:.1f}"
    return str(value)


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    lines = [header, ["---"] * len(header), *rows]
    print(
        f"\n### {title}\n", *(f"| {' | '.join(map(_cell, line))} |" for line in lines), sep="\n", flush=True
    )
