"""Runs aima3, simpleai and slidingpuzzle on seeded boards. Their counts must be those of our presets.

Usage: packages.py SLIDESPACE
"""

import csv
import json
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any

import numpy

# These packages have no type hints.
aima: Any = import_module("aima3.search")
simpleai: Any = import_module("simpleai.search")
slidingpuzzle: Any = import_module("slidingpuzzle")

Tiles = tuple[int, ...]
GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)
STEPS = {"U": -3, "D": 3, "L": -1, "R": 1}


@dataclass(frozen=True)
class Counts:
    expanded: int
    generated: int
    length: int


class EightPuzzle:
    """The problem as both aima3 and simpleai take it. It counts the calls that they make."""

    def __init__(self, start: Tiles) -> None:
        self.initial = self.initial_state = start
        self.expanded = self.generated = 0

    def actions(self, tiles: Tiles) -> list[str]:
        self.expanded += 1
        row, column = divmod(tiles.index(0), 3)
        is_legal = {"U": row > 0, "D": row < 2, "L": column > 0, "R": column < 2}
        return [move for move in STEPS if is_legal[move]]

    def result(self, tiles: Tiles, move: str) -> Tiles:
        self.generated += 1
        blank = tiles.index(0)
        after = list(tiles)
        after[blank], after[blank + STEPS[move]] = after[blank + STEPS[move]], 0
        return tuple(after)

    def is_goal(self, tiles: Tiles) -> bool:
        return tiles == GOAL

    goal_test = is_goal

    def heuristic(self, tiles: Tiles) -> int:
        homes = [(cell, tile - 1) for cell, tile in enumerate(tiles) if tile != 0]
        return sum(abs(cell // 3 - home // 3) + abs(cell % 3 - home % 3) for cell, home in homes)

    def h(self, node: Any) -> int:
        return self.heuristic(node.state)

    def cost(self, *_step: object) -> int:
        return 1

    def path_cost(self, so_far: int, *_step: object) -> int:
        return so_far + 1


def by_problem(search: Callable[[EightPuzzle], Any]) -> Callable[[Tiles], Counts]:
    def run(start: Tiles) -> Counts:
        problem = EightPuzzle(start)
        length = search(problem).depth
        return Counts(problem.expanded, problem.generated, length)

    return run


def by_simpleai(search: Callable[..., Any]) -> Callable[[Tiles], Counts]:
    return by_problem(lambda problem: search(problem, graph_search=True))


def by_slidingpuzzle(algorithm: str) -> Callable[[Tiles], Counts]:
    def run(start: Tiles) -> Counts:
        board = numpy.array(start).reshape(3, 3)
        found = slidingpuzzle.search(board, algorithm, heuristic=slidingpuzzle.manhattan_distance)
        return Counts(found.expanded, found.generated, len(found.solution))

    return run


PEERS = {
    "aima-bfs": by_problem(aima.breadth_first_search),
    "aima-dfs": by_problem(aima.depth_first_graph_search),
    "aima-ucs": by_problem(aima.uniform_cost_search),
    "aima-greedy": by_problem(lambda task: aima.greedy_best_first_graph_search(task, task.h)),
    "aima-astar": by_problem(aima.astar_search),
    "simpleai-bfs": by_simpleai(simpleai.breadth_first),
    "simpleai-dfs": by_simpleai(simpleai.depth_first),
    "simpleai-greedy": by_simpleai(simpleai.greedy),
    "simpleai-astar": by_simpleai(simpleai.astar),
    "slidingpuzzle-bfs": by_slidingpuzzle("bfs"),
    "slidingpuzzle-dfs": by_slidingpuzzle("dfs"),
    "slidingpuzzle-greedy": by_slidingpuzzle("greedy"),
    "slidingpuzzle-astar": by_slidingpuzzle("a*"),
}
BOARDS = 20
# These packages scan their frontiers, so a long search takes them hours.
MAX_EXPANDED = 1500


def objects(tool: str, *arguments: str) -> list[dict[str, Any]]:
    done = subprocess.run([tool, "--format", "json", *arguments], capture_output=True, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def quick_boards(tool: str, preset: str) -> list[str]:
    sample = ["--sample", "6000", "--seed", "1", "--max-nodes", str(MAX_EXPANDED)]
    comparing = [tool, "compare", "-s", preset, *sample, "--per-state", "-"]
    rows = subprocess.run(comparing, capture_output=True, text=True, check=True).stdout
    return [row["board"] for row in csv.DictReader(rows.splitlines()) if row["outcome"] == "solved"]


def check(tool: str, preset: str, peer: Callable[[Tiles], Counts]) -> None:
    boards = quick_boards(tool, preset)[:BOARDS]
    assert len(boards) == BOARDS, (preset, len(boards))
    for board in boards:
        [run] = objects(tool, "search", board, "-s", preset)
        counts_removals = preset.startswith("slidingpuzzle")
        expanded = run["visited"] + run["dropped"] if counts_removals else run["expanded"]
        theirs = peer(tuple(int(tile) for tile in board.replace("/", " ").split()))
        assert theirs == Counts(expanded, run["generated"], run["length"]), (preset, theirs, run)


def main(tool: str) -> None:
    packages = {preset.split("-")[0] for preset in PEERS}
    names = [preset["name"] for preset in objects(tool, "presets")]
    assert [name for name in names if name.split("-")[0] in packages] == list(PEERS)
    for preset, peer in PEERS.items():
        check(tool, preset, peer)
    print(f"packages: {len(PEERS)} presets agree on {BOARDS} boards each")


if __name__ == "__main__":
    main(sys.argv[1])
