"""Carries a fight's wounds over to its party, and never over newer ones unasked."""

from tussle.api.parties import Homecoming, party_of, wounds_of
from tussle.model.messages import InputError, unknown
from tussle.store import fights, parties
from tussle.store.parties import Party
from tussle.store.table import OutdatedError
from tussle.text.language import _
from tussle.web.saved_fights import SavedFight
from tussle.web.schemas.library import CarryPlan, Dispute
from tussle.web.schemas.steps import CarryOver
from tussle.web.views.creatures import member_view, party_view


def carry_plan(saved: SavedFight) -> CarryPlan:
    party = _party(saved)
    if party is None or saved.party is None:
        return CarryPlan(party=None, disputed=[], guests=[])
    home = _homecoming(saved, party)
    return CarryPlan(
        party=party_view(saved.party, party),
        disputed=[
            Dispute(saved=member_view(each), fought=member_view(home.after[each.name]))
            for each in home.disputed
        ],
        guests=[member_view(each) for each in home.guests],
    )


def carry_over(draft: SavedFight, request: CarryOver) -> None:
    party = _party(draft)
    if party is None or draft.party is None:
        _found_party(draft)
        return
    if request.party_revision not in (None, party.revision):
        raise OutdatedError("stale-party")
    home = _homecoming(draft, party)
    if home.disputed and request.overwrite is None:
        raise OutdatedError("newer-wounds", names=[each.name for each in home.disputed])
    guests = [each.name for each in home.guests]
    for name in set(request.join) - set(guests):
        raise unknown("combatant", name, guests, place="join")
    settled, carried = home.settled(request.overwrite or [], request.join)
    parties.change(draft.party, lambda _old: settled, party.revision)
    fights.note_carried(draft.id, carried)


def _found_party(draft: SavedFight) -> None:
    if not draft.players_side:
        raise InputError("no-players-side")
    party = party_of(draft.fight, draft.players_side, _("The party"))
    draft.party = parties.add(party)
    fights.note_carried(draft.id, {each.name: wounds_of(each) for each in party.members})


def _party(saved: SavedFight) -> Party | None:
    """None where it had none, or that has been deleted."""
    return None if saved.party is None else parties.parties().get(saved.party)


def _homecoming(saved: SavedFight, party: Party) -> Homecoming:
    return Homecoming(party, saved.fight, saved.players_side, fights.carried(saved.id))
