"""What spreadsheet programs save: Excel's and OpenDocument's workbooks, and numbers in cells."""

import csv
import io
import re
from collections.abc import Sequence
from datetime import date

from tussle.model.messages import InputError


def sheet_texts(data: bytes, name: str) -> dict[str, str]:
    """The visible sheets by name, as tab-separated texts. A formula gives its saved result."""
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


def plain_number(cell: str) -> str:
    """A number without the zero decimals or the exponent that a cell's format shows."""
    number = re.fullmatch(
        r"([-+−]?)(\d{1,9}(?:[.,]\d{1,2}|[.,]\d{1,15}(?=E))?(?:E[-+]\d\d?)?)", cell
    )
    return f"{number[1]}{float(number[2].replace(',', '.')):.10g}" if number else cell


def _text(rows: Sequence[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _cell(value: object) -> str:
    if isinstance(value, date):  # what a spreadsheet makes of a typed 1/2
        return "{}/{}".format(*sorted([value.day, value.month]))
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
