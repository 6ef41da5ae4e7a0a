"""A referee for a chat: the players type, and the tactics play their foes.

    python examples/chat_bot.py examples/partly-aware.toml party

To put it in a real chat, send it each message with `Referee.reply`. It names the players' side in
every call, so it cannot tell them more than they know.
"""

import sys

import tussle

HELP = "Type an action's number, “move X Y”, “auto” or “look”; for a question, a die or an option."


class Referee:
    def __init__(self, fight: tussle.Fight, side: str) -> None:
        self.fight, self.side = fight, side
        self.told = 0  # events

    def reply(self, message: str) -> str:
        try:
            return self.obey(message.strip()) or self.news()
        except tussle.TussleError as error:
            return str(error)

    def obey(self, message: str) -> str:
        """Returns an answer where the message does not move the fight on."""
        fight, side, menu = self.fight, self.side, self.menu()
        match message.split():
            case ["look"]:
                return "\n".join(map(standing, fight.combatants_for(side).values()))
            case ["auto"] if fight.question_for(side):
                fight.answer(side=side)
            case ["auto"]:
                fight.play_turn()
            case [_, *_] if fight.question_for(side):
                fight.answer(int(message) if message.isdecimal() else message, side=side)
            case ["move", x, y] if all(each.removeprefix("-").isdecimal() for each in (x, y)):
                fight.act("move", to=(int(x), int(y)), side=side)
            case [number] if number in menu:
                fight.act(menu[number], side=side)
            case _:
                return HELP
        return ""

    def menu(self) -> dict[str, tussle.Action]:
        actions = self.fight.legal_actions(side=self.side)
        return {str(number): action for number, action in enumerate(actions, 1)}

    def news(self) -> str:
        """Plays on until the players are needed, and tells them what they saw."""
        fight, side = self.fight, self.side
        while not (fight.over or fight.question_for(side) or self.menu()):
            if fight.question:
                fight.answer()
            else:
                fight.play_turn()
        events = fight.events
        lines = [fight.narrate(events[self.told :], side=side)]
        self.told = len(events)
        if fight.question:
            lines.append(fight.describe(fight.question, side=side))
        lines += [f"{n}. {fight.describe(each, side=side)}" for n, each in self.menu().items()]
        return "\n".join(lines)


def standing(seen: tussle.Sighting) -> str:
    health = f"{seen.status.hp} hp" if seen.status else seen.health
    return f"{seen.known_as} at {seen.at or '?'}: {', '.join([health, *seen.conditions])}"


if __name__ == "__main__":
    referee = Referee(tussle.load(sys.argv[1]), sys.argv[2])
    print(referee.news(), HELP, sep="\n")
    while not referee.fight.over and (line := sys.stdin.readline()):
        print(referee.reply(line))
