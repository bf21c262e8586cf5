"""The player's page: a film, its panel and its controls."""

import json

from towertour._pages.film import Film
from towertour._pages.html import Html, Markup, asset, page, tag

_ICONS = {  # outlines on a square of 24
    "first": "M5 5h3v14H5zM19 5v14L9 12z",
    "back": "M15 4l2 2-6 6 6 6-2 2-8-8z",
    "play": "M7 4v16l13-8z",
    "pause": "M6 5h4v14H6zM14 5h4v14h-4z",
    "forward": "M9 4L7 6l6 6-6 6 2 2 8-8z",
    "last": "M16 5h3v14h-3zM5 5v14l10-7z",
}
_SPEEDS = (0.5, 1, 2, 4, 16, 64)  # steps a second


def page_of(film: Film) -> Html:
    frames = [frame._replace(second=round(frame.second, 5))._asdict() for frame in film.frames]
    ending = tag("div", *(tag("p", line) for line in film.ending), id="ending", hidden="")
    listing = tag("section", tag("h2", film.heading), tag("ol", id="lines"), id="listing")
    words = tag(
        "div",
        tag("div", ending, role="status"),
        *[listing] * bool(film.heading),
        id="words",
        role="group",
        aria_label=film.heading or "Verdict",
    )
    signs = (tag("div", id=end, class_="more", aria_hidden="true") for end in ("above", "below"))
    lines = max(len(film.ending) + 1, *(len(frame.entries) for frame in film.frames))
    main = tag(
        "main",
        tag("h1", film.title),
        tag("div", film.picture or "", id="picture", data_cell=film.cell),
        tag("div", words, *signs, id="panel", style=f"--lines:{lines}"),
        tag("p", film.frames[0].caption, id="caption", aria_live="polite"),
        _controls(len(frames) - 1),
        class_=("board" if film.cell else "towers") + " faulty" * film.is_faulty,
    )
    # No text in a script may hold a "<", which could end it.
    data = Markup(json.dumps(frames, separators=(",", ":")).replace("<", r"\u003c"))
    scripts = (
        tag("script", data, type="application/json", id="frames"),
        tag("script", asset("view.js"), asset("player.js")),
    )
    return page(film.title, "player.css", main, *scripts)


def _controls(last: int) -> Markup:
    def button(name: str, *others: str) -> Markup:
        paths = (tag("path", d=_ICONS[icon], class_=icon) for icon in (name, *others))
        icon = tag("svg", *paths, viewBox="0 0 24 24", aria_hidden="true")
        return tag(
            "button", icon, type="button", id=name, aria_label=name.title(), title=name.title()
        )

    buttons = (
        button("first"),
        button("back"),
        button("play", "pause"),
        button("forward"),
        button("last"),
    )
    fresh = {"autocomplete": "off"}  # or Back would restore a control, and not the picture
    slider = tag(
        "input", type="range", id="slider", min=0, max=last, value=0, aria_label="Step", **fresh
    )
    speeds = (
        tag("option", f"{n}×", value=n, **{"selected": ""} if n == 1 else {}) for n in _SPEEDS
    )
    speed = tag("label", "Speed ", tag("select", *speeds, id="speed", **fresh))
    whole = tag("button", "Whole board", type="button", id="whole", aria_pressed="false", hidden="")
    controls = *buttons, whole, slider, speed
    return tag("div", *controls, id="controls", role="group", aria_label="Controls")
