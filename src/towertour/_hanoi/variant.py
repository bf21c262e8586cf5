"""Which moves a puzzle allows. The classic puzzle allows all, and its variant is None."""

from collections.abc import Callable, Collection, Iterable
from itertools import islice
from typing import Literal, SupportsIndex, get_args

from towertour._base.arguments import as_row, choice, iterator
from towertour._base.limits import MAX_ITEMS, check_limit
from towertour._base.wording import listed, quoted
from towertour._hanoi.arguments import TowerLike, tower_argument

Ends = tuple[int, int]  # a source and a target
VariantName = Literal["cyclic", "adjacent"]
Variant = VariantName | frozenset[Ends] | None  # never pairs that a name could stand for
# A str is no pair here, or a type checker would take any word for a list of pairs.
_EndsLike = tuple[TowerLike, TowerLike] | Iterable[SupportsIndex] | list[str] | list[int | str]
VariantLike = VariantName | Iterable[_EndsLike] | None

VARIANTS: tuple[VariantName, ...] = get_args(VariantName)


def allowed_pairs(variant: Variant, towers: int) -> Collection[Ends] | None:
    """The (source, target) pairs that a variant allows, or None if it allows all."""
    if not isinstance(variant, str):
        return variant
    onward = {(tower, tower + 1) for tower in range(towers - 1)}
    return onward | ({(towers - 1, 0)} if variant == "cyclic" else {(b, a) for a, b in onward})


def variant_argument(value: VariantLike, towers: int) -> Variant:
    """A caller's variant, checked. Pairs that amount to a named variant become that name."""
    if value is None:
        return None
    if isinstance(value, str):
        if value.lower() not in VARIANTS:
            raise ValueError(
                "variant must be 'cyclic', 'adjacent' or (source, target) pairs, such as "
                f"[(0, 1), (1, 2)], not {quoted(value)}"
            )
        return choice("variant", value, VARIANTS)
    given = list(islice(iterator("variant", value, "(source, target) pairs"), MAX_ITEMS + 1))
    check_limit("this variant", len(given), MAX_ITEMS, "pairs or more")
    pairs = frozenset(_pair(pair, towers) for pair in given)
    if len(pairs) == towers * (towers - 1):
        return None
    return next((name for name in VARIANTS if allowed_pairs(name, towers) == pairs), pairs)


def _pair(value: object, towers: int) -> Ends:
    row = as_row(value) or ()
    if len(row) != 2:
        raise TypeError(f"each of variant must be a pair (source, target), not {quoted(value)}")
    source, target = (tower_argument("each tower of variant", end, towers) for end in row)
    if source == target:
        raise ValueError(f"a pair of variant must have two different towers, not {quoted(value)}")
    return source, target


def show_variant(variant: Variant, name: Callable[[int], str] = str) -> str:
    """A variant in words, such as " with cyclic moves". The classic puzzle has none."""
    if variant is None or isinstance(variant, str):
        return f" with {variant} moves" if variant else ""
    moves = listed([f"{name(a)}-{name(b)}" for a, b in sorted(variant)])
    if not moves:
        return " with no move allowed"
    return f" with only the {'move' if len(variant) == 1 else 'moves'} {moves}"


def json_variant(variant: Variant) -> str | list[list[int]] | None:
    return sorted(map(list, variant)) if isinstance(variant, frozenset) else variant
