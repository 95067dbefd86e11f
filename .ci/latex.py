"""Typesets each command's LaTeX with pdflatex, which must find no error and no overfull box.

Usage: latex.py SLIDESPACE FOLDER. The documents are left in FOLDER.
"""

import shlex
import subprocess
import sys
from pathlib import Path

NAMES = [
    "Łukasz Żółć",
    "Erdős Pál",
    "Nguyễn Thị",
    "Đorđe Ąę",
    "李雷",
    "Ольга",
    r"\x{ #$%&_^~",
    "W" * 70,
]
FILES = {
    "names.txt": "\n".join(NAMES),
    "class.csv": "student,board,moves,expanded,remark\n"
    + "".join(f"{name},123456708,{'RL' * 60}R,3,{name} {name}\n" for name in NAMES),
    "graph.csv": "from,to,cost\n" + "".join(f"{name},Łódź,1.5\n" for name in NAMES),
    "boards.txt": "867254301\n112\n213456780\n",
    "log.txt": "1 2 3\n4 5 6\n7 0 8\n\n1 2 3\n4 5 6\n7 8 0\n",
}
EIGHT = "bfs dfs astar greedy idastar astar:weight=2 astar:h=misplaced-with-blank,ties=fifo astar:name=Żółć"
COMMANDS = [
    "compare --size 2x3",
    "compare --size 2x4 --sample 200 --by-distance --timing "
    + " ".join(f"-s {it}" for it in EIGHT.split()),
    "compare --graph graph.csv --goal Łódź",
    "solve 867254301 --all",
    "solve --file boards.txt",
    "search 867254301",
    "stats --size 3x3",
    "stats --size 2x4 --cost tile",
    "identify 610423758 -s astar --expanded 73",
    "identify --log log.txt",
    "audit --heuristic manhattan-with-blank",
    "grade --file class.csv -s astar",
    "grade --file class.csv -s astar --by-student",
    "sample -n 100 -s astar",
    "sample -n 3 --size 7x7",
    "sample -n 3 --puzzle pancake:30",
    "sample --students names.txt --no-answers",
    "build --size 2x3 -o small.db",
    "verify small.db",
    "export --size 2x2 -o small.csv",
    "compare --size 2x2 --shard 0/1 -o 0.shard",
    "merge 0.shard",
    "slurm --shards 2 -o scripts",
    "presets",
]
HANDOUTS = [
    "--students names.txt -s astar --expansions 5..8",
    "-n 14 --size 4x4 --distance 30",
    "-n 2 -s dfs",
    "-n 2 --size 16x16 --scramble 9",
    "-n 2 --puzzle pancake:6 -s astar --expansions 4..6",
    "-n 9 --graph graph.csv --goal Łódź -s ucs",
]


def typeset(path: Path) -> None:
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", path.name]
    done = subprocess.run(command, cwd=path.parent, capture_output=True, check=False)
    log = done.stdout.decode(errors="replace")
    faults = [
        it for it in log.splitlines() if it.startswith(("Overfull", "!", "Missing character"))
    ]
    assert done.returncode == 0 and not faults and "Output written" in log, (path, faults)


def main(tool: str, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in FILES.items():
        (folder / name).write_text(text, "utf-8")

    def output(line: str) -> str:
        done = subprocess.run(
            [tool, *shlex.split(line)], cwd=folder, capture_output=True, check=False
        )
        assert done.stdout, (line, done.stderr)
        return done.stdout.decode()

    tables = [output(f"{line} --format latex") for line in COMMANDS]
    for line, table in zip(COMMANDS, tables, strict=True):
        assert r"\begin{tabular}" in table, line
    for size in (10, 11, 12):
        path = folder / f"tables-{size}.tex"
        body = "".join(tables)
        path.write_text(
            rf"\documentclass[{size}pt]{{article}}\begin{{document}}{body}\end{{document}}", "utf-8"
        )
        typeset(path)
    for number, flags in enumerate(HANDOUTS):
        output(f"sample {flags} --handout exam-{number}.tex --key key-{number}.tex")
        typeset(folder / f"exam-{number}.tex")
        typeset(folder / f"key-{number}.tex")
    print(f"latex: {len(COMMANDS)} commands and {len(HANDOUTS)} handouts passed")


if __name__ == "__main__":
    main(str(Path(sys.argv[1]).resolve()), Path(sys.argv[2]))
