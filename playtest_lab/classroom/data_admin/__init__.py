"""Backups, exports and erasure."""
