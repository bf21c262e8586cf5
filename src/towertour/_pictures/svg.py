"""A finished picture."""

import re
import warnings
from collections.abc import Callable
from functools import cache
from math import ceil, sqrt
from typing import Protocol

from towertour._base.limits import MAX_PIXELS, MAX_PIXELS_A_SIDE

FONTS = (
    "DejaVu Sans, Verdana, Liberation Sans, Arial, Helvetica, Noto Sans, Segoe UI, Roboto, "
    "FreeSans, sans-serif"
)


class _Printer(Protocol):
    """What IPython passes to `_repr_pretty_`."""

    def text(self, text: str, /) -> None: ...


class Source(str):
    """The text of a picture or a page. A notebook renders it, and prints only its length."""

    __slots__ = ()

    def _repr_pretty_(self, printer: _Printer, cycle: bool) -> None:
        printer.text(f"<{type(self).__name__} of {len(self):,} characters>")


class Svg(Source):
    """The text of a picture. It shows itself in a notebook.

    >>> from towertour import Towers, draw
    >>> picture = draw(Towers.stacked(3))
    >>> isinstance(picture, Svg), picture[:4]
    (True, '<svg')
    """

    __slots__ = ()

    def png(self) -> bytes:
        """The picture as a PNG file's bytes, for which the `png` extra is needed.

        It is twice the SVG's size, or less to keep within the limits. An animation gives a still.
        """
        try:
            import resvg_py
        except ImportError as error:
            raise ImportError(
                "PNG needs the png extra, towertour[png], which installs resvg-py"
            ) from error
        if "<text" in self and not _has_font(resvg_py.svg_to_bytes):
            warnings.warn(
                "this PNG has no text, since none of its fonts is installed; install DejaVu Sans "
                "or Liberation Sans, or use SVG",
                RuntimeWarning,
                stacklevel=2,
            )
        size = re.search(r'viewBox="0 0 ([\d.]+) ([\d.]+)"', self)
        width, height = (ceil(float(side)) or 1 for side in size.groups()) if size else (1, 1)
        # The renderer rounds each side up, by as much as a pixel.
        for_area = sqrt(MAX_PIXELS / (width * height)) - 1 / min(width, height)
        zoom = min(2.0, (MAX_PIXELS_A_SIDE - 1) / max(width, height), for_area)
        return bytes(resvg_py.svg_to_bytes(svg_string=str(self), zoom=zoom))

    def _repr_svg_(self) -> str:
        return str(self)


@cache
def _has_font(render: Callable[..., object]) -> bool:
    """Whether the renderer has one of the fonts. Without one, it silently drops all text."""
    page = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20" font-family="{}">{}</svg>'
    )
    blank, lettered = (page.format(FONTS, body) for body in ("", '<text y="16">8</text>'))
    return render(svg_string=blank) != render(svg_string=lettered)


def xml_safe(text: str) -> str:
    """The text with a replacement mark for each character that XML forbids even when escaped."""
    return re.sub("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]", "\ufffd", text)
