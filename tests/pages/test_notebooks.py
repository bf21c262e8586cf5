"""What marimo and IPython make of the models, pictures and pages."""

import pytest

from towertour import HanoiSolution, draw, knight_tour, player


def test_marimo_shows_a_picture_or_else_one_line():
    shown = pytest.importorskip("marimo._output.formatting").try_format
    assert shown(knight_tour(5)).data == draw(knight_tour(5))
    for giant in (knight_tour(10**6), HanoiSolution(64)):
        assert shown(giant).data == repr(giant)


@pytest.mark.parametrize(("make", "kind"), [(draw, "image/svg+xml"), (player, "text/html")])
def test_ipython_does_not_repeat_the_source_as_text(make, kind):
    formatter = pytest.importorskip("IPython.core.formatters").DisplayFormatter()
    source = make(HanoiSolution(2))
    shown, _ = formatter.format(source)
    assert set(shown) == {kind, "text/plain"}
    assert shown["text/plain"] == f"<{type(source).__name__} of {len(source):,} characters>"
