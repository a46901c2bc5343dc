"""Which port to listen on, and which of this computer's addresses phones should use."""

import os
import re
import socket
import subprocess
import sys
from ipaddress import IPv4Address, IPv4Interface

from playtest_engine.errors import LabError

FIRST_PORT = 8501
PROBE_SECONDS = 0.3
_TUNNELS = ("tun", "utun", "wg", "ppp", "tailscale")
_VIRTUAL = ("docker", "br-", "veth", "vmnet", "vmware", "vbox", "virtualbox", "virbr", "bridge")
# As Linux, macOS and Windows print it, in any language.
_DEFAULT_ROUTE = re.compile(
    rb"^ *(?:default(?: via)?|0\.0\.0\.0 +0\.0\.0\.0) +((?:\d+\.){3}\d+)", re.MULTILINE
)


def choose_port(host: str, wanted: int | None) -> int:
    for port in [wanted] if wanted else range(FIRST_PORT, FIRST_PORT + 100):
        if _can_bind(host, port) and not _answers(port):
            return port
    raise LabError(f"Port {wanted or FIRST_PORT} is in use or not allowed; choose another with --port.")


def _can_bind(host: str, port: int) -> bool:
    with socket.socket() as trial:
        # On Windows this option would let the trial share a port that is in use.
        if os.name != "nt":
            trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            trial.bind((host, port))
        except OSError:
            return False
    return True


def _answers(port: int) -> bool:
    """macOS lets a server on loopback and one on every address share a port, and one then hides the other."""
    try:
        socket.create_connection(("localhost", port), PROBE_SECONDS).close()
    except OSError:
        return False
    return True


def lan_addresses() -> list[str]:
    """This computer's addresses, likeliest first, from its adapters and routes. No host is asked."""
    import psutil

    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    routers = [IPv4Address(found.decode()) for found in _DEFAULT_ROUTE.findall(_routing_table())]
    found = [
        (name.lower(), IPv4Interface(f"{each.address}/{each.netmask or 32}"))
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in running and each.family == socket.AF_INET
    ]

    def doubts(adapter: tuple[str, IPv4Interface]) -> tuple[bool, ...]:
        name, address = adapter
        return (
            name.startswith(_TUNNELS),
            not any(router in address.network for router in routers),
            name.startswith(_VIRTUAL),
            address.ip.is_link_local,
            not address.ip.is_private,
        )

    return [str(address.ip) for _, address in sorted(found, key=doubts) if not address.ip.is_loopback]


def _routing_table() -> bytes:
    command = ["ip", "-4", "route"] if sys.platform == "linux" else ["netstat", "-rn"]
    try:
        return subprocess.run(command, capture_output=True, timeout=5, check=False).stdout
    except (OSError, subprocess.TimeoutExpired):
        return b""
