"""Randomness that is the same on every Python."""

from collections.abc import Callable
from random import Random

Chance = Callable[[], float]  # gives numbers from 0 up to 1


def random_numbers(seed: int) -> Chance:
    # Random ignores a seed's sign, and of its methods only random() is promised not to change.
    return Random(2 * seed if seed >= 0 else -2 * seed - 1).random
