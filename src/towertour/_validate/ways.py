"""The ways from a text to what it says."""

from towertour._hanoi.judge import stated as hanoi_stated
from towertour._hanoi.judge import transcript as hanoi_transcript
from towertour._knight.judge import stated as knight_stated
from towertour._knight.judge import transcript as knight_transcript
from towertour._text.finder.hanoi.layouts import MOVES, find_moves
from towertour._text.finder.knight.layouts import CELLS, find_cells
from towertour._text.finder.page import region_in
from towertour._text.source import Text


def read_hanoi(text: Text, stated: hanoi_stated.Stated) -> hanoi_transcript.Transcript:
    return find_moves(region_in(text, MOVES, stated.strict), stated)


def read_knight(text: Text, stated: knight_stated.Stated) -> knight_transcript.Transcript:
    return find_cells(region_in(text, CELLS, stated.strict), stated)
