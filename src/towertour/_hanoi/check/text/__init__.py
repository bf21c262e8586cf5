"""The layouts of moves in text. They load on first use, to keep the import quick."""
