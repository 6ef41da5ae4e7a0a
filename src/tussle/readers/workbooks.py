"""Turns the sheets of an Excel or OpenDocument workbook into tab-separated texts."""

import csv
import io
from collections.abc import Sequence
from datetime import date

from tussle.model.messages import InputError


def sheet_texts(data: bytes, name: str) -> dict[str, str]:
    """The visible sheets by their names. A formula gives its saved result, and is never run."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return {
            sheet.name: _text(book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False))
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible
        }
    except (CalamineError, OSError):
        raise InputError("workbook-damaged", file=name) from None


def _text(rows: Sequence[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _cell(value: object) -> str:
    if isinstance(value, date):  # what a spreadsheet makes of a typed 1/2
        return "{}/{}".format(*sorted([value.day, value.month]))
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
