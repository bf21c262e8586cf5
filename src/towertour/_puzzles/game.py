"""What the games of both puzzles share: the history, the status, the hints and the turns."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from itertools import islice
from threading import Lock
from typing import (
    TYPE_CHECKING,
    Any,
    ClassVar,
    Generic,
    Literal,
    NamedTuple,
    Self,
    TypeVar,
    cast,
)

import attrs

from towertour._base.arguments import flag, instance, integer
from towertour._base.documents import GAME_FORMAT
from towertour._base.drawing import DrawnPuzzle
from towertour._base.errors import IllegalMoveError, ReadError
from towertour._base.wording import counted, quoted
from towertour._puzzles.claim import is_claim
from towertour._puzzles.grade import Grade
from towertour._puzzles.history import History
from towertour._puzzles.puzzle import Puzzle, Stored, faults_of_a_stored, stored_fields
from towertour._puzzles.reply import Reply, answer_in
from towertour._read.tags import CLAIM

G = TypeVar("G")
if TYPE_CHECKING:
    import typing_extensions  # which type checkers bring; with defaults, a bare Game is whole

    P = typing_extensions.TypeVar("P", bound=Puzzle, default=Puzzle, covariant=True)
    M = typing_extensions.TypeVar("M", default=Any)
else:
    P, M = TypeVar("P", covariant=True), TypeVar("M")

Status = Literal["playing", "won", "lost"]


class Turn(NamedTuple, Generic[G]):
    """The game after a reply, and what to tell the player."""

    game: G
    message: str


class _Guide(Generic[M]):
    """A best solution for a game after `first` moves, worked out only as far as hints need it."""

    def __init__(self, first: int, moves: Iterable[M]) -> None:
        self._first, self._rest = first, iter(moves)
        self._unfolded: list[M] = []
        self._lock = Lock()  # games are values, which threads may share

    def move_after(self, made: int) -> M | None:
        place, unfolded = made - self._first, self._unfolded
        with self._lock:
            unfolded += islice(self._rest, max(0, place + 1 - len(unfolded)))
        return unfolded[place] if 0 <= place < len(unfolded) else None

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the guide as None, so that an unpickled game searches again."""
        return type(None), ()


