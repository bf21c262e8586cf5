"""The layouts of a tour in text. They load on first use, to keep the import quick."""
