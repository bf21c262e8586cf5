"""Many carriers, one table: records are split into names and rows, and then read in one way."""
