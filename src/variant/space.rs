//! A variant's text, and what is known of it without a search.

use super::Variant;
use super::heuristic::TileSum;
use super::ranking::{MultisetRanking, arrangements};
use crate::domain::{CostKind, Description, StateLayout};
use crate::error::{Result, Setting, bad_input, past_limit};
use crate::input::StateReader;
use crate::notation::{Notation, read_multiset};
use crate::space::{Action, Estimator, Properties, Ranking, Space, State, shuffle};
use crate::text::grouped;
use crate::tiles::{Board, Goal, Move};
use std::sync::Arc;

/// Each board that meets the goal is listed, so it may leave no more tiles free than this.
const MAX_FREE_TILES: usize = 10;
/// By [`Move`].
const DIRECTION_WORDS: [&str; 4] = ["down", "left", "right", "up"];

impl Variant {
    fn has_classic_tiles(&self) -> bool {
        Board::new(self.shape, &self.example).is_ok()
    }

    /// Whether each move changes the blank's colour on a chessboard. Wrapping a line of odd length breaks that.
    fn is_bipartite(&self) -> bool {
        let is_even =
            |direction, length: usize| !self.rules.wraps(direction) || length.is_multiple_of(2);
        is_even(Move::Left, self.shape.columns()) && is_even(Move::Up, self.shape.rows())
    }

    /// The direction that the text of a move gives.
    fn written_direction(&self, action: Action) -> Move {
        let names_blank = self.has_one_blank && self.rules.notation == Notation::Blank;
        if names_blank { Variant::direction(action) } else { Variant::direction(action).opposite() }
    }

    /// The tile that slides, and where others look the same, its cell from 1.
    fn written_tile(&self, board: &State, action: Action) -> String {
        let cell = self.cells(board, action).1;
        match board[cell] {
            tile if self.is_repeated(tile) => format!("{tile}@{}", cell + 1),
            tile => tile.to_string(),
        }
    }

    fn has_letters(&self) -> bool {
        self.has_one_blank && self.rules.notation != Notation::Number
    }
}

impl StateReader for Variant {
    fn read_state(&self, text: &str) -> Result<State> {
        let (shape, tiles) = match self.has_classic_tiles() {
            true => Board::parse_as(text, self.shape)
                .map(|board| (board.shape(), board.tiles().into()))?,
            false => read_multiset(text, Some(self.shape))?,
        };
        if shape != self.shape {
            return Err(bad_input!("the board is {shape} but the goal is {}", self.shape));
        }
        let count = |tiles: &[u8], tile| tiles.iter().filter(|&&other| other == tile).count();
        match tiles.iter().find(|&&tile| count(&tiles, tile) > count(&self.example, tile)) {
            Some(&tile) => {
                let name = if tile == 0 { "the blank".into() } else { format!("tile {tile}") };
                let error = bad_input!("the board has {} of {name}, and ", count(&tiles, tile))
                    .naming(Setting::Goal);
                Err(error.then(&format!(" has {}", count(&self.example, tile))))
            }
            None => Ok(tiles),
        }
    }

    fn lines_of_state(&self, first: &str) -> usize {
        let is_row = read_multiset(&[first].repeat(self.shape.rows()).join("/"), None)
            .is_ok_and(|(shape, _)| shape == self.shape);
        if is_row { self.shape.rows() } else { 1 }
    }
}

impl Space for Variant {
    fn description(&self) -> Description {
        let (rules, loose) = (&self.rules, self.loose_goal.as_ref());
        let board = Board::new(self.shape, &self.example).ok().map(Goal::Exact);
        let classic_goal = loose.or(board.as_ref());
        let goal = loose.map_or_else(|| self.write_state(&self.example), Goal::to_string);
        let fixed = rules.fixed.iter().map(u8::to_string).collect::<Vec<_>>().join(",");
        let mut flags = Vec::new();
        flags.extend((!fixed.is_empty()).then(|| ("fixed", fixed.clone())));
        flags.extend(rules.wrap.map(|wrap| ("wrap", wrap.to_string())));
        flags.extend((!rules.cost.is_unit()).then(|| ("cost", rules.cost.to_string())));
        let terms: String = flags.iter().map(|(name, value)| format!(", {name} {value}")).collect();
        flags.insert(0, ("goal", classic_goal.map_or_else(|| goal.clone(), Goal::shortest_text)));

        let mut sentences = vec![match classic_goal {
            Some(goal) => format!("The goal is {}.", goal.meaning()),
            None => {
                format!("The goal is {goal}, with 0 for a blank. Equal tiles are not told apart.")
            }
        }];
        sentences.extend((!fixed.is_empty()).then(|| format!("These tiles never move: {fixed}.")));
        sentences.extend(rules.wrap.map(|wrap| {
            let line = ["row", "column", "row or column"][wrap as usize];
            format!("A tile can slide off one end of its {line} into a blank at the other.")
        }));
        sentences.push(format!("The cost is {}: {}.", rules.cost, rules.cost.meaning()));
        let is_variant = classic_goal.is_none() || !rules.has_classic_moves();
        Description {
            name: format!("{} {}", self.shape, if is_variant { "variant" } else { "puzzle" }),
            puzzle: is_variant.then(|| "variant".into()),
            size: self.shape.to_string(),
            cost_model: rules.cost.to_string(),
            terms: format!("{goal}{terms}"),
            rules: sentences.join(" "),
            notation: if self.has_one_blank {
                rules.notation.meaning()
            } else {
                "a move is a tile and the way that it slides"
            },
            flags: flags.into_iter().map(|(name, value)| (name, Some(value))).collect(),
            needs_size: true,
            layout: StateLayout::Grid,
            drawn_goal: loose.map_or_else(|| goal.clone(), Goal::drawn),
            goal,
            cost_kind: if rules.cost.is_unit() { CostKind::Unit } else { CostKind::Prices },
            cost_unit: rules.cost.unit(),
            gap_step: if rules.cost.is_unit() && loose.is_none() && self.is_bipartite() {
                2
            } else {
                1
            },
            states: None,
            is_classic: false,
            is_default: false,
            has_placements: false,
        }
    }

