//! A board as a game needs it: its tiles, what a tap on each does, and which taps are best.

use crate::domain::{CostKind, Description, StateLayout};
use crate::input::Instance;
use crate::jobs::solve::Solved;
use crate::notation::Notation;
use crate::numbers::narrow;
use crate::report::formats::fields::{Number, StateText, fields};
use crate::report::words::{parity_reason, reachable_goals};
use crate::solver::SpaceSolution;
use crate::space::{Action, Space, State};
use crate::tiles::{Board, Move, Operator, Problem, slides_of};

/// A tap on a tile in line with a blank, which slides it and all that lie between.
#[derive(Clone)]
struct Tap {
    tile: u8,
    from: usize,
    to: usize,
    name: String,
    cost: f64,
    after: String,
}

impl Tap {
    /// `None` if the operator leaves the board.
    fn of_board(
        board: &Board,
        operator: Operator,
        problem: &Problem,
        notation: Notation,
    ) -> Option<Tap> {
        let slides = slides_of([operator]);
        let after = board.after_all(&slides)?;
        let (from, to) = (after.blank(), board.after_all(&slides[1..])?.blank());
        let (name, cost) =
            (notation.write_operator(board, operator), problem.cost_of(board, &slides).into());
        Some(Tap { tile: board.tiles()[from], from, to, name, cost, after: after.to_string() })
    }

    /// On a variant board.
    fn of_space(board: &State, action: Action, space: &dyn Space, puzzle: &Description) -> Tap {
        let after = space.result(board, action);
        let emptied = |before: &State, after: &State| {
            before.iter().zip(after).position(|(&was, &is)| was != 0 && is == 0).unwrap_or(0)
        };
        let (from, to) = (emptied(board, &after), emptied(&after, board));
        let cost = puzzle.cost_unit.real_of(space.action_cost(board, action));
        Tap {
            tile: board[from],
            from,
            to,
            name: space.move_name(board, action),
            cost,
            after: space.write_state(&after),
        }
    }
}

/// What is known of a state without solving it.
pub(crate) struct Position {
    puzzle: Description,
    board: String,
    is_goal: bool,
    /// Why it is unsolvable.
    reason: Option<String>,
    reachable_goals: Vec<&'static str>,
    taps: Vec<Tap>,
}

impl Position {
    pub fn of_board(
        instance @ Instance { board, problem }: &Instance,
        notation: Notation,
    ) -> Position {
        let taps = |direction| {
            (1..).map_while(move |slides| {
                Tap::of_board(board, Operator::new(direction, slides), problem, notation)
            })
        };
        Position {
            puzzle: problem.described(notation),
            board: board.to_string(),
            is_goal: problem.is_goal(board),
            reason: (!instance.is_solvable()).then(|| parity_reason(board, problem)),
            reachable_goals: reachable_goals(board).collect(),
            taps: Move::ALL.into_iter().flat_map(taps).collect(),
        }
    }

    pub fn of_space(state: &State, space: &dyn Space) -> Position {
        let puzzle = space.description();
        let actions =
            space.actions(state).into_iter().filter(|_| puzzle.layout == StateLayout::Grid);
        Position {
            board: space.write_state(state),
            is_goal: space.is_goal(state),
            reason: space.unsolvable_reason(state),
            reachable_goals: Vec::new(),
            taps: actions.map(|action| Tap::of_space(state, action, space, &puzzle)).collect(),
            puzzle,
        }
    }
}

/// What solving a board has shown.
#[derive(Default)]
pub(crate) struct Guidance {
    board: String,
    /// The lower bound and the cost of the route, if there is a solution.
    bounds: Option<[f64; 2]>,
    /// Every best tap, if those are known.
    best: Option<Vec<Tap>>,
    route: Vec<Tap>,
}

