"""Read the moves on one line: a short English grammar, and for the rest only values and words."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from towertour._base.violations import Damage
from towertour._base.wording import quoted
from towertour._hanoi.judge.transcript import TOWER_WORDS
from towertour._text.exact.fields import NUMBER, whole_number
from towertour._text.finder.dialect import Content, Weight
from towertour._text.finder.markup import ARROW, BACK_ARROW
from towertour._text.hanoi_words import (
    DISK_WORDS,
    PLACE_WORDS,
    SIZES,
    SOURCE_WORDS,
    SPARE_WORDS,
    TARGET_WORDS,
)

_VOCABULARY = {
    word: kind
    for kind, words in {
        "verb": "move moves moving moved mov transfer transferred take put place shift pick lift",
        "filler": f"{TOWER_WORDS} towers the an it is be and of id size no nr number ✓ ✔ ✅",
        "soft": "then next now first second third last final finally lastly after top topmost "
        "upper uppermost back up please we you",  # harmless, unless they name a tower
        "step": "step",
        "disk": f"{DISK_WORDS} diskid",
        "disks": "disks discs rings plates",
        "size": " ".join(SIZES),
        "from": "from frm off out",
        "to": "to onto on into",
        "role": f"{SOURCE_WORDS} {TARGET_WORDS} {SPARE_WORDS}",
        "name": PLACE_WORDS,
    }.items()
    for word in words.split()
}
_LATIN = "A-Za-zÀ-ÖØ-öø-ɏ"
TOKEN = re.compile(
    rf"""(?P<back>{BACK_ARROW})|(?P<arrow>{ARROW})
    |(?P<number>(?:(?<=[\[(,=])-|(?<=[,=:a-z]\ )-)?{NUMBER})
    |(?P<name>[A-Za-z]\d+)
    |(?P<word>[A-Z]?[a-z]{{2,}}(?=[A-Z][a-z]*\b)|[{_LATIN}]+|[^\W\d_{_LATIN}]+)
    |(?P<junk>\(\s*\)|\[\s*\]|\.{{2,}}|[^\s\-–—_,.;:|&=#*!"'()\[\]{{}}/])
    |(?P<mark>[-:=(),#|\[\]])""",
    re.VERBOSE,
)
# The ways to cut a line into its moves, each of which keeps all of the text.
_CUTS = (
    r"[^\])}]*[\])}]+|.+",
    r".+?(?:(?=[ ,;](?:[Ss]tep |[Mm]ove )?\d+(?:[.)] |: ))|$)",
    r".+?(?:;|[.!](?= )|$)",
    r".+?(?:[;,|]|[.!](?= )|$)",
    r"\s*\S+(?: (?:[-=]+>|→|to) \S+)?",
)
_SIZE_BESIDE = re.compile(r"(?i)^(?:{0})(?= ?:)|\((?:{0})\)".format("|".join(SIZES)))
_REMARK = re.compile(r" *\([^()]*[a-z]{2}[^()]*\)\.?$")
# A --1--> C, A -[1]-> C and A->1->C
_DISK_IN_ARROW = r"(?:--|-[\[(])(\d+)[\])]?-+>|(?<=[^\W\d]) ?-> ?(\d+) ?-> ?(?=[^\W\d])"
_VALUE = re.compile(r"(?<![\w.-])([0-9]++|[A-HJ-Z])(?!\w|\.\d)")
_STAND_INS = [f"987654{at}" for at in range(8)], "ÞÐÆŊŦĦŒŁ"  # numbers and letters
_SAMPLE = 600  # characters of a line that show how it is cut
_LONGEST_MOVE = 300


class Phrase(NamedTuple):
    """One move as it is written. What the grammar leaves in `rest`, the whole list explains."""

    disk: str | None
    ends: tuple[str, ...]  # the source and the target, or nothing
    rest: tuple[str, ...]
    style: str  # sentences, arrows, tuples or rows
    text: str


class _Token(NamedTuple):
    kind: str
    text: str
    bracketed: bool  # in parentheses after the move began


def kind_of_value(text: str) -> str:
    if text.removeprefix("-").isdecimal():
        return "number"
    is_short = len(text) == 1 or text[1:].isdecimal() or not text.strip("IV")  # as A, T1, III
    return "letter" if text[0].isalpha() and is_short else "word"


def is_known_name(text: str) -> bool:
    return _VOCABULARY.get(text.lower()) in ("name", "role")


def _tokens(text: str) -> list[_Token]:
    tokens: list[_Token] = []
    bracketed = False
    for found in TOKEN.finditer(text):
        kind, word = found.lastgroup or "", found[0]
        if kind == "mark":
            if word in "()":
                bracketed = word == "(" and any(t.kind in ("to", "arrow") for t in tokens)
            elif word in ":=" and tokens and tokens[-1].kind in ("role", "verb"):
                tokens[-1] = _as_key(tokens[-1])
            continue
        if kind == "number":
            whole = whole_number(word)
            kind, word = ("junk", word) if whole is None else (kind, str(whole))
        elif kind == "name" and word[0] in "dD":
            tokens.append(_Token("disk", "disk", bracketed))
            kind, word = "number", word[1:]
        elif kind == "name" or (len(word) == 1 and word.isalpha()):
            kind = "letter"
        elif re.fullmatch("[A-C][A-Z]", word) and not text.isupper():
            kind = "letter"  # towers past Z, though AN and BE are words too
        elif kind in ("word", "junk"):
            kind = _VOCABULARY.get(word.lower(), kind)
        if kind != "filler":
            tokens.append(_Token(kind, word, bracketed))
    # At the end these say something of their own: "and back", "(7 moves)".
    ending = " ".join(token.text.lower() for token in tokens[-2:])
    if re.search(r" back$|\d moves?$", ending):
        tokens[-1] = tokens[-1]._replace(kind="word")
    return tokens


def _as_key(token: _Token) -> _Token:
    """What a word means before a colon, as in "source: A"."""
    word = token.text.lower()
    kind = (
        "source" if word in SOURCE_WORDS.split() else "to" if word in TARGET_WORDS.split() else ""
    )
    return token._replace(kind=kind or token.kind)


def _take_disk(tokens: list[_Token]) -> str | None:
    """Remove the step number and the words for the disk, and return the disk's number or size."""
    disks = []
    at = 0
    while at < len(tokens):
        before, kind, after, beyond = (
            tokens[k].kind if 0 <= k < len(tokens) else "" for k in range(at - 1, at + 3)
        )
        start, stop = at, at + 1
        if kind == "disk":
            is_tower = at > 1 and tokens[at - 2].kind in ("from", "to", "arrow")
            is_middle = before == "name" and tokens[at - 1].text == "middle" and not is_tower
            is_sized = before == "size" or is_middle
            if after == "number":
                disks.append(tokens[at + 1].text)
            elif is_sized:
                disks.append(tokens[at - 1].text.lower().replace("middle", "medium"))
            elif before == "number":  # "1 disk" may be a count or a name, as the list will show
                disks.append(f"{tokens[at - 1].text} disk")
            is_article = before == "letter" and tokens[at - 1].text == "a" and after != "number"
            start -= is_sized or is_article or (before == "number" and after != "number")
            stop += after == "number"
            stop += [token.kind for token in tokens[at + 1 : at + 4]] == ["number", "size", "from"]
        elif kind == "step":
            stop += after == "number"
        elif (kind, after, beyond) == ("verb", "number", "from"):
            disks.append(tokens[at + 1].text)
            start, stop = at + 1, at + 2
        elif not (kind == "size" and tokens[at].bracketed):
            at += 1
            continue
        del tokens[start:stop]
        at = start
    return " and ".join(dict.fromkeys(disks)) or None


def _take_ends(tokens: list[_Token]) -> tuple[str, ...] | None:
    """Remove the source and the target, with their cues. None if the cues make no move."""
    for at, token in enumerate(tokens[:-1]):  # "source A" is a key too, but not "from source A"
        is_cued = at and tokens[at - 1].kind in ("from", "source", "to", "arrow")
        is_named = tokens[at + 1].kind in ("letter", "number") and tokens[at + 1].text != "a"
        if token.kind == "role" and not is_cued and is_named:
            tokens[at] = _as_key(token)
    froms = [at for at, token in enumerate(tokens) if token.kind in ("from", "source")]
    tos = [at for at, token in enumerate(tokens) if token.kind in ("to", "arrow")]
    if not froms and len(tos) == 2 and tokens[tos[0]].text == "on":  # "the disk on A goes to C"
        froms = [tos.pop(0)]
    if not froms and not tos:
        return ()
    if len(tos) != 1 or len(froms) > 1:
        return None
    (to,), cues = tos, sorted([*froms, *tos, len(tokens)])

    def names(places: Sequence[int]) -> list[int]:
        """The tokens that could name a tower, the likeliest kinds first."""
        ranks = {"letter": 0, "name": 1, "number": 1, "role": 2, "word": 2, "soft": 3, "size": 3}
        found = [at for at in places if tokens[at].kind in ranks and not tokens[at].bracketed]
        return sorted(found, key=lambda at: ranks[tokens[at].kind])

    targets = names(range(to + 1, cues[cues.index(to) + 1]))
    sources = names(
        range(froms[0] + 1, cues[cues.index(froms[0]) + 1]) if froms else range(to)[::-1]
    )
    pairs = [(a, b) for a in sources for b in targets]
    alike = (pair for pair in pairs if len({kind_of_value(tokens[at].text) for at in pair}) == 1)
    pair = next(alike, pairs[0] if pairs else None)
    if pair is None:
        return None
    ends = tuple(tokens[at].text for at in pair)
    tokens[:] = [t for at, t in enumerate(tokens) if at not in (*pair, *cues) and t.kind != "role"]
    return ends


def one_move(text: str) -> Content:
    """A text read as one move. Each wording is parsed once, with stand-ins for its values."""
    if len(text) > _LONGEST_MOVE:
        return Content()
    parts = _VALUE.split(text)
    values = parts[1::2]
    stand_ins = [_STAND_INS[value.isalpha()][at] for at, value in enumerate(values[:8])]
    parts[1:17:2] = stand_ins
    found = _parsed("".join(parts))
    if not found.step_text or len(values) > 8:
        return _parsed(text) if values else found
    (phrase,) = found.steps
    own, step_text = dict(zip(stand_ins, values, strict=True)), text.strip(" ,;")
    disk = phrase.disk and " ".join([own.get(word, word) for word in phrase.disk.split()])
    ends, rest = [tuple([own.get(word, word) for word in part]) for part in phrase[1:3]]
    steps = (Phrase(disk, ends, rest, phrase.style, step_text),)
    return Content(found.weight, steps, found.form, found.words, found.style, step_text)


@lru_cache(maxsize=256)
def _parsed(text: str) -> Content:
    glued = re.fullmatch(r"([\W\d]*[A-H])([A-H]\W*)|(\W*[a-d])([a-d]\W*)", text)
    spaced = " ".join(filter(None, glued.groups())) if glued else text
    tokens = _tokens(re.sub(_DISK_IN_ARROW, r" -> (\1\2) ", spaced))
    kinds = {token.kind for token in tokens}
    if "disks" in kinds:  # a plan, which is never a move
        is_plain = "verb" in kinds and "to" in kinds and "word" not in kinds
        return Content(Weight.FRAGMENT if is_plain else Weight.NOTHING)
    disk = _take_disk(tokens)
    has_words = any(token.kind in ("word", "junk") and not token.bracketed for token in tokens)
    ends = _take_ends(tokens)
    left = [token for token in tokens if token.kind not in ("verb", "soft")]
    if not disk and ends and (size := _SIZE_BESIDE.search(text)):
        disk, left = size[0].lower(), [token for token in left if token.kind != "size"]
    rest = tuple(token.text for token in left)
    if reason := _why_broken(text, kinds, disk, ends, rest):
        is_partial = not has_words and bool(disk or {"letter", "number"} & kinds)
        if is_partial or "back" in kinds or ends is not None or " and " in (disk or ""):
            cues = tuple(
                token.text.lower() for token in left if token.kind not in ("letter", "number")
            )
            weight = Weight.FRAGMENT if is_partial else Weight.NOTHING
            return Content(weight, (Damage(reason),) * is_partial, "broken", cues)
    is_tuple = bool(re.search(r"[\[({][^\[({]*[\])}]", text))
    cued = "sentences" if kinds & {"from", "to", "disk"} else "arrows"
    style = cued if ends else "tuples" if is_tuple else "rows"
    phrase = Phrase(disk, ends or (), rest, style, text.strip(" ,;"))
    words = tuple(
        word.lower() for word in rest if kind_of_value(word) == "word" and not is_known_name(word)
    )
    plain = [token.kind for token in left if not token.bracketed]
    weight = _cued_weight(phrase, kinds, plain, is_tuple) if ends else _bare_weight(rest, plain)
    form = bool(ends), _states_puzzle(phrase, kinds, is_tuple), *map(kind_of_value, rest)
    return Content(weight, (phrase,), form, words, style, phrase.text) if weight else Content()


def _why_broken(
    text: str, kinds: set[str], disk: str | None, ends: tuple[str, ...] | None, rest: Sequence[str]
) -> str:
    if disk and " and " in disk:
        return f"{quoted(text)} names several disks, as plans in PDDL do; write (disk, from, to)"
    if "back" in kinds:
        return f"{quoted(text)} has an arrow that points back; write it from source to target"
    values = [kind for kind in map(kind_of_value, ends or rest) if kind != "word"]
    is_short = ends is None or (not ends and disk is not None and len(rest) < 2)
    is_unlike = len(values) == len(ends or rest) and values in (
        ["number", "letter"],
        ["number", "letter", "number"],
    )
    if is_unlike and not (disk or "from" in kinds or (not ends and "verb" not in kinds)):
        is_short = True
    if is_short and "from" not in kinds and (disk or is_unlike) and len(values) > 0:
        return f"{quoted(text)} names a disk and its target, but no source"
    return f"cannot read {quoted(text)}" if is_short else ""


def _cued_weight(phrase: Phrase, kinds: set[str], plain: Sequence[str], is_tuple: bool) -> Weight:
    are_names = all(kind_of_value(end) != "word" or is_known_name(end) for end in phrase.ends)
    # Capitals mark a name, unless all is in capitals: "WELCOME TO HANOI".
    are_names |= all(map(str.isupper, phrase.ends)) and (
        "arrow" in kinds or not phrase.text.isupper()
    )
    if set(plain) - {"number"} or len(plain) > 2:
        return Weight.MENTION if are_names else Weight.VALUES
    if not are_names:  # "Welcome to Hanoi"
        return Weight.BARE if kinds & {"verb", "disk", "from", "arrow"} else Weight.VALUES
    return Weight.BARE if _states_puzzle(phrase, kinds, is_tuple) else Weight.STEP


def _states_puzzle(phrase: Phrase, kinds: set[str], is_tuple: bool) -> bool:
    """Whether a phrase states the puzzle and is no move, as with "Source: A, Target: C"."""
    is_keyed = "source" in kinds or (
        "role" in kinds and not kinds & {"verb", "arrow", "from", "to"}
    )
    return bool(phrase.ends) and is_keyed and not (phrase.disk or is_tuple)


def _bare_weight(rest: Sequence[str], plain: Sequence[str]) -> Weight:
    names = ["name" if is_known_name(word) else kind_of_value(word) for word in rest]
    if len(plain) in (2, 3) and "word" not in names[: len(plain)] and "junk" not in plain:
        towers = [kind for kind in names[: len(plain)] if kind != "number"]
        if len(towers) in (0, 2) and len(set(towers)) < 2:
            return Weight.BARE
    if sum(len(word) == 1 and word.isupper() and word != "I" for word in rest) == 2:
        return Weight.MENTION
    return Weight.VALUES if 2 <= len(rest) <= 24 else Weight.NOTHING


def several_moves(text: str, is_table: Callable[[Sequence[Phrase]], bool]) -> Content | None:
    """A line that repeats one wording holds several moves."""
    read = cache(_piece)
    for cut in _cuts(text):
        found = [read(piece) for piece in re.findall(cut, text[:_SAMPLE])]
        sound = [content for content in found if content.weight >= Weight.BARE]
        if len(sound) > 1:
            sound = [c for c in found if c.weight is Weight.STEP or c.form == sound[1].form]
        else:
            usual = next((c for c in found[1:] if c.step_text), None)
            sound = [c for c in found if usual and c.form == usual.form]
            broken = [
                content for content in found if content.weight is Weight.FRAGMENT and content.steps
            ]
            if 2 * len(broken) > len(found) > 2:
                return broken[0]
            if len(sound) < 2 or not is_table([content.steps[0] for content in sound]):
                continue
        if sound[1:] and 2 * len(sound) >= len(found) - found.index(sound[0]):
            return _joined(re.findall(cut, text), read, sound[1])
    return None


def _cuts(text: str) -> Iterator[str]:
    yield from _CUTS[:-1]
    # Before each repeat of the line's first word.
    if word := re.search(r"[^\W\d_]{2,}|[^\W\d_a-zA-Z]", text[:_LONGEST_MOVE]):
        yield rf"(?i).+?(?:(?=(?<![a-z]){re.escape(word[0])}(?![a-z]))|$)"
    yield _CUTS[-1]


def _piece(text: str) -> Content:
    return one_move(re.sub(r"^[ ,;]*(?:(?:[Ss]tep|[Mm]ove) \d+:|\d+[.)] )", "", text))


def _joined(pieces: list[str], read: Callable[[str], Content], usual: Content) -> Content:
    def is_move(content: Content) -> bool:
        return content.weight is Weight.STEP or (content.form == usual.form and content.weight > 0)

    # The first move may have words before it, and the last a sentence after it.
    first = next(at for at, piece in enumerate(pieces) if is_move(read(piece)))
    lead = ""
    if first:
        *before, piece = pieces[:first]
        starts = (found.start() for found in re.finditer(r"\b\w|[(\[{]", piece))
        cut = next((at for at in starts if read(piece[at:]).form == usual.form), None)
        is_label = re.search(r"[^\W\d]{2}.*[.,:;!] *$|^[\d ]+$", piece)
        if cut is not None and re.search(r"[^\W\d]{2}|^\d+ ", piece[:cut]):
            lead, pieces = "".join(before) + piece[:cut], [piece[cut:], *pieces[first:]]
        elif is_label and read(piece).weight is not Weight.FRAGMENT:
            lead, pieces = "".join(pieces[:first]), pieces[first:]
    elif name := re.match(r"[\w ]+[=:]\s*(?=[\[(])", pieces[0]):
        lead = name[0]
    remark = _REMARK.search(pieces[-1][-_LONGEST_MOVE:])
    if remark and read(pieces[-1]).form != usual.form:
        pieces[-1:] = pieces[-1].removesuffix(remark[0]), remark[0]
    last = next(at for at in reversed(range(len(pieces))) if is_move(read(pieces[at])))
    tail = "".join(pieces[last + 1 :])
    is_closed = re.search(r"[.!] *$|[\])}] *[\])}]$", pieces[last])
    is_clause = lead and (_REMARK.match(tail) or re.fullmatch(r" [a-z]{2,} [a-z]{2}.*\.", tail))
    if is_closed or is_clause or re.match(r"[ ,]*[\])}]|\. ", tail):
        del pieces[last + 1 :]
    else:
        tail = ""

    @cache
    def step(piece: str) -> Phrase | Damage | None:
        content = read(piece)
        if content.steps and content.weight is not Weight.FRAGMENT and is_move(content):
            return content.steps[0]  # type: ignore[no-any-return]
        is_empty = not re.search(r"\w|[\[(] *[\])]|\.\.|[…?]", piece)
        return None if is_empty else Damage(f"cannot read {quoted(piece.strip(' ,;'))}")

    steps = tuple(filter(None, map(step, pieces)))
    tail = tail if re.search(r"\w", tail) else ""
    return usual._replace(weight=Weight.STEP, steps=steps, lead=lead, tail=tail)
