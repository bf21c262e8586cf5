"""Promises about the package as a whole."""

import ast
import doctest
import inspect
import pickle
import re
import runpy
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import towertour
from towertour import strategies

ROOT = Path(__file__).parents[1]
PACKAGE = Path(towertour.__file__).parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_importing_loads_no_extra():
    code = """if True:
        import sys, towertour
        assert towertour.validate_tour(str(towertour.knight_tour(6)))
        print({"numpy", "hypothesis", "tqdm", "resvg_py"} & set(sys.modules))
    """
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.parametrize("module", [towertour, strategies])
def test_every_public_name_has_an_example(module):
    for name in module.__all__:
        assert ">>>" in inspect.getdoc(getattr(module, name)), name


def test_imports_point_one_way():
    imports = {}
    for file in PACKAGE.rglob("*.py"):
        name = ".".join(["towertour", *file.relative_to(PACKAGE).with_suffix("").parts])
        nodes = [
            node
            for node in ast.parse(file.read_text("utf-8")).body
            if isinstance(node, ast.ImportFrom)
        ]
        imports[name] = {node.module for node in nodes if node.module.startswith("towertour")}
    assert len(list(TopologicalSorter(imports).static_order())) >= len(imports)
    below = {
        "_base": "_base",
        "_intake": "_base _intake",
        "_hanoi": "_base _intake _hanoi",
        "_knight": "_base _intake _knight",
    }
    for name, used in imports.items():
        if allowed := below.get(name.split(".")[1]):
            assert {module.split(".")[1] for module in used} <= set(allowed.split()), name


@pytest.mark.parametrize("error", towertour.TowertourError.__subclasses__())
def test_errors_are_value_errors_that_survive_pickling(error):
    copy = pickle.loads(pickle.dumps(error("why")))
    assert (type(copy), str(copy), isinstance(copy, ValueError)) == (error, "why", True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_python_examples_in_the_docs_run_and_links_lead_somewhere(page):
    text = page.read_text("utf-8")
    assert not re.search(r"```py(?!con)", text), "a block without >>> would not be run"
    for target in re.findall(r"\]\(([^)#:]+)[#)]", text):
        assert (page.parent / target).exists(), target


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
