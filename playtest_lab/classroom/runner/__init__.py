"""Runs rules and bots in worker processes that can be killed.

A worker only caches: every request carries the whole game, so losing a worker loses nothing.
Workers import this package, so it imports no database and no Streamlit.
"""
