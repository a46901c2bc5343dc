"""Games, bots and experiments. Internal: programs import `playtest_lab`."""
