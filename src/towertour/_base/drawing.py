"""How models show themselves to other libraries. This is the one way up to their pictures."""

from abc import ABC, abstractmethod
from typing import Any

from towertour._base.errors import LimitError


class PrintsItself:
    """A model that IPython and hypothesis print by its repr, and not by its private fields."""

    __slots__ = ()

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))


class DrawsItself(PrintsItself):
    """A model that shows its picture in a notebook. The painters load only then."""

    __slots__ = ()

    def _repr_svg_(self) -> str | None:
        """The model's picture as SVG, or None if it is too large to draw."""
        from towertour._pictures.draw import draw

        try:
            return str(draw(self))  # type: ignore[arg-type]
        except LimitError:
            return None

    def _repr_text_(self) -> str:
        """The one line that marimo shows where there is no picture."""
        return repr(self)


class DrawnPuzzle(DrawsItself, ABC):
    """The base by which `draw` knows a puzzle, since the pictures cannot import puzzles."""

    __slots__ = ()

    @abstractmethod
    def draw(self, *, hints: bool = True) -> Any:
        """The picture of the puzzle, as an `Svg`."""
