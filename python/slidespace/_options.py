"""Each function's options. Written by tests/suite/bindings from the declarations in src. Do not edit."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, TypedDict

if TYPE_CHECKING:
    from ._space import Space
    from ._types import BandLike, CostLike, GoalLike, HeuristicLike, PathLike, SizeLike


class Options(TypedDict, total=False):
    threads: int | None
    progress: bool | None
    notation: str | None
    max_memory: int | str | None
    timing: bool


class CompareOptions(Options, total=False):
    size: SizeLike | None
    goal: GoalLike | None
    goal_file: PathLike | None
    cost: CostLike | None
    encoding: str | None
    fixed: str | int | Iterable[int] | None
    wrap: str | None
    puzzle: str | None
    graph: PathLike | None
    directed: bool
    space: Space | None
    h_values: Mapping[str, PathLike] | None
    heuristics: Mapping[str, HeuristicLike] | None
    h_command: Mapping[str, PathLike] | None
    h_targets: bool
    solver: Mapping[str, PathLike] | None
    results: Mapping[str, PathLike] | None
    sweep: str | None
    sample: int | None
    seed: int | None
    file: PathLike | None
    pairs: bool
    max_nodes: int | None
    time_limit: float | None
    per_state: PathLike | None
    shard: str | tuple[int, int] | None
    output: PathLike | None
    by_distance: bool
    report: PathLike | None
    plots: PathLike | None


class SolveOptions(Options, total=False):
    lines: bool
    pairs: bool
    size: SizeLike | None
    goal: GoalLike | None
    goal_file: PathLike | None
    cost: CostLike | None
    encoding: str | None
    fixed: str | int | Iterable[int] | None
    wrap: str | None
    puzzle: str | None
    graph: PathLike | None
    directed: bool
    space: Space | None
    all: bool
    best_moves: bool
    boards: bool
    svg: PathLike | None
    db: PathLike | None
    any: bool
    time_limit: float | None


class SearchOptions(Options, total=False):
    file: PathLike | None
    pairs: bool
    size: SizeLike | None
    goal: GoalLike | None
    goal_file: PathLike | None
    cost: CostLike | None
    encoding: str | None
    fixed: str | int | Iterable[int] | None
    wrap: str | None
    puzzle: str | None
    graph: PathLike | None
    directed: bool
    space: Space | None
    h_values: Mapping[str, PathLike] | None
    heuristics: Mapping[str, HeuristicLike] | None
    h_command: Mapping[str, PathLike] | None
    h_targets: bool
    max_nodes: int | None
    trace: bool
    tree: PathLike | None
    boards: bool
    svg: PathLike | None
    max_steps: int | None
    time_limit: float | None


class StatsOptions(Options, total=False):
    size: SizeLike | None
    goal: GoalLike | None
    goal_file: PathLike | None
    cost: CostLike | None
    encoding: str | None
    fixed: str | int | Iterable[int] | None
    wrap: str | None
    puzzle: str | None
    graph: PathLike | None
    directed: bool
    space: Space | None
    max_distance: int | None
    report: PathLike | None
    plots: PathLike | None


class IdentifyOptions(Options, total=False):
    file: PathLike | None
    pairs: bool
    size: SizeLike | None
    goal: GoalLike | None
    goal_file: PathLike | None
    cost: CostLike | None
    encoding: str | None
    h_values: Mapping[str, PathLike] | None
    heuristics: Mapping[str, HeuristicLike] | None
    h_command: Mapping[str, PathLike] | None
    h_targets: bool
    expanded: int | None
    generated: int | None
    queued: int | None
    length: int | None
    time_limit: float | None


class AuditOptions(Options, total=False):
    h_values: Mapping[str, PathLike] | None
    heuristics: Mapping[str, HeuristicLike] | None
    h_command: Mapping[str, PathLike] | None
    size: SizeLike | None
    goal: GoalLike | None
    goal_file: PathLike | None
    cost: CostLike | None
    encoding: str | None
    fixed: str | int | Iterable[int] | None
    wrap: str | None
    puzzle: str | None
    graph: PathLike | None
    directed: bool
    space: Space | None
    sample: int | None
    seed: int | None
    time_limit: float | None
    report: PathLike | None
    plots: PathLike | None


class GradeOptions(Options, total=False):
    file: PathLike | None
    sample: int | None
    seed: int | None
    expose: bool
    search: str | None
    h_values: Mapping[str, PathLike] | None
    heuristics: Mapping[str, HeuristicLike] | None
    h_command: Mapping[str, PathLike] | None
    h_targets: bool
    student: str | None
    by_student: bool
    report: PathLike | None
    pairs: bool
    command: str | None
    input: str | None
    blank: str | None
    output_file: PathLike | None
    answer_pattern: str | None
    submissions: PathLike | None
    prepare: str | None
    program_memory: int | str | None
    marks: PathLike | None
    feedback: PathLike | None
    points: int | None
    size: SizeLike | None
    goal: GoalLike | None
    goal_file: PathLike | None
    cost: CostLike | None
    encoding: str | None
    fixed: str | int | Iterable[int] | None
    wrap: str | None
    puzzle: str | None
    graph: PathLike | None
    directed: bool
    space: Space | None
    time_limit: float | None


class SampleOptions(Options, total=False):
    seed: int | None
    distance: BandLike | None
    per_distance: int | None
    scramble: int | None
    time_limit: float | None
    size: SizeLike | None
    goal: GoalLike | None
    goal_file: PathLike | None
    cost: CostLike | None
    encoding: str | None
    fixed: str | int | Iterable[int] | None
    wrap: str | None
    puzzle: str | None
    graph: PathLike | None
    directed: bool
    space: Space | None
    expose: str | None
    expansions: BandLike | None
    unique: bool
    search: str | None
    unsolvable: bool
    no_answers: bool
    best_moves: bool
    handout: PathLike | None
    key: PathLike | None
    students: PathLike | None
    n: int | None


class BuildOptions(Options, total=False):
    size: SizeLike | None
    goal: GoalLike | None
    goal_file: PathLike | None
    cost: CostLike | None
    encoding: str | None


class ExportOptions(Options, total=False):
    size: SizeLike | None
    goal: GoalLike | None
    goal_file: PathLike | None
    cost: CostLike | None
    encoding: str | None
    fixed: str | int | Iterable[int] | None
    wrap: str | None
    puzzle: str | None
    graph: PathLike | None
    directed: bool
    space: Space | None
    edges: PathLike | None


class MergeOptions(Options, total=False):
    by_distance: bool
    report: PathLike | None
    plots: PathLike | None


class SolveManyOptions(Options, total=False):
    size: SizeLike | None
    goal: GoalLike | None
    goal_file: PathLike | None
    cost: CostLike | None
    encoding: str | None
    fixed: str | int | Iterable[int] | None
    wrap: str | None
    puzzle: str | None
    graph: PathLike | None
    directed: bool
    space: Space | None
    all: bool
    best_moves: bool
    db: PathLike | None
    any: bool
    time_limit: float | None


class PuzzleOptions(Options, total=False):
    size: SizeLike | None
    goal: GoalLike | None
    goal_file: PathLike | None
    cost: CostLike | None
    encoding: str | None


class ProofOptions(Options, total=False):
    size: SizeLike | None
    goal: GoalLike | None
    goal_file: PathLike | None
    cost: CostLike | None
    encoding: str | None
    time_limit: float | None


class DrawOptions(Options, total=False):
    size: SizeLike | None
    goal: GoalLike | None
    goal_file: PathLike | None
    cost: CostLike | None
    encoding: str | None
    seed: int | None
    distance: BandLike | None
    per_distance: int | None
    scramble: int | None
    time_limit: float | None
    n: int | None


# The options that take a path.
PATHS = (
    "db",
    "edges",
    "feedback",
    "file",
    "goal_file",
    "graph",
    "handout",
    "key",
    "log",
    "marks",
    "output",
    "output_file",
    "per_state",
    "plots",
    "report",
    "students",
    "submissions",
    "svg",
    "tree",
    "values",
)

# The end of each function's docstring.
HELP = {
    "compare": """
        fixed         Tiles that never move, such as 1,6.
        wrap          Let a tile slide off one end of these, into a blank at the other.
        puzzle        Stacks of N pancakes, in place of a board.
        graph         A graph in place of a board, as a table with the columns from, to and cost.
        directed      The edges of the graph lead one way only.
        search        A search, as ALGORITHM[:key=value,...] or a preset's name. Default: bfs, dfs,
                      astar.
        h_values      Your heuristic h=NAME, from a table with the columns board and h, or a .npy
                      array in index order.
        h_command     Your heuristic h=NAME, from a program that reads a board a line and writes a
                      number a line.
        h_targets     The programs of h_command read a board, a tab and a goal on each line, as a
                      search from both ends needs.
        solver        Your solver, as a program that reads a board a line and writes its moves, as
                      for `grade`.
        results       Your solver, as a table with the columns board, and moves or length; its
                      boards are the starts unless others are given.
        sweep         Run each search that takes KEY once for each value, as in weight=1..3:0.5 or
                      h=misplaced,manhattan.
        sample        Run from a uniform sample of this many states.
        seed          The sample's seed. Default: 0.
        file          Run from the boards of a file.
        pairs         The boards of file alternate: a start, then its goal.
        max_nodes     Give up on a start rather than expand more nodes than this. Default: 10
                      million or a billion.
        time_limit    Seconds to spend on solving or proving one board. Default: 30, and building a
                      database is not counted.
        per_state     Write a CSV row for each start and search.
        shard         Run only share I of N, counted from 0, for `merge` to join.
        output        The shard's file. If it already holds this shard, nothing is run again.
        by_distance   Add the table by true distance, with the effective branching factor.
        report        Write a self-contained HTML report.
        plots         Write each figure of the report as its own SVG file.
