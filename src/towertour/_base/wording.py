"""Numbers and users' values as they appear in messages."""

import math
import reprlib
from collections.abc import Sequence

_LONGEST_NUMBER = 10**40
_LONGEST_QUOTE = 60


def show_number(number: int, spec: str = "") -> str:
    """An int as text for a message, shortened if it has more than 40 digits."""
    if abs(number) < _LONGEST_NUMBER:
        return format(number, spec)
    if number > 0 and number & (number + 1) == 0:
        return f"2**{number.bit_length()} - 1"
    exponent, fraction = divmod(math.log10(abs(number)), 1)
    return f"about {math.copysign(10**fraction, -1 if number < 0 else 1):.3f}e{int(exponent)}"


def plural(noun: str, number: int) -> str:
    return noun if number == 1 else f"{noun}s"


def counted(number: int, noun: str) -> str:
    return f"{show_number(number, ',')} {plural(noun, number)}"


def listed(words: Sequence[str], last: str = "and", most: int = 8) -> str:
    """Some words as a list in prose, such as "a, b and c", shortened to `most` of them."""
    joint = f" {last} " if last else ", "
    if len(words) > most:
        return f"{', '.join(words[: most - 1])}, ...{joint}{words[-1]}"
    return f"{', '.join(words[:-1])}{joint}{words[-1]}" if len(words) > 1 else "".join(words)


def quoted(value: object) -> str:
    """A short repr of a value, which is safe to print whatever the value holds."""
    if isinstance(value, str):
        text = value.strip()
        return repr(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "...")
    try:
        return reprlib.repr(value)
    except ValueError:  # an int too long to write
        return f"a huge {type(value).__name__}"


def letters(number: int) -> str:
    """The letters for a number from a = 0, which go on past z as a spreadsheet's columns do."""
    text = ""
    number += 1
    while number:
        number, letter = divmod(number - 1, 26)
        text = chr(ord("a") + letter) + text
    return text


def letters_number(text: str) -> int:
    number = 0
    for letter in text.lower():
        number = number * 26 + ord(letter) - ord("a") + 1
    return number - 1


def show_lines(lines: tuple[int, int]) -> str:
    first, last = lines
    return f"line {first}" if first == last else f"lines {first}-{last}"


def show_origin(layout: str, lines: tuple[int, int]) -> str:
    return f"{show_lines(lines)} read as {'a grid' if layout == 'grid' else layout}"


def json_number(number: int) -> int | str:
    """An int as JSON can hold it: itself, or a short text if it has thousands of digits."""
    return number if number.bit_length() < 14_000 else show_number(number)


def whole(number: int) -> str:
    """All the digits of an int, for a repr, unless Python refuses to write so many."""
    return str(json_number(number))
