"""The results' fields. Written by tests/suite/bindings from the declarations in src. Do not edit."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ._results import Field, Json

if TYPE_CHECKING:
    from ._native import Board
    from ._reports import Measure, SearchSummary


class SolutionFields:
    board: Field[Board] = Field("The start.", "Board")
    goal: Field[str] = Field("The goal.")
    solvable: Field[bool] = Field("Whether any moves lead to the goal.")
    distance: Field[float | None] = Field(
        "The least cost. It is None for an unsolvable board, and absent if it is not proved.",
    )
    moves: Field[str | None] = Field("The solution, in the notation that was asked for.")
    optimal: Field[bool | None] = Field("Whether it is proved to cost the least.")
    best_moves: Field[list[str] | None] = Field("Every move that starts an optimal solution.")
    solutions: Field[int | None] = Field("How many optimal solutions there are.")
    length: Field[int | None] = Field("The single slides of the solution.")
    lower_bound: Field[float | None] = Field(
        "If the distance is not proved: no solution costs less than this.",
    )
    reason: Field[str | None] = Field("Why the board is unsolvable.")
    line: Field[int | None] = Field("For a bad row of a file, its line.")
    error: Field[str | None] = Field("What is wrong with that row.")
    expanded: Field[int | None] = Field("In a sample with `search`, the nodes that it expanded.")
    generated: Field[int | None] = Field("The nodes that it generated.")
    queued: Field[int | None] = Field("The nodes that it queued.")
    search_length: Field[int | None] = Field("The single slides of its solution.")
    search_cost: Field[float | None] = Field("What those cost, unless each costs 1.")
    all_solutions: Field[list[str] | None] = Field("With `all`, every optimal solution.")
    boards: Field[list[Board] | None] = Field("With `boards`, each board on the way.", "Board")
    seconds: Field[float | None] = Field("With `timing`, how long the answer took.")
    cost: Field[float | None] = Field("What the solution costs.")
    cost_model: Field[str] = Field("What a move costs.")
    puzzle: Field[str | None] = Field("The kind of puzzle, unless its states are classic boards.")
    path: Field[list[str] | None] = Field("In a graph, the nodes from the start to the goal.")
    student: Field[str | None] = Field("In a sample with `students`, whose question it is.")


class RunFields:
    board: Field[Board] = Field("The start.", "Board")
    goal: Field[str] = Field("The goal.")
    search: Field[str] = Field("The search, with all its conventions.")
    outcome: Field[str] = Field("How it ended.")
    moves: Field[str | None] = Field("Its solution.")
    length: Field[int | None] = Field("The single slides of its solution.")
    distance: Field[float | None] = Field("The least cost, if it is known.")
    gap: Field[float | None] = Field("The solution's cost less the distance.")
    expanded: Field[int] = Field("Nodes whose children were generated.")
    generated: Field[int] = Field("Children generated, duplicates included.")
    visited: Field[int] = Field("Nodes that were taken and looked at.")
    peak_frontier: Field[int] = Field("The most nodes that waited at one time.")
    max_depth: Field[int] = Field("The depth of the deepest node.")
    trace: Field[list[Json] | None] = Field("With `trace`, its first steps.")
    trace_cut: Field[bool | None] = Field("Whether the search went on past those.")
    seconds: Field[float | None] = Field("With `timing`, how long it took.")
    queued: Field[int] = Field("Children put on the open list.")
    reexpanded: Field[int | None] = Field("Expansions of a state that was expanded before.")
    ratio: Field[float | None] = Field("The solution's cost over the distance.")
    label: Field[str] = Field("The search's short name.")
    dropped: Field[int] = Field("Nodes that were taken from the open list and thrown away.")
    cost: Field[float | None] = Field("What its solution costs.")
    cost_model: Field[str] = Field("What a move costs.")
    puzzle: Field[str | None] = Field("The kind of puzzle, unless its states are classic boards.")
    boards: Field[list[Board] | None] = Field("With `boards`, each board on the way.", "Board")
    bound: Field[float | None] = Field(
        "The ratio of cost to distance that it guarantees with this heuristic, if any.",
    )
    solutions: Field[list[Json] | None] = Field(
        "For an anytime search, its solutions as they improve.",
    )
    path: Field[list[str] | None] = Field("In a graph, the nodes from the start to the goal.")


class RatioMeasureFields:
    sum: Field[float] = Field("The total, which is exact for a count.")
    mean: Field[float | None] = Field("The mean. Over no starts, all figures but the sum are None.")
    min: Field[float | None] = Field("")
    median: Field[float | None] = Field("")
    p90: Field[float | None] = Field("The 90th percentile.")
    p99: Field[float | None] = Field("The 99th percentile.")
    max: Field[float | None] = Field("")
    mean_ci95: Field[list[float] | None] = Field(
        "The mean's 95% confidence interval, if a sample supports one.",
    )


class SearchSummaryFields:
    search: Field[str] = Field("The search, with all its conventions.")
    label: Field[str] = Field("Its short name.")
    solved: Field[int] = Field("The starts that it solved.")
    optimal: Field[int] = Field("The starts that it solved at the least cost.")
    exhausted: Field[int] = Field("The starts on which its open list ran empty.")
    gave_up: Field[int] = Field("The starts on which it reached the node limit.")
    length: Field[Measure] = Field("The single slides of its solutions.", "Measure")
    gap: Field[Measure] = Field("The cost less the distance.", "Measure")
    expanded: Field[Measure] = Field(
        "Nodes whose children were generated. A counter is None if your own solver does not give it.",
        "Measure",
    )
    generated: Field[Measure] = Field("Children generated, duplicates included.", "Measure")
    peak_frontier: Field[Measure] = Field("The most nodes that waited at one time.", "Measure")
    solved_share_ci95: Field[list[float] | None] = Field(
        "For a sample, the 95% confidence interval of the share that it solves.",
    )
    optimal_share_ci95: Field[list[float] | None] = Field(
        "The same for the share that it solves at the least cost.",
    )
    stuck: Field[int] = Field("The starts on which a local search ended away from the goal.")
    unproved: Field[int] = Field("The starts whose distance was not proved.")
    queued: Field[Measure | None] = Field("Children put on the open list.", "Measure")
    reexpanded: Field[Measure | None] = Field("Repeated expansions of a state.", "Measure")
    ratio: Field[Measure] = Field("The cost over the distance.", "Measure")
    cost: Field[Measure] = Field("What its solutions cost.", "Measure")
    unavoidable_expansions: Field[int | None] = Field(
        "For A*, the expansions that no tie rule can save. For mm and nbs, the least from both ends.",
    )
    fewer_expansions: Field[list[int] | None] = Field(
        "For each search, the starts from which this one expands fewer nodes.",
    )
    shorter_solutions: Field[list[int] | None] = Field(
        "For each search, the starts from which this one finds a cheaper solution.",
    )
    worst: Field[Json | None] = Field("The start with the most expansions.")
    best: Field[Json | None] = Field("The start with the fewest expansions a move.")
    widest_gap: Field[Json | None] = Field("The start with the widest gap.")
    by_distance: Field[list[Json]] = Field("The same figures for each true distance.")
    bound: Field[float | None] = Field(
        "The ratio of cost to distance that it guarantees with this heuristic, if any.",
    )
    over_bound: Field[int | None] = Field("The starts on which it did worse than that.")
    wrong: Field[int] = Field("For your own solver, the starts whose answer is no solution.")
    missing: Field[int] = Field("For your own results, the starts that they lack.")
    expansion_ratio: Field[list[Json] | None] = Field(
        "For each search, this one's expansions over that one's, start by start.",
    )
    smallest_wrong: Field[Json | None] = Field(
        "For your own solver, its wrong answer nearest the goal.",
    )
    missing_starts: Field[list[str]] = Field(
        "For your own results, the first 20 starts that they lack.",
    )
    seconds_per_start: Field[Measure | None] = Field(
        "With `timing`, the seconds for a start, from those that were really run.",
        "Measure",
    )
    timed_starts: Field[int | None] = Field("How many starts that is.")
    expansions_per_second: Field[float | None] = Field("Their expansions over their seconds.")


class ComparisonFields:
    size: Field[str] = Field("The rows and columns, or the number of pancakes or nodes.")
    goal: Field[str] = Field("The goal.")
    states: Field[int] = Field("How many starts there were.")
    starts: Field[str] = Field("Which they were: all, sample or file.")
    seed: Field[int | None] = Field("The sample's seed.")
    shard: Field[str | None] = Field("The share of the starts, if they were split.")
    max_nodes: Field[int | None] = Field("The node limit, if one was given.")
    exact_quantiles: Field[bool] = Field("Whether percentiles are exact, and not only within 0.1%.")
    cost_model: Field[str] = Field("What a move costs.")
    puzzle: Field[str | None] = Field("The kind of puzzle, unless its states are classic boards.")
    searches: Field[list[SearchSummary]] = Field("Each search, in order.", "SearchSummary")


class CensusFields:
    size: Field[str] = Field("The rows and columns, or the number of pancakes or nodes.")
    goal: Field[str] = Field("The goal.")
    states: Field[int] = Field("How many were counted.")
    radius: Field[float | None] = Field("The greatest distance, unless the count was cut short.")
    histogram: Field[list[int]] = Field("At place d, the states whose distance, rounded up, is d.")
    mean_distance: Field[float | None] = Field("The mean distance, unless the count was cut short.")
    hardest: Field[list[Board] | None] = Field("The boards at the greatest distance.", "Board")
    solution_counts: Field[Json | None] = Field("On a small board, how many solutions are optimal.")
    max_distance: Field[int | None] = Field(
        "Where the count was cut short, if some board is farther.",
    )
    cost_model: Field[str] = Field("What a move costs.")
    puzzle: Field[str | None] = Field("The kind of puzzle, unless its states are classic boards.")
    distance_step: Field[int | None] = Field(
        "If distances are too great for one place each: how many share a place of the histogram.",
    )
    dead_ends: Field[int | None] = Field(
        "In a graph, the states that cannot reach the goal. No other figure includes them.",
    )


class AuditFields:
    size: Field[str] = Field("The rows and columns, or the number of pancakes or nodes.")
    goal: Field[str] = Field("The goal.")
    heuristic: Field[str] = Field("Its name.")
    states: Field[int] = Field("How many states were checked.")
    admissible: Field[bool] = Field("Whether it overestimates on none of them.")
    consistent: Field[bool] = Field("Whether no move lowers it by more than the move costs.")
    sum: Field[float] = Field("The total of its values.")
    exact: Field[int] = Field("The states on which it equals the distance.")
    overestimated: Field[int] = Field("The states on which it is above the distance.")
    inconsistent_moves: Field[int] = Field("The moves that lower it too much.")
    counterexample: Field[Json | None] = Field("The overestimate nearest the goal.")
    inconsistency: Field[Json | None] = Field("One move that lowers it too much.")
    dominates: Field[list[str]] = Field(
        "The built-in heuristics that it is never below, and sometimes above.",
    )
    equals: Field[list[str]] = Field("The built-in heuristics that it always equals.")
    errors: Field[list[Json]] = Field("How many states have each error.")
    starts: Field[str | None] = Field("The word sample, if the states are one.")
    seed: Field[int | None] = Field("The sample's seed.")
    unproved: Field[int | None] = Field("The states whose distance was not proved in time.")
    moves: Field[int | None] = Field("The moves that were checked.")
    on_solutions: Field[int | None] = Field(
        "The other states that were checked, because they lie on an optimal solution.",
    )
    overestimated_on_solutions: Field[int | None] = Field(
        "Those of them on which it is above the distance.",
    )
    cost_model: Field[str] = Field("What a move costs.")
    puzzle: Field[str | None] = Field("The kind of puzzle, unless its states are classic boards.")
    local_minima: Field[int] = Field("The states, goals aside, from which no move lowers it.")
    strict_local_minima: Field[int] = Field("Those of them from which every move raises it.")
    local_minimum: Field[Json | None] = Field("The local minimum nearest the goal.")


class ConventionFields:
    board: Field[Board] = Field("The start.", "Board")
    goal: Field[str] = Field("The goal.")
    search: Field[str] = Field("The search, with all its conventions.")
    outcome: Field[str] = Field("How it ended.")
    moves: Field[str | None] = Field("Its solution.")
    length: Field[int | None] = Field("The single slides of its solution.")
    distance: Field[float | None] = Field("The least cost, if it is known.")
    gap: Field[float | None] = Field("The solution's cost less the distance.")
    expanded: Field[int] = Field("Nodes whose children were generated.")
    generated: Field[int] = Field("Children generated, duplicates included.")
    visited: Field[int] = Field("Nodes that were taken and looked at.")
    peak_frontier: Field[int] = Field("The most nodes that waited at one time.")
    max_depth: Field[int] = Field("The depth of the deepest node.")
    matches: Field[bool] = Field("Whether it gives the counts.")
    preset: Field[str | None] = Field("The published code that does the same.")
    counting: Field[list[str]] = Field("How the user's way of counting differs from ours.")
    queued: Field[int] = Field("Children put on the open list.")
    reexpanded: Field[int | None] = Field("Expansions of a state that was expanded before.")
    ratio: Field[float | None] = Field("The solution's cost over the distance.")
    dropped: Field[int] = Field("Nodes that were taken from the open list and thrown away.")
    faults: Field[list[str]] = Field("Its mistakes. A correct program has none.")
    longer_from: Field[Board | None] = Field("A board on which its solution is too long.", "Board")
    group: Field[int] = Field("From 1. The counts cannot tell the conventions of one group apart.")
    boards_fitted: Field[int] = Field("How many boards it was seen to fit.")
    may_be_chance: Field[bool] = Field("Whether so few counts could fit by chance.")
    telling_boards: Field[list[Board]] = Field("Boards whose counts would tell more.", "Board")


class LogFields:
    board: Field[Board] = Field("The start.", "Board")
    goal: Field[str] = Field("The goal.")
    search: Field[str] = Field("The search. Its ties and its order of moves do not count.")
    steps: Field[int] = Field("How many boards the log has, up to the goal.")
    first_wrong_step: Field[int | None] = Field(
        "The first step that the search could not have taken, from 1.",
    )
    line: Field[int | None] = Field("That step's line in the log.")
    taken: Field[Board | None] = Field("The board that it takes.", "Board")
    taken_g: Field[int | None] = Field("Its moves from the start, unless it was not waiting.")
    taken_h: Field[float | None] = Field("Its heuristic.")
    expected: Field[Board | None] = Field("A board that could have been taken.", "Board")
    expected_g: Field[int | None] = Field("Its moves from the start.")
    expected_h: Field[float | None] = Field("Its heuristic.")
    faults: Field[list[str]] = Field("The mistakes of a search that could have taken every step.")
    diagnosis: Field[str] = Field("All of that, in sentences.")


class GradeFields:
    board: Field[Board | None] = Field("The start, unless the row is bad.", "Board")
    goal: Field[str | None] = Field("The goal.")
    verdict: Field[str | None] = Field("Such as optimal, suboptimal, illegal or wrong.")
    distance: Field[int | None] = Field("The least cost.")
    gap: Field[int | None] = Field("What the answer costs beyond that.")
    first_wasted_move: Field[int | None] = Field("The first move that is not a best one, from 1.")
    first_illegal_move: Field[int | None] = Field("The first move that cannot be made, from 1.")
    reason: Field[str | None] = Field("What is wrong with the answer.")
    line: Field[int] = Field("Its line in a table, or its number in a list, from 1.")
    error: Field[str | None] = Field("Why it could not be judged.")


class CountCheckFields:
    fault: Field[str | None] = Field("The kind of mistake in the answer.")
    program_expanded: Field[int | None] = Field("")
    program_generated: Field[int | None] = Field("")
    program_queued: Field[int | None] = Field("")
    counts_match: Field[bool | None] = Field("Whether its node counts are as they should be.")
    expected_expanded: Field[int | None] = Field("")
    expected_generated: Field[int | None] = Field("")
    expected_queued: Field[int | None] = Field("")


class StudentFields:
    student: Field[str | None] = Field("The name, if the table has a column for it.")
    answers: Field[int] = Field("How many answers it gave.")
    optimal: Field[int] = Field("How many of those are optimal.")
    counted: Field[int] = Field("How many rows have node counts.")
    counts_matched: Field[int] = Field("How many of those are as they should be.")
    student_verdict: Field[str] = Field("Such as correct, other-convention, faulty or incomplete.")
    faults: Field[list[str]] = Field("Its mistakes.")
    convention: Field[str | None] = Field("The search that gives its counts.")
    diagnosis: Field[str] = Field("The verdict and its reasons, in sentences.")
    heuristic: Field[str | None] = Field("The heuristic that gives its counts, whatever its ties.")


class BuiltFields:
    size: Field[str] = Field("The rows and columns, or the number of pancakes or nodes.")
    goal: Field[str] = Field("The goal.")
    files: Field[list[str]] = Field("Their paths.")
    bytes: Field[int] = Field("Their size in all.")
    cost_model: Field[str] = Field("What a move costs.")
    puzzle: Field[str | None] = Field("The kind of puzzle, unless its states are classic boards.")


class VerifiedFields:
    file: Field[str] = Field("Its path.")
    kind: Field[str] = Field("What it holds.")
    size: Field[str] = Field("The rows and columns, or the number of pancakes or nodes.")
    goal: Field[str] = Field("The goal.")
    cost_model: Field[str] = Field("What a move costs.")
    puzzle: Field[str | None] = Field("The kind of puzzle, unless its states are classic boards.")


class ExportedFields:
    size: Field[str] = Field("The rows and columns, or the number of pancakes or nodes.")
    goal: Field[str] = Field("The goal.")
    states: Field[int] = Field("How many states it has.")
    file: Field[str] = Field("Its path.")
    cost_model: Field[str] = Field("What a move costs.")
    puzzle: Field[str | None] = Field("The kind of puzzle, unless its states are classic boards.")
    edges: Field[int | None] = Field("With `edges`, how many of those it has.")


class PresetFields:
    name: Field[str] = Field("What to give as a search.")
    search: Field[str] = Field("The search that it stands for.")
    quirks: Field[str] = Field("How that code counts.")
    source: Field[str] = Field("Where it is from.")
