"""What a page in a browser shows, measured from where its shapes are."""

SEEN = """part => [...document.querySelectorAll(`[data-part="${part}"]`)]
    .filter(shape => getComputedStyle(shape).opacity > 0)
    .filter(shape => getComputedStyle(shape.parentNode).opacity > 0)
    .map(shape => ({text: shape.textContent, ...shape.getBoundingClientRect().toJSON()}))"""


def settle(page):
    """Waits until the page has been laid out, has heard of its size, and has drawn again."""
    for _ in range(3):
        page.evaluate("new Promise(requestAnimationFrame)")


def seen(page, part):
    page.evaluate("new Promise(requestAnimationFrame)")
    return page.evaluate(SEEN, part)


def middle(box):
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def towers_on(page, first_disk=0):
    disks = sorted(seen(page, "disk"), key=lambda disk: -disk["y"])
    return [
        [int(d["text"]) - first_disk for d in disks if abs(middle(d)[0] - middle(peg)[0]) < 2]
        for peg in seen(page, "peg")
    ]


def cells_on(page, part, width):
    (board,) = seen(page, "board")
    unit = board["width"] / width
    middles = [(middle(shape), shape["text"]) for shape in seen(page, part)]
    return {((x - board["x"]) // unit, (y - board["y"]) // unit): text for (x, y), text in middles}


def after(moves, towers):
    towers = [list(tower) for tower in towers]
    for *_, source, target in moves:
        towers[target].append(towers[source].pop())
    return towers


def caption(page):
    return page.inner_text("#caption")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click(force=True)
