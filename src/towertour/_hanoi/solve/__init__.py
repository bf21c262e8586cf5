"""Find moves."""
