"""Reading a table as the API does, and making workbooks to read."""

import io
import json
import struct
import zipfile

import openpyxl
import pytest

from bunya.engine import tables
from bunya.refusal import Refusal


def _bytes(content):
    return content.encode() if isinstance(content, str) else content


def read(content, **choices):
    return json.loads(tables.read(_bytes(content), choices).body)


def preview(content, **choices):
    return json.loads(tables.preview(_bytes(content), choices).body)


def refusal(content, **choices):
    with pytest.raises(Refusal) as raised:
        read(content, **choices)
    return raised.value


def answered(content):
    """What is read after each answer to the question that is asked."""
    return [read(content, **{a["parameter"]: a["value"]}) for a in refusal(content).extra["answers"]]


def left_out(reply):
    return [entry["row"] for entry in reply["left_out"]["rows"]]


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    return saved(book)


def zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return file.getvalue()


def xlsx(*sheets, shared=""):
    """From the XML of each sheet's rows."""
    kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    numbers = range(len(sheets))
    named = "".join(f'<sheet name="S{n}" sheetId="{n + 1}" r:id="r{n}"/>' for n in numbers)
    found = "".join(
        f'<Relationship Id="r{n}" Type="{kinds}/worksheet" Target="worksheets/{n}.xml"/>' for n in numbers
    )
    book = f'<Relationship Id="b" Type="{kinds}/officeDocument" Target="xl/workbook.xml"/>'
    parts = {
        "_rels/.rels": f"<Relationships>{book}</Relationships>",
        "xl/workbook.xml": f'<workbook xmlns:r="{kinds}"><sheets>{named}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{found}</Relationships>",
        "xl/sharedStrings.xml": f"<sst><si><t>{shared}</t></si></sst>",
    }
    for n, rows in enumerate(sheets):
        parts[f"xl/worksheets/{n}.xml"] = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
    return zipped(parts)


def ods_row(cells, attributes="", across=1):
    def cell(value):
        kind = "string" if isinstance(value, str) else f'float" office:value="{value}'
        opening = f'<table:table-cell table:number-columns-repeated="{across}" office:value-type="{kind}">'
        return f"{opening}<text:p>{value}</text:p></table:table-cell>"

    return f"<table:table-row {attributes}>{''.join(map(cell, cells))}</table:table-row>"


def ods(*sheets):
    """From the XML of each sheet's rows."""
    body = "".join(f'<table:table table:name="S{n}">{rows}</table:table>' for n, rows in enumerate(sheets))
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content><office:spreadsheet>{body}</office:spreadsheet></office:document-content>",
        }
    )


def _record(kind, body=b""):
    return struct.pack("<HH", kind, len(body)) + body


def xls(cells, hidden_row=None):
    """An Excel 97 file of one sheet, from {(row, column): value}. Equal texts are stored once."""
    texts = list(dict.fromkeys(value for value in cells.values() if isinstance(value, str)))
    begin = [_record(0x809, struct.pack("<HH12x", 0x600, kind)) for kind in (0x05, 0x10)]
    strings = b"".join(struct.pack("<HB", len(text), 0) + text.encode("latin-1") for text in texts)
    shared = _record(0xFC, struct.pack("<II", len(texts), len(texts)) + strings) + _record(0x0A)
    stream = (
        begin[0]
        + _record(0x85, struct.pack("<I2xBB", 20 + 13 + len(shared), 1, 0) + b"S")
        + shared
        + begin[1]
    )
    if hidden_row is not None:
        stream += _record(0x208, struct.pack("<H10xI", hidden_row, 0x120))
    stream += b"".join(
        _record(0xFD, struct.pack("<HH2xI", *place, texts.index(value)))
        if isinstance(value, str)
        else _record(0x203, struct.pack("<HH2xd", *place, value))
        for place, value in cells.items()
    )
    stream += _record(0x0A)
    # The compound file around it: a header, the table of sectors, the directory, and the stream.
    sectors, end, free = max(len(stream) // 512 + 1, 8), 0xFFFFFFFE, 0xFFFFFFFF
    fats = sectors // 126 + 1
    chain = [0xFFFFFFFD] * fats + [end, *range(fats + 2, fats + 1 + sectors), end]
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack(
        "<16x5H10xII4x5I109I",
        0x3E,
        3,
        0xFFFE,
        9,
        6,
        fats,
        fats,
        4096,
        end,
        0,
        end,
        0,
        *range(fats),
        *[free] * (109 - fats),
    )
    directory = b"".join(
        struct.pack(
            "<64sHBB3I36xIQ",
            name.encode("utf-16-le"),
            2 * len(name) + 2,
            kind,
            1,
            free,
            free,
            child,
            start,
            size,
        )
        for name, kind, child, start, size in [
            ("Root Entry", 5, 1, end, 0),
            ("Workbook", 2, free, fats + 1, 512 * sectors),
        ]
    )
    table = struct.pack(f"<{len(chain)}I", *chain).ljust(512 * fats, b"\xff")
    return header + table + directory.ljust(512, b"\0") + stream.ljust(512 * sectors, b"\0")
