"""Opens reports in headless Chromium, and checks what a reader would see.

Usage: browser.py SLIDESPACE FOLDER. The pages and their screenshots are left in FOLDER.
"""

import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

EIGHT = "bfs dfs astar greedy iddfs astar:weight=2 astar:h=misplaced-with-blank,ties=fifo lab-bfs"
PAGES = {
    "default": "compare",
    "eight": "compare --sample 300 " + " ".join(f"-s {it}" for it in EIGHT.split()),
    "alike": "compare --size 2x4 -s astar -s bibfs -s astar:ties=lifo -s astar:order=DRUL -s idastar",
    "long": "compare --size 2x3 -s bfs -s astar:h=max(misplaced,linear-conflict,walking-distance),order=DRUL,prune=improve-closed,ties=g+board",
    "sweep": "compare --size 2x4 -s astar -s greedy --sweep weight=1..3:0.5",
    "local": "compare --size 2x3 -s astar -s hill -s anneal -s beam:width=1",
    "bounded": "compare --size 2x4 -s astar:weight=2 -s xdp:weight=2 -s focal:weight=1.5",
    "unproved": "compare --size 5x5 --sample 3 --time-limit 0 -s beam -s astar:weight=5",
    "2x2": "compare --size 2x2 -s bfs",
    "3x4": "compare --size 3x4 --sample 30 -s astar -s greedy -s bfs:prune=none",
    "nothing": "compare --size 3x4 --sample 30 -s dfs:limit=2",
    "stats": "stats --size 3x4",
    "audit": "audit --heuristic manhattan-with-blank",
    "grades": "grade --file target/students/class.csv --by-student",
}
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
]
LAYOUT_FAULTS = """() => {
  const faults = document.documentElement.scrollWidth > innerWidth ? ['the page is too wide'] : [];
  for (const svg of document.querySelectorAll('figure > svg')) {
    const frame = svg.getBoundingClientRect();
    const texts = [...svg.querySelectorAll('text')].map(it => [it.textContent, it.getBoundingClientRect()]);
    texts.forEach(([text, a], place) => {
      if (a.left < frame.left - 1 || a.right > frame.right + 1 || a.top < frame.top - 1 || a.bottom > frame.bottom + 1)
        faults.push(`clipped: ${text}`);
      for (const [other, b] of texts.slice(0, place))
        if (a.left + 1 < b.right && b.left + 1 < a.right && a.top + 2 < b.bottom && b.top + 2 < a.bottom)
          faults.push(`overlap: ${text} and ${other}`);
    });
  }
  const shown = it => it.checkVisibility();
  for (const svg of document.querySelectorAll('figure > svg'))
    for (const text of svg.querySelectorAll('text'))
      if (parseFloat(getComputedStyle(text).fontSize) * svg.getScreenCTM().a < 11)
        faults.push(`too small: ${text.textContent}`);
  for (const holder of [...document.querySelectorAll('.table')].filter(shown)) {
    const names = cells => cells.map(it => it.textContent);
    const all = [...holder.firstElementChild.querySelectorAll('thead th')];
    const pieces = [...holder.querySelectorAll('table')].filter(shown).length;
    if (innerWidth >= 1280 && pieces > 4) faults.push(`${pieces} pieces: ${names(all)}`);
    const seen = names([...holder.querySelectorAll('thead th')].filter(shown));
    faults.push(...names(all).filter(it => !seen.includes(it)).map(it => `lost column: ${it}`));
    const edge = holder.getBoundingClientRect().right;
    for (const table of [...holder.querySelectorAll('table')].filter(shown)) {
      if (table.getBoundingClientRect().right > edge + 1) faults.push(`cut table: ${names(all)}`);
      if (table.rows[0].cells[0].textContent != all[0].textContent) faults.push('lost labels');
    }
  }
  for (const part of [...document.querySelectorAll('.command span')].filter(shown)) {
    const lines = part.getBoundingClientRect().height / parseFloat(getComputedStyle(part).lineHeight);
    if (lines > 1.5 && part.textContent.length < 24) faults.push(`wrapped: ${part.textContent}`);
  }
  const points = document.querySelectorAll('#length-and-cost g > title').length;
  if (document.querySelectorAll('#length-and-cost .label').length != points) faults.push('a point has no label');
  return faults;
}"""
# The widths of a laptop, a tablet and two phones, and that of an A4 page within its margins.
VIEWS = [("screen", 1280), ("screen", 768), ("screen", 390), ("screen", 360), ("print", 718)]
ROOT = """() => { const box = document.querySelector('svg > g').getBoundingClientRect();
  return [box.right, box.bottom]; }"""
