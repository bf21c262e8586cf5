"""What the puzzles of both kinds share."""

from __future__ import annotations

import json
from abc import abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from hashlib import sha256
from typing import TYPE_CHECKING, Any, ClassVar

from towertour._base.arguments import integer
from towertour._base.chance import Chance, random_numbers
from towertour._base.documents import PUZZLE_FORMAT, unknown_version
from towertour._base.drawing import DrawnPuzzle
from towertour._base.errors import LimitError
from towertour._base.wording import quoted
from towertour._read.tags import CLAIM

if TYPE_CHECKING:
    from towertour._pictures.svg import Svg
    from towertour._puzzles.game import Game
    from towertour._puzzles.grade import Grade
    from towertour._puzzles.reply import Reply

Stored = Mapping[str, Any] | str  # what `as_dict` wrote, or that as JSON text

_NO_SOLUTION = f"If the puzzle has no solution, the tags must hold only the word {CLAIM}."


class Puzzle(DrawnPuzzle):
    """A `HanoiPuzzle` or a `TourPuzzle`, for code that takes either.

    >>> from towertour.puzzles import HanoiPuzzle
    >>> isinstance(HanoiPuzzle.random(3), Puzzle)
    True
    """

    __slots__ = ()

    KIND: ClassVar[str]  # as it is stored

    @abstractmethod
    def prompt(self) -> str:
        """The whole task in plain English."""

    @abstractmethod
    def solution(self) -> str:
        """A reply that gets the full score."""

    @abstractmethod
    def grade(self, reply: Reply) -> Grade:
        """The score of a reply."""

    @abstractmethod
    def game(self) -> Game:
        """A game of this puzzle, to play a move at a time."""

    @abstractmethod
    def as_dict(self) -> dict[str, Any]:
        """The puzzle, ready for JSON."""

    @abstractmethod
    def draw(self, *, hints: bool = True) -> Svg:
        """A picture of the puzzle, without its solution."""

    @classmethod
    def from_dict(cls, data: Stored) -> Puzzle:
        """The puzzle that `as_dict` wrote, given as that or as its JSON text."""
        fields = stored_fields(data)
        return {kind.KIND: kind for kind in Puzzle.__subclasses__()}[fields["kind"]].from_dict(
            fields
        )


def asking_for(answer: str) -> str:
    """The end of a prompt. It names no closing tag, or its echo would hold an answer."""
    return (
        "You may reason first. Then give your final answer inside one pair of <answer> tags, "
        f"opened and closed as in XML. {answer} Put nothing else inside the tags. {_NO_SOLUTION}"
    )


def tagged(answer: str) -> str:
    return f"<answer>\n{answer}\n</answer>"


def document(kind: str, version: int = 1, **fields: object) -> dict[str, Any]:
    return {"format": PUZZLE_FORMAT, "version": version, "kind": kind, **fields}


def stored_fields(data: object, name: str = PUZZLE_FORMAT) -> Mapping[str, Any]:
    """The fields of a stored puzzle or game, or ValueError if its format or version is unknown."""
    with suppress(ValueError, RecursionError):  # other text gets the refusal below
        data = json.loads(data) if isinstance(data, str) else data
    if not isinstance(data, Mapping) or data.get("format") != name:
        noun = name.removeprefix("towertour-")
        raise ValueError(f"a stored {noun} has the format {name!r}, unlike {quoted(data)}")
    if refusal := unknown_version(data):
        raise ValueError(refusal)
    if name == PUZZLE_FORMAT and data.get("kind") not in ("hanoi", "tour"):
        raise ValueError(f"a puzzle's kind is 'hanoi' or 'tour', not {quoted(data.get('kind'))}")
    return data


@contextmanager
def opening(stored: Stored, kind: str) -> Iterator[Mapping[str, Any]]:
    """Give a stored puzzle's fields to a block, and turn any fault in them into a ValueError."""
    if (data := stored_fields(stored))["kind"] != kind:
        raise ValueError(f"this is a puzzle of the kind {data['kind']!r}, not {kind!r}")
    with faults_of_a_stored("puzzle"):
        yield data


@contextmanager
def faults_of_a_stored(noun: str) -> Iterator[None]:
    try:
        yield
    except LimitError:
        raise
    except KeyError as error:
        raise ValueError(f"this stored {noun} lacks the field {error}") from None
    except (TypeError, ValueError) as error:
        raise ValueError(f"this stored {noun} is damaged: {error}") from None


def fingerprint(value: object) -> str:
    """Sixteen hexadecimal digits that tell apart values of the kinds that JSON holds."""
    return sha256(json.dumps(value).encode()).hexdigest()[:16]


def chance_for(seed: object, *request: object) -> Chance:
    """Random numbers for a seed, unrelated to those that it gives for any other request.

    Otherwise an easy puzzle would betray the answer to a harder one of the same seed.
    """
    return random_numbers(integer("seed", seed) << 64 | int(fingerprint(request), 16))
