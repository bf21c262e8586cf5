"""Names and random numbers that follow from a value alone, on every Python."""

import json
from hashlib import sha256

from towertour._base.arguments import integer
from towertour._base.chance import Chance, random_numbers


def fingerprint(value: object) -> str:
    """Sixteen hexadecimal digits that tell apart values of the kinds that JSON holds."""
    return sha256(json.dumps(value).encode()).hexdigest()[:16]


def chance_for(seed: object, *request: object) -> Chance:
    """Random numbers for a seed, unrelated to those that it gives for any other request.

    Otherwise an easy puzzle would betray the answer to a harder one of the same seed.
    """
    return random_numbers(integer("seed", seed) << 64 | int(fingerprint(request), 16))
