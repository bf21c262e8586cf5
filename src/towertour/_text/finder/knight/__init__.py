"""How people write tours."""
