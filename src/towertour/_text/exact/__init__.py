"""Formats that have a parser. A text that is not wholly in one is left to the finder."""
