"""An .xlsx file. It says which cells are text, so a spreadsheet makes no date of 3/8."""

import re
from collections.abc import Iterable
from io import BytesIO

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

_EXACT = re.compile(r"-?[0-9]{1,15}")
"""A spreadsheet rounds longer numbers."""


def workbook(rows: Iterable[list[str]]) -> bytes:
    """Whole numbers are numbers. All else is text, and never a formula."""
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Durero")

    def cell(text: str) -> object:
        if not text or _EXACT.fullmatch(text):
            return int(text) if text else None
        made = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub(" ", text))
        made.data_type, made.number_format = "s", "@"
        return made

    for row in rows:
        sheet.append([cell(text) for text in row])
    book.save(file := BytesIO())
    return file.getvalue()
