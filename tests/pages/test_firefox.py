"""The player in a second browser, whose SVG clock and controls are not Chromium's."""

import shutil

import pytest

from tests import naive
from tests.naive_backtracking import search
from tests.pages.looking import after, cells_on, seen, towers_on
from tests.pages.test_screens import SMALLEST_TEXT
from towertour import Board, HanoiSolution, knight_tour, player


class Firefox:
    """A Selenium driver, with the one method of a Playwright page that `looking` needs."""

    def __init__(self, driver):
        self.driver = driver

    def evaluate(self, script, *arguments):
        call = f"const it = {script}; return it instanceof Function ? it(...arguments) : it"
        return self.driver.execute_script(call, *arguments)

    def open(self, html, file):
        file.write_text(html, encoding="utf-8")
        self.driver.get(file.as_uri())

    def go_to(self, step):
        slider = "document.getElementById('slider')"
        self.evaluate(f"({slider}.value = {step}, {slider}.dispatchEvent(new Event('input')))")

    def element(self, name):
        return self.driver.find_element("id", name)


@pytest.fixture(scope="module")
def firefox():
    webdriver = pytest.importorskip("selenium.webdriver")
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not (program and shutil.which("geckodriver")):
        pytest.skip("Firefox or geckodriver is not installed")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("--headless")
    with webdriver.Firefox(
        options, webdriver.FirefoxService(shutil.which("geckodriver"))
    ) as driver:
        yield Firefox(driver)


def test_a_middle_move_shows_the_position_of_a_replay(firefox, tmp_path):
    moves = list(HanoiSolution(5))
    firefox.open(player(HanoiSolution(5), letters=True), tmp_path / "hanoi.html")
    firefox.go_to(13)
    assert firefox.element("caption").text == "Move 13 of 31: disk 1 from A to B"
    assert towers_on(firefox, 1) == after(moves[:13], naive.stacked(5, 0))


@pytest.mark.parametrize("side", [8, 40])
def test_a_middle_step_shows_the_knight_and_its_onward_moves(firefox, tmp_path, side):
    cells, step = [tuple(cell) for cell in knight_tour(side)], side * side // 3
    firefox.open(player(knight_tour(side)), tmp_path / "tour.html")
    firefox.go_to(step)
    free = cells[step + 1 :]
    reach = [cell for cell in free if naive.is_jump(cell, cells[step])]
    assert list(cells_on(firefox, "knight", side)) == [cells[step]]
    assert cells_on(firefox, "onward", side) == {
        a: str(sum(naive.is_jump(a, b) for b in free)) for a in reach
    }
    assert firefox.element("whole").is_displayed() == (side == 40)


def test_a_retreat_takes_the_path_back(firefox, tmp_path):
    board = Board(4, 3)
    states = list(search(set(board), [(0, 2)]))
    firefox.open(player(board, start="a1", method="backtracking"), tmp_path / "search.html")
    for step in (5, 7, 60, 6):
        firefox.go_to(step)
        assert cells_on(firefox, "step", 4) == {c: str(n) for n, c in enumerate(states[step][0], 1)}


def test_among_many_disks_only_the_moving_one_has_its_number(firefox, tmp_path):
    firefox.open(player(HanoiSolution(64, towers=16)), tmp_path / "hanoi.html")
    firefox.go_to(2)
    numbers = firefox.driver.find_elements("css selector", "[data-part=disk] text")
    assert [number.text for number in numbers if number.is_displayed()] == ["1"]
    assert [name["text"] for name in seen(firefox, "name")] == list(map(str, range(16)))
    assert firefox.evaluate(SMALLEST_TEXT) >= 10


def test_the_player_s_keys_leave_the_chosen_speed_alone(firefox, tmp_path):
    keys = pytest.importorskip("selenium.webdriver").Keys
    firefox.open(player(HanoiSolution(5)), tmp_path / "hanoi.html")
    speed = firefox.element("speed")
    speed.send_keys(keys.ARROW_DOWN, keys.SPACE)
    assert firefox.element("play").get_attribute("aria-label") == "Pause"
    assert not firefox.evaluate("document.getElementById('speed').matches(':open')")
    speed.send_keys(keys.SPACE, keys.END, keys.HOME, keys.ARROW_RIGHT)
    assert firefox.element("caption").text.startswith("Move 1 of")
    assert speed.get_property("value") == "2"
