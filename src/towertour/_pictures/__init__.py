"""Pictures of both puzzles."""
