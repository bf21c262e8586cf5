"""A finished page, and the markup that it is made of."""

from towertour._pictures.svg import Source, Svg, xml_safe

_VOID = ("link", "meta")


class Html(Source):
    """The text of a whole page, which needs no other file. It shows itself in a notebook.

    >>> from towertour import HanoiSolution, player
    >>> page = player(HanoiSolution(3))
    >>> isinstance(page, Html), page[:15]
    (True, '<!DOCTYPE html>')
    """

    __slots__ = ()

    def _repr_html_(self) -> str:
        """The page in a frame, which keeps its styles and keys from the rest of a notebook."""
        style = "width:100%;height:600px;border:0"
        frame = {"srcdoc": self, "sandbox": "allow-scripts", "title": "towertour", "style": style}
        return str(tag("div", tag("iframe", **frame)))


class Markup(str):
    """Text that is HTML already. Any other text is escaped on its way into a tag."""

    __slots__ = ()


def tag(name: str, /, *children: str, **attributes: object) -> Markup:
    """An element's HTML. Write `aria_label` for aria-label, and `class_` for class."""
    named = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escaped(str(value))}"'
        for key, value in attributes.items()
    )
    inside = "".join(c if isinstance(c, Markup | Svg) else escaped(c) for c in children)
    return Markup(f"<{name}{named}>" + ("" if name in _VOID else f"{inside}</{name}>"))


def escaped(text: str) -> str:
    from html import escape  # late, to keep the import quick

    return escape(xml_safe(text))


def asset(name: str) -> Markup:
    """The text of one of this package's templates, style sheets or scripts."""
    from importlib.resources import files  # late, to keep the import quick

    return Markup(files("towertour._pages").joinpath(name).read_text(encoding="utf-8"))


def page(title: str, style: str, *body: str) -> Html:
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("link", rel="icon", href="data:,"),  # or a browser would ask a server for one
        tag("title", title),
        tag("style", asset(style)),
    )
    text = f"<!DOCTYPE html>\n{tag('html', head, tag('body', *body), lang='en')}\n"
    # In ASCII, a page is saved rightly in whatever encoding a system prefers.
    return Html(text.encode("ascii", "xmlcharrefreplace").decode())
