"""Five in Hand: be the first to hold five cards."""
