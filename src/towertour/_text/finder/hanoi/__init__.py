"""How people write Hanoi moves."""
