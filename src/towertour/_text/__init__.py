"""Everything that reads text."""
