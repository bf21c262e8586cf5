"""Read a tour from text."""

from towertour._base.arguments import choice
from towertour._base.violations import Damage
from towertour._intake.reading import Reading, reading_of, refuse_damage
from towertour._intake.source import Text
from towertour._knight.board import Cell
from towertour._knight.check.resolve import resolve
from towertour._knight.check.stated import Stated
from towertour._knight.check.transcript import Transcript
from towertour._knight.rules import sound_cells

TOUR_LAYOUTS = ("grid", "squares", "coordinates", "indices")


def read_tour(text: Text, *, layout: str | None = None) -> Reading[Cell]:
    """Read the cells of a tour, right or wrong, or raise ReadError with the line and the cause.

    The text is a `str`, `bytes` or a path. `layout` is `grid`, `squares`, `coordinates` or
    `indices`, and is needed only where the text is ambiguous.

    >>> list(read_tour("(0, 0) -> (1, 2)"))
    [Cell(x=0, y=0), Cell(x=1, y=2)]
    """
    transcript = transcribe(text, layout_argument(layout), Stated())
    damage = {at: item for at, item in enumerate(transcript.cells) if isinstance(item, Damage)}
    faults = sorted({**transcript.slips, **damage}.items())
    refuse_damage((transcript.line(at), item) for at, item in faults)
    return reading_of(map(Cell._make, sound_cells(resolve(transcript, Stated()).cells)), transcript)


def layout_argument(layout: object) -> str | None:
    return None if layout is None else choice("layout", layout, TOUR_LAYOUTS)


def transcribe(text: Text, layout: str | None, stated: Stated) -> Transcript:
    from towertour._knight.check.layouts import text_transcript  # late, to keep the import quick

    return text_transcript(text, layout, stated)
