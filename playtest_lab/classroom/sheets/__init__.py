"""Spreadsheets in and out: rosters, gradebooks and results of paper games, as functions over bytes."""
