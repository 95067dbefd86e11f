"""Grades the solvers of tests/students: each right one is recognised, and each bug is named.

Usage: students.py SLIDESPACE WORK_FOLDER
"""

import csv
import json
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

SOLVERS = Path(__file__).resolve().parent.parent / "tests" / "students"
Row = dict[str, Any]


@dataclass(frozen=True)
class Student:
    file: str
    # For a right program, the convention that it follows by its source.
    search: str = ""
    # For a wrong one, the faults that must be named. `not-optimal` may be named besides.
    faults: tuple[str, ...] = ()
    # Whether the fault shows only once the search that was meant is known.
    needs_assignment: bool = False


CLASS = [
    Student("tuples.py", "astar:order=UDLR,prune=improve-unchecked,ties=g+board"),
    Student("nodes.py", "astar:order=LRUD,prune=closed,ties=heapq"),
    Student("breadth_first.py", "bfs:order=URDL,test=child"),
    Student("chatty.py", "astar:order=DRUL,prune=closed-unchecked,h=misplaced,ties=fifo"),
    Student("deepening.py", "idastar:order=ULDR,prune=path"),
    Student("BestCosts.java", "astar:order=UDLR,prune=improve,ties=java"),
    Student("TreeSearch.java", "astar:order=LRUD,prune=parent,ties=h+java"),
    Student("priority_queue.cpp", "astar:order=UDLR,prune=closed,ties=cpp"),
    Student("counts_blank.py", faults=("counts-blank", "overestimates")),
    Student("pairs.py", faults=("counts-pairs", "overestimates")),
    Student("seen_when_queued.py", faults=("keeps-first-path",)),
    Student("forgets_g.py", faults=("ignores-g",), needs_assignment=True),
    Student("backwards.py", faults=("reversed",)),
    Student("wraps_rows.py", faults=("illegal-move",)),
    Student("gives_up.py", faults=("no-answer",)),
    Student("BlankIsMisplaced.java", faults=("counts-blank", "overestimates")),
    Student("TileLetters.java", faults=("other-notation",)),
]


def build(work: Path) -> None:
    java = [str(path) for path in SOLVERS.glob("*.java")]
    subprocess.run(["javac", "-Xlint:all", "-Werror", "-d", work, *java], check=True)
    for source in SOLVERS.glob("*.cpp"):
        flags = ["-O1", "-Wall", "-Wextra", "-Werror"]
        subprocess.run(["g++", *flags, "-o", str(work / source.stem), str(source)], check=True)


def command_of(student: Student, work: Path) -> str:
    source = SOLVERS / student.file
    commands = {
        ".py": [sys.executable, "-B", str(source)],
        ".java": ["java", "-cp", str(work), source.stem],
        ".cpp": [str(work / source.stem)],
    }
    return shlex.join(commands[source.suffix])


def run(tool: str, *arguments: str) -> tuple[int, list[Row]]:
    done = subprocess.run(
        [tool, "--format", "json", *arguments], capture_output=True, text=True, check=False
    )
    assert done.returncode in (0, 1), (arguments, done.stderr)
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]


def check_verdict(student: Student, row: Row) -> None:
    named = [fault for fault in row["faults"] if fault != "not-optimal" or not student.faults]
    verdict = "faulty" if student.faults else "correct"
    assert (row["student_verdict"], tuple(named)) == (verdict, student.faults), (student, row)


def check_program(tool: str, student: Student, boards: Path, work: Path) -> list[Row]:
    """Gives the student's rows for the class's table."""
    asking = ["grade", "--command", command_of(student, work), "--file", str(boards)]
    assignment = ["-s", "astar"] if student.needs_assignment else []
    code, [verdict] = run(tool, *asking, *assignment, "--by-student")
    check_verdict(student, verdict)
    assert code == (1 if student.faults else 0), student
    # With its own convention given, a real heap is held against ours on every board.
    code, rows = run(tool, *asking, *(["-s", student.search] if student.search else []))
    if student.search:
        assert code == 0 and all(row["counts_match"] for row in rows), (student, rows)
    print(f"{student.file}: {verdict['diagnosis']}")
    return rows


def write_table(path: Path, classes: dict[str, list[Row]]) -> None:
    counters = ["expanded", "generated", "queued"]
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["student", "board", "length", *counters])
        for name, rows in classes.items():
            for row in rows:
                counts = [row.get(f"program_{counter}") for counter in counters]
                writer.writerow([name, row["board"], row["distance"] + row["gap"], *counts])


def check_libcxx(tool: str, boards: Path, work: Path) -> None:
    """The same source has other counts with the library of a Mac."""
    llvm, program = Path("/usr/lib/llvm-16"), work / "with_libcxx"
    flags = ["-O1", "-nostdinc++", f"-isystem{llvm}/include/c++/v1", f"-L{llvm}/lib", "-lc++"]
    subprocess.run(["g++", "-o", program, SOLVERS / "priority_queue.cpp", *flags], check=True)
    asking = ["grade", "--command", shlex.quote(str(program)), "--file", str(boards)]
    for ties, expected in (("libcxx", 0), ("cpp", 1)):
        code, rows = run(tool, *asking, "-s", f"astar:order=UDLR,prune=closed,ties={ties}")
        assert code == expected, rows


def check_java_memory(tool: str, work: Path) -> None:
    """Java is compiled and run under a limit, and is told from a program that needs more."""
    folder = work / "java"
    shutil.rmtree(folder, ignore_errors=True)
    for name, kept in (("frees", 1), ("hoards", 2000)):
        (folder / name).mkdir(parents=True)
        source = (SOLVERS / "Garbage.java").read_text()
        (folder / name / "Garbage.java").write_text(source.replace("KEPT = 1;", f"KEPT = {kept};"))
    (work / "one.txt").write_text("123456708")
    building = ["--submissions", str(folder), "--prepare", "javac *.java", "--by-student"]
    running = ["--command", "java Garbage {board:}", "--program-memory", "200MB"]
    _, rows = run(tool, "grade", "--file", str(work / "one.txt"), *building, *running)
    assert [row["faults"] for row in rows] == [[], ["out-of-memory"]], rows


def main(tool: str, work: Path) -> None:
    work.mkdir(parents=True, exist_ok=True)
    build(work)
    boards = work / "boards.txt"
    with boards.open("w") as file:
        draw = ["sample", "--per-distance", "2", "--distance", "10..20", "--no-answers"]
        subprocess.run([tool, *draw], stdout=file, check=True)

    check_libcxx(tool, boards, work)
    check_java_memory(tool, work)
    rows = {student: check_program(tool, student, boards, work) for student in CLASS}
    counted = [
        student
        for student in CLASS
        if "counts_match" in rows[student][0] and not student.needs_assignment
    ]
    table = work / "class.csv"
    write_table(table, {student.file: rows[student] for student in counted})
    _, verdicts = run(tool, "grade", "--file", str(table), "--by-student")
    for student, verdict in zip(counted, verdicts, strict=True):
        check_verdict(student, verdict)

    for student in counted:
        write_table(work / "own.csv", {student.file: rows[student]})
        code, conventions = run(tool, "identify", "--file", str(work / "own.csv"))
        named = {
            fault
            for fault in conventions[0]["faults"]
            if fault != "not-optimal" or not student.faults
        }
        assert (code, named) == (0, set(student.faults)), (student, conventions[0])
    print(f"students: {len(CLASS)} programs, of which {len(counted)} were graded as a class too")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]).resolve())
