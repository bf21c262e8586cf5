"""Write the reference page from the code: python docs/reference.py"""

import inspect
from enum import Enum
from pathlib import Path

import attrs

import towertour
from towertour import puzzles, strategies

HEAD = """# Reference

Every public name, with its signature and one line. `help()` has more, with an example for each.
`towertour.__version__` is the version.
"""
BUILT_FOR_YOU = (
    "Tour",
    "Reading",
    "HanoiReport",
    "TourReport",
    "LazySequence",
    "Svg",
    "Html",
    "Grade",
)


def signature(name, value):
    if isinstance(value, property) or not callable(value) or name in BUILT_FOR_YOU:
        return name
    if inspect.isclass(value) and issubclass(value, Enum | Exception):
        return name
    found = inspect.signature(value.__mro__[1] if name == "Cell" else value).parameters.values()
    bare = [p.replace(annotation=p.empty) for p in found if p.name != "self"]
    return f"{name}{inspect.Signature(bare)}"


def summary(value):
    if isinstance(value, Enum):
        return f"`{type(value).__name__}.{value.name}`."
    line = " ".join(inspect.getdoc(value).split("\n\n")[0].split())
    if inspect.isclass(value) and issubclass(value, Enum):
        line += f" Members: {', '.join(f'`{member.name}`' for member in value)}."
    elif inspect.isclass(value) and attrs.has(value):
        fields = [f"`{field.name}`" for field in attrs.fields(value) if field.name[0] != "_"]
        line += f" Fields: {', '.join(fields)}." if fields else ""
    return line


def members(model):
    """Those that a class defines, or has from a base that is not public itself."""
    for owner in model.__mro__ if inspect.isclass(model) else ():
        is_own = owner is model or owner.__name__ not in towertour.__all__
        if is_own and owner.__module__.startswith("towertour") and owner.__name__ != "DrawnPuzzle":
            for name, member in vars(owner).items():
                is_call = inspect.isfunction(member) or isinstance(member, property | classmethod)
                if is_call and name[0] != "_":
                    yield name


def page():
    lines = [HEAD]
    for module in (towertour, puzzles, strategies):
        lines += [f"## `{module.__name__}`\n", "| Name | Meaning |", "| --- | --- |"]
        for name in module.__all__:
            value = getattr(module, name)
            own = {f"{name}.{member}": getattr(value, member) for member in members(value)}
            rows = {name: value, **own}.items()
            lines += [f"| `{signature(*row)}` | {summary(row[1])} |" for row in rows]
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    Path(__file__).with_suffix(".md").write_text(page(), encoding="utf-8")
