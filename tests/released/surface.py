"""The public surface, as text that can be compared between releases."""

import inspect
from argparse import ArgumentParser
from contextlib import suppress
from itertools import count
from unittest import mock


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


def commands(main):
    """The arguments of each command: whether each is needed, takes a value, and which values."""
    with mock.patch.object(ArgumentParser, "parse_known_args", autospec=True) as parse:
        parse.side_effect = SystemExit
        with suppress(SystemExit):
            main(["--version"])
    found, parsers = {}, [parse.call_args.args[0]]
    for parser in parsers:
        places = count(1)
        for action in parser._actions:
            if isinstance(action.choices, dict):
                parsers += action.choices.values()
                continue
            for name in action.option_strings or [f"argument {next(places)}"]:
                found[f"{parser.prog} {name}"] = {
                    "needed": action.required and action.nargs not in ("?", "*"),
                    "values": {0: "none", "+": "many", "*": "many"}.get(action.nargs, "one"),
                    "choices": action.choices and list(action.choices),
                }
    return found
