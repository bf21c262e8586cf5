"""The exceptions. Extras are optional keywords, so that every one survives pickling."""

from towertour._base.violations import Violation


class TowertourError(ValueError):
    """The base of this library's errors, which is itself a ValueError.

    >>> issubclass(NoTourError, TowertourError), issubclass(TowertourError, ValueError)
    (True, True)
    """


class NoSolutionError(TowertourError):
    """The puzzle has no solution. The message gives the reason.

    >>> from towertour import solve_hanoi
    >>> solve_hanoi(1, variant=[(1, 0)])
    Traceback (most recent call last):
    towertour.NoSolutionError: no solution with only the move 1-0: disk 0 has to get from tower...
    """


class NoTourError(NoSolutionError):
    """The tour asked for does not exist. The message gives the reason.

    >>> from towertour import knight_tour
    >>> knight_tour(3)
    Traceback (most recent call last):
    towertour.NoTourError: no tour of a 3x3 board: no knight's move reaches the centre
    """


class IllegalMoveError(TowertourError):
    """A move breaks the rules of its puzzle.

    >>> from towertour import Towers
    >>> Towers.stacked(2).apply((1, 2))
    Traceback (most recent call last):
    towertour.IllegalMoveError: the move from 1 to 2 finds tower 1 empty
    """


class InvalidSolutionError(TowertourError):
    """An answer that had to be right is not. `.violations` holds its faults.

    >>> from towertour import validate_hanoi
    >>> try:
    ...     validate_hanoi("A -> A", 1).raise_if_invalid()
    ... except InvalidSolutionError as error:
    ...     print(error.violations[0].kind)
    same_tower
    """

    def __init__(self, message: str, *, violations: tuple[Violation, ...] = ()) -> None:
        super().__init__(message)
        self.violations = violations


class ReadError(TowertourError):
    """A text cannot be read. `.cause` says why, and `.line` where, if one line is to blame.

    >>> from towertour import read_tour
    >>> read_tour("")
    Traceback (most recent call last):
    towertour.ReadError: the text is empty
    """

    def __init__(self, cause: str, *, line: int | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line

    def __str__(self) -> str:
        return self.cause if self.line is None else f"line {self.line}: {self.cause}"


class LimitError(TowertourError):
    """A job is past one of the stated limits. The message names the limit.

    >>> from towertour import knight_tour
    >>> knight_tour(10**6).grid()
    Traceback (most recent call last):
    towertour.LimitError: a grid needs 1,000,000,000,000 items, past the limit of 16,777,216...
    """


# Tracebacks and pickles name the place that users import from.
for _error in (TowertourError, NoTourError, *TowertourError.__subclasses__()):
    _error.__module__ = "towertour"
