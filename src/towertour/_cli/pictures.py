"""The picture or the page that the options ask for."""

from argparse import Namespace

from towertour._cli.output import (
    PAGE_SUFFIXES,
    PICTURE_SUFFIXES,
    suffix_of,
    write_picture,
)
from towertour._pages.player import Playable, player
from towertour._pictures.draw import draw


def wants_picture(args: Namespace) -> bool:
    """Whether -o names a picture or a page. Options that do not suit that are a ValueError."""
    suffix = suffix_of(args.output)
    if args.animate and suffix != ".svg":
        raise ValueError("--animate needs -o with a name that ends in .svg")
    if args.letters and suffix not in PICTURE_SUFFIXES:
        raise ValueError("--letters needs -o with a name that ends in .svg, .png or .html")
    if getattr(args, "bare", False) and suffix not in (".svg", ".png"):
        raise ValueError("--bare needs -o with a name that ends in .svg or .png")
    if getattr(args, "format", None) and suffix in PICTURE_SUFFIXES:
        raise ValueError(f"--format is for text, and {args.output} would be a picture")
    return suffix in PICTURE_SUFFIXES


def write_drawing(thing: Playable, args: Namespace) -> None:
    """Write the picture or the page that -o names."""
    if suffix_of(args.output) in PAGE_SUFFIXES:
        return write_picture(player(thing, letters=args.letters), args.output)
    bare = getattr(args, "bare", False)
    return write_picture(
        draw(thing, animate=args.animate, letters=args.letters, bare=bare), args.output
    )
