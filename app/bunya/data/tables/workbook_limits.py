"""Refusing a workbook that is past the limits while it is unpacked, several times sooner than by parsing it."""

import posixpath
import re
from xml.etree import ElementTree
from zipfile import ZipFile

from bunya.data.table import MOST_COLUMNS, MOST_ROWS, too_many_columns, too_many_rows
from bunya.locales import _
from bunya.refusal import Refusal

MOST_UNPACKED = 40 * 2**20
_OPENING_ROWS = 200  # in which the columns are counted

# A sheet is read as a dense block, so one far-off cell would take gigabytes.
_FAR_CELL = re.compile(
    rb""" r=["'](?:[A-Z]{3}\d|[I-Z][A-Z]\d|[A-Z]*(?:\d{6}|[3-9]\d{4}))[^>]*[^/]><(?!/|c\b)"""
)
_NUMBER = re.compile(rb'"><v>(?<!t="[sbe]"><v>)(?<!t="str"><v>)')


def require_small(archive: ZipFile) -> None:
    if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
        message = _(
            "Unpacked, this workbook is larger than the limit of {size} MB.", size=MOST_UNPACKED // 2**20
        )
        raise Refusal(message, status=413)


def _parts_of(archive: ZipFile, sheet: str) -> list[str]:
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    ids = {value for s in sheets if s.get("name") == sheet for key, value in s.items() if key.endswith("}id")}
    relations = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    return [posixpath.join("/xl", r.get("Target", ""))[1:] for r in relations if r.get("Id") in ids]


def require_within_limits(archive: ZipFile, sheet: str) -> None:
    for part in _parts_of(archive, sheet):
        xml = archive.read(part)
        rows = xml.split(b"</row>", 3 * MOST_ROWS)
        if any(len(_NUMBER.findall(row)) > MOST_COLUMNS for row in rows[:_OPENING_ROWS]):
            raise too_many_columns()
        if sum(bool(_NUMBER.search(row)) for row in rows) > MOST_ROWS:
            raise too_many_rows()
        if _FAR_CELL.search(xml):
            message = _(
                "A sheet has cells far beyond the limits of {rows} rows and {columns} columns.",
                rows=f"{MOST_ROWS:,}",
                columns=MOST_COLUMNS,
            )
            raise Refusal(message)
