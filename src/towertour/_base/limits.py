"""Every stated limit. docs/limits.md explains them to users."""

from towertour._base.errors import LimitError
from towertour._base.wording import show_number

MAX_ITEMS = 2**24  # cells or moves held at once: a 4096x4096 board, or 24 disks
MAX_DISKS = 1_000_000
MAX_RESTRICTED_DISKS = 10_000  # a variant keeps tables of numbers with as many digits
MAX_TOWERS = 1_000_000
MAX_SEARCHED_POSITIONS = 2**22  # for a variant, or a grade's progress: 11 disks on 4 towers
MAX_BITSET_POSITIONS = 2**23  # of a puzzle that is searched without numpy
MAX_FAR_DISKS = {4: 16, 5: 14, 6: 11, 7: 9, 8: 8, 9: 8}  # with numpy, by the towers
MAX_NEAR_MOVES = 1_200_000  # tried from each end, in a larger puzzle
MAX_SEARCHED_CELLS = 250_000
MAX_SEARCH_STEPS = 20_000_000  # cells looked at for one tour
MAX_SWEPT_STATES = 300_000_000  # in all, for one count
MAX_STATES_AT_ONCE = 10_000_000
MAX_LISTING_STEPS = 4_000_000  # for a count that the sweep cannot reach
MAX_SYMMETRIC_SIDE = 150
MAX_NUMBERED_CELLS = 2_500
MAX_DEDUCTIONS = 6_000_000  # uses of a rule for one tour; on a large board, each counts as several

MAX_TEXT = 2**28  # 256 MiB of bytes, or as many characters
MAX_NESTING = 100
MAX_DIGITS = 1_000

MAX_DRAWN_CELLS = 90_000  # 300x300
MAX_DRAWN_SIDE = 1_000
MAX_ANIMATED_CELLS = 2_500
MAX_DRAWN_DISKS = 64
MAX_DRAWN_TOWERS = 16
MAX_DRAWN_MOVES = 255
MAX_ANIMATED_MOVES = 1_023
MAX_SHEET_PUZZLES = 1_000
MAX_SHEET_SIDE = 32  # cells of about 6 mm
MAX_KEY_MOVES = 4_095
MAX_PIXELS = 2**25  # of a PNG, which is scaled down to fit
MAX_PIXELS_A_SIDE = 16_384


def check_limit(job: str, amount: int, limit: int, unit: str, advice: str = "") -> None:
    if amount > limit:
        raise LimitError(
            f"{job} needs {show_number(amount, ',')} {unit}, past the limit of {limit:,}"
            + (f"; {advice}" if advice else "")
        )


def check_expansion(job: str, size: int) -> None:
    check_limit(job, size, MAX_ITEMS, "items", "indexing, slicing and iterating have no limit")
