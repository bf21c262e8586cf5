"""Judge moves from elsewhere."""
