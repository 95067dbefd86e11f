"""Runs the tool on the public inputs: board text, file forms, and the published test sets.

Usage: inputs.py SLIDESPACE INPUTS_FOLDER [--programs]

The programs are run only with that flag, and then nothing else is.
"""

import csv
import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

Row = dict[str, Any]


def run(
    tool: str, *arguments: str, text: str = "", folder: Path | None = None
) -> tuple[int, list[Row], str]:
    command = [tool, "--format", "json", *arguments]
    done = subprocess.run(
        command, input=text.encode(), cwd=folder, capture_output=True, check=False
    )
    return (
        done.returncode,
        [json.loads(it) for it in done.stdout.splitlines()],
        done.stderr.decode(),
    )


def board_text(tool: str, inputs: Path) -> int:
    cases = [json.loads(it) for it in (inputs / "boards.jsonl").read_text("utf-8").splitlines()]
    for case in cases:
        from_file = run(tool, "solve", "--file", "-", text=case["text"])
        for code, rows, errors in (from_file, run(tool, "solve", case["text"])):
            if "boards" in case:
                assert code < 2 and [it["board"] for it in rows] == case["boards"], (case, errors)
            else:
                assert code == 2 and case["error_mentions"] in errors, (case, errors)
    return len(cases)


def file_forms(tool: str, inputs: Path) -> int:
    return listed_cases(tool, inputs / "cases")


def edge_cases(tool: str, inputs: Path) -> int:
    return listed_cases(tool, inputs / "edge-cases")


def programs(tool: str, inputs: Path) -> int:
    return listed_cases(tool, inputs / "programs")


def graphs(tool: str, inputs: Path) -> int:
    return listed_cases(tool, inputs / "graphs")


def has_all(given: Any, expected: Any) -> bool:
    """Whether it is as expected, but that its objects may have more fields."""
    if isinstance(expected, dict):
        return all(name in given and has_all(given[name], it) for name, it in expected.items())
    if isinstance(expected, list) and isinstance(given, list) and len(given) == len(expected):
        return all(map(has_all, given, expected))
    return bool(given == expected)


def listed_cases(tool: str, folder: Path) -> int:
    cases = [json.loads(it) for it in (folder / "cases.jsonl").read_text("utf-8").splitlines()]
    for case in cases:
        code, rows, errors = run(tool, *case["arguments"], folder=folder)
        assert code == case.get("exit", code) and len(rows) == len(case["rows"]), (
            case,
            rows,
            errors,
        )
        for row, expected in zip(rows, case["rows"], strict=True):
            assert has_all(row, expected), (case, row)
        assert case.get("stderr_mentions", "") in errors, (case, errors)
    return len(cases)


def princeton(tool: str, inputs: Path) -> int:
    files = sorted((inputs / "princeton").glob("*.txt"))
    for path in files:
        code, rows, errors = run(tool, "solve", "--file", str(path), "--time-limit", "900")
        length = re.search(r"(?:puzzle|-)(\d+)$", path.stem)
        expected = (0, [int(length[1])]) if length else (1, [None])
        assert (code, [it["distance"] for it in rows]) == expected, (path, errors)
    return len(files)


def korf(tool: str, inputs: Path) -> int:
    path = inputs / "korf100.csv"
    cases = list(csv.DictReader(path.read_text("utf-8").splitlines()))
    code, rows, errors = run(tool, "solve", "--file", str(path))
    assert (code, [it["distance"] for it in rows]) == (0, [int(it["length"]) for it in cases]), (
        errors
    )
    for case in sorted(cases, key=lambda it: int(it["korf_nodes"]))[:50]:
        _, rows, _ = run(tool, "search", case["board"], "--goal", case["goal"], "-s", "korf")
        assert rows[0]["generated"] + 1 == int(case["korf_nodes"]), (case, rows)
    return len(cases)


def deepcubea(tool: str, inputs: Path) -> int:
    count = 0
    for size, most in (("5x5", 1.08), ("6x6", 1.15), ("7x7", 1.30)):
        path = inputs / f"deepcubea-{size}.csv"
        cases = list(csv.DictReader(path.read_text("utf-8").splitlines()))
        code, rows, errors = run(tool, "solve", "--file", str(path), "--any")
        assert (code, len(rows)) == (0, len(cases)), errors
        published = sum(int(it["deepcubea_length"]) for it in cases)
        assert sum(it["length"] for it in rows) <= most * published, size
        for case, row in zip(cases, rows, strict=True):
            optimum = int(case["optimal_length"] or row["length"])
            assert row.get("lower_bound", optimum) <= optimum <= row["length"], (case, row)
        count += len(cases)
    return count


def large_censuses(tool: str, inputs: Path) -> int:
    text = (inputs.parent / "reference" / "depths-large.tsv").read_text("utf-8")
    cases = [line.split("\t") for line in text.splitlines()[1:]]
    for size, _, counts in cases:
        code, rows, errors = run(tool, "stats", "--size", size, "--max-distance", "23")
        expected = [int(it) for it in counts.split(",")[:24]]
        assert (code, rows[0]["histogram"]) == (0, expected), (size, errors)
    return len(cases)


if __name__ == "__main__":
    usual = (board_text, file_forms, edge_cases, graphs, korf, princeton, deepcubea, large_censuses)
    for check in (programs,) if sys.argv[3:] == ["--programs"] else usual:
        print(
            f"inputs: {check.__name__}: {check(sys.argv[1], Path(sys.argv[2]))} passed", flush=True
        )
