"""`tussle serve`"""

import sys
from typing import TYPE_CHECKING, Annotated, Final

import typer

from tussle.cli import flags
from tussle.cli.output import print_qr_code, say
from tussle.model.messages import InputError
from tussle.text.language import _, current_language, system_language

if TYPE_CHECKING:
    from tussle.web.access import Access

HELP = _("Open the game table in the browser.")
DEFAULT_PORT: Final = 8420


def command(
    port: Annotated[
        int, flags.number("--port", least=0, most=65_535, help=_("The port; 0 takes any free one."))
    ] = DEFAULT_PORT,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help=_("Do not open the browser."))
    ] = False,
    lan: Annotated[
        bool, typer.Option("--lan", help=_("Let the players' phones on this network in."))
    ] = False,
    lang: flags.Lang = None,
) -> None:
    import threading
    import webbrowser

    from tussle.store.ownership import owning_folder, tell_address
    from tussle.web.access import Access, room_access
    from tussle.web.server import listen, room_addresses, run

    addresses = room_addresses() if lan else []
    if lan and not addresses:
        raise InputError("no-network")
    with owning_folder(), listen(port, lan) as listener:
        port = listener.getsockname()[1]
        tell_address(Access(port).master_url())
        access = room_access(port, addresses[0]) if lan else Access(port)
        _announce(access, addresses[1:])
        if not no_browser:
            # A browser in the terminal would not return until it is closed.
            url = access.master_url("127.0.0.1")
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        chosen = current_language() if current_language() != system_language() else None
        run(listener, access, chosen)


def _announce(access: "Access", other_addresses: list[str]) -> None:
    say(_("The game table: {url}").format(url=access.master_url("127.0.0.1")))
    if access.lan:
        say(_("From another device (keep this link secret): {url}").format(url=access.master_url()))
    say(_("The players' view: {url}").format(url=access.players_url()))
    if access.lan:
        print_qr_code(access.players_url())
    for address in other_addresses:
        say(_("If that does not open, try: {url}").format(url=access.players_url(address)))
    say(_("Every step is saved. Press Ctrl+C to stop."))
    sys.stdout.flush()
