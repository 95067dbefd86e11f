"""Each function against its command."""

import pickle
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import slidespace as ss
from slidespace import _options

ANSWERS = "student,board,moves,expanded\nAda,013425786,RDRD,4\nBo,013425786,RDLRRD,9\nBo,112,U,1\n"
COUNTS = "board,expanded\n610423758,121\n207143586,87\n412368057,106\n"
NUMBERS = f'{sys.executable} -c "import sys; [print(1, flush=True) for _ in sys.stdin]"'

CASES = {
    "solve 867254301": lambda: ss.solve("867254301"),
    "solve 213456780": lambda: ss.solve([2, 1, 3, 4, 5, 6, 7, 8, 0]),
    "solve 283164705 --goal spiral --cost tile": lambda: ss.solve(
        [[2, 8, 3], [1, 6, 4], [7, 0, 5]], goal="spiral", cost="tile"
    ),
    "solve 412503 --size 2x3 --all --boards --notation number": lambda: ss.solve(
        (4, 1, 2, 5, 0, 3), size=(2, 3), all=True, boards=True, notation="number"
    ),
    "solve 867254301 --goal '1 2 3/? ? ?/? ? ?' --cost L=2,R=3": lambda: ss.solve(
        "867254301", goal=[[1, 2, 3], ["?"] * 3, ["?"] * 3], cost={"L": 2, "R": 3}
    ),
    "solve 867254301 123456708": lambda: ss.solve_many(["867254301", ss.Board("123456708")]),
    "sample -n 4 --seed 3 --distance 8..12 -s astar": lambda: ss.sample(
        4, seed=3, distance=range(8, 13), search="astar"
    ),
    "sample -n 2 --size 5x5 --scramble 20 --best-moves": lambda: ss.sample(
        n=2, size=5, scramble=20, best_moves=True
    ),
    "sample --per-distance 2 --distance ..3 --no-answers": lambda: ss.sample(
        per_distance=2, distance=(None, 3), no_answers=True
    ),
    "sample --unsolvable": lambda: ss.sample(unsolvable=True),
    "sample -n 2 --expose counts-blank": lambda: ss.sample(2, expose="counts-blank"),
    "search 123405786": lambda: ss.search("123405786"),
    "search 283164705 --goal spiral -s astar --trace --max-steps 3": lambda: ss.search(
        "283164705", "astar", goal="spiral", trace=True, max_steps=3
    ),
    "search 867254301 -s astar --sweep weight=1..3": lambda: ss.search(
        "867254301", "astar", sweep="weight=1..3"
    ),
    "compare --size 2x3": lambda: ss.compare(size="2x3"),
    "compare --size 2x3 -s ucs -s greedy --cost 1=5 --by-distance": lambda: ss.compare(
        ["ucs", "greedy"], size="2x3", cost={1: 5}, by_distance=True
    ),
    "compare -s astar --sample 200 --seed 2 --max-nodes 1e3": lambda: ss.compare(
        "astar", sample=200, seed=2, max_nodes=1e3
    ),
    "compare -s astar --file counts.csv": lambda: ss.compare(
        "astar", boards=["610423758", "207143586", "412368057"]
    ),
    f"compare --size 2x2 -s astar:h=one --h-command {shlex.quote('one=' + NUMBERS)}": lambda: (
        ss.compare("astar:h=one", size="2x2", h_command={"one": NUMBERS})
    ),
    "stats --size 2x4 --cost multi-tile": lambda: ss.stats(size="2x4", cost="multi-tile"),
    "stats --size 4x4 --max-distance 5": lambda: ss.stats(size="4x4", max_distance=5),
    "audit --heuristic manhattan-with-blank --size 2x3": lambda: ss.audit(
        "manhattan-with-blank", size="2x3"
    ),
    f"audit --command {shlex.quote(NUMBERS)} --sample 5 --seed 1": lambda: ss.audit(
        command=NUMBERS, sample=5, seed=1
    ),
    "identify 610423758 -s astar:h=manhattan --expanded 73": lambda: ss.identify(
        "610423758", "astar:h=manhattan", expanded=73
    ),
    "identify --file counts.csv": lambda: ss.identify(file="counts.csv"),
    "grade --file good.csv": lambda: ss.grade("good.csv"),
    "grade --file good.csv --by-student -s astar": lambda: ss.grade(
        file=Path("good.csv"), by_student=True, search="astar"
    ),
    f"grade --command {shlex.quote(NUMBERS)} --size 2x2": lambda: ss.grade(
        command=NUMBERS, size="2x2"
    ),
    "build --size 2x3 -o small.db": lambda: ss.build("small.db", size="2x3"),
    "export --size 2x3 -o small.npy --array boards": lambda: ss.export(
        "small.npy", "boards", size="2x3"
    ),
    "presets": ss.presets,
}


@pytest.mark.filterwarnings("ignore::slidespace.SlidespaceWarning")
@pytest.mark.parametrize("line", CASES)
def test_a_result_is_that_of_its_command(line, tool, tool_json):
    Path("good.csv").write_text(ANSWERS.removesuffix("Bo,112,U,1\n"))
    Path("counts.csv").write_text(COUNTS)
    result = CASES[line]()
    expected = tool_json(*shlex.split(line))
    found = result.to_dict()
    assert (found if isinstance(found, list) else [found]) == expected != []
    assert repr(result).startswith(type(result).__name__ + "(")
    assert len(result.to_pandas()) > 0
    assert result._repr_html_().startswith("<")
    copy = pickle.loads(pickle.dumps(result))
    assert (copy, str(copy), copy.page()) == (result, str(result), result.page())
    if line != "solve 867254301 123456708":
        assert result.render() == tool(*shlex.split(line))


