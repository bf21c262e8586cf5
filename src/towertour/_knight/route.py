"""A knight's route as a small tree of concatenations and repetitions.

A route is a string of directions with no place of its own: it starts at (0, 0), and its step k,
from 1, lands on `at(k)`. The tree's depth is fixed by the construction, whatever the board, so the
methods here may recurse.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, chain, pairwise

from towertour._base.limits import check_expansion
from towertour._knight.cell import DIRECTION_OF, JUMPS, Pair

Box = tuple[int, int, int, int]  # left, top, right, bottom, all inclusive
Placed = tuple["Steps", int, int, int]  # a leaf, the steps before it, and where it starts

_CHUNK = 1 << 15


def direction_table(image: Callable[[int, int], Pair]) -> bytes:
    """The table for `bytes.translate` that applies a symmetry to every direction."""
    return bytes(DIRECTION_OF[image(*jump)] for jump in JUMPS).ljust(256, b"\0")


_OPPOSITE = direction_table(lambda dx, dy: (-dx, -dy))
_SIGNED = [bytes(jump[axis] % 256 for jump in JUMPS).ljust(256, b"\0") for axis in (0, 1)]


def coordinates(chunks: Iterable[bytes], axis: int, first: int) -> Iterator[int]:
    """One coordinate of every cell along some directions, the first cell included."""
    jumps = (array("b", chunk.translate(_SIGNED[axis])) for chunk in chunks)
    return accumulate(chain.from_iterable(jumps), initial=first)


class Route(ABC):
    length: int
    _made_of: tuple[object, ...]  # the arguments that build it again

    @cached_property
    def end(self) -> Pair:
        return self.at(self.length)

    @cached_property
    def box(self) -> Box:
        """The bounds of the cells that the steps land on."""
        lefts, tops, rights, bottoms = zip(*self._boxes(), strict=True)
        return min(lefts), min(tops), max(rights), max(bottoms)

    def backwards(self) -> Route:
        return self.mapped(_OPPOSITE, -1)

    def find(self, x: int, y: int) -> int | None:
        """The step that lands on a cell."""
        for leaf, before, left, top in self.leaves_in((x, y, x, y), 0, 0, 0):
            if step := leaf.step_to(x - left, y - top):
                return before + step
        return None

    @abstractmethod
    def _boxes(self) -> Iterable[Box]:
        """Boxes that together have this route's bounds."""

    @abstractmethod
    def at(self, step: int) -> Pair:
        """Where the knight is after some steps."""

    @abstractmethod
    def cut(self, start: int, stop: int) -> Route:
        """The part between two numbers of steps."""

    @abstractmethod
    def mapped(self, table: bytes, order: int = 1) -> Route:
        """The route with its directions translated, and for order -1 reversed."""

    @abstractmethod
    def chunks(self) -> Iterator[bytes]:
        """All the directions, in pieces."""

    @abstractmethod
    def leaves_in(self, box: Box, before: int, x: int, y: int) -> Iterator[Placed]:
        """The leaves that may touch a box, when this route starts at (x, y) after some steps."""

    def __reduce__(self) -> tuple[type[Route], tuple[object, ...]]:
        return type(self), self._made_of  # without the caches

    def __eq__(self, other: object) -> bool:
        """Whether the trees are alike; `same_steps` compares what they stand for."""
        return isinstance(other, Route) and self.__reduce__() == other.__reduce__()


