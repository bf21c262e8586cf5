"""A finished picture."""

import re

_LONGEST_SIDE = 8192  # pixels; large pictures are not doubled past it


class Svg(str):
    """The text of a picture. It shows itself in a notebook.

    >>> from towertour import Towers, draw
    >>> picture = draw(Towers.stacked(3))
    >>> isinstance(picture, Svg), picture[:4]
    (True, '<svg')
    """

    __slots__ = ()

    def png(self) -> bytes:
        """The picture as a PNG file's bytes, and of an animation a still. Needs the `png` extra."""
        try:
            import resvg_py
        except ImportError as error:
            raise ImportError(
                "PNG needs the png extra, towertour[png], which installs resvg-py"
            ) from error
        size = re.search(r'viewBox="0 0 ([\d.]+) ([\d.]+)"', self)
        is_small = size is None or 2 * max(map(float, size.groups())) <= _LONGEST_SIDE
        return bytes(resvg_py.svg_to_bytes(svg_string=str(self), zoom=2 if is_small else 1))

    def _repr_svg_(self) -> str:
        return str(self)
