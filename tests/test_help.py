import inspect

import pytest

from towertour import read_moves, read_tour, validate_hanoi, validate_tour

FUNCTIONS = [validate_tour, validate_hanoi, read_tour, read_moves]


@pytest.mark.parametrize("function", FUNCTIONS)
def test_help_names_every_argument(function):
    arguments = inspect.signature(function).parameters
    assert [name for name in arguments if f"`{name}`" not in function.__doc__] == []


@pytest.mark.parametrize("function", FUNCTIONS)
def test_help_shows_types_by_short_names_that_still_resolve(function):
    assert "." not in str(inspect.signature(function))
    assert "towertour." in str(inspect.signature(function, eval_str=True))
