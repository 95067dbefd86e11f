use crate::figures::{COUNTS, DEPTHS, HEURISTICS, TOTALS, cases};
use crate::tool::board;
use slidespace::{
    Audit, Board, Census, Compare, Heuristic, Notation, Sample, Search, Solver, Table,
};

fn words<T: ToString>(figures: impl IntoIterator<Item = T>) -> Vec<String> {
    figures.into_iter().map(|it| it.to_string()).collect()
}

#[test]
fn states_at_each_distance_in_both_orientations() {
    for case in cases(DEPTHS) {
        for size in [case[0].to_owned(), case[0].chars().rev().collect()] {
            let goal = match case[1] {
                "corner" => Board::ordered(size.parse().unwrap()),
                "edge" => board("123456708"),
                _ => board("123804765"),
            };
            assert_eq!(
                words(Census::new(&goal, &|_| {}).unwrap().histogram).join(","),
                case[3],
                "{size}"
            );
        }
    }
}

#[test]
fn facts_of_the_eight_puzzle() {
    let goal = board("123456780");
    let (census, table) = (Census::new(&goal, &|_| {}).unwrap(), Table::new(&goal).unwrap());
    let solutions = census.solutions.unwrap();
    assert_eq!(
        (census.mean_distance(), solutions.total, solutions.max, solutions.unique),
        (3_986_672.0 / 181_440.0, 500_880, 64, 78_033)
    );
    assert_eq!(census.hardest, [board("647850321"), board("867254301")]);
    for hardest in &census.hardest {
        let (best, all) =
            (table.solve(hardest).unwrap().unwrap(), table.all_solutions(hardest).unwrap());
        assert_eq!(
            (best.moves.len(), best.solutions, all.len(), &all[0]),
            (31, 40, 40, &best.moves)
        );
        assert!(
            all.is_sorted_by(|a, b| a < b)
                && all.iter().all(|it| hardest.after_all(it).as_ref() == Some(&goal))
        );
    }
}

#[test]
fn indices() {
    for (text, index) in
        [("012345678", 0), ("283164705", 145_866), ("123456780", 161_280), ("4 1 2/5 0 3", 276)]
    {
        assert_eq!(board(text).index(), Some(index));
        assert_eq!(Board::from_index(&board(text), index), Some(board(text)));
    }
}

#[test]
fn counts_from_one_board() {
    for case in cases(COUNTS) {
        let (start, search) = (board(case[1]), case[3].parse::<Search>().unwrap());
        let run = search.run(&start, &board(case[2]), None).unwrap();
        let moves = run.moves.as_deref().unwrap_or_default();
        let counts = [
            moves.len() as u128,
            run.expanded,
            run.generated,
            run.visited,
            run.peak_frontier,
            run.max_depth.into(),
        ];
        let found = [
            vec![run.outcome.to_string()],
            words(counts),
            vec![Notation::Blank.write(&start, moves)],
        ]
        .concat();
        for (found, &expected) in found.iter().zip(&case[4..]).filter(|it| *it.1 != "-") {
            assert_eq!(found, expected, "{case:?}");
        }
    }
}

#[test]
fn totals_from_every_state() {
    for case in cases(TOTALS) {
        let result =
            Compare::new(&board(case[0]), &[case[1].parse().unwrap()]).run(&|_| {}).unwrap();
        let it = &result.searches[0].overall;
        let (gap, most) = (it.gap.max().unwrap(), it.expanded.max().unwrap());
        let found = [
            it.solved.into(),
            it.optimal.into(),
            it.length.sum(),
            gap,
            it.expanded.sum(),
            most,
            it.generated.sum(),
        ];
        assert_eq!(words(found), case[2..], "{case:?}");
        if case[..2] == ["123456780", "bfs"] {
            assert_eq!(
                [50, 90, 99].map(|percent| it.expanded.percentile(percent).unwrap()),
                [92_886, 164_553, 179_805]
            );
        }
    }
}

#[test]
fn heuristics_on_every_state() {
    for case in cases(HEURISTICS) {
        let audit = Audit::new(&case[1].parse().unwrap(), &board(case[0]), &|_| {}).unwrap();
        assert_eq!(
            words([audit.sum as u64, audit.exact, audit.overestimated, audit.inconsistent_moves]),
            case[2..],
            "{case:?}"
        );
        assert_eq!(
            audit.counterexample.map(|it| it.h > f64::from(it.distance)),
            (case[4] != "0").then_some(true)
        );
    }
}

