"""Reading text: what the readers of both puzzles share."""
