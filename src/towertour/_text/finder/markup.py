"""Clean away what says nothing about the steps. Every line keeps its number."""

import re
import unicodedata

ARROW = r"(?<![-=–—~])[-=–—~]++>+|[→⇒⟶➔➜➡↦⮕⟹]"
BACK_ARROW = r"[<‹]+[-=–—]+>?|(?<=[\w)\]])\ ?<++(?![^<>]*>)|←"

_SPACES = " \t\n"
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_PLAIN = _FULL_WIDTH | str.maketrans("。、　−“”‘’│║┃¦┆", "., -\"\"''|||||")
_POINTS_LEFT = re.compile("(?=.*LEFT).*(?:ARROW|HARPOON|TRIANGLE|POINTER)")

# Each rule is a text that it needs, a pattern, and what takes its place.
_RULES = (
    ("</tr>", r"</t[dh]> *(?:<t[dh]>|</tr>)|<tr> *<t[dh]>", " | "),
    ("<", r"(?i)</?(?:b|i|em|strong|code|table|thead|tbody|span(?: [^<>\n]*+)?)>", ""),
    (
        "`",
        r"(?m)(?<=[a-z]) `(?![^`]*[a-z]{3})(?=[^`\n]{12,400}`\.?$)",
        ": ",
    ),  # a list in a sentence
    ("`", r"(?m)(^[^\w\n`]*```+[\w+#-]* *$)|`+", r"\1"),  # all but a fence on its own line
    ("$", r"\$", ""),
    ("\\", r"\\(?:begin\{(?:array|tabular)\}\{[^{}\n]*\}|(?:begin|end)\{[\w*]+\})", ""),
    ("\\", r"\\xrightarrow\{([^\n]{0,40}?)\}(?!\})", r" -> (\1) "),
    ("\\", r"\\(?:to|mapsto|implies|(?:[Ll]ong)?[Rr]ightarrow)(?![a-z])", " -> "),
    ("\\", r"\\(?:gets|(?:[Ll]ong)?[Ll]eftarrow)(?![a-z])", " <- "),
    ("\\", r"\\(?:text\w*|math\w+|operatorname)\{([^{}\n]*)\}", r"\1"),
    ("\\", r"\\[lc]?dots", "..."),
    ("\\", r"\\cdot", "."),
    ("\\", r"\\\\(?:\[\w+\])?(?= *(?:\\hline|\\\w+rule)? *(?:\n|\Z))|(?m: \\$)", ""),
    ("\\", r"\\\\", ";"),
    ("\\", r"\\(?:hline|\w+rule|boxed|left|right|[Bb]igg?[lr]?|q?quad|item|[()\[\],;:! ])", " "),
    ("\\", r"\\(?=[{}#_])", ""),
    ("np.", r"\bnp\.\w+\(('?-?[\w.]+'?)\)", r"\1"),
    ("dtype", r", *dtype=\S*(?=\))", ""),
    (
        ":",
        r"(?m)^([-*> ]*)\[?(?:\d{4}-\d\d-\d\d[ T])?\d\d:\d\d:\d\d(?:\.\d+|,\d{3}\b)?Z?\]?",
        r"\1",
    ),
    (":", r"(?m)^( *)\[?[\w./\\-]{1,200}\.[a-z]{1,5}:\d+(?::\d+)?\]?:? ", r"\1"),  # main.py:42:
    ('] "', r'(?m)^ *\[\d+\] (?=")', ""),  # as R prints strings
)
_BREAK = re.compile(r"(?i)(?: *+</?(?:br|hr|p|pre|div|li|ol|ul|h[1-6])(?: [^<>\n]*+)?/?>)++ *+")
_SENTENCE_WITH_CITATIONS = r"(?m)^((?=.*[a-z]{2} )[^\[\n]*[\w.*])(?:\[\d{1,2}\])+(?=[.* ]*$)"
_TREE = r"(?m)^[ |]*+[├└+\\][─┬-]++>? *+(?=[\w(\[])"
_COMMENT = r"""(?x)
    (?<=[\])}"']),?[ \t]*+(?:(?:\#|//)(?!["']).*|/\*[^*\n]*\*/)  # after an item
  | (?<=\[)[ \t]*+(?:\#|//)[^\]\n]*+(?=\n)                       # after the opening bracket"""
