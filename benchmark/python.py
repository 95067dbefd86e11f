"""Times the Python package. The part `python` of the benchmark runs this, and sets its rows."""

import importlib
import json
import math
import os
import signal
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from functools import partial

import numpy
from numpy.typing import NDArray

import slidespace as ss

Job = Callable[[], object]


def seconds(job: Job) -> float:
    began = time.perf_counter()
    job()
    return time.perf_counter() - began


def race(runs: int, *jobs: Job) -> list[float]:
    """The median of each job. They take turns, so that a busy machine slows all alike."""
    rounds = [[seconds(job) for job in jobs] for _ in range(runs)]
    return [statistics.median(times) for times in zip(*rounds)]


def row(job: str, ours: float, peer: str | None = None, theirs: float | None = None) -> None:
    print(json.dumps([job, ours, peer, theirs]))


def look_up_by_numpy(
    boards: NDArray[numpy.integer], table: NDArray[numpy.uint8]
) -> NDArray[numpy.uint8]:
    """The documented index, a column at a time. It checks neither the tiles nor their parity."""
    tiles = boards[boards != 0].reshape(-1, 8).astype(numpy.uint8).T.copy()
    lehmer = numpy.zeros(len(boards), numpy.int32)
    for place in range(7):
        lehmer = lehmer * (8 - place) + (tiles[place + 1 :] < tiles[place]).sum(0, numpy.uint8)
    found: NDArray[numpy.uint8] = table[boards.argmin(1) * (math.factorial(8) // 2) + lehmer // 2]
    return found


def arrays() -> None:
    table = numpy.load(ss.export("3x3.npy").file)
    drawn = ss.from_index(numpy.random.default_rng(1).integers(0, len(table), 4_000_000))
    for boards in (drawn, drawn.astype(numpy.int64)):
        ours = partial(ss.distances, boards, threads=1)
        theirs = partial(look_up_by_numpy, boards, table)
        assert (ours() == theirs()).all()
        times = race(5, ours, theirs)
        row(
            f"`distances` of 4 million boards of {boards.dtype}, 1 thread",
            times[0],
            "NumPy",
            times[1],
        )


def solving() -> None:
    peer = importlib.import_module("slidingpuzzle")
    boards = [solution.board.rows for solution in ss.sample(1000, seed=1)]
    tried = boards[:50]
    lengths: list[int] = []

    def theirs() -> None:
        lengths.extend(
            len(peer.search(peer.from_rows(*board), alg="a*").solution) for board in tried
        )

    [ours] = race(21, lambda: [ss.solve(board).distance for board in boards])
    scaled = seconds(theirs) * len(boards) / len(tried)
    assert lengths == ss.distances(tried).tolist()
    row("`solve(board).distance`, 1,000 times", ours, "slidingpuzzle", scaled)


def importing() -> None:
    def start(code: str) -> Job:
        return lambda: subprocess.run([sys.executable, "-c", code], check=True)

    both, alone = race(21, start("import numpy, slidespace"), start("import numpy"))
    row("starting Python, and importing NumPy and slidespace", both, "NumPy alone", alone)


def manhattan(tiles: tuple[int, ...]) -> int:
    homes = ((cell, tile - 1) for cell, tile in enumerate(tiles) if tile != 0)
    return sum(abs(cell // 3 - home // 3) + abs(cell % 3 - home % 3) for cell, home in homes)


def own_heuristic() -> None:
    states = [tuple(board) for board in ss.from_index().tolist()]
    numpy.save("values.npy", [manhattan(state) for state in states])
    by_function, by_file, calls = race(
        3,
        lambda: ss.compare("astar:h=mine", heuristics={"mine": manhattan}),
        lambda: ss.compare("astar:h=mine", heuristics={"mine": "values.npy"}),
        lambda: [manhattan(state) for state in states],
    )
    row("181,440 calls of a heuristic", calls)
    row("A* from all of 3x3 with it, less those calls", by_function - calls, "from a file", by_file)


def wait_after_ctrl_c(job: Job, moment: float) -> float:
    sent = []

    def interrupt() -> None:
        sent.append(time.perf_counter())
        os.kill(os.getpid(), signal.SIGINT)

    threading.Timer(moment, interrupt).start()
    try:
        job()
    except KeyboardInterrupt:
        return time.perf_counter() - sent[0]
    raise AssertionError("the job ended by itself")


def interrupting() -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)
    jobs: list[Job] = [
        ss.compare,
        lambda: ss.stats(size="2x7"),
        lambda: ss.search(
            ss.sample(1, size="4x4", no_answers=True)[0].board, "iddfs", time_limit=0
        ),
        lambda: ss.solve(ss.sample(1, size="16x16")[0].board),
        lambda: ss.audit(manhattan, size="3x4"),
        lambda: ss.training_set(size="3x4"),
    ]
    waits = [wait_after_ctrl_c(job, moment) for job in jobs for moment in (0.1, 0.4, 0.8)]
    row("the longest wait after Ctrl-C, of six jobs at three moments", max(waits))


for part in (arrays, solving, importing, own_heuristic, interrupting):
    part()
