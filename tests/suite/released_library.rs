//! A program that uses every public item of release 7ce859a, with its types spelled out. It must
//! keep compiling and passing as it stands, so later items get tests of their own.

use slidespace::{
    Audit, Board, BoardReader, Census, Compare, Comparison, Counterexample, Distribution, Entry,
    Error, Heuristic, Move, Notation, Optimal, Outcome, Progress, Result, Run, Sample, Search,
    SearchSummary, Shape, Solution, SolutionCounts, Solver, StartResult, Summary, Table, rank,
    unrank,
};
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::RangeInclusive;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

const QUIET: Progress<'static> = &|_share: f64| {};

/// Compiles only if each type has each trait.
macro_rules! implement {
    ($($kind:ty),+: $($bounds:tt)+) => {
        const _: fn() = || {
            fn check<T: $($bounds)+>() {}
            $(check::<$kind>();)+
        };
    };
}

implement!(Audit, Board, Census, Compare, Comparison, Counterexample, Distribution, Heuristic,
    Move, Notation, Optimal, Outcome, Run, Sample, Search, SearchSummary, Shape, Solution,
    SolutionCounts, Solver, StartResult, Summary: Clone + Debug + Send + Sync + Unpin + 'static);
implement!(Entry, Error, Table: Debug + Send + Sync + Unpin + 'static);
implement!(BoardReader<'static>: Debug + Send + Unpin + Iterator<Item = Result<Entry>>);
implement!(Audit, Board, Census, Counterexample, Distribution, Move, Notation, Optimal, Outcome,
    Run, Sample, Shape, Solution, SolutionCounts, StartResult, Summary, Table:
    UnwindSafe + RefUnwindSafe);
implement!(Board, Census, Distribution, Move, Notation, Optimal, Outcome, Run, Shape, Solution,
    SolutionCounts, StartResult, Summary: Eq);
implement!(Move, Notation, Outcome, Shape, SolutionCounts: Copy);
implement!(Board, Move, Outcome, Shape: Hash);
implement!(Move: Ord);
implement!(Distribution, Notation, Outcome, Run, Solver, Summary: Default);
implement!(Board, Heuristic, Move, Notation, Outcome, Search, Shape: Display);
implement!(Board, Heuristic, Notation, Search, Shape: FromStr<Err = Error>);
implement!(Error: std::error::Error);

#[test]
fn shapes_moves_and_boards() -> Result<()> {
    let shape: Shape = Shape::new(2usize, 3usize)?;
    let sides: [usize; 3] = [shape.rows(), shape.columns(), shape.cells()];
    assert_eq!((sides, shape.states()), ([2, 3, 6], Some(360u64)));
    assert_eq!(("2x3".parse::<Shape>()?, shape.to_string().as_str()), (shape, "2x3"));

    // A match without a wildcard: there will never be a fifth move.
    let letter = |direction: Move| match direction {
        Move::Down => 'D',
        Move::Left => 'L',
        Move::Right => 'R',
        Move::Up => 'U',
    };
    let all: [Move; 4] = Move::ALL;
    assert_eq!(all.map(letter), all.map(Move::letter));
    assert_eq!(all.map(|direction| direction.opposite().to_string()), ["U", "R", "L", "D"]);
    assert!(all.is_sorted());

    let goals: [Board; 3] =
        [Board::ordered(shape), Board::blank_first(shape), Board::spiral(shape)];
    assert_eq!(
        goals.clone().map(|goal| goal.to_string()),
        ["1 2 3/4 5 0", "0 1 2/3 4 5", "1 2 3/0 5 4"]
    );
    let board: Board = Board::new(shape, &[4u8, 1, 2, 5, 0, 3])?;
    assert_eq!(Board::parse_as("412503", shape)?, "4 1 2/5 0 3".parse()?);
    let parts: (Shape, &[u8], usize) = (board.shape(), board.tiles(), board.blank());
    assert_eq!(parts, (shape, &[4, 1, 2, 5, 0, 3][..], 4));
    assert_eq!(board.after(Move::Down), None);
    assert_eq!(board.after_all(&[Move::Left, Move::Right]), Some(board.clone()));
    assert!(board.can_reach(&goals[0]));
    assert_eq!(board.index(), Some(276u64));
    assert_eq!(Board::from_index(&goals[0], 276u64), Some(board));
    assert_eq!((rank(&[2u8, 0, 1])?, unrank(3usize, 4u64)?), (4u64, vec![2u8, 0, 1]));
    Ok(())
}

#[test]
fn notations_and_the_reader() -> Result<()> {
    let board: Board = "283164705".parse()?;
    let moves: Vec<Move> = Notation::default().read(&board, "UL")?;
    for (notation, name, text) in [
        (Notation::Blank, "blank", "UL"),
        (Notation::Tile, "tile", "DR"),
        (Notation::Number, "number", "6 1"),
    ] {
        assert_eq!((name.parse::<Notation>()?, notation.to_string().as_str()), (notation, name));
        assert_eq!(notation.write(&board, &moves), String::from(text));
    }

    let text = String::from("Week 3\nboard,goal\n412503,123450\n41250,\n");
    let mut reader: BoardReader<'_> = BoardReader::new(text.as_bytes(), Some("2x3".parse()?));
    let Entry { line, board, goal, .. } = reader.next().unwrap()?;
    let fields: (u64, Result<Board>, Option<Board>) = (line, board, goal);
    assert_eq!((fields.0, fields.1?, fields.2), (3, "412/503".parse()?, Some("123/450".parse()?)));
    let notes: Vec<String> = reader.take_notes();
    assert!(notes.len() == 1 && reader.next().unwrap()?.board.is_err() && reader.next().is_none());
    Ok(())
}

#[test]
fn tables_and_the_census() -> Result<()> {
    let goal: Board = "123/450".parse()?;
    let board: Board = "412/503".parse()?;
    let folder = tempfile::tempdir().unwrap();
    let path: PathBuf = folder.path().join("table.db");
    Table::build(&goal, QUIET)?.save(&path)?;
    let table: Table = Table::open(path.to_str().unwrap())?;
    table.verify(QUIET)?;
    assert_eq!((table.goal(), table.distance(&board)?), (&goal, Some(5u32)));
    let Optimal { moves, best_moves, solutions, .. } = Table::new(&goal)?.solve(&board)?.unwrap();
    let all: Vec<Vec<Move>> = table.all_solutions(&board)?;
    assert_eq!((vec![moves], best_moves, solutions), (all, vec![Move::Left], 1u64));
    let mirrored: Table = table.for_goal(&"012/345".parse()?)?;
    assert_eq!(mirrored.distance(&"102/345".parse()?)?, Some(1));

    let census: Census = Census::new(&goal, QUIET)?;
    let figures: (u64, u32, f64) = (census.states(), census.radius(), census.mean_distance());
    assert_eq!(figures, (360, 21, 4544.0 / 360.0));
    let Census { goal: counted, histogram, hardest, solutions, .. } = census;
    let lists: (Vec<u64>, Vec<Board>) = (histogram, hardest);
    assert_eq!((counted, &lists.0[..3], lists.1), (goal, &[1, 2, 3][..], vec!["450/123".parse()?]));
    let SolutionCounts { total, max, unique, .. } = solutions.unwrap();
    let counts: [u64; 3] = [total, max, unique];
    assert_eq!(counts, [488, 6, 266]);
    Ok(())
}

#[test]
fn the_solver_and_samples() -> Result<()> {
    let goal: Board = "123456780".parse()?;
    let band: RangeInclusive<u32> = 7..=7;
    let boards: Vec<Board> = Sample::new(&goal, 2u64, 1u64).distance(band).draw(QUIET)?;
    let unsolvable = Sample::new(&goal, 1, 1).unsolvable().draw(QUIET)?;
    let mut solver: Solver =
        Solver::new().time_limit(Some(Duration::from_secs(9))).cache(None::<PathBuf>);
    assert_eq!(solver.solve(&unsolvable[0], &goal)?, None);
    let solved: Vec<Option<Solution>> = solver.solve_all(&boards, &goal)?;
    let solution = solved[1].clone().unwrap();
    assert_eq!(solution.distance(), Some(7u32));
    let Solution { moves, lower_bound, best_moves, solutions, .. } = solution;
    assert_eq!((lower_bound, solutions), (7u32, Some(1u64)));
    assert_eq!((boards[1].after_all(&moves), best_moves), (Some(goal), Some(vec![moves[0]])));
    Ok(())
}

#[test]
fn heuristics_searches_and_audits() -> Result<()> {
    let goal: Board = "123/450".parse()?;
    let board: Board = "412/503".parse()?;
    let blank_away = |board: &Board, goal: &Board| 2 * u32::from(board.blank() != goal.blank());
    let own: Heuristic = Heuristic::custom("mine", blank_away);
    assert_eq!((own.estimate(&board, &goal)?, own.to_string().as_str()), (2u32, "mine"));
    assert!("bfs".parse::<Search>()?.with_heuristic(own.clone()).is_err());

    let search: Search = "greedy".parse::<Search>()?.with_heuristic("manhattan".parse()?)?;
    assert_eq!(
        search.to_string(),
        "greedy:order=LURD,prune=closed,test=removal,h=manhattan,ties=deep"
    );
    let Run { outcome, moves, expanded, generated, visited, peak_frontier, max_depth, .. } =
        search.run(&board, &goal, Some(99u64))?;
    let counters: [u128; 4] = [expanded, generated, visited, peak_frontier];
    assert_eq!((outcome, counters, max_depth), (Outcome::Solved, [5, 12, 6, 4], 5u32));
    assert_eq!(board.after_all(&moves.unwrap()), Some(goal.clone()));
    let others = [Outcome::Exhausted, Outcome::GaveUp, Outcome::Unsolvable];
    assert_eq!(others.map(|outcome| outcome.to_string()), ["exhausted", "gave-up", "unsolvable"]);

    let audit: Audit = Audit::new(&own, &goal, QUIET)?;
    assert!(!audit.is_admissible() && !audit.is_consistent());
    let counts: [u64; 4] =
        [audit.states, audit.exact, audit.overestimated, audit.inconsistent_moves];
    assert_eq!((audit.goal, counts, audit.sum), (goal, [360, 4, 2, 120], 600f64));
    let rivals: [Vec<String>; 2] = [audit.dominates, audit.equals];
    assert_eq!(rivals, [vec!["zero"], vec![]]);
    let Counterexample { board, h, distance, .. } = audit.counterexample.unwrap();
    assert_eq!((board, h, distance), ("120/453".parse()?, 2f64, 1u32));
    Ok(())
}

#[test]
fn comparisons() -> Result<()> {
    let goal: Board = "12/30".parse()?;
    let searches: [Search; 2] = ["astar".parse()?, "dfs".parse()?];
    let compare: Compare = Compare::new(&goal, &searches).max_nodes(99u64).judge(Solver::default());
    assert_eq!(compare.clone().sample(5u64, 1u64).run(QUIET)?.states, 5u64);
    assert_eq!(compare.clone().boards(vec![goal.clone()]).run(QUIET)?.states, 1);

    // The callback need not be `Send`.
    let rows = std::rc::Rc::new(std::cell::RefCell::new(Vec::<StartResult>::new()));
    let keep = |row: &StartResult| -> Result<()> {
        rows.borrow_mut().push(row.clone());
        Ok(())
    };
    let result: Comparison = compare.run_with(keep, QUIET)?;
    let wins: [Option<u64>; 2] = [result.fewer_expansions(0, 1), result.shorter_solutions(0, 1)];
    assert_eq!((wins, rows.borrow().len()), ([Some(6), Some(6)], 24));
    let Comparison { goal: compared, searches, exact_quantiles, .. } = result;
    assert!(compared == goal && exact_quantiles);

    let astar: &SearchSummary = &searches[0];
    let figures: (Option<f64>, Option<u128>) =
        (astar.branching_factor(1u32), astar.unavoidable_expansions());
    assert_eq!(figures, (Some(2.0), Some(0)));
    let SearchSummary { search, overall, by_distance, worst, best, widest_gap, .. } = astar.clone();
    let notable: [Option<StartResult>; 2] = [best, widest_gap];
    assert!(
        search.to_string().starts_with("astar:") && notable[0].is_some() && notable[1].is_none()
    );
    let by_distance: Vec<Summary> = by_distance;
    let Summary { states, solved, optimal, exhausted, gave_up, .. } = overall;
    assert_eq!(
        ([states, solved, optimal, exhausted, gave_up], by_distance.len()),
        ([12u64, 12, 12, 0, 0], 7)
    );
    let Summary { length, gap, expanded, generated, peak_frontier, .. } = overall;
    let measures: [&Distribution; 5] = [&length, &gap, &expanded, &generated, &peak_frontier];
    assert_eq!(measures.map(Distribution::sum), [36u128, 0, 36, 72, 23]);
    assert_eq!((length.count(), length.mean()), (12u64, Some(3f64)));
    assert_eq!([length.min(), length.percentile(50u8), length.max()], [0u128, 3, 6].map(Some));

    let worst = worst.unwrap();
    assert_eq!(worst.gap(), Some(0u32));
    let StartResult { board, distance, search, outcome, length, expanded, generated, .. } = worst;
    assert_eq!(
        (board, distance, search, outcome),
        ("03/21".parse()?, 6u32, 0usize, Outcome::Solved)
    );
    assert_eq!((length, expanded, generated), (Some(6u32), 6u128, 12u128));
    Ok(())
}

#[test]
fn errors() {
    let input: Result<Board, Error> = "11".parse();
    let Err(Error::Input { message, .. }) = input else { panic!("{input:?}") };
    let limit = Table::new(&Board::ordered("9x9".parse().unwrap()));
    let Err(Error::Limit { message: refusal, .. }) = limit else { panic!("{limit:?}") };
    let absent = Table::open("absent.db");
    let Err(Error::File { path, cause, .. }) = absent else { panic!("{absent:?}") };
    let foreign = Table::open("Cargo.toml");
    let Err(Error::Damaged { path: named, reason, .. }) = foreign else { panic!("{foreign:?}") };

    let texts: [String; 3] = [message, refusal, reason];
    assert!(texts.iter().all(|text| !text.is_empty()));
    let paths: [PathBuf; 2] = [path, named];
    assert_eq!(paths, [Path::new("absent.db"), Path::new("Cargo.toml")]);
    assert_eq!(std::io::Error::kind(&cause), std::io::ErrorKind::NotFound);
}
