"""Playtest Lab."""
