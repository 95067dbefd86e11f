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

from playwright.sync_api import Browser, sync_playwright

EIGHT = "bfs dfs astar greedy iddfs astar:weight=2 astar:h=misplaced-with-blank,ties=fifo lab-bfs"
PAGES = {
    "default": "compare",
    "eight": "compare --sample 300 " + " ".join(f"-s {it}" for it in EIGHT.split()),
    "2x2": "compare --size 2x2 -s bfs",
    "3x4": "compare --size 3x4 --sample 30 -s astar -s greedy -s bfs:prune=none",
    "nothing": "compare --size 3x4 --sample 30 -s dfs:limit=2",
    "stats": "stats --size 3x4",
    "audit": "audit --heuristic manhattan-with-blank",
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
  return faults;
}"""
SUMMARY = """() => [...document.querySelectorAll('#summary tbody tr')]
  .map(row => [...row.children].map(it => it.textContent))"""


def check_summary(rows: list[list[str]], result: dict[str, Any]) -> None:
    """Each cell must be the JSON's figure, to the digits that it shows."""
    assert len(rows) >= 16, rows
    for name, *cells in rows:
        for cell, search in zip(cells, result["searches"], strict=True):
            match name.split():
                case ["solved" | "optimal"]:
                    truth = 100 * search[name] / result["states"]
                case ["exhausted"] | ["gave", "up"]:
                    truth = search[name.replace(" ", "_")]
                case ["unavoidable", _]:
                    total = search.get("unavoidable_expansions")
                    truth = total and total / search["solved"]
                case words:
                    truth = search[words[0]][words[1]]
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
    result = json.loads(subprocess.run(arguments, stdout=subprocess.PIPE, check=False).stdout)
    assert path.stat().st_size < 2_000_000
    page, heard = browser.new_page(), []
    page.on("request", lambda it: heard.append(it.url))
    page.on("console", lambda it: heard.append(it.text))
    page.on("pageerror", lambda it: heard.append(it.message))
    page.goto(path.as_uri())
    for width in (1280, 390):
        page.set_viewport_size({"width": width, "height": 900})
        page.screenshot(path=path.with_suffix(f".{width}.png"), full_page=True)
        assert not (faults := page.evaluate(LAYOUT_FAULTS)), (path.name, width, faults)
    page.pdf(path=path.with_suffix(".pdf"))
    assert heard == [path.as_uri()], heard
    if "searches" in result:
        check_summary(page.evaluate(SUMMARY), result)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        for name, command in PAGES.items():
            check_page(chromium, sys.argv[1], Path(sys.argv[2], f"{name}.html").resolve(), command)
            print(f"browser: {name} passed", flush=True)
