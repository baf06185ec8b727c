"""Loaded by every Python process that has this folder on its path. It records and stops network calls."""

import os
import sys
from pathlib import Path

NETWORK_EVENTS = {"socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"}


def record(line):
    with Path(os.environ["SOCKET_LOG"]).open("a") as log:
        print(line, file=log)


def watch(event, arguments):
    if event in NETWORK_EVENTS:
        record(f"{event} {arguments}")
        raise OSError("no network in this test")


record("watching")
sys.addaudithook(watch)