class Steps(Route):
    """A leaf: directions written out."""

    def __init__(self, directions: bytes, end: Pair | None = None) -> None:
        self.directions, self._made_of = directions, (directions,)
        self.length = len(directions)
        if end is not None:  # known already, which saves counting
            self.end = end

    @classmethod
    def through(cls, cells: Sequence[Pair]) -> Steps:
        return cls(bytes([DIRECTION_OF[u - x, v - y] for (x, y), (u, v) in pairwise(cells)]))

    @cached_property
    def end(self) -> Pair:
        counts = [(self.directions.count(way), jump) for way, jump in enumerate(JUMPS)]
        return sum(n * dx for n, (dx, _) in counts), sum(n * dy for n, (_, dy) in counts)

    @cached_property
    def points(self) -> tuple[array[int], array[int]]:
        """The x and the y after every number of steps, none included."""
        xs, ys = (array("i", coordinates([self.directions], axis, 0)) for axis in (0, 1))
        return xs, ys

    @cached_property
    def _step_table(self) -> array[int]:
        left, top, right, bottom = self.box
        width = right - left + 1
        table = array("i", [0]) * (width * (bottom - top + 1))
        xs, ys = self.points
        for step in range(1, self.length + 1):
            table[(ys[step] - top) * width + xs[step] - left] = step
        return table

    def step_to(self, x: int, y: int) -> int:
        """The step that lands on a cell, or 0."""
        left, top, right, bottom = self.box
        if left <= x <= right and top <= y <= bottom:
            return self._step_table[(y - top) * (right - left + 1) + x - left]
        return 0

    def _boxes(self) -> Iterable[Box]:
        xs, ys = (axis[1:] or axis for axis in self.points)
        return [(min(xs), min(ys), max(xs), max(ys))]

    def at(self, step: int) -> Pair:
        if not step:  # spares a long leaf its table, when it is only iterated
            return 0, 0
        xs, ys = self.points
        return xs[step], ys[step]

    def cut(self, start: int, stop: int) -> Route:
        return Steps(self.directions[start:stop])

    def mapped(self, table: bytes, order: int = 1) -> Route:
        return Steps(self.directions.translate(table)[::order])

    def chunks(self) -> Iterator[bytes]:
        yield self.directions

    def leaves_in(self, box: Box, before: int, x: int, y: int) -> Iterator[Placed]:
        yield self, before, x, y


class Chain(Route):
    """One route after another. Build it with `join`."""

    def __init__(self, parts: tuple[Route, ...]) -> None:
        self.parts, self._made_of = parts, (parts,)
        self._before = list(accumulate((part.length for part in parts), initial=0))
        self.length = self._before[-1]

    @cached_property
    def _starts(self) -> list[Pair]:
        ends = (part.end for part in self.parts)
        return list(accumulate(ends, lambda a, b: (a[0] + b[0], a[1] + b[1]), initial=(0, 0)))

    @cached_property
    def _placed_boxes(self) -> list[Box]:
        return [_moved(part.box, *self._starts[at]) for at, part in enumerate(self.parts)]

    def _boxes(self) -> Iterable[Box]:
        return self._placed_boxes

    def at(self, step: int) -> Pair:
        at = bisect_left(self._before, step, 1) - 1
        (x, y), (dx, dy) = self._starts[at], self.parts[at].at(step - self._before[at])
        return x + dx, y + dy

    def cut(self, start: int, stop: int) -> Route:
        return join(
            part.cut(max(start - before, 0), min(stop - before, part.length))
            for part, before in zip(self.parts, self._before, strict=False)
            if start < before + part.length and before < stop
        )

    def mapped(self, table: bytes, order: int = 1) -> Route:
        return Chain(tuple(part.mapped(table, order) for part in self.parts[::order]))

    def chunks(self) -> Iterator[bytes]:
        for part in self.parts:
            yield from part.chunks()

    def leaves_in(self, box: Box, before: int, x: int, y: int) -> Iterator[Placed]:
        left, top, right, bottom = _moved(box, -x, -y)
        for at, (west, north, east, south) in enumerate(self._placed_boxes):
            if west <= right and left <= east and north <= bottom and top <= south:
                dx, dy = self._starts[at]
                yield from self.parts[at].leaves_in(box, before + self._before[at], x + dx, y + dy)


