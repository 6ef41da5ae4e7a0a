"""Who may reach the table, and under which addresses."""

import ipaddress
import secrets
import socket
from contextlib import suppress
from dataclasses import dataclass
from typing import Final

from tussle.store import table

_LOOPBACK_NAMES: Final = ("localhost", "127.0.0.1", "::1")
_PLAYERS_KEY: Final = "players-key"


@dataclass(frozen=True)
class Access:
    """Without keys the table is for this machine alone."""

    port: int
    address: str = "127.0.0.1"
    master_key: str = ""
    players_key: str = ""

    @property
    def lan(self) -> bool:
        return bool(self.master_key)

    def master_url(self, address: str = "") -> str:
        return self._url(address, "/", self.master_key)

    def players_url(self, address: str = "") -> str:
        return self._url(address, "/players", self.players_key)

    def knows_host(self, name: str) -> bool:
        """Any other name may be a stranger's site that has been pointed at this machine."""
        if name in _LOOPBACK_NAMES:
            return True
        if not self.lan:
            return False
        with suppress(ValueError):
            return bool(ipaddress.ip_address(name))
        machine = socket.gethostname().lower()
        return name in (machine, f"{machine}.local")

    def _url(self, address: str, path: str, key: str) -> str:
        return f"http://{address or self.address}:{self.port}{path}" + (key and f"?key={key}")


def room_access(port: int, address: str) -> Access:
    """The players' link outlives a restart, so their phones reconnect; the master's is new."""
    players_key = table.note(_PLAYERS_KEY)
    if not players_key:
        players_key = secrets.token_urlsafe(12)
        table.write_note(_PLAYERS_KEY, players_key)
    return Access(port, address, secrets.token_urlsafe(16), players_key)
