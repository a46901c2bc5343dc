"""Loaded by each test server and its workers. It stops, and reports, any attempt to leave this machine."""

import sys


def watch(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        target = arguments[1] if event in ("socket.connect", "socket.sendto") else arguments
        if isinstance(target, tuple) and target[0] not in ("127.0.0.1", "localhost", "::1", None):
            print("ANOTHER HOST", target, file=sys.stderr, flush=True)
            raise OSError("Not on this machine.")


sys.addaudithook(watch)
print("WATCHING", file=sys.stderr, flush=True)
