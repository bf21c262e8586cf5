"""Take the screenshots of the docs, with Chromium: python docs/pictures/photograph.py"""

import shutil
from pathlib import Path

from towertour import Board, HanoiSolution, player
from towertour.puzzles import HanoiPuzzle, TourPuzzle, worksheet

if __name__ == "__main__":
    from playwright.sync_api import sync_playwright

    exam = [
        TourPuzzle.numbered(6, level="easy"),
        TourPuzzle.random(6, holes=4, remaining=12, solvable=False),
        HanoiPuzzle.random(4, distance=9),
    ]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 960, "height": 540}, reduced_motion="reduce")
        page.set_content(player(HanoiSolution(4, "A", "C"), letters=True))
        for _ in range(5):
            page.keyboard.press("ArrowRight")
        page.screenshot(path=Path(__file__).with_name("player.png"))
        page.goto("about:blank")  # or the first page's script would still be there
        page.set_content(player(Board(4, 3), start="a1", method="backtracking", letters=True))
        page.get_by_role("slider").fill("7")
        page.evaluate("document.activeElement.blur()")
        page.screenshot(path=Path(__file__).with_name("backtracking.png"))
        page.set_viewport_size({"width": 780, "height": 900})
        page.set_content(worksheet(exam, key=False))
        page.screenshot(path=Path(__file__).with_name("worksheet.png"), full_page=True)
