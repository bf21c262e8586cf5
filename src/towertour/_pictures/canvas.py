"""What the pictures of both puzzles are drawn with.

A picture has no ids, style sheets or scripts, so two on one page cannot disturb each other. It
brings its own background, so it looks the same on light and dark pages.
"""

import textwrap
from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element, SubElement, tostring

from towertour._pictures.svg import FONTS, Svg, xml_safe

Point = tuple[float, float]

PAPER, INK, FAINT = "#fcfbf7", "#22262e", "#626873"
FAULT = "#d1410c"  # never the only sign of a fault, which also has a cross or dashes
# From dark to light, so that the order shows without colour.
_SHADES = ((53, 22, 104), (52, 82, 150), (24, 134, 145), (52, 175, 124), (166, 204, 60))
_CAPTION_SIZE = 13
LETTER_WIDTH = 0.6  # of the font size, on the safe side


def shade(fraction: float) -> str:
    scaled = fraction * (len(_SHADES) - 1)
    at = min(int(scaled), len(_SHADES) - 2)
    mixed = (a + (b - a) * (scaled - at) for a, b in zip(*_SHADES[at : at + 2], strict=True))
    return "#" + "".join(f"{round(channel):02x}" for channel in mixed)


def ink_on_shade(fraction: float) -> str:
    return "#ffffff" if fraction < 0.6 else "#10141a"


def _format(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.2f}".rstrip("0").rstrip(".")
    return xml_safe(str(value))


def points(path: Iterable[Point]) -> str:
    return " ".join(f"{_format(x)},{_format(y)}" for x, y in path)


def add(parent: Element, tag: str, part: str = "", /, **attributes: object) -> Element:
    """Add an element and return it. `part` says what it shows, in the attribute data-part."""
    named = {name.replace("_", "-"): _format(value) for name, value in attributes.items()}
    return SubElement(parent, tag, {"data-part": part, **named} if part else named)


def write(
    parent: Element, text: str, at: Point, size: float, fill: str = INK, anchor: str = "middle"
) -> None:
    """Add a text, centred vertically on a point."""
    x, y = at[0], at[1] + 0.36 * size  # renderers disagree about dominant-baseline
    element = add(parent, "text", x=x, y=y, font_size=size, fill=fill, text_anchor=anchor)
    element.text = xml_safe(text)


def cross(parent: Element, at: Point, reach: float, part: str = "fault") -> None:
    """Add the cross that marks a fault."""
    mark = add(parent, "g", part, transform=f"translate({points([at])})")
    add(mark, "circle", r=reach, fill=FAULT, stroke=PAPER, stroke_width=reach / 5)
    arm = 0.42 * reach
    strokes = f"M{points([(-arm, -arm), (arm, arm)])}M{points([(-arm, arm), (arm, -arm)])}"
    add(mark, "path", d=strokes, stroke="#ffffff", stroke_width=reach / 4)


def animate(
    parent: Element,
    attribute: str,
    frames: Sequence[tuple[float, object]],
    seconds: float,
    *,
    jump: bool = False,
) -> None:
    """Animate an attribute through (second, value) frames, in a loop that lasts `seconds`."""
    frames = [(0.0, frames[0][1]), *frames, (seconds, frames[-1][1])]
    is_motion = attribute == "transform"
    add(
        parent,
        "animateTransform" if is_motion else "animate",
        attributeName=attribute,
        **({"type": "translate"} if is_motion else {}),
        values=";".join(_format(value) for _, value in frames),
        keyTimes=";".join(f"{second / seconds:.6f}" for second, _ in frames),
        calcMode="discrete" if jump else "linear",
        dur=f"{seconds:.2f}s",
        repeatCount="indefinite",
    )


def reveal(element: Element, second: float, seconds: float) -> None:
    """Hide an element until some second of the loop."""
    animate(element, "opacity", [(0.0, 0), (second, 1)], seconds, jump=True)


def svg_root(title: str, size: Point, **attributes: object) -> Element:
    return add(
        Element("g"),
        "svg",
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {_format(size[0])} {_format(size[1])}",
        width=size[0],
        height=size[1],
        style="max-width:100%;height:auto",
        role="img",
        aria_label=title,
        **attributes,
        stroke_linecap="round",
        stroke_linejoin="round",
    )


def as_svg(root: Element) -> Svg:
    return Svg(tostring(root, encoding="unicode"))


def picture(title: str, body: Element, size: Point, caption: Sequence[str] = ()) -> Svg:
    """The finished picture of a drawing: on paper, with some lines of text below it."""
    width = max(size[0], 380 if caption else 0)
    columns = int((width - 32) / (LETTER_WIDTH * _CAPTION_SIZE))
    lines = [line for text in caption for line in textwrap.wrap(text, columns, max_lines=6)]
    height = size[1] + (19 * len(lines) + 12 if lines else 0)
    root = svg_root(title, (width, height), font_family=FONTS)
    add(root, "title").text = xml_safe(title)
    frame = {"width": width - 1, "height": height - 1, "stroke": "#cfccc2"}
    add(root, "rect", "paper", x=0.5, y=0.5, rx=8, fill=PAPER, **frame)
    body.set("transform", f"translate({_format((width - size[0]) / 2)})")
    root.append(body)
    for row, line in enumerate(lines):
        write(root, line, (16, size[1] + 8 + 19 * row), _CAPTION_SIZE, anchor="start")
    return as_svg(root)


def message_card(message: str) -> Svg:
    """The picture of an answer that has nothing to draw."""
    return picture(message, Element("g"), (480, 14), [message])
