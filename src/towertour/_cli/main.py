"""Run the command, and turn what can go wrong into a line and an exit status."""

import io
import os
import re
import signal
import sys
import warnings
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module

from towertour._base.errors import NoSolutionError
from towertour._base.progress import search_watch
from towertour._cli.output import DONE, INVALID, UNUSABLE, complain, is_closed_pipe, with_progress
from towertour._cli.parser import parse

_MODULES = {"hanoi": "solve", "tour": "solve", "count": "solve"}  # the rest have their own


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, by default the process's own, and give its exit status."""
    given = sys.argv[1:] if arguments is None else arguments
    args = parse(given)
    if sys.stdout is None:
        if hasattr(args, "files") or not getattr(args, "output", None):
            return _fail("standard output is closed", UNUSABLE)
        sys.stdout = io.StringIO()  # all goes to the file
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # reports quote any text
    if arguments is None:
        _stop_on_signals()
        warnings.showwarning = lambda message, *_, **__: complain(message)
    watch = search_watch.set(partial(with_progress, is_printed=False))
    try:
        status = _handler(args.command)(args)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except MemoryError:
        return _fail("there is not enough memory for this", UNUSABLE)
    except OSError as error:
        if is_closed_pipe(error):
            return _cut_short(args.command)
        return _fail(f"cannot write {error.filename or 'the output'}: {error.strerror}", UNUSABLE)
    except (ValueError, ImportError) as error:
        return _fail(str(error), INVALID if isinstance(error, NoSolutionError) else UNUSABLE)
    finally:
        search_watch.reset(watch)
    return status


def _handler(command: str) -> Callable[[Namespace], int]:
    """A command's function. Only its own module is imported, to keep the start quick."""
    word = re.split("[- ]", command)[0]
    module = import_module(f"towertour._cli.{_MODULES.get(word, word)}")
    handler: Callable[[Namespace], int] = getattr(module, re.sub("[- ]", "_", command))
    return handler


def _cut_short(command: str) -> int:
    """The exit status after a closed pipe. It is never 0 for a check, a grade or a game."""
    with suppress(OSError):  # or Python would flush once more on its way out, and complain
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if command.startswith(("check", "grade")):
        return UNUSABLE
    return INVALID if command.startswith("play") else DONE


def _stop_on_signals() -> None:
    """Turn SIGTERM and SIGHUP into SystemExit, so that a half-written file is removed."""
    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, lambda received, _: sys.exit(128 + received))


def _fail(message: str, status: int) -> int:
    complain(message)
    return status
