"""Shared widgets, routes and middleware."""
