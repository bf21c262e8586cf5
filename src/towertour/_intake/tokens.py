"""The tokenizer. It gives each line a shape, a string with one character for each token.

Layouts are then regular expressions over shapes. These characters are shared:

    0  a whole number      w  a word           l  one letter     s  letters and digits, as in e4
    o  a word for an order, such as first
    k  a word for a step   y  a word for an answer               z  a word about the whole puzzle
    (  )  any bracket      >  any arrow        §  the name before a bracket, as in Point(1, 2)
    .  a full stop         ·  a dot that stands alone            …  an ellipsis
    -  a hyphen            _  a dash or blanks that stand alone  ~  a ruled line
    , ; : = | / # % +  themselves              ?  anything else

A puzzle's vocabulary adds letters of its own. Words of class `i` are ignored.
"""

import re
from collections.abc import Mapping
from functools import cache
from itertools import compress
from typing import NamedTuple

from towertour._base.limits import MAX_DIGITS

SHARED_WORDS = {
    "i": "the then and now next finally it is was number no nr of",
    "k": "step after state position current initial",
    "o": "first second third fourth fifth sixth seventh last lastly afterwards",
    "y": "moves steps answer solution solutions result output sequence path route list plan",
    "z": "all total count length size solved done finished complete completed puzzle time ms "
    "seconds valid invalid success example cost",
}

_KEPT_TOKENS = 1 << 16
_DIGITS = rf"\d{{1,{MAX_DIGITS}}}+"
_TOKEN = rf"""\s*(
    {_DIGITS}(?![.x×]|\ [x×]\ |[eE][+-]\d\d)
  | [,()\[\]{{}}|:;]
  | (?:(?i:{{glued}})(?=\d)|[^\W\d_]+(?:{_DIGITS})?)
  | {_DIGITS}(?:[x×]|\ [x×]\ )\d+
  | (?:(?<![\w)\]}}-])-)?{_DIGITS}(?:\.{_DIGITS})?(?:[eE][+-]\d\d(?!\d))?
  | [-=]+>* | >+ | _+ | \.+ | \S
)"""

# Rewrites that need to see the spaces, each tried only on a line that has one of its characters.
_REWRITES = (
    ("*`\"'’", r"(?<=\w)[*`\"'’]++(?=\w)", " "),
    ("\\", r"\\(?:(?:long|Long)?[rR]ightarrow|to|mapsto)\b", ">"),
    (
        "\\",
        r"\\(?:text\w*|math\w+|boxed|hline|quad|left|right)\b|\\(?:begin|end)\{\w+\}(?:\{[|lcr]+\})?",
        " ",
    ),
    ("\\", r"^\s*\\[\[(]|\\[\])]\s*$|\\", " "),
    # What stands before a program's output: a time stamp, a prompt, a tick box, Lisp's #2A.
    ("-", r"\[?\b\d{4}-\d\d-\d\d[ T]\d\d:\d\d[\d:.,]*\]?", ""),
    ("[#", r"^(?:In |Out)\[\d+\][:=]+|(?<=^[-*] )\[[ xX]\] |^#2A(?=\()", ""),
    ("cC", r"\b[rR](\d+)[cC](\d+)\b", r"(row \1 col \2)"),
    ("&", r"&gt;", ">"),
    ("&", r"&nbsp;", " "),
    ("<", r"(?i)</?(?:br|p|li|ol|ul|b|i|em|strong|code|pre) ?/?>", " "),
    ("<", r"<(-?\d+(?:, ?-?\d+){1,2})>", r"(\1)"),
)
_LATER_REWRITES = (
    ("#/", r"(?<=[\])},])\s*+(?:#|//)(?!\d).*", ""),
    (".", r"\b(?:np|numpy)\.u?int\d+\((-?\d+)\)", r"\1"),
    ("=", r",\s?(?:dtype=[\w.]+|shape=\([\d,\s]{1,30}\))", ""),
    (".", r"(?<=[)\]]) \.(?=\s*$)", "."),
    (".", r"(?<![\w)\]}.])\.\.?(?![.\w])", "·"),
    (".", r"(?<!\.)\.\.(?!\.)", "."),
    ("_", r"(?<=[^\W_])_++|(?<!_)_++(?=[^\W_])", " "),
    (":", r"(?i)\b(?:move|step)s(?= \d+ ?- ?\d+:)", "step"),
    ("|", r"(?<=\|)-(\d+)-(?=\|)", r"\1"),
    ("-", r"(?<![^\s,;|(\[])-(?![^\s,;|)\]])", "_"),
)