SUMMARY = """() => {
  const tables = [...document.querySelector('#summary .parts').children];
  const cells = (table, row) => [...table.tBodies[0].rows[row].children].map(it => it.textContent);
  return [...tables[0].tBodies[0].rows].map((_, row) =>
    tables.flatMap((table, part) => cells(table, row).slice(part ? 1 : 0)));
}"""


def check_summary(rows: list[list[str]], result: dict[str, Any]) -> None:
    """Each cell must be the JSON's figure, to the digits that it shows."""
    assert len(rows) >= 16, rows
    for name, *cells in rows:
        for cell, search in zip(cells, result["searches"], strict=True):
            match name.split():
                case ["solved"]:
                    truth = 100 * search[name] / result["states"]
                case ["optimal"]:
                    proved = result["states"] - search["unproved"]
                    truth = 100 * search[name] / proved if proved else None
                case ["exhausted" | "stuck" | "bound"] | ["gave", "up"] | ["over", "bound"]:
                    truth = search[name.replace(" ", "_")]
                case ["unavoidable", _]:
                    total = search.get("unavoidable_expansions")
                    truth = total and total / search["solved"]
                case words:
                    truth = (search[words[0]] or {}).get(words[1])
            shown = cell.split()[0].strip("<>%").replace(",", "")
            if truth is None:
                assert shown == "–", (name, cell)
                continue
            digits, _, power = shown.partition("e")
            unit = 10.0 ** (int(power or 0) - len(digits.partition(".")[2]))
            assert abs(float(shown) - truth) <= unit * (1 if cell[0] in "<>" else 0.501), (
                name,
                cell,
            )


def check_page(browser: Browser, tool: str, path: Path, command: str) -> None:
    arguments = [tool, *shlex.split(command), "--report", str(path), "--format", "json"]
    output = subprocess.run(arguments, stdout=subprocess.PIPE, check=False).stdout
    result = json.loads(output.splitlines()[0])
    assert path.stat().st_size < 2_000_000
    page, heard = browser.new_page(), []
    page.on("request", lambda it: heard.append(it.url))
    page.on("console", lambda it: heard.append(it.text))
    page.on("pageerror", lambda it: heard.append(it.message))
    page.goto(path.as_uri())
    for width in (1280, 390):
        page.set_viewport_size({"width": width, "height": 900})
        page.screenshot(path=path.with_suffix(f".{width}.png"), full_page=True)
    page.emulate_media(media="print")
    folded = "[...document.querySelectorAll('details .table')].filter(it => !it.checkVisibility())"
    assert page.evaluate(f"{folded}.length") == 0, "print drops a folded table"
    page.evaluate("document.querySelectorAll('details').forEach(it => it.open = true)")
    for media, width in VIEWS:
        page.emulate_media(media="print" if media == "print" else "screen")
        page.set_viewport_size({"width": width, "height": 900})
        assert not (faults := page.evaluate(LAYOUT_FAULTS)), (path.name, media, width, faults)
    page.pdf(path=path.with_suffix(".pdf"))
    assert heard == [path.as_uri()], heard
    if "searches" in result:
        check_summary(page.evaluate(SUMMARY), result)


def check_grades(page: Page, tool: str, folder: Path) -> None:
    """Each link of the class page shows its student's name, and a student's page fits a phone."""
    page.set_viewport_size({"width": 360, "height": 600})
    page.goto((folder / "grades.html").as_uri())
    links = page.locator("table a:visible").all()
    assert len(links) > 8
    for link in links:
        link.click()
        heading = page.locator(":target h3")
        box = heading.bounding_box()
        assert box and 0 <= box["y"] < 600 - box["height"], box
        assert heading.inner_text().startswith(link.inner_text())
    arguments = [tool, *shlex.split(PAGES["grades"]), "--feedback", str(folder / "feedback")]
    subprocess.run(arguments, stdout=subprocess.DEVNULL, check=False)
    page.goto((folder / "feedback" / "counts_blank.py.html").as_uri())
    assert not (faults := page.evaluate(LAYOUT_FAULTS)), faults


def check_tree(page: Page, tool: str, path: Path) -> None:
    """A wide tree must open with its root in sight, even on a phone."""
    arguments = [tool, "search", "867254301", "-s", "bfs", "--tree", str(path)]
    subprocess.run(arguments, stdout=subprocess.DEVNULL, check=True)
    page.goto(path.as_uri())
    right, bottom = page.evaluate(ROOT)
    assert right < 360 and bottom < 600, (right, bottom)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        for name, command in PAGES.items():
            check_page(chromium, sys.argv[1], Path(sys.argv[2], f"{name}.html").resolve(), command)
            print(f"browser: {name} passed", flush=True)
        check_tree(chromium.new_page(), sys.argv[1], Path(sys.argv[2], "tree.svg").resolve())
        check_grades(chromium.new_page(), sys.argv[1], Path(sys.argv[2]).resolve())
        print("browser: tree and grades passed")
