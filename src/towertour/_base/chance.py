"""Randomness that is the same on every Python."""

from collections.abc import Callable

Chance = Callable[[], float]  # gives numbers from 0 up to 1


def random_numbers(seed: int) -> Chance:
    """A source of random numbers that gives the same ones for the same seed."""
    from random import Random  # late, to keep the import quick

    # Random ignores a seed's sign, and of its methods only random() is promised not to change.
    return Random(2 * seed if seed >= 0 else -2 * seed - 1).random


def below(count: int, chance: Chance) -> int:
    """A random integer from 0 to `count - 1`, where `count` may be too large for a float."""
    return count * int(chance() * 2**53) >> 53
