"""What the rules of a declared-state game are written with: records, dice, piles and events."""
