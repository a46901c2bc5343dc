"""Keeping the data: backups, exports and erasure."""
