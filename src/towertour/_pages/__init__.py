"""Whole pages of HTML, which need no network and no other file."""