@attrs.frozen(repr=False, slots=False)
class Game(DrawnPuzzle, Generic[P, M]):
    """A `HanoiGame` or a `TourGame`, for code that takes either.

    >>> from towertour.puzzles import HanoiPuzzle
    >>> isinstance(HanoiPuzzle.random(3).game(), Game)
    True
    """

    puzzle: P = attrs.field()
    moves: History[M] = attrs.field(init=False, default=History())
    mistakes: int = attrs.field(init=False, default=0)
    _has_claimed: bool = attrs.field(init=False, default=False)
    _guide: _Guide[M] | None = attrs.field(init=False, default=None, eq=False)
    _strayed: int = attrs.field(init=False, default=0, eq=False)  # moves since it left the guide
    _state: Any = attrs.field(init=False, eq=False)  # what a subclass needs of the position

    _KIND: ClassVar[str]  # of its puzzle
    _HOW_TO_WRITE: ClassVar[str]

    @puzzle.validator
    def _check_puzzle(self, _: object, puzzle: object) -> None:
        if not isinstance(puzzle, Puzzle) or puzzle.KIND != self._KIND:
            wanted = type(self).__name__.replace("Game", "Puzzle")
            raise TypeError(f"puzzle must be a {wanted}, not {quoted(puzzle)}")

    @property
    def status(self) -> Status:
        """Whether the game is "playing", "won" or "lost". This takes no search."""
        if self._has_claimed:
            return "lost" if self._is_solvable() else "won"
        if self._is_solved():
            return "won"
        return "lost" if self.moves and self._is_stuck() else "playing"

    def legal_moves(self) -> tuple[M, ...]:
        """Every move that `play` accepts. There are none once the game is over."""
        return self._possible_moves() if self.status == "playing" else ()

    def undo(self) -> Self:
        """The game before its last move or claim, or itself if it has none. Mistakes are kept."""
        if self._has_claimed:
            return self._with(_has_claimed=False)
        if not self.moves:
            return self
        state, strayed = self._state_before(self.moves[-1]), max(0, self._strayed - 1)
        return self._with(moves=self.moves.but_last(), _state=state, _strayed=strayed)

    def hint(self) -> M | None:
        """The next move of a best solution from here, or None if there is none or the game is over.

        Following the hints takes one search in all. Past a limit, that raises LimitError.
        """
        if self.status != "playing" or not self._is_solvable():
            return None
        if self._guided_move() is None:  # the guide is a cache, and no part of the game's value
            object.__setattr__(self, "_guide", _Guide(len(self.moves), self._best_moves()))
            object.__setattr__(self, "_strayed", 0)
        return self._guided_move()

    def prompt(self) -> str:
        """The task, the position and how to write a turn, in plain English."""
        # It names no closing tag, or its echo would hold a turn.
        turns = (
            "You play in turns, and see the position after each. In a turn, you may reason first. "
            "Then give one move or more inside one pair of <answer> tags, opened and closed as in "
            f"XML. {self._HOW_TO_WRITE} Put nothing else inside the tags. If the puzzle as it was "
            f"set has no solution, the tags must hold only the word {CLAIM}, which ends the game."
        )
        return "\n\n".join([self._task(), standing_of(self), turns])

    def answer(self, reply: Reply) -> Turn[Self]:
        """Play a reply's moves up to the first illegal one, and give the pair (game, message).

        The reply is read as the puzzle's `grade` reads it. One that is unreadable, adds no move,
        holds an illegal one or goes on past the end is a mistake.
        """
        if self.status != "playing":
            return Turn(self, f"The game is over already.\n{standing_of(self)}")
        game, fault = self._after_answer(answer_in(reply))
        if not fault:
            return Turn(game, standing_of(game))
        added = len(game.moves) - len(self.moves)
        played = counted(added, "move") if added else "no move"
        fault = fault.replace("<", "‹")  # it may quote a tag, and its echo must hold no turn
        message = f"That played {played}.\nMistake: {fault}.\n{standing_of(game)}"
        return Turn(game._with(mistakes=self.mistakes + 1), message)  # noqa: SLF001

    def as_dict(self) -> dict[str, Any]:
        """The game, ready for JSON. A move is [disk, source, target] or [x, y]."""
        return {
            "format": GAME_FORMAT,
            "version": 1,
            "puzzle": self.puzzle.as_dict(),
            "moves": [list(cast("Iterable[int]", move)) for move in self.moves],
            "mistakes": self.mistakes,
            "claim": self._has_claimed,
        }

    @classmethod
    def from_dict(cls, data: Stored) -> Self:
        """The game that `as_dict` wrote, given as that or as its JSON text, or else ValueError.

        Its moves are played again, so an illegal one is found.
        """
        fields = stored_fields(data, GAME_FORMAT)
        with faults_of_a_stored("game"):
            game = Puzzle.from_dict(fields["puzzle"]).game()
            for number, move in enumerate(instance("moves", fields["moves"], list), 1):
                try:
                    game = game.play(instance("a move", move, list))
                except (TypeError, ValueError) as error:
                    raise ValueError(f"move {number:,}: {error}") from None
            if (has_claimed := flag("claim", fields["claim"])) and game.status != "playing":
                raise ValueError("it has a claim after its end")
            mistakes = integer("mistakes", fields["mistakes"], 0)
        if not isinstance(game, cls):
            raise ValueError(f"this is a {type(game).__name__}, not a {cls.__name__}")
        return game._with(mistakes=mistakes, _has_claimed=has_claimed)  # noqa: SLF001

    def __repr__(self) -> str:
        counts = f"{counted(len(self.moves), 'move')}, {counted(self.mistakes, 'mistake')}"
        return f"<{type(self).__name__} {self.status}: {counts}>"

    def _headline(self) -> str:
        """One sentence on how many moves the game has had, or on how it ended."""
        moves, status = counted(len(self.moves), "move"), self.status
        if self._has_claimed:
            has = "has a" if self._is_solvable() else "has no"
            return f"The game is {status}: the puzzle {has} solution."
        if status == "playing":
            return f"This is the position after {moves}."
        ending = f": {self._why_lost()}" if status == "lost" else ""
        return f"The game is {status} after {moves}{ending}."

    def _after_answer(self, answer: object) -> tuple[Self, str]:
        """The game after a reply's claim or legal moves, and its mistake, if it has one."""
        try:
            if is_claim(answer):
                return self._with(_has_claimed=True), ""
        except ReadError as error:
            return self, error.cause
        (moves, fault), game = self._read(answer), self
        for move in moves:
            if game._is_solved():
                return game, "the moves go on after the end of the game"
            game = game.play(move)
        return game, fault or ("" if moves else "the reply adds no move")

    def _check_not_over(self) -> None:
        """Refuse a move after a win or a claim. In a stuck game, the rules give a better reason."""
        if self._has_claimed or self._is_solved():
            raise IllegalMoveError(f"the game is already {self.status}")

    def _after(self, move: M, state: object) -> Self:
        strayed = 0 if self._guide is None or self._guided_move() == move else self._strayed + 1
        return self._with(moves=self.moves.plus(move), _state=state, _strayed=strayed)

    def _guided_move(self) -> M | None:
        guide = None if self._strayed else self._guide
        return guide.move_after(len(self.moves)) if guide else None

    def _with(self, **changes: object) -> Self:
        """A copy with other fields. It is made for every move, and so without attrs' checks."""
        game = object.__new__(type(self))
        object.__setattr__(game, "__dict__", self.__dict__ | changes)
        return game

    @property
    @abstractmethod
    def position(self) -> object:
        """The puzzle as it stands now."""

    @abstractmethod
    def grade(self) -> Grade:
        """The grade that the puzzle gives to the moves made, or to the claim "impossible"."""

    @abstractmethod
    def play(self, move: Any) -> Self:
        """The game after a move, or IllegalMoveError."""

    @abstractmethod
    def _state_before(self, last: M) -> object:
        """The state that the last move was made in."""

    @abstractmethod
    def _possible_moves(self) -> tuple[M, ...]:
        """The moves that the rules allow, whether or not the game is over."""

    @abstractmethod
    def _best_moves(self) -> Iterable[M]:
        """The rest of a best solution, which is empty if there is none."""

    @abstractmethod
    def _read(self, answer: object) -> tuple[Sequence[Any], str]:
        """The legal moves that a reply begins with, and the fault after them, if there is one."""

    @abstractmethod
    def _task(self) -> str:
        """The puzzle as it was set, in words."""

    @abstractmethod
    def _is_solvable(self) -> bool: ...
    @abstractmethod
    def _is_solved(self) -> bool: ...

    def _is_stuck(self) -> bool:
        return not self._possible_moves()

    def _why_lost(self) -> str:
        return "no legal move is left"


def standing_of(game: Game[Any, Any]) -> str:
    """A game's headline and its position, as a player is shown them."""
    return f"{game._headline()}\n{game}"  # noqa: SLF001
