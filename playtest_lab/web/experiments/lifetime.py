"""Starts and ends the experiment workers with the server."""

from playtest_lab.classroom import experiments
from playtest_lab.classroom.store import Store


def start(store: Store) -> None:
    experiments.resume(store)
    experiments.warm_up()


def stop() -> None:
    experiments.shut_down()
