"""What cannot change a fight is sorted apart from what is left to the game master."""

from staging import Stage, creature, entry

from tussle.api.creatures import summarize
from tussle.model.creature import Reminder


def test_the_summary_sorts_what_has_no_rule():
    abilities = (Reminder("telepathy"), Reminder("time stop"), Reminder("undersized weapons"))
    summary = summarize(creature(feats=["track", "odd knack"], reminders=abilities))
    assert summary["no_effect"] == ["telepathy", "track"]
    assert summary["not_automated"] == ["time stop", "odd knack"]


def test_a_harmless_name_with_a_dc_is_left_to_the_game_master():
    loud = Reminder("telepathy", text="Whoever hears it makes a DC 15 Will save or goes mad.")
    summary = summarize(creature(reminders=(loud,)))
    assert (summary["no_effect"], summary["not_automated"]) == ([], ["telepathy"])


def test_the_table_is_not_reminded_of_it():
    abilities = (Reminder("telepathy"), Reminder("time stop"))
    stage = Stage(entry("Ann", "party", reminders=abilities), entry("Bo", "foes"))
    assert [e.data["abilities"] for e in stage.noted("reminder")] == [["time stop"]]