class Tokens(NamedTuple):
    shape: str
    words: list[str]


@cache
def _plain_characters() -> dict[int, str | None]:
    table: dict[int, str | None] = dict.fromkeys(map(ord, "*`\"'‘’“”$✓✔✅♞♘"))
    table |= dict.fromkeys(range(0x2500, 0x2580), "+")
    for plain, variants in {
        ">": "→⇒⟶⟹➔➜➝➞➡⇨↦⮕▶►»",
        "-": "−–—‐‑",
        "--": "─━═",
        "|": "│┃║¦&",
        " ": "•◦▪‣●",
        ".": "。!！·",
        "...": "…⋯⋮",
        ",": "，、",
        ":": "：",
        ";": "；",
        "(": "（⟨",
        ")": "）⟩",
    }.items():
        table |= dict.fromkeys(map(ord, variants), plain)
    return table


def number(word: str) -> int:
    """The value of a token of class 0, which may be written as 7.0 or 7.000e+00."""
    try:
        return int(word)
    except ValueError:
        return _whole(word) or 0


def _whole(word: str) -> int | None:
    from fractions import Fraction

    value = Fraction(word)
    return value.numerator if value.denominator == 1 else None


class Tokenizer(dict[str, str]):
    """Splits lines. As a mapping, it gives the class of a token."""

    def __init__(self, vocabulary: Mapping[str, str], glued: str) -> None:
        """`vocabulary` lists each class's words. `glued` words part from a number, as in peg1."""
        super().__init__({mark: mark for mark in ",;:=|/#%+.·-§"})
        self.update(dict.fromkeys("([{", "(") | dict.fromkeys(")]}", ")"))
        self._keywords = {
            word: kind
            for table in (SHARED_WORDS, vocabulary)
            for kind, words in table.items()
            for word in words.split()
        }
        pattern = _TOKEN.replace("{glued}", "|".join(glued.split()))
        self._split = re.compile(pattern, re.VERBOSE).findall
        self._name_before_bracket = re.compile(r"(?<![\w.])[^\W\d][\w.]++(?=[(\[{])")
        self._rewrites, self._later_rewrites = (
            [(frozenset(marks), re.compile(old), new) for marks, old, new in rewrites]
            for rewrites in (_REWRITES, _LATER_REWRITES)
        )

    def __missing__(self, token: str) -> str:
        kind = "0" if token.isdecimal() else self._keywords.get(token.lower()) or _classify(token)
        if len(self) < _KEPT_TOKENS:
            self[token] = kind
        return kind

    def __call__(self, line: str) -> Tokens:
        present = set(line)
        for marks, old, new in self._rewrites:
            if not marks.isdisjoint(present):
                line = old.sub(new, line)
        if not line.isascii() or not present.isdisjoint("*`\"'$!&"):
            line = line.translate(_plain_characters())
            present = set(line)
        for marks, old, new in self._later_rewrites:
            if not marks.isdisjoint(present):
                line = old.sub(new, line)
        if not present.isdisjoint("([{"):
            line = self._name_before_bracket.sub(self._call, line)
        words = self._split(line.strip())
        shape = "".join(map(self.__getitem__, words))
        if "i" in shape:
            words = list(compress(words, map("i".__ne__, shape)))
            shape = shape.replace("i", "")
        return Tokens(shape, words)

    def _call(self, name: re.Match[str]) -> str:
        stem = name[0].lower().rstrip("0123456789")
        return name[0] if stem in self._keywords or len(stem) == 1 else "§"


def _classify(token: str) -> str:
    if token[0].isalpha():
        return "s" if token[-1].isdecimal() else "l" if len(token) == 1 else "w"
    if token.removeprefix("-")[:1].isdecimal():
        if "x" in token or "×" in token:
            return "z"
        return "0" if token[1:].isdecimal() or _whole(token) is not None else "?"
    if token[-1] == ">":
        return ">"
    return {"-": "~", "=": "~", "_": "_", ".": "…"}.get(token[0], "?")
