"""Find the list of steps in prose."""
