"""Read moves and positions."""
