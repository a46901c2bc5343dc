"""What the rulebook editor asks of the language. Each operation takes a text, and gives JSON."""
