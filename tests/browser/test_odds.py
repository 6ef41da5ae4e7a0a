"""The odds of an action in full."""

from playwright.sync_api import expect


def test_the_odds_in_full_follow_the_chosen_action(tab):
    tab.open_fight()
    tab.press("The odds in full")
    dialog = tab.page.get_by_role("dialog")
    expect(dialog).to_contain_text("Damage:")
    grapple = dialog.get_by_role("option", name="grapple").first.get_attribute("value")
    dialog.get_by_label("Action").select_option(grapple)
    expect(dialog).to_contain_text("a touch attack")
