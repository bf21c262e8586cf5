"""Puzzles to set and grade: a thin layer over the solvers and validators."""
