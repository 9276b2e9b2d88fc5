"""What this box is called, and whom it lets in. Nothing here looks a name up."""

import errno
import os
import re
import socket
from ipaddress import IPv4Network, ip_address

import psutil  # type: ignore[import-untyped]

from appliance.errors import PrecisError

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
# The addresses that the internet does not route. A box that is plugged into it by mistake still serves only the school.
PRIVATE = tuple(
    map(
        IPv4Network, ("10.0.0.0/8", "100.64.0.0/10", "127.0.0.0/8", "169.254.0.0/16", "172.16.0.0/12", "192.168.0.0/16")
    )
)


def is_private(address: str) -> bool:
    return any(ip_address(address) in network for network in PRIVATE)


def lab_addresses() -> list[str]:
    """Those by which other machines can reach the box just now."""
    found = (entry for entries in psutil.net_if_addrs().values() for entry in entries)
    own = {entry.address for entry in found if entry.family == socket.AF_INET}
    return sorted(address for address in own if is_private(address) and not ip_address(address).is_loopback)


def host_names() -> list[str]:
    """The second works only where the lab has multicast DNS."""
    name = os.uname().nodename.partition(".")[0].lower()
    return ["localhost", f"{name}.local"] if re.fullmatch(r"[a-z0-9][a-z0-9-]{0,62}", name) else ["localhost"]


def listen(host: str, port: int, option: str) -> socket.socket:
    try:
        listener = socket.create_server((host, port), backlog=128)
    except OSError as error:
        cause = "another program is using it" if error.errno == errno.EADDRINUSE else "this user may not use it"
        raise PrecisError(f"Cannot listen on port {port}: {cause}. Choose another with {option}.") from error
    listener.setblocking(False)
    return listener
