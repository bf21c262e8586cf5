"""Random requests that pass the count of the colours, so that they need the search."""

from functools import cache

from hypothesis import strategies as st

from tests import naive
from towertour import Board, knight_tour


def holed_board(random, width, height, share, margin=0):
    """About a share of the cells are holes, as many of each colour."""
    cells = [(x, y) for x in range(margin, width - margin) for y in range(margin, height - margin)]
    each = round(share * width * height / 2)
    colours = ([cell for cell in cells if sum(cell) % 2 == colour] for colour in (0, 1))
    return Board(width, height, holes=[h for own in colours for h in random.sample(own, each)])


def random_request(random, longest=60):
    short = random.choice([3, 3, 4, 5, 6, random.randint(5, 12), random.randint(3, longest)])
    sides = [short, random.randint(4, random.choice([12, longest]))]
    random.shuffle(sides)
    board = holed_board(
        random, *sides, random.choice([0, 0.01, 0.02, 0.05, 0.1, 0.3]) * random.random()
    )
    cells = list(board)
    demands = {"type": random.choice([None, None, "open", "closed"])}
    demands["structured"] = random.random() < 0.1
    walk = [random.choice(cells)]
    for _ in range(random.choice([0, 0, random.randint(1, len(cells) // 2)])):
        if onward := [cell for cell in board.neighbours(walk[-1]) if cell not in walk]:
            walk.append(random.choice(onward))
    if random.random() < 0.8:
        demands["beginning"] = walk
    if random.random() < 0.4:
        parity = (sum(walk[0]) + len(cells) - 1) % 2
        ends = [cell for cell in cells if sum(cell) % 2 == parity and cell != walk[0]]
        near = [cell for cell in ends if naive.is_jump(cell, walk[0])]
        demands["end"] = random.choice(near if near and demands["type"] == "closed" else ends)
    return board, demands


all_tours = cache(lambda *board: list(naive.all_tours(*board)))
SIZES = [(1, 1), (2, 3), (3, 3), (3, 4), (4, 3), (4, 4), (3, 5), (6, 3), (5, 4)]


@st.composite
def small_boards(draw):
    width, height = draw(st.sampled_from(SIZES))
    cells = [(x, y) for x in range(width) for y in range(height)]
    holes = draw(st.sets(st.sampled_from(cells), max_size=min(4, len(cells) - 1)))
    return Board(width, height, holes=holes), all_tours(width, height, frozenset(holes))


kinds = st.sampled_from([None, "open", "closed"])


def numbered_request(random):
    """A side from 8 to 12, and from 2% to 30% of a random tour's steps."""
    side, type = random.randint(8, 12), random.choice(["open", "closed"])
    start = random.randrange(0, side, 2), random.randrange(0, side, 2)
    options = {"type": "open" if side % 2 else type, "seed": random.randrange(2**32)}
    tour = knight_tour(side, pattern="random", start=start, **options)
    steps = random.sample(range(side**2), round(side**2 * random.uniform(0.02, 0.3)))
    return side, {tour[step]: step + 1 for step in steps}