""",
    "solve": """
        file          Read boards from a file.
        lines         Take each line as one board, and answer it as it arrives.
        pairs         The boards of file alternate: a start, then its goal.
        fixed         Tiles that never move, such as 1,6.
        wrap          Let a tile slide off one end of these, into a blank at the other.
        puzzle        Stacks of N pancakes, in place of a board.
        graph         A graph in place of a board, as a table with the columns from, to and cost.
        directed      The edges of the graph lead one way only.
        all           List every optimal solution.
        best_moves    Find every best next move, and count the optimal solutions, even where there
                      is no table.
        boards        Show the board after each move.
        svg           Draw one board's solution.
        db            Use this database; its goal and cost become the default.
        any           Give a short solution at once, if the optimum would take a search.
        time_limit    Seconds to spend on solving or proving one board. Default: 30, and building a
                      database is not counted.
""",
    "search": """
        file          Read the start from a file.
        pairs         The boards of file alternate: a start, then its goal.
        fixed         Tiles that never move, such as 1,6.
        wrap          Let a tile slide off one end of these, into a blank at the other.
        puzzle        Stacks of N pancakes, in place of a board.
        graph         A graph in place of a board, as a table with the columns from, to and cost.
        directed      The edges of the graph lead one way only.
        search        A search, as ALGORITHM[:key=value,...] or a preset's name. Default: bfs, dfs,
                      astar.
        h_values      Your heuristic h=NAME, from a table with the columns board and h, or a .npy
                      array in index order.
        h_command     Your heuristic h=NAME, from a program that reads a board a line and writes a
                      number a line.
        h_targets     The programs of h_command read a board, a tab and a goal on each line, as a
                      search from both ends needs.
        sweep         Run each search that takes KEY once for each value, as in weight=1..3:0.5 or
                      h=misplaced,manhattan.
        max_nodes     Give up on a start rather than expand more nodes than this. Default: 10
                      million or a billion.
        trace         Show each step, with OPEN and CLOSED.
        tree          Draw the tree of one search; - is DOT on standard output.
        boards        Show the board after each move.
        svg           Draw the solution of one search.
        max_steps     Steps after which the trace and the tree are cut, up to 5,000. Default: 100.
        time_limit    Seconds to spend on solving or proving one board. Default: 30, and building a
                      database is not counted.
