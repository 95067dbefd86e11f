//! Every fast path against the plain loop, start by start.

use super::{Compare, run_search};
use crate::heuristic::Name;
use crate::progress::SILENT;
use crate::puzzle::{Board, Move, letters};
use crate::search::{Algorithm, Budget, GoalTest, Key, Prune, Runner, Search, Ties};
use crate::solver::Solver;
use crate::testing::{boards, seeded};
use proptest::prelude::*;
use proptest::sample::select;

fn searches() -> impl Strategy<Value = Search> {
    let usual =
        |usual: &'static str, all: &'static [&'static str]| prop_oneof![Just(usual), select(all)];
    let rules = (
        Just(Move::ALL.to_vec()).prop_shuffle(),
        select(Prune::WORDS),
        usual("removal", GoalTest::WORDS),
        prop::option::weighted(0.25, 0..14u32),
    );
    let guides = (
        usual("manhattan", Name::WORDS),
        usual("1", &["0", "0.5", "1.25", "3", "1000.001"]),
        usual("deep", Ties::WORDS),
    );
    (select(Algorithm::ALL), rules, guides).prop_filter_map(
        "a rule that it lacks",
        |(algorithm, (order, prune, test, limit), (h, weight, ties))| {
            let values = [
                Some(letters(&order)),
                Some(prune.into()),
                Some(test.into()),
                limit.map(|it| it.to_string()),
                Some(h.into()),
                Some(weight.into()),
                Some(ties.into()),
            ];
            let settings = Key::ALL.iter().zip(values).filter(|it| algorithm.keys().contains(it.0));
            let settings: Vec<_> =
                settings.filter_map(|(key, value)| Some(format!("{key}={}", value?))).collect();
            format!("{algorithm}:{}", settings.join(",")).parse().ok()
        },
    )
}

fn check(search: &Search, goal: &Board, sample: Option<u64>, max_nodes: u64) {
    let compare = Compare::new(goal, std::slice::from_ref(search)).max_nodes(max_nodes);
    let compare = sample.into_iter().fold(compare, |it, count| it.sample(count, max_nodes));
    let (plain, dense) = (
        Runner::new(&search.heuristic, goal).unwrap(),
        Runner::for_variants(search, goal).unwrap(),
    );
    let (budget, mut solver, mut peaks) = (Budget::new(max_nodes), Solver::new().cache(None), 0);
    let each = |fast: &super::StartResult| {
        let (board, run) = (&fast.board, plain.run_plainly(search, &fast.board, budget, None)?);
        let case = format!("{search} from {board} to {goal} within {max_nodes}");
        let length = run.moves.as_ref().map(|it| it.len() as u32);
        assert_eq!(
            (fast.outcome, fast.length, fast.expanded, fast.generated),
            (run.outcome, length, run.expanded, run.generated),
            "{case}"
        );
        assert_eq!(dense.run(search, board, budget)?, run, "{case}");
        if search.counts_walks() || fast.position.is_multiple_of(16) {
            assert_eq!(
                run_search(search, [board, goal], Some(max_nodes), &mut solver, None, SILENT)?,
                run,
                "{case}"
            );
        }
        peaks += run.peak_frontier;
        Ok(())
    };
    let result = compare.run_with(each, SILENT).unwrap();
    assert_eq!(result.searches[0].overall.peak_frontier.sum(), peaks, "{search} to {goal}");
}

#[test]
fn the_usual_searches_from_all_of_2x3_and_samples_of_larger_spaces() {
    for spec in [
        "bfs",
        "dfs",
        "astar",
        "astar:h=misplaced",
        "greedy",
        "idastar",
        "iddfs",
        "bibfs",
        "bfs:prune=parent",
    ] {
        for (size, sample) in
            [("2x3", None), ("2x4", Some(40)), ("3x3", Some(12)), ("5x2", Some(2))]
        {
            check(&spec.parse().unwrap(), &Board::ordered(size.parse().unwrap()), sample, 200_000);
        }
    }
}

#[test]
fn searches_on_boards_of_twelve_cells() {
    for spec in
        ["astar", "astar:h=linear-conflict,ties=fifo", "greedy:h=misplaced", "idastar", "bibfs"]
    {
        for size in ["3x4", "2x6"] {
            check(&spec.parse().unwrap(), &Board::spiral(size.parse().unwrap()), Some(6), 30_000);
        }
    }
}

#[test]
fn sweeps_that_fetch_their_marks_ahead() {
    let (goal, search) = (Board::ordered("3x4".parse().unwrap()), "bfs".parse::<Search>().unwrap());
    let boards = crate::Sample::new(&goal, 8, 1).distance(15..=17).draw(SILENT).unwrap();
    let plain = Runner::new(&search.heuristic, &goal).unwrap();
    let each = |fast: &super::StartResult| {
        let run = plain.run_plainly(&search, &fast.board, Budget::new(u64::MAX), None)?;
        assert_eq!((fast.expanded, fast.generated), (run.expanded, run.generated));
        Ok(())
    };
    let compare = Compare::new(&goal, std::slice::from_ref(&search)).boards(boards);
    assert_eq!(compare.run_with(each, SILENT).unwrap().states, 8);
}

#[test]
fn unavoidable_expansions_are_the_states_with_f_below_the_optimum() {
    let goal = Board::spiral("2x3".parse().unwrap());
    let all: Vec<_> = (0..360).filter_map(|it| Board::from_index(&goal, it)).collect();
    let manhattan: crate::Heuristic = "manhattan".parse().unwrap();
    let estimates: Vec<_> = all.iter().map(|it| manhattan.estimate(it, &goal).unwrap()).collect();
    let below = |start: &Board| {
        let table = crate::Table::new(start).unwrap();
        let distance = |board| table.distance(board).unwrap().unwrap();
        all.iter()
            .zip(&estimates)
            .filter(|&(board, h)| distance(board) + h < distance(&goal))
            .count() as u128
    };
    let expected = all.iter().map(below).sum();
    for spec in [
        "astar",
        "astar:ties=fifo,prune=closed",
        "astar:test=child",
        "astar:prune=parent",
        "astar:prune=path",
    ] {
        let result = Compare::new(&goal, &[spec.parse().unwrap()]).run(SILENT).unwrap();
        let found = result.searches[0].unavoidable_expansions().unwrap();
        // A tree search meets some of those states by more than one path.
        assert!(
            found == expected || (found > expected && spec.contains("prune=pa")),
            "{spec}: {found}"
        );
    }
}

#[test]
fn a_streamed_space_equals_the_same_starts_as_a_list() {
    let goal = Board::spiral("2x5".parse().unwrap());
    let mut streamed =
        Compare::new(&goal, &["bfs", "dfs", "iddfs", "greedy"].map(|it| it.parse().unwrap()));
    streamed.share = "7/900".parse().unwrap();
    let boards = streamed.share.positions(1_814_400).filter_map(|it| Board::from_index(&goal, it));
    let listed =
        Compare::new(&goal, &streamed.searches).boards(boards.collect()).run(SILENT).unwrap();
    for (rounded, exact) in streamed.run(SILENT).unwrap().searches.iter().zip(&listed.searches) {
        assert_eq!(rounded.overall.counts(), exact.overall.counts());
        assert_eq!(
            rounded.worst.as_ref().map(|it| &it.board),
            exact.worst.as_ref().map(|it| &it.board)
        );
        for (rounded, exact) in rounded.overall.measures().into_iter().zip(exact.overall.measures())
        {
            assert_eq!(
                (rounded.sum(), rounded.min(), rounded.max()),
                (exact.sum(), exact.min(), exact.max())
            );
            let [rounded, exact] = [rounded, exact].map(|it| it.percentile(90).unwrap());
            assert!(rounded.abs_diff(exact) <= exact / 1000);
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn random_searches_shapes_and_goals(search in searches(), goal in boards(2..=3, 2..=3), max_nodes in prop_oneof![0..40u64, 0..3000u64]) {
        check(&search, &goal, Some(if goal.tiles().len() == 6 { 90 } else { 12 }), max_nodes);
    }
}
