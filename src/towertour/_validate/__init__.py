"""The public validators and readers: choose the way in, then judge."""
