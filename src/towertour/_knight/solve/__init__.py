"""Find tours."""
