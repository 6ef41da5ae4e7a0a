"""One browser tab, worked as a person works it: by what its controls are called."""

import re

from playwright.sync_api import expect

from tussle import Fight

MIRA = {
    "name": "Mira",
    "hp": 38,
    "ac": 19,
    "bab": 4,
    "str": 17,
    "dex": 14,
    "ref": 3,
    "attack": "longsword +9 (1d8+5/19-20)",
}
BRUTE = {"name": "Brute", "hp": 60, "ac": 15, "bab": 3, "str": 16, "attack": "club +6 (1d6+3)"}


def _with_a_seed(route):
    """The page draws a seed for each new fight, and a test needs the same dice every time."""
    request = route.request
    if request.method == "POST":
        route.continue_(post_data={"seed": 1, **request.post_data_json})
    else:
        route.continue_()


class Tab:
    def __init__(self, page):
        self.page = page
        self.errors = []
        self.clicks = 0
        page.route(re.compile(r"/api/fights(\?|$)"), _with_a_seed)
        page.on("console", self._note_error)
        page.on("pageerror", lambda error: self.errors.append(error.stack))

    def _note_error(self, message):
        # The browser logs each refusal of the API, and a stopped server: no fault of the page.
        failed = re.search(r"status of 4|ERR_CONN|ERR_EMPTY", message.text)
        refused = "/api/" in message.location["url"] and failed
        if message.type == "error" and not refused:
            self.errors.append(message.text)

    @property
    def front(self):
        """The dialog on top, or else the page."""
        dialogs = self.page.locator("dialog:modal")
        return dialogs.last if dialogs.count() else self.page

    @property
    def log(self):
        return self.page.locator(".log-lines")

    @property
    def question(self):
        return self.page.locator(".question")

    @property
    def notice(self):
        return self.page.locator(".notice")

    def goto(self, path):
        self.page.goto(path)

    def reload(self):
        self.page.reload()

    def settle(self):
        expect(self.page.locator("main[aria-busy=true]")).to_have_count(0)

    def click(self, locator):
        self.clicks += 1
        locator.click()
        self.settle()

    def press(self, name, role="button", exact=True):
        self.click(self.front.get_by_role(role, name=name, exact=exact))

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def field(self, label):
        name = re.compile(f"^{re.escape(label)}")
        return self.front.get_by_label(name).locator("visible=true").first

    def fill(self, **fields):
        for label, value in fields.items():
            self.field(label.replace("_", " ")).fill(str(value))

    def search(self, words):
        self.fill(Search=words)
        expect(self.page.locator(".results li").first).to_contain_text(words, ignore_case=True)

    def type_die(self, die):
        """Into the field that the question has given the focus."""
        expect(self.page.locator(".question input").first).to_be_focused()
        self.page.keyboard.type(str(die))
        self.keys("Enter")

    def row(self, name):
        named = self.page.locator(".name").get_by_text(name, exact=True)
        return self.page.locator(".combatant").filter(has=named)

    def select(self, name):
        self.click(self.row(name).locator(".name"))

    def hit_points(self, name):
        return self.row(name).locator(".hp")

    def action(self, verb):
        named = self.page.locator(".verb").get_by_text(verb, exact=True)
        return self.page.locator(".action").filter(has=named)

    def expect_turn(self, name):
        expect(self.page.locator("#actor")).to_have_text(name)

    def api(self, path, body):
        body = {"seed": 1, **body} if path == "fights" else body
        response = self.page.request.post(f"/api/{path}", data=body)
        assert response.ok, response.text()
        return response.json()

    def get(self, path):
        return self.page.request.get(f"/api/{path}").json()

    def fight(self, view):
        """As it stands now, in the library's terms."""
        return Fight.from_json(self.get(f"fights/{view['id']}/fight.json"))

    def encounter(self, view):
        return self.fight(view)._history.encounter

    def effect_on(self, name, effect):
        bearer = self.fight({"id": self.page.url.rpartition("/")[2]})._state.get(name)
        return next(each.effect for each in bearer.effects if each.effect.name == effect)

    def open_fight(self, *combatants, **keys):
        """At its first turn, with every die asked for. By default Mira goes before the Brute."""
        combatants = combatants or (
            {"creature": MIRA, "side": "party", "initiative": 20},
            {"creature": BRUTE, "side": "foes", "initiative": 10},
        )
        encounter = {"combatant": combatants, **keys}
        view = self.api("fights", {"encounter": encounter, "controls": {"foes": {"dice": "ask"}}})
        while view["question"]:
            view = self.api(f"fights/{view['id']}/answer", {"revision": view["revision"]})
        self.goto(f"./#/fights/{view['id']}")
        expect(self.page.locator("#actor")).to_be_visible()
        return view