class Repeat(Route):
    """One route, several times. Build it with `repeat`."""

    def __init__(self, part: Route, times: int) -> None:
        self.part, self.times = self._made_of = part, times
        self.length = part.length * times

    def _boxes(self) -> Iterable[Box]:
        dx, dy = self.part.end
        return self.part.box, _moved(self.part.box, dx * (self.times - 1), dy * (self.times - 1))

    def at(self, step: int) -> Pair:
        whole, rest = divmod(step, self.part.length)
        (dx, dy), (x, y) = self.part.end, self.part.at(rest)
        return whole * dx + x, whole * dy + y

    def cut(self, start: int, stop: int) -> Route:
        first, head = divmod(start, self.part.length)
        last, tail = divmod(stop, self.part.length)
        if first == last:
            return self.part.cut(head, tail)
        opening = self.part.cut(head, self.part.length) if head else NOWHERE
        whole = last - first - 1 if head else last - first
        return join([opening, repeat(self.part, whole), self.part.cut(0, tail)])

    def mapped(self, table: bytes, order: int = 1) -> Route:
        return Repeat(self.part.mapped(table, order), self.times)

    def chunks(self) -> Iterator[bytes]:
        if self.part.length > _CHUNK:
            for _ in range(self.times):
                yield from self.part.chunks()
            return
        once = b"".join(self.part.chunks())
        each = _CHUNK // len(once)
        for done in range(0, self.times, each):
            yield once * min(each, self.times - done)

    def leaves_in(self, box: Box, before: int, x: int, y: int) -> Iterator[Placed]:
        box_here, own = _moved(box, -x, -y), self.part.box
        dx, dy = self.part.end
        first, last = 0, self.times - 1
        for axis, stride in enumerate((dx, dy)):
            # Copy i touches the box when least <= i * stride <= most.
            least, most = box_here[axis] - own[axis + 2], box_here[axis + 2] - own[axis]
            if stride < 0:
                least, most, stride = -most, -least, -stride
            if stride:
                first, last = max(first, -(-least // stride)), min(last, most // stride)
            elif not least <= 0 <= most:
                return
        for copy in range(first, last + 1):
            steps = before + copy * self.part.length
            yield from self.part.leaves_in(box, steps, x + copy * dx, y + copy * dy)


NOWHERE = Steps(b"")


def _moved(box: Box, dx: int, dy: int) -> Box:
    return box[0] + dx, box[1] + dy, box[2] + dx, box[3] + dy


def join(routes: Iterable[Route]) -> Route:
    """The routes in turn, kept flat so that cutting and joining never deepens a tree."""
    parts: list[Route] = []
    for route in routes:
        for part in route.parts if isinstance(route, Chain) else [route]:
            if parts and isinstance(part, Steps) and isinstance(parts[-1], Steps):
                parts[-1] = Steps(parts[-1].directions + part.directions)
            elif part.length:
                parts.append(part)
    return Chain(tuple(parts)) if len(parts) > 1 else parts[0] if parts else NOWHERE


def repeat(route: Route, times: int) -> Route:
    return Repeat(route, times) if times > 1 else route if times else NOWHERE


def same_steps(one: Route, other: Route) -> bool:
    """Whether two routes of one length make the same steps. Equal subtrees are skipped whole."""
    ours, theirs = [one], [other]
    compared = 0
    while ours and theirs:
        a, b = ours.pop(), theirs.pop()
        if a == b:
            continue
        if isinstance(a, Steps) and isinstance(b, Steps):
            shared = min(a.length, b.length)
            if a.directions[:shared] != b.directions[:shared]:
                return False
            compared += shared
            check_expansion("comparing these tours", compared)
            rests = [a.cut(shared, a.length)], [b.cut(shared, b.length)]
        elif isinstance(a, Repeat) and isinstance(b, Repeat) and a.part == b.part:
            shared = min(a.times, b.times)
            rests = [repeat(a.part, a.times - shared)], [repeat(b.part, b.times - shared)]
        elif _rank(a) >= _rank(b):
            rests = _unfolded(a), [b]
        else:
            rests = [a], _unfolded(b)
        for stack, rest in zip((ours, theirs), rests, strict=True):
            stack.extend(route for route in reversed(rest) if route.length)
    return True


def _rank(route: Route) -> tuple[bool, bool, int]:
    """A key that is highest for the route to unfold first: a chain may hold equal repeats."""
    return isinstance(route, Chain), isinstance(route, Repeat), route.length


def _unfolded(route: Route) -> list[Route]:
    if isinstance(route, Chain):
        return list(route.parts)
    assert isinstance(route, Repeat)
    if route.length <= _CHUNK:
        return [Steps(b"".join(route.chunks()))]
    return [route.part, repeat(route.part, route.times - 1)]
