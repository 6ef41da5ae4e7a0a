"""Listens on a port, and runs the game table there until it is interrupted."""

import errno
import signal
import socket
from contextlib import suppress
from typing import Final

import ifaddr
import uvicorn

from tussle.model.messages import InputError
from tussle.store import fights
from tussle.web.access import Access
from tussle.web.app import create_app
from tussle.web.changes import Changes

_IN_USE: Final = (errno.EADDRINUSE, 10048)  # the second is Windows'


def room_addresses() -> list[str]:
    """This machine's own IPv4 addresses, the likeliest home network first."""
    own = [
        str(each.ip) for adapter in ifaddr.get_adapters() for each in adapter.ips if each.is_IPv4
    ]
    usable = [each for each in own if not each.startswith(("127.", "169.254."))]
    return sorted(usable, key=lambda each: (not each.startswith("192.168."), each[:3] != "10."))


def listen(port: int, lan: bool) -> socket.socket:
    """Port 0 takes any that is free. A data folder that cannot be used is refused first."""
    fights.shown()
    try:
        if lan:
            # macOS and Windows would bind beside a program that has this port on 127.0.0.1, and
            # the game master's link would then lead to that program.
            socket.create_server(("127.0.0.1", port)).close()
        listener = socket.create_server(("" if lan else "127.0.0.1", port))
    except OSError as error:
        code = "port-in-use" if error.errno in _IN_USE else "port-refused"
        raise InputError(code, port=str(port), other=str(port % 65_535 + 1)) from error
    # Otherwise an answer's body waits some 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class _Server(uvicorn.Server):
    changes: Changes

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.changes.close()  # it would wait for the open streams for ever
        await super().shutdown(sockets)


def run(listener: socket.socket, access: Access, language: str | None) -> None:
    app = create_app(access, language)
    server = _Server(
        uvicorn.Config(
            app,
            log_level="warning",
            access_log=False,
            server_header=False,
            proxy_headers=False,
            ws="none",
            timeout_graceful_shutdown=5,
        )
    )
    server.changes = app.state.table.changes
    # Uvicorn raises the signal again as it stops. Taken as Ctrl+C, it lets the workers be tidied.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        server.run([listener])
