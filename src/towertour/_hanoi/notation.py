"""How an answer names its towers, disks and moves, so that messages can speak as it does."""

from collections.abc import Sequence
from typing import NamedTuple

from towertour._base.wording import show_number


class Notation(NamedTuple):
    names: Sequence[str] = ()  # of the towers in order, and then of any that do not exist
    first_disk: int = 0  # the number of the smallest
    lines: Sequence[int] = ()  # of each move, in a text
    first_move: int = 1  # the number of the first, which is later in a game

    def tower(self, place: int) -> str:
        return self.names[place] if 0 <= place < len(self.names) else show_number(place)

    def disk(self, disk: int) -> str:
        return show_number(disk + self.first_disk)

    def move(self, index: int) -> str:
        return f"move {index + self.first_move:,}"

    def line(self, index: int) -> int | None:
        return self.lines[index] if self.lines else None
