"""Files of creatures coming into the library, and the backup of everything."""

from collections import Counter
from datetime import date

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from tussle.api.creatures import add_batch, guessed_encodings
from tussle.model.messages import InputError
from tussle.readers.editions import parse_edition
from tussle.readers.files import use_encoding
from tussle.store import backups
from tussle.text.language import current_language
from tussle.web.imports import Progress, Upload
from tussle.web.openapi import file_of
from tussle.web.schemas.common import Name
from tussle.web.schemas.transfers import ImportView, KeepImport, Restored, Stored
from tussle.web.table import Id, Table

router = APIRouter(tags=["transfers"])
_MOST_NAMED = 20
_ANY_FILE = {"requestBody": {"content": {"application/octet-stream": {}}, "required": True}}


@router.post("/imports", status_code=202, openapi_extra=_ANY_FILE)
async def start_import(
    table: Table, request: Request, name: str = "", rules: Name = "", encoding: Name = ""
) -> ImportView:
    """Begin to read the body, a file or a zip. `rules` is for what does not tell its edition."""
    edition = parse_edition(rules) if rules else None
    with use_encoding(encoding):  # an unknown one is refused now
        upload = Upload(await request.body(), name[-200:], edition, encoding, current_language())
    return get_import(table, table.imports.start(upload))


@router.get("/imports/{id}")
def get_import(table: Table, number: Id) -> ImportView:
    task = table.imports.get(number)
    state = task.state  # read first, so that "done" never comes before the result
    so_far = task.so_far or Progress()
    creatures = so_far.batch.creatures if so_far.batch else []
    return ImportView(
        id=number,
        state=state,
        done=so_far.done,
        total=so_far.total,
        creatures=len(creatures),
        names=sorted((each.name for each in creatures), key=str.isascii)[:_MOST_NAMED],
        guessed_encodings=guessed_encodings(creatures),
        errors=so_far.errors,
    )


@router.delete("/imports/{id}", status_code=204)
def cancel_import(table: Table, number: Id) -> None:
    table.imports.get(number).cancel.set()


@router.post("/imports/{id}/keep")
def keep_import(table: Table, number: Id, request: KeepImport) -> Stored:
    """Store what was read. A different creature of the same name stays unless `overwrite`."""
    so_far = table.imports.get(number).so_far
    if so_far is None or so_far.batch is None:
        raise InputError("import-unfinished")
    stored = add_batch(so_far.batch, overwrite=request.overwrite)
    return Stored(
        counts=Counter(each.outcome for each in stored),
        kept=[each.creature.name for each in stored if each.outcome == "kept"],
    )


@router.get("/backup", response_class=Response, responses=file_of("application/octet-stream"))
def export_backup() -> Response:
    """All fights, encounters, parties, effects and creatures, as one file."""
    headers = {"Content-Disposition": f'attachment; filename="tussle-{date.today()}.tussle"'}
    return Response(backups.make(), 200, headers, "application/octet-stream")


@router.post("/backup", openapi_extra=_ANY_FILE)
async def restore_backup(table: Table, request: Request, replace: bool = False) -> Restored:
    """The body is a backup. What is not here yet is added; `replace` first deletes all that is."""
    counts = await run_in_threadpool(backups.restore, await request.body(), replace)
    table.fights.forget()
    return Restored(**counts)