def test_every_flag_is_a_keyword_argument(tool):
    positional = {
        "search",
        "sweep",
        "file",
        "count",
        "heuristic",
        "values",
        "command",
        "array",
        "output",
        "log",
    }
    commands = [
        "solve",
        "sample",
        "search",
        "compare",
        "merge",
        "stats",
        "audit",
        "identify",
        "grade",
    ]
    for command in commands:
        flags = re.findall(r"^ +(?:-\w, )?--([a-z-]+)", tool(command, "--help"), re.MULTILINE)
        typed = getattr(_options, command.title() + "Options").__annotations__
        names = {flag.replace("-", "_") for flag in flags}
        assert len(names) > 5
        assert names - typed.keys() - positional == {"format", "help"}


def test_files_are_those_of_the_command(tool):
    ss.compare("astar", size="2x3", report="a.html", plots="a", per_state="a.csv")
    tool(*shlex.split("compare -s astar --size 2x3 --report b.html --plots b --per-state b.csv"))
    ss.search("123405786", "astar", tree="a.dot")
    tool(*shlex.split("search 123405786 -s astar --tree b.dot"))
    ss.solve("123405786", svg="a.svg")
    tool(*shlex.split("solve 123405786 --svg b.svg"))
    for ending in (".html", "/gaps.svg", ".csv", ".dot", ".svg"):
        assert Path("a" + ending).read_text() == Path("b" + ending).read_text()


def test_shards_merge_into_one_run():
    options = {"size": "2x3", "heuristics": {"mine": lambda tiles: tiles[0] != 1}}
    for share in range(2):
        ss.compare("astar:h=mine", shard=(share, 2), output=f"{share}.shard", **options)
    assert ss.verify("0.shard").kind == "shard"
    assert ss.merge(Path().glob("*.shard")) == ss.compare("astar:h=mine", **options)


def test_a_database_serves_only_the_call_that_names_it():
    ss.build("spiral.db", size="2x3", goal="spiral")
    assert ss.solve("123054", db="spiral.db").distance == 0
    assert ss.solve("12/03").distance == 1


def test_a_bad_row_of_a_file_costs_only_itself():
    Path("answers.csv").write_text(ANSWERS)
    solutions = ss.solve(file="answers.csv")
    assert [row.distance for row in solutions] == [4, 4, None]
    assert "answers.csv, line 4" in solutions[-1].error
    with pytest.warns(ss.SlidespaceWarning, match="line 4") as caught:
        assert ss.compare("astar", file="answers.csv").states == 2
    assert caught[0].filename == __file__


def test_fields_are_typed():
    solution = ss.solve("867254301")
    assert (solution.distance, solution.best_moves, solution.optimal) == (31, ["L", "R", "U"], True)
    assert solution.board.after(solution.moves).is_goal()
    result = ss.compare(["bfs", "astar"], size="2x3")
    assert result["astar"].expanded.sum == result[1]["expanded"]["sum"] < result[0].expanded.sum
    assert list(result.to_pandas().expanded_sum) == [search.expanded.sum for search in result]
    assert result.to_pandas(by_distance=True).groupby("label").states.sum().tolist() == [360, 360]
    assert ss.stats(size="2x3").to_pandas().states.sum() == 360
    assert ss.grade([{"STUDENT": "Ada", "board": "12/03", "moves": "R"}])[0].student == "Ada"
    assert ss.Board("867254301") in ss.stats().hardest


def test_a_users_text_stays_text_in_a_notebook():
    attack = '"><script>x</script>'
    results = [
        ss.search("12/03", [f"bfs:name={attack}"], trace=True),
        ss.compare(f"bfs:name={attack}", size="2x2"),
        ss.grade([{"student": attack, "board": "12/03", "moves": "R"}]),
    ]
    for result in results:
        assert "script" in result._repr_html_()
        assert "<script" not in result._repr_html_()


def test_boards_solutions_and_trees_draw_themselves():
    run = ss.search("123405786", "astar", trace=True)
    for drawn in (run.board, ss.solve(run.board), ss.sample(2)[1], run):
        assert drawn._repr_svg_().startswith("<svg")
    assert ss.search("123405786", "astar")._repr_svg_() is None


def test_slurms_scripts_call_the_command_and_not_the_interpreter(tool):
    tool(*shlex.split("slurm --size 2x3 -s astar --shards 2 -o run"))
    subprocess.run(["sh", "run/here.sh"], check=True, capture_output=True)
    assert ss.merge(Path("run/shards").iterdir()) == ss.compare("astar", size="2x3")


def test_a_class_is_run_and_a_log_is_checked(tmp_path):
    (tmp_path / "class").mkdir()
    (tmp_path / "class" / "ann.sh").write_text("echo 'Path: Right'")
    (tmp_path / "class" / "bo.sh").write_text("exit 1")
    grades = ss.grade(
        boards=["123456708"],
        command="sh {submission} {board:}",
        submissions=tmp_path / "class",
        marks=tmp_path / "marks.csv",
    )
    assert [(it.student, it.faults) for it in grades.students] == [
        ("ann.sh", []),
        ("bo.sh", ["no-answer"]),
    ]
    assert "\nann.sh,,100,100," in (tmp_path / "marks.csv").read_text()

    (tmp_path / "log.txt").write_text("123406758\n103426758\n")
    checked = ss.identify(log=tmp_path / "log.txt")
    assert (checked.first_wrong_step, checked.expected) == (2, ss.Board("123456708"))