    fn properties(&self) -> Properties {
        Properties {
            ranks: arrangements(self.free_cells().map(|cell| self.example[cell])),
            highest_cost: self.free_prices().max().unwrap_or(1),
            may_be_sparse: !self.rules.fixed.is_empty(),
            ignores_labels: self.rules.cost.is_unit(),
            ..Properties::default()
        }
    }

    fn write_state(&self, board: &State) -> String {
        let row = |tiles: &[u8]| tiles.iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
        board.chunks(self.shape.columns()).map(row).collect::<Vec<_>>().join("/")
    }

    fn move_name(&self, board: &State, action: Action) -> String {
        match self.has_one_blank {
            _ if self.has_letters() => self.written_direction(action).to_string(),
            true => self.written_tile(board, action),
            false => {
                format!("{}{}", self.written_tile(board, action), self.written_direction(action))
            }
        }
    }

    fn move_aliases(&self, board: &State, action: Action) -> Vec<String> {
        let direction = self.written_direction(action);
        let word = DIRECTION_WORDS[direction as usize];
        let tile = board[self.cells(board, action).1];
        match self.has_letters() {
            true => vec![word.into()],
            false => vec![
                tile.to_string(),
                format!("{tile}{direction}"),
                format!("{tile} {direction}"),
                format!("{tile} {word}"),
            ],
        }
    }

    fn move_separator(&self) -> &'static str {
        if self.has_letters() { "" } else { " " }
    }

    fn goals(&self) -> Result<Vec<State>> {
        let Some(goal) = &self.loose_goal else { return Ok(vec![self.example.clone()]) };
        if self.example.iter().filter(|&&tile| !goal.names(tile)).count() > MAX_FREE_TILES {
            return Err(past_limit!(
                "with these rules, a goal may leave up to {} tiles free",
                grouped(MAX_FREE_TILES as u64)
            ));
        }
        Ok(goal.boards().iter().map(|board| board.tiles().into()).collect())
    }

    fn ranking(self: Arc<Self>) -> Box<dyn Ranking> {
        Box::new(MultisetRanking::new(self))
    }

    fn random_state(&self, below: &mut dyn FnMut(u64) -> u64) -> State {
        let mut tiles: State = self.free_cells().map(|cell| self.example[cell]).collect();
        shuffle(&mut tiles, below);
        let mut board = self.example.clone();
        self.free_cells().zip(tiles).for_each(|(cell, tile)| board[cell] = tile);
        board
    }

    /// Parity can show that a board is unsolvable, but with fixed tiles not that it is solvable.
    fn unsolvable_reason(&self, board: &State) -> Option<String> {
        let is_displaced =
            |&(tile, wanted): &(&u8, &u8)| tile != wanted && self.rules.fixed.contains(tile);
        if let Some((tile, _)) = board.iter().zip(&self.example).find(is_displaced) {
            return Some(format!("tile {tile} is fixed, and is not where the goal has it"));
        }
        let board = Board::new(self.shape, board).ok().filter(|_| self.is_bipartite())?;
        let goal = self
            .loose_goal
            .clone()
            .unwrap_or_else(|| Goal::Exact(Board::trusted(self.shape, &self.example)));

        goal.example_for(&board).is_none().then(|| {
            "no move changes the parity of the swaps from the goal + the blank's steps from there, and the board has the wrong one".into()
        })
    }

    fn heuristics(&self) -> &'static [&'static str] {
        &["manhattan", "misplaced"]
    }

    fn estimator(&self, name: &str, source: Option<&State>) -> Box<dyn Estimator> {
        Box::new(TileSum::new(self, name == "manhattan", source))
    }

    fn in_order(&self, order: [Move; 4]) -> Option<Arc<dyn Space>> {
        Some(Arc::new(Variant { order, ..self.clone() }))
    }
}
