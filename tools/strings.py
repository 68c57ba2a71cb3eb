"""Bring the PO files into line with the source: `make strings`.

Each folder that has messages has them in its ar.po.
New messages are added with an empty translation, and those no longer used are removed.
"""

import ast
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parents[1]
SOURCES = (ROOT / "app", ROOT / "templates")
FORMS = {"_": 1, "N_": 1, "ngettext": 2}
HEADER = "# Arabic for Bunya, model-written. `make strings` keeps the messages in step with the source."

MessageId = str | tuple[str, ...]


def _messages(path: Path) -> Iterator[MessageId]:
    """Babel's own reader misses calls inside f-strings, so Python is parsed here."""
    if path.suffix != ".py":
        with path.open("rb") as file:
            yield from (found[1] for found in extract("jinja2", file, options={"silent": "false"}))
        return
    calls = [node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda node: (node.lineno, node.col_offset)):
        forms = FORMS.get(getattr(call.func, "id", ""), 0)
        texts = tuple(str(text.value) for text in call.args[:forms] if isinstance(text, ast.Constant))
        if texts:
            yield texts if forms > 1 else texts[0]


def _files(*patterns: str) -> list[Path]:
    return sorted(path for folder in SOURCES for pattern in patterns for path in folder.rglob(pattern))


def catalogs() -> list[Path]:
    return _files("ar.po")


def wanted() -> dict[Path, list[MessageId]]:
    found: dict[Path, dict[MessageId, None]] = defaultdict(dict)
    for path in _files("*.py", "*.html", "*.jinja"):
        for message in _messages(path):
            found[path.with_name("ar.po")][message] = None
    return {catalog: list(messages) for catalog, messages in found.items()}


def translations(path: Path) -> dict[MessageId, MessageId]:
    with path.open("rb") as file:
        pairs = [(message.id, message.string or "") for message in read_po(file) if message.id]
    return {k if isinstance(k, str) else tuple(k): v if isinstance(v, str) else tuple(v) for k, v in pairs}


def write(path: Path, messages: dict[MessageId, MessageId]) -> None:
    catalog = Catalog("ar", fuzzy=False)
    for english, arabic in messages.items():
        catalog.add(english, arabic or ("" if isinstance(english, str) else ("",) * 6)).flags.clear()
    with path.open("wb") as file:
        fields = (
            "Language: ar",
            "Content-Type: text/plain; charset=utf-8",
            f"Plural-Forms: {catalog.plural_forms}",
        )
        file.write(
            (f'{HEADER}\nmsgid ""\nmsgstr ""\n' + "".join(f'"{f}\\n"\n' for f in fields) + "\n").encode()
        )
        write_po(file, catalog, width=0, omit_header=True)


def main() -> None:
    old, new = {path: translations(path) for path in catalogs()}, wanted()
    known = {english: arabic for file in old.values() for english, arabic in file.items() if any(arabic)}
    for path in old.keys() - new.keys():
        path.unlink()
    for path, messages in new.items():
        filled = {english: old.get(path, {}).get(english) or known.get(english, "") for english in messages}
        write(path, filled)
        if missing := sum(not any(arabic) for arabic in filled.values()):
            print(f"{path.relative_to(ROOT)}: {missing} to translate")


if __name__ == "__main__":
    main()
