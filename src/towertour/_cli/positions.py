"""The Hanoi positions that the options state. `BACA` is the tower of each disk, smallest first."""

from argparse import Namespace

from towertour._base.wording import counted, listed, quoted
from towertour._hanoi.arguments import ends_argument, towers_argument
from towertour._hanoi.model import Towers, from_places, letters_in, tower_letter


def stated_positions(args: Namespace) -> tuple[Towers | None, Towers | None]:
    """The positions of --start and --goal, with None for one that is left out."""
    towers = 3 if args.towers is None else args.towers
    start = None if args.start is None else _position("--start", args.start, towers)
    goal = None if args.goal is None else _position("--goal", args.goal, towers)
    sizes = {
        "--start": start and sum(map(len, start)),
        "--goal": goal and sum(map(len, goal)),
        "the puzzle": args.disks,
    }
    stated = {name: disks for name, disks in sizes.items() if disks is not None}
    if len(set(stated.values())) > 1:
        each = listed([f"{name} has {counted(disks, 'disk')}" for name, disks in stated.items()])
        raise ValueError(f"{each}; a position has one letter for each disk")
    return start, goal


def source_and_target(args: Namespace, default_source: int = 0) -> tuple[int, int]:
    """The towers of --source and --target, either of which may be left out."""
    source = default_source if args.source is None else args.source
    return ends_argument(source, args.target, towers_argument(args.towers))


def start_and_goal(args: Namespace) -> tuple[Towers, Towers]:
    """The start and the goal, which by default are the stacks on the source and on the target."""
    start, goal = stated_positions(args)
    stated = start or goal
    disks = sum(map(len, stated)) if stated else args.disks
    if disks is None:
        raise ValueError("give the number of DISKS, or --start or --goal")
    stack_at = next((at for at, tower in enumerate(start or ()) if len(tower) == disks), 0)
    ends = source_and_target(args, stack_at)
    first, last = (Towers.stacked(disks, on, towers=args.towers) for on in ends)
    if args.source is not None and start not in (None, first):
        raise ValueError(f"--start is not the stack on --source {args.source}; give only one")
    if args.target is not None and goal not in (None, last):
        raise ValueError(f"--goal is not the stack on --target {args.target}; give only one")
    return start or first, goal or last


def _position(option: str, text: str, towers: int | list[str]) -> Towers:
    """The position that letters spell. A is the first tower, unless --towers lists letters."""
    listing = [] if isinstance(towers, int) else [name.strip().upper() for name in towers]
    count = towers_argument(len(listing) or towers)
    is_lettered = listing and all(len(name) == 1 and name.isalpha() for name in listing)
    names = listing if is_lettered else list(map(tower_letter, range(count)))
    places = {name: place for place, name in enumerate(names)}
    letters = letters_in(text)
    if not letters:
        raise ValueError(f"{option} needs a tower's letter for each disk, as in BACA")
    if stray := next((letter for letter in letters if letter not in places), None):
        advice = (
            "; --towers gives more" if stray.isascii() and stray.isalpha() and not listing else ""
        )
        raise ValueError(
            f"{option} has {quoted(stray)}, but the towers are {listed(names)}{advice}"
        )
    return from_places([places[letter] for letter in letters], count)
