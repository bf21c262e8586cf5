"""What the games of both puzzles share: the history, the status, the hints and the turns."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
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
    overload,
)

import attrs

from towertour._base.drawing import DrawnPuzzle
from towertour._base.errors import IllegalMoveError, ReadError
from towertour._base.wording import counted, quoted
from towertour._puzzles.claim import is_claim
from towertour._puzzles.grade import Grade
from towertour._puzzles.puzzle import Puzzle
from towertour._puzzles.reply import Reply, reply_text
from towertour._read.marks import CLAIM

G = TypeVar("G")
if TYPE_CHECKING:
    import typing_extensions  # which type checkers bring; with defaults, a bare Game is whole

    P = typing_extensions.TypeVar("P", bound=Puzzle, default=Puzzle, covariant=True)
    M = typing_extensions.TypeVar("M", default=Any)
else:
    P, M = TypeVar("P", covariant=True), TypeVar("M")

Status = Literal["playing", "won", "lost"]

_PAGE = 256  # moves; a longer history shares all the full pages of the one that it came from


class Turn(NamedTuple, Generic[G]):
    """The game after a reply, and what to tell the player."""

    game: G
    message: str


class History(Sequence[M]):
    """A game's moves. It equals their tuple, but one more costs no more after a million."""

    __slots__ = ("_full", "_last")

    def __init__(self, full: tuple[tuple[M, ...], ...] = (), last: tuple[M, ...] = ()) -> None:
        self._full, self._last = full, last  # the last page is empty only if the history is

    def last(self) -> M | None:
        return self._last[-1] if self._last else None

    def plus(self, move: M) -> Self:
        """The history with one more move."""
        if len(self._last) < _PAGE:
            return type(self)(self._full, (*self._last, move))
        return type(self)((*self._full, self._last), (move,))

    def but_last(self) -> Self:
        """The history without its last move."""
        if len(self._last) > 1 or not self._full:
            return type(self)(self._full, self._last[:-1])
        return type(self)(self._full[:-1], self._full[-1])

    @overload
    def __getitem__(self, index: int) -> M: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[M, ...]: ...
    def __getitem__(self, index: int | slice) -> M | tuple[M, ...]:
        if isinstance(index, slice):
            return tuple(self[at] for at in range(len(self))[index])
        if not -len(self) <= index < len(self):
            raise IndexError(f"index {index} is outside {counted(len(self), 'move')}")
        page, place = divmod(index % len(self), _PAGE)
        return (self._full[page] if page < len(self._full) else self._last)[place]

    def __iter__(self) -> Iterator[M]:
        return chain(*self._full, self._last)

    def __len__(self) -> int:
        return _PAGE * len(self._full) + len(self._last)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, History):
            return (self._last, self._full) == (other._last, other._full)
        return tuple(self) == other

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(tuple(self))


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

        The reply is read as the puzzle's `grade` reads it, and never raises an error. One that is
        unreadable, adds no move, holds an illegal one or goes on past the end is a mistake.
        """
        if self.status != "playing":
            return Turn(self, f"The game is over already.\n{standing_of(self)}")
        game, fault = self._after_text(reply_text(reply))
        if not fault:
            return Turn(game, standing_of(game))
        added = len(game.moves) - len(self.moves)
        played = counted(added, "move") if added else "no move"
        fault = fault.replace("<", "‹")  # it may quote a tag, and its echo must hold no turn
        message = f"That played {played}.\nMistake: {fault}.\n{standing_of(game)}"
        return Turn(game._with(mistakes=self.mistakes + 1), message)  # noqa: SLF001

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

    def _after_text(self, text: str | bytes) -> tuple[Self, str]:
        """The game after a reply's claim or legal moves, and its mistake, if it has one."""
        try:
            if is_claim(text):
                return self._with(_has_claimed=True), ""
        except ReadError as error:
            return self, error.cause
        (moves, fault), game = self._read(text), self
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
    def _read(self, text: str | bytes) -> tuple[Sequence[Any], str]:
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