""",
    "stats": """
        fixed         Tiles that never move, such as 1,6.
        wrap          Let a tile slide off one end of these, into a blank at the other.
        puzzle        Stacks of N pancakes, in place of a board.
        graph         A graph in place of a board, as a table with the columns from, to and cost.
        directed      The edges of the graph lead one way only.
        max_distance  Stop after this layer, and use memory only for the boards within D moves.
        report        Write a self-contained HTML report.
        plots         Write each figure of the report as its own SVG file.
""",
    "identify": """
        file          Read the start from a file.
        pairs         The boards of file alternate: a start, then its goal.
        search        A search, as ALGORITHM[:key=value,...] or a preset's name. Default: bfs, dfs,
                      astar.
        h_values      Your heuristic h=NAME, from a table with the columns board and h, or a .npy
                      array in index order.
        h_command     Your heuristic h=NAME, from a program that reads a board a line and writes a
                      number a line.
        h_targets     The programs of h_command read a board, a tab and a goal on each line, as a
                      search from both ends needs.
        expanded      Your count of expanded nodes.
        generated     Your count of generated nodes.
        queued        Your count of the nodes put on the frontier.
        length        The number of moves in your solution.
        log           What your program printed of the boards that it took, to be held against one
                      search. Default: astar.
        time_limit    Seconds to spend on solving or proving one board. Default: 30, and building a
                      database is not counted.
""",
    "audit": """
        heuristic     A built-in heuristic, or a max(...) that may have your own in it.
        values        A table with the columns board and h, or a .npy array in index order.
        command       A program that reads a board a line, as "2 8 3/1 6 4/7 0 5", and writes a
                      number a line.
        h_values      Your heuristic h=NAME, from a table with the columns board and h, or a .npy
                      array in index order.
        h_command     Your heuristic h=NAME, from a program that reads a board a line and writes a
                      number a line.
        fixed         Tiles that never move, such as 1,6.
        wrap          Let a tile slide off one end of these, into a blank at the other.
        puzzle        Stacks of N pancakes, in place of a board.
        graph         A graph in place of a board, as a table with the columns from, to and cost.
        directed      The edges of the graph lead one way only.
        sample        Check a uniform sample of this many states, on a board of any size.
        seed          The sample's seed. Default: 0.
        time_limit    Seconds that the program may go without reading or answering, and that the
                      proof of a sampled board's distance may take. Default: 10.
        report        Write a self-contained HTML report.
        plots         Write each figure of the report as its own SVG file.
