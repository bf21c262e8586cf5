"""What both puzzles stand on."""
