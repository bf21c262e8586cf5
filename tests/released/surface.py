"""The public surface, as text that can be compared between releases."""

import inspect


def parameters(function):
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return []
    return [
        ("*" if p.kind is p.KEYWORD_ONLY else "")
        + p.name
        + ("" if p.default is p.empty else f"={p.default!r}")
        for p in found
    ]


def surface(module):
    """The parameters of each public name and of each public member of a class."""
    found = {}
    for name in module.__all__:
        value = getattr(module, name)
        found[name] = parameters(value)
        for owner in value.__mro__ if inspect.isclass(value) else ():
            for member in vars(owner) if owner.__module__.startswith("towertour") else ():
                if not member.startswith("_"):
                    found[f"{name}.{member}"] = parameters(getattr(value, member))
    return found
