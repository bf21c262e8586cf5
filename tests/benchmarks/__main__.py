"""python -m tests.benchmarks [NAME...] prints the tables, and fails if a target is missed."""

import platform
import sys

from tests.benchmarks.backtracking import BACKTRACKING
from tests.benchmarks.everyday_answers import EVERYDAY_ANSWERS
from tests.benchmarks.everyday_hanoi import EVERYDAY_HANOI
from tests.benchmarks.everyday_tours import EVERYDAY_TOURS
from tests.benchmarks.games import GAMES
from tests.benchmarks.measure import HEADER
from tests.benchmarks.peers import PEERS
from tests.benchmarks.readers import READERS
from tests.benchmarks.searches import SEARCHES
from tests.benchmarks.targets import TARGETS
from tests.benchmarks.wide import WIDE

missed = False
print(f"{platform.python_implementation()} {platform.python_version()}, {platform.machine()}")
tables = {
    "Everyday sizes": [*EVERYDAY_ANSWERS, *EVERYDAY_HANOI, *EVERYDAY_TOURS, *BACKTRACKING],
    "Giants": TARGETS,
    "Searches": SEARCHES,
    "Games": GAMES,
    "Reading": READERS,
    "Everything else": WIDE,
    "Peers": PEERS,
}
for title, benchmarks in tables.items():
    print(f"\n## {title}\n\n{HEADER}")
    for benchmark in benchmarks:
        if sys.argv[1:] and benchmark.__name__ not in sys.argv[1:]:
            continue
        try:
            for row in benchmark():
                print(row, flush=True)
                missed |= row.missed
        except ModuleNotFoundError as error:
            print(f"{error.name} is not installed", file=sys.stderr)
sys.exit(missed)