impl Guidance {
    pub fn of_board(
        Solved { instance: Instance { board, problem }, solution, .. }: &Solved,
        notation: Notation,
    ) -> Guidance {
        let unsolved = Guidance { board: board.to_string(), ..Guidance::default() };
        let Some(solution) = solution else { return unsolved };
        let mut reached = board.clone();
        let next = |slides: &[Move]| {
            let tap = Tap::of_board(
                &reached,
                Operator::new(slides[0], narrow(slides.len())),
                problem,
                notation,
            )?;
            reached = reached.after_all(slides)?;
            Some(tap)
        };
        let tap = |operator| Tap::of_board(board, operator, problem, notation);
        Guidance {
            bounds: Some([solution.lower_bound, solution.cost].map(f64::from)),
            best: solution.best_operators().map(|best| best.into_iter().filter_map(tap).collect()),
            route: problem.cost().split(&solution.moves).filter_map(next).collect(),
            ..unsolved
        }
    }

    pub fn of_space(board: &State, solution: Option<SpaceSolution>, space: &dyn Space) -> Guidance {
        let unsolved = Guidance { board: space.write_state(board), ..Guidance::default() };
        let Some(SpaceSolution { actions, cost, lower_bound, best, .. }) = solution else {
            return unsolved;
        };
        let (puzzle, mut reached) = (&space.description(), board.clone());
        let next = |action| {
            let tap = Tap::of_space(&reached, action, space, puzzle);
            space.apply(&mut reached, action);
            tap
        };
        Guidance {
            bounds: Some([lower_bound, cost].map(|cost| puzzle.cost_unit.real_of(cost))),
            best: best.map(|best| {
                best.into_iter().map(|action| Tap::of_space(board, action, space, puzzle)).collect()
            }),
            route: actions.into_iter().map(next).collect(),
            ..unsolved
        }
    }
}

fields! {
    /// A move as a player makes it.
    TapFields(tap: &Tap) {
        /// The tile to tap. Any between it and the blank slide with it.
        tile: u8 = tap.tile,
        /// The same, in the chosen notation.
        move: &str = &tap.name,
        cost: Number = tap.cost,
        /// The board after it.
        board: StateText = tap.after.clone(),
        /// The cell that the tile leaves, counted from 0 in row order.
        from: usize = tap.from,
        /// The cell that it enters.
        to: usize = tap.to,
    }

    /// All that is known of a state without solving it.
    pub(crate) PositionFields(position: &Position) with { let puzzle = &position.puzzle; } {
        board: StateText = position.board.clone(),
        layout: StateLayout = puzzle.layout,
        /// Such as "3x3 puzzle".
        name: &str = &puzzle.name,
        size: &str = &puzzle.size,
        goal: &str = &puzzle.goal,
        /// The goal as a state, with ? where any tile will do.
        drawn_goal: &str = &puzzle.drawn_goal,
        is_goal: bool = position.is_goal,
        /// Why it is unsolvable, if that takes no search to see. On the classic board it never does.
        reason: Option<&str> = position.reason.as_deref(),
        reachable_goals: Vec<&str> = position.reachable_goals.clone(),
        taps: Vec<TapFields> = position.taps.iter().map(TapFields::new).collect(),
        is_classic_board: bool = puzzle.puzzle.is_none(),
        has_prices: bool = puzzle.has_prices(),
        /// Whether a run of slides is one move.
        has_runs: bool = puzzle.cost_kind == CostKind::Runs,
        /// The goal and the rules, in sentences.
        rules: &str = &puzzle.rules,
        cost_model: &str = &puzzle.cost_model,
    }

    /// The best moves from a board, and a whole way to the goal.
    pub(crate) HintFields(guidance: &Guidance) with { let Guidance { board, bounds, best, route } = guidance; } {
        board: StateText = board.clone(),
        solvable: bool = bounds.is_some(),
        /// The least cost, or null if the board is unsolvable or that is not proved.
        distance: Option<Number> = bounds.and_then(|[lower, cost]| (lower == cost).then_some(cost)),
        /// No solution costs less.
        lower_bound: Option<Number> = bounds.map(|[lower, _]| lower),
        /// What `route` costs.
        cost: Option<Number> = bounds.map(|[_, cost]| cost),
        /// The moves that start an optimal solution, or at least the first of `route`.
        best: Vec<TapFields> = best.as_deref().unwrap_or(&route[..route.len().min(1)]).iter().map(TapFields::new).collect(),
        /// Whether `best` has them all.
        has_every_best: bool = best.is_some(),
        /// The best solution that was found.
        route: Vec<TapFields> = route.iter().map(TapFields::new).collect(),
    }
}
