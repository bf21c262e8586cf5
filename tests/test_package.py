"""Promises about the package as a whole."""

import doctest
import inspect
import pickle
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import towertour
from towertour import puzzles, strategies

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_importing_loads_no_extra():
    code = """if True:
        import sys, towertour
        assert towertour.validate_tour(str(towertour.knight_tour(6)))
        print({"numpy", "hypothesis", "tqdm", "resvg_py", "towertour.puzzles"} & set(sys.modules))
    """
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.parametrize("module", [towertour, puzzles, strategies])
def test_every_public_name_has_an_example(module):
    for name in module.__all__:
        assert ">>>" in inspect.getdoc(getattr(module, name)), name


@pytest.mark.parametrize(
    "error", [*towertour.TowertourError.__subclasses__(), towertour.NoTourError]
)
def test_errors_are_value_errors_that_survive_pickling(error):
    copy = pickle.loads(pickle.dumps(error("why")))
    assert (type(copy), str(copy), isinstance(copy, ValueError)) == (error, "why", True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_python_examples_in_the_docs_run_and_links_lead_somewhere(page):
    text = page.read_text("utf-8")
    is_run_apart = page.name == "evaluating.md"  # by tests/cli/test_evaluating.py
    assert is_run_apart or not re.search(r"```py(?!con)", text), "no >>>, so it would not be run"
    for target in re.findall(r"\]\(([^)#:]+)[#)]", text):
        assert (page.parent / target).exists(), target


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    manual = readme.partition("## The manual")[2]
    assert {*re.findall(r"\(docs/(.+?)\)", manual)} == {page.name for page in PAGES[1:]}


def test_a_wrong_example_in_the_docs_would_fail():
    text = (
        (ROOT / "README.md").read_text("utf-8").replace("tower 0 to tower 1", "tower 0 to tower 9")
    )
    example = doctest.DocTestParser().get_doctest(text, {}, "README", None, 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example, out=lambda _: None)
    assert 0 < result.failed < result.attempted


def test_the_pictures_in_the_docs_are_current():
    folder = ROOT / "docs" / "pictures"
    drawn = runpy.run_path(str(folder / "redraw.py"))["pictures"]()
    assert {file.stem: file.read_text("utf-8").strip() for file in folder.glob("*.svg")} == drawn


def test_the_reference_is_current_and_lists_every_public_name():
    text = (ROOT / "docs" / "reference.md").read_text("utf-8")
    assert text == runpy.run_path(str(ROOT / "docs" / "reference.py"))["page"]()
    for name in [*towertour.__all__, *puzzles.__all__, *strategies.__all__]:
        assert re.search(rf"(?m)^\| `{name}[(`].* \| \S", text), name
