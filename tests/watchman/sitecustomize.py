"""Loaded by each test server and its workers. It stops, and reports, any attempt to leave this machine."""

import sys
from contextlib import suppress


def watch(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        target = arguments[1] if event in ("socket.connect", "socket.sendto") else arguments
        if isinstance(target, tuple) and target[0] not in ("127.0.0.1", "localhost", "::1", None):
            print("ANOTHER HOST", target, file=sys.stderr, flush=True)
            raise OSError("Not on this machine.")


def watched(method):
    def call(loop, *arguments, **named):
        hosts = [each for each in [*arguments, named.get("host")] if isinstance(each, str)]
        for host in hosts:
            watch("socket.getaddrinfo", (host,))
        return method(loop, *arguments, **named)

    return call


sys.addaudithook(watch)
# This event loop opens its sockets in C, where the audit hook does not see them.
with suppress(ImportError):
    from uvloop import Loop

    Loop.create_connection, Loop.getaddrinfo = watched(Loop.create_connection), watched(Loop.getaddrinfo)
print("WATCHING", file=sys.stderr, flush=True)
