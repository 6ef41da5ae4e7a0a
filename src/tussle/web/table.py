"""All that one running game table holds."""

from typing import Annotated

from fastapi import Depends, Path, Request

from tussle.web.access import Access
from tussle.web.changes import Changes
from tussle.web.imports import Imports
from tussle.web.saved_fights import SavedFight, SavedFights
from tussle.web.simulations import Simulations
from tussle.web.workers import Worker, Workers


class GameTable:
    def __init__(self, access: Access, workers: Workers) -> None:
        self.access = access
        self.changes = Changes()
        self.fights = SavedFights(self.changes.announce)
        self.odds_worker = Worker(workers.runner())
        self.advice_worker = Worker(workers.runner())
        self.simulations = Simulations(workers)
        self.imports = Imports(workers)

    def close(self) -> None:
        self.changes.close()
        self.simulations.close()
        self.imports.close()
        self.odds_worker.close()
        self.advice_worker.close()


async def _table(request: Request) -> GameTable:
    table: GameTable = request.app.state.table
    return table


Table = Annotated[GameTable, Depends(_table)]
Id = Annotated[int, Path(alias="id", ge=0, lt=2**53)]


def _saved(table: Table, number: Id) -> SavedFight:
    return table.fights.get(number)


Saved = Annotated[SavedFight, Depends(_saved)]