#[test]
fn stronger_heuristics_are_consistent_with_the_blank_in_every_cell() {
    for blank in 0..9 {
        let mut goal = String::from("31624587");
        goal.insert(blank, '0');
        for name in ["walking-distance", "pdb", "pdb:1+8/2-7"] {
            let audit = Audit::new(&name.parse().unwrap(), &board(&goal), &|_| {}).unwrap();
            assert_eq!((audit.overestimated, audit.inconsistent_moves), (0, 0), "{name} to {goal}");
            assert!(audit.dominates.contains(&"manhattan".into()), "{name} to {goal}");
        }
    }
}

#[test]
fn a_users_heuristic_steers_like_the_built_in_one() {
    let misplaced = |board: &Board, goal: &Board| {
        board.tiles().iter().zip(goal.tiles()).filter(|(a, b)| **a != 0 && a != b).count() as u32
    };
    let own = "astar"
        .parse::<Search>()
        .unwrap()
        .with_heuristic(Heuristic::custom("mine", misplaced))
        .unwrap();
    let result = Compare::new(&board("123/450"), &[own, "astar:h=misplaced".parse().unwrap()])
        .run(&|_| {})
        .unwrap();
    assert_eq!(result.searches[0].overall, result.searches[1].overall);
}

/// Instance 79 of Korf (1985), whose node count is generated + 1.
#[test]
fn a_fifteen_puzzle_of_korfs() {
    let start = board("0 1 9 7 11 13 5 3 14 12 4 2 8 6 10 15");
    let goal = Board::blank_first(start.shape());
    let run = "korf".parse::<Search>().unwrap().run(&start, &goal, None).unwrap();
    assert_eq!((run.moves.unwrap().len(), run.generated + 1), (42, 540_860));
    let solutions = Solver::new().cache(None).solve_all(&vec![start; 200], &goal).unwrap();
    assert!(solutions.iter().all(|it| it.as_ref().unwrap().distance() == Some(42)));
}

#[test]
fn a_seed_always_gives_the_same_boards() {
    let draw = |size: &str, narrow: fn(Sample) -> Sample| {
        words(
            narrow(Sample::new(&Board::ordered(size.parse().unwrap()), 2, 7))
                .draw(&|_| {})
                .unwrap(),
        )
        .join(", ")
    };
    let drawn = [
        draw("3x3", |it| it),
        draw("3x3", Sample::unsolvable),
        draw("3x3", |it| it.distance(8..=12)),
        draw("2x5", |it| it.distance(40..=40)),
        draw("4x4", |it| it),
        draw("4x4", |it| it.distance(9..=10)),
        draw("3x7", |it| it),
    ];
    assert_eq!(
        drawn,
        [
            "5 0 8/2 6 3/1 7 4, 5 8 6/3 1 0/7 2 4",
            "5 0 8/2 6 3/1 4 7, 5 8 6/3 1 0/7 4 2",
            "4 1 2/8 7 3/5 0 6, 7 1 3/2 0 4/8 6 5",
            "3 7 4 2 1/9 8 6 5 0, 4 5 7 1 9/0 8 2 6 3",
            "1 3 14 15/2 4 6 10/13 7 0 11/8 5 9 12, 5 10 3 0/12 2 9 4/14 6 7 8/1 13 11 15",
            "1 7 0 3/5 2 6 4/9 10 12 8/13 14 11 15, 1 3 6 4/5 2 11 7/9 10 15 8/13 0 14 12",
            "3 16 15 14 20 11 0/1 8 18 17 4 5 19/12 2 9 10 6 13 7, 4 8 17 6 1 11 12/10 14 7 5 18 15 9/16 0 13 3 20 19 2"
        ]
    );
}

#[test]
fn samples_are_uniform_and_have_no_repeats() {
    let goal = board("123/450");
    let mut all = Sample::new(&goal, 360, 1).draw(&|_| {}).unwrap();
    all.sort_by_key(Board::index);
    assert!(all.iter().map(|it| it.index().unwrap()).eq(0..360));

    let (table, mut hits) = (Table::new(&goal).unwrap(), std::collections::HashMap::new());
    for board in (0..1800)
        .flat_map(|seed| Sample::new(&goal, 1, seed).distance(3..=5).draw(&|_| {}).unwrap())
    {
        assert!((3..=5).contains(&table.distance(&board).unwrap().unwrap()));
        *hits.entry(board).or_insert(0.0) += 1.0;
    }
    // With 17 degrees of freedom, chi-squared passes 40.8 once in a thousand.
    assert_eq!(hits.len(), 18);
    assert!(hits.values().map(|it: &f64| (it - 100.0).powi(2) / 100.0).sum::<f64>() < 40.8);
}