""",
    "grade": """
        file          A table with the columns board, and moves or length. With command, the boards
                      to ask.
        sample        Ask the program about a uniform sample, not all states.
        seed          The sample's seed. Default: 0.
        expose        Add boards on which the usual mistakes show.
        search        The search that the node counts should be those of.
        h_values      Your heuristic h=NAME, from a table with the columns board and h, or a .npy
                      array in index order.
        h_command     Your heuristic h=NAME, from a program that reads a board a line and writes a
                      number a line.
        h_targets     The programs of h_command read a board, a tab and a goal on each line, as a
                      search from both ends needs.
        student       The column that names the student. Default: student.
        by_student    Give a row for each student, not for each answer.
        report        Write a self-contained HTML report.
        pairs         The boards of file alternate: a start, then its goal.
        command       The program. With {board}, {board:SEP}, {grid}, {file} or {submission} it runs
                      once for each board, and otherwise it reads a board a line.
        input         What the program is typed, with placeholders, and \n for a new line.
        blank         How placeholders write the blank. Default: 0.
        output_file   The answer is in this file, which the program writes.
        answer_pattern Where the answer is, if that is not found unaided: groups named moves,
                      length, cost, expanded, generated or queued.
        submissions   Each file or folder in it is a student, and the command runs in a copy of
                      that.
        prepare       Run once in each copy first, such as 'javac *.java'.
        program_memory Memory for a program and all that it starts. Default: 2GB.
        marks         Write a mark for each student, as CSV, or if F ends in .json, for Gradescope.
        feedback      Write a page for each student, with what is wrong and what to try.
        points        The full mark. Default: 100.
        fixed         Tiles that never move, such as 1,6.
        wrap          Let a tile slide off one end of these, into a blank at the other.
        puzzle        Stacks of N pancakes, in place of a board.
        graph         A graph in place of a board, as a table with the columns from, to and cost.
        directed      The edges of the graph lead one way only.
        time_limit    Seconds to spend on solving or proving one board. Default: 30, and building a
                      database is not counted.
""",
    "sample": """
        count         How many boards. Default: 10.
        seed          The same seed always gives the same boards. Default: 0.
        distance      Only boards at this distance, or in this range, both ends included.
        per_distance  This many boards at each distance, in place of count.
        scramble      Make each board by this many random moves from the goal, none undoing the
                      last.
        time_limit    Seconds to spend on solving or proving one board. Default: 30, and building a
                      database is not counted.
        fixed         Tiles that never move, such as 1,6.
        wrap          Let a tile slide off one end of these, into a blank at the other.
        puzzle        Stacks of N pancakes, in place of a board.
        graph         A graph in place of a board, as a table with the columns from, to and cost.
        directed      The edges of the graph lead one way only.
        expose        Only boards on which a mistake shows: counts-blank, counts-pairs,
                      keeps-first-path, ignores-g, or any search.
        expansions    Only boards on which -s expands so many nodes, whatever its ties.
        unique        Only boards that have one optimal solution.
        search        Put this search's node counts in the key.
        unsolvable    Only boards that cannot reach the goal.
        no_answers    Leave out the answers, as is done anyway for plain shuffles above 16 cells.
        best_moves    Find every best next move, and count the optimal solutions, even where there
                      is no table.
        handout       Write the boards as questions to print.
        key           Write their answers, with the worked tree of -s.
        students      A list of names, of whom each gets count boards, or else one, on a page of
                      their own.
""",
    "build": """
        output        The distance database to write. Default: into the cache, where solve finds it.
""",
    "export": """
        fixed         Tiles that never move, such as 1,6.
        wrap          Let a tile slide off one end of these, into a blank at the other.
        puzzle        Stacks of N pancakes, in place of a board.
        graph         A graph in place of a board, as a table with the columns from, to and cost.
        directed      The edges of the graph lead one way only.
        output        CSV with board, index, distance and best moves, or a NumPy array; - is CSV on
                      standard output.
        array         What the NumPy array holds for each state: its distance, its tiles, or whether
                      each of D, L, R and U starts an optimal solution. Default: distances.
        edges         Write every move as from,to,cost, which graph F.csv directed reads.
""",
    "merge": """
        by_distance   Add the table by true distance, with the effective branching factor.
        report        Write a self-contained HTML report.
        plots         Write each figure of the report as its own SVG file.
""",
}