_WRAPPED_GROUP = re.compile(r"[\[({][^\[\](){}\n]*+\n[^\[\](){}]*+[\])}][\])},.* ]*")


def is_row_under(above: str, line: str) -> bool:
    """Whether a line has as many of some delimiter as the one above it, as a table's row has."""
    return any(0 < line.count(mark) == above.count(mark) for mark in "|\t;,")


def with_breaks(text: str) -> str:
    r"""The text with \r for each HTML tag that begins a new line, except in a table's row."""
    if "<" not in text or not re.search(r"(?i)</?(?:[bh]r|p|pre|div|li|[ou]l|h\d)\b", text):
        return text
    lines = text.split("\n")
    for at, line in enumerate(lines):
        if "<" in line:
            is_row = at and is_row_under(lines[at - 1], line)
            parts = filter(None, _BREAK.split(re.sub(" {80,}", " ", line)))
            lines[at] = (" " if is_row or re.search("<t[dh]>", line) else "\r").join(parts)
    return "\n".join(lines)


def cleaned(text: str, strict: bool) -> tuple[str, dict[int, str]]:
    r"""The text without its markup, and the comments on a literal's items by their lines from 0.

    ├── $A \to C$ / [1, 0, 2],  # easy  =>  A -> C / [1, 0, 2],
    """
    comments = {}
    if not text.isascii():
        back = (mark for mark in set(text) if _POINTS_LEFT.match(unicodedata.name(mark, "")))
        text = text.translate(_PLAIN | dict.fromkeys(map(ord, back), "←"))
    for needed, pattern, replacement in _RULES:
        if needed in text:
            text = re.sub(pattern, replacement, text)
    if not strict and any(mark in text for mark in "├└+\\"):
        text = re.sub(_TREE, lambda tree: " " * len(tree[0]), text)
    if "]" in text and re.search(r"\[(?<=[\w.*]\[)\d{1,2}\]", text):
        text = re.sub(_SENTENCE_WITH_CITATIONS, r"\1", text)
    if any(bracket in text for bracket in ")]}"):
        if not strict and ("#" in text or "/" in text) and re.search(_COMMENT, text):
            found = (re.search(_COMMENT, f"{line}\n") for line in text.split("\n"))
            comments = {at: comment[0].strip(", ") for at, comment in enumerate(found) if comment}
            text = re.sub(_COMMENT, lambda found: "," * found[0].startswith(","), text)
        text = _WRAPPED_GROUP.sub(_unwrapped, text) if "\n" in text else text
    return text, comments


def _unwrapped(group: re.Match[str]) -> str:
    """Put a bracketed step that was wrapped or pretty-printed back on its first line."""
    before = group.string[max(0, group.start() - 80) : group.start()].rstrip(_SPACES + ",-*>.")
    after = group.string[group.end() : group.end() + 80].lstrip(_SPACES + ",-*>.")
    is_item = before.endswith(tuple("[({)]}")) or (group[0][0] == "{" and after.startswith("{"))
    inside = re.sub(r"(?m)^ *[-*>] |\*\*", "", group[0])
    is_pair = before.endswith('":') and re.fullmatch(r"\[\s*\d+,\s*\d+\s*\W*", inside)
    is_empty = not group[0].strip("[](){},. \n")
    if not (is_item or is_pair or is_empty) or re.search(
        r"\n\s*(?:#|//|```)|[^\W\d][.:]\n", inside
    ):
        return group[0]
    return " ".join(inside.split()) + "\n" * group[0].count("\n")
