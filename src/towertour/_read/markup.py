"""Undo markup. Every line keeps its number."""

import re
import unicodedata

from towertour._read.page import BREAK

_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_PLAIN = _FULL_WIDTH | str.maketrans("。、　−“”‘’│║┃¦┆", "., -\"\"''|||||") | {ord("…"): "..."}
_POINTS = re.compile("(?=.*(?:ARROW|HARPOON)).*?(?:(?P<back>LEFT)|RIGHT)")
_AFTER_IDEOGRAPH = re.compile(r"(?<=[\u3040-\u9fff])(?=[A-Za-z])")  # where no space is written
_BULLETED = re.compile(
    r"(?m)^(?=.*[,;\[{]|.(?: \d+){2,3}$)(?:[-*] .*+\n?){2,}+"
)  # and not a grid's marks

# Each rule has a text that it needs, a pattern, and what takes its place.
_RULES = (
    ("</t", r"(?i)</tr> *", " |" + BREAK),
    ("<t", r"(?i)(?:</t[dh]> *)?<t[dh](?: [^<>\n]*+)?>", " | "),
    ("<br", r"(?m)<br ?/?>(?=[^\n]{0,400}\| *$)", " "),  # in a table's cell
    ("<", r"(?i)</?(?:br|hr|p|pre|div|li|ol|ul|h[1-6])(?: [^<>\n]*+)?/?>", BREAK),
    (
        "<",
        r"(?i)</?(?:[biu]|em|strong|code|span|t(?:able|head|body|[rdh]))(?: \w+=[^<>\n]*+)?>",
        "",
    ),
    (BREAK, rf"{BREAK}[ {BREAK}]++", BREAK),
    ("`", r"(?m)(^[^\w\n`]*+```+[\w+#-]* *$)|`+", r"\1"),  # all but a fence on its own line
    ("**", r"\*{2,3}(?=\S)([^*\n]*?\w[^*\n]*+)(?<=\S)\*{2,3}", r"\1"),
    ("__", r"(?<!\w)_{2,3}([^\W_][^_\n]*+)(?<=\S)_{2,3}", r"\1"),
    ("$", r"\$", ""),
    ("\\", r"\\(?:begin\{(?:array|tabular)\}\{[^{}\n]*\}|(?:begin|end)\{[\w*]+\})", ""),
    ("\\", r"\\(?:to|mapsto|implies|(?:[Ll]ong)?[Rr]ightarrow)(?![a-z])", " -> "),
    ("\\", r"\\(?:gets|(?:[Ll]ong)?[Ll]eftarrow)(?![a-z])", " <- "),
    ("\\", r"\\(?:text\w*|math\w+|operatorname|boxed)\{([^{}\n]*)\}", r"\1"),
    ("\\", r"\\xrightarrow\{([^{}\n]*)\} *(\w+)", r" -> \2 (\1)"),
    ("\\", r"\\[lc]?dots", "..."),
    ("\\", r"\\\\(?:\[\w+\])?", BREAK),
    ("\\", r"\\(?:hline|\w+rule|boxed|left|right|q?quad|item|[()\[\],;:! ]|(?m:$))", " "),
    ("\\", r"\\(?=[{}#_])", ""),
    ("np.", r"\bnp\.\w+\(('?-?[\w.]+'?)\)", r"\1"),
    ('] "', r'(?m)^ *\[\d+\] (?=")', ""),  # as R prints strings
)


def unescaped(text: str) -> str:
    """A text with HTML's entities as the characters that they stand for."""
    if "&" not in text:
        return text
    import html  # late, as its table of names is long

    return re.sub(r"&#?\w{1,32};", lambda name: re.sub(r"\s", " ", html.unescape(name[0])), text)


def plain_signs(text: str) -> str:
    """A text with entities undone, and with ASCII for arrows, quotes, bars and wide forms."""
    text = unescaped(text)
    if text.isascii():
        return text
    ways = ((sign, _POINTS.match(unicodedata.name(sign, ""))) for sign in set(text))
    arrows = {ord(sign): "<-" if way["back"] else "->" for sign, way in ways if way}
    return _AFTER_IDEOGRAPH.sub(" ", text.translate(_PLAIN | arrows))


def without_markup(text: str) -> str:
    """A text without its Markdown, LaTeX and HTML."""
    if "> " in text:
        text = re.sub(r"(?m)^(?:> )++", "", text)
    if "- " in text or "* " in text:
        text = _BULLETED.sub(lambda lines: re.sub(r"(?m)^[-*] ", "", lines[0]), text)
    for needed, pattern, replacement in _RULES:
        if needed in text:
            text = re.sub(pattern, replacement, text)
    return text
