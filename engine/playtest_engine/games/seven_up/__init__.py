"""7 UP 7 DOWN: be the first with an empty hand."""
