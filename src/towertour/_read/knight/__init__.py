"""Read cells and grids."""
