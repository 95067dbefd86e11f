//! The pancake puzzle: a move turns over the top of a stack. A state has the sizes from the top down, and an action is how
//! many are flipped.

mod gap;
mod ranking;

use crate::domain::{CostKind, CostUnit, Description, Domain, StateLayout};
use crate::error::{Result, bad_input, past_limit, unknown_name};
use crate::input::StateReader;
use crate::limits::MAX_PANCAKES;
use crate::notation::normalized;
use crate::numbers::narrow;
use crate::space::{Action, Estimator, Properties, Ranking, Space, State, shuffle};
use crate::text::excerpt;
use gap::Gap;
use ranking::StackRanking;
use std::sync::Arc;

pub(crate) struct Pancakes {
    goal: State,
}

impl Pancakes {
    /// From `pancake:N`. The goal has the smallest on top, unless one is given.
    pub fn new(name: &str, goal: Option<&str>) -> Result<Pancakes> {
        let (kind, count) = name.split_once(':').unwrap_or((name, ""));
        if !["pancake", "pancakes"].contains(&kind.trim().to_ascii_lowercase().as_str()) {
            return Err(unknown_name("puzzle", name, &["pancake:N"]));
        }
        let ordered = match count.trim().parse::<usize>() {
            Ok(count @ 2..=MAX_PANCAKES) => Pancakes { goal: (1..=narrow(count)).collect() },
            Ok(2..) => return Err(past_limit!("a stack may have up to {MAX_PANCAKES} pancakes")),
            _ => return Err(bad_input!("give a number of pancakes from 2 up, as in pancake:9")),
        };
        match goal.filter(|goal| !goal.trim().eq_ignore_ascii_case("ordered")) {
            Some(goal) => Ok(Pancakes { goal: ordered.read_state(goal)? }),
            None => Ok(ordered),
        }
    }
}

impl Domain for Pancakes {
    type State = State;
    type Action = Action;

    fn is_goal(&self, stack: &State) -> bool {
        *stack == self.goal
    }

    fn actions(&self, stack: &State) -> impl Iterator<Item = Action> {
        2..narrow::<Action>(stack.len() + 1)
    }

    fn apply(&self, stack: &mut State, flipped: Action) {
        stack[..flipped as usize].reverse();
    }

    fn inverse(&self, flipped: Action) -> Option<Action> {
        Some(flipped)
    }

    fn goal_state(&self) -> Option<State> {
        Some(self.goal.clone())
    }

    fn least_action_cost(&self) -> u64 {
        1
    }

    fn all_actions(&self) -> Vec<Action> {
        self.actions(&self.goal).collect()
    }
}

impl StateReader for Pancakes {
    /// Sizes may count from 0 too, and up to nine need no separator.
    fn read_state(&self, text: &str) -> Result<State> {
        let (text, count) = (normalized(text), self.goal.len());
        let mut words: Vec<_> =
            text.split(|sign: char| sign.is_whitespace() || ",;[](){}'\"".contains(sign)).collect();
        words.retain(|word| !word.is_empty());
        if let [digits] = words[..] {
            words = digits.split_inclusive(|_| true).collect();
        }
        let size = |word: &&str| {
            word.parse::<usize>()
                .map_err(|_| bad_input!("'{}' is not the size of a pancake", excerpt(word)))
        };
        let mut sizes: Vec<_> = words.iter().map(size).collect::<Result<_>>()?;
        if sizes.len() != count {
            return Err(bad_input!(
                "the stack '{}' has {} pancakes, not {count}",
                excerpt(text.trim()),
                sizes.len()
            ));
        }
        if (0..count).all(|size| sizes.contains(&size)) {
            sizes.iter_mut().for_each(|size| *size += 1);
        }
        match (1..=count).find(|size| !sizes.contains(size)) {
            Some(missing) => {
                Err(bad_input!("the stack '{}' lacks pancake {missing}", excerpt(text.trim())))
            }
            None => Ok(sizes.into_iter().map(narrow::<u8>).collect()),
        }
    }
}

impl Space for Pancakes {
    fn description(&self) -> Description {
        let (count, goal) = (self.goal.len(), self.write_state(&self.goal));
        let puzzle = format!("pancake:{count}");
        let goal_flag = (!self.goal.is_sorted()).then(|| ("goal", Some(goal.clone())));
        Description {
            name: format!("{count}-pancake puzzle"),
            size: count.to_string(),
            cost_model: "unit".into(),
            terms: goal.clone(),
            rules: format!(
                "The goal is {goal}, from the top. A move flips the top of the stack, and costs 1."
            ),
            notation: "a move is how many are flipped",
            flags: [("puzzle", Some(puzzle.clone()))].into_iter().chain(goal_flag).collect(),
            puzzle: Some(puzzle),
            needs_size: false,
            layout: StateLayout::Stack,
            drawn_goal: goal.clone(),
            goal,
            cost_kind: CostKind::Unit,
            cost_unit: CostUnit::WHOLE,
            gap_step: 1,
            states: self.properties().ranks,
            is_classic: false,
            is_default: false,
            has_placements: false,
        }
    }

    fn properties(&self) -> Properties {
        Properties {
            ranks: (1..=self.goal.len() as u64).try_fold(1, u64::checked_mul),
            highest_cost: 1,
            ignores_labels: true,
            suits_deepening: true,
            ..Properties::default()
        }
    }

    fn write_state(&self, stack: &State) -> String {
        stack.iter().map(u8::to_string).collect::<Vec<_>>().join(" ")
    }

    fn move_name(&self, _: &State, flipped: Action) -> String {
        flipped.to_string()
    }

    fn move_separator(&self) -> &'static str {
        " "
    }

    fn goals(&self) -> Result<Vec<State>> {
        Ok(vec![self.goal.clone()])
    }

    fn ranking(self: Arc<Self>) -> Box<dyn Ranking> {
        Box::new(StackRanking::new(self.goal.len()))
    }

    fn random_state(&self, below: &mut dyn FnMut(u64) -> u64) -> State {
        let mut stack = self.goal.clone();
        shuffle(&mut stack, below);
        stack
    }

    fn heuristics(&self) -> &'static [&'static str] {
        &["gap"]
    }

    fn estimator(&self, _: &str, source: Option<&State>) -> Box<dyn Estimator> {
        Box::new(Gap::new(source.unwrap_or(&self.goal)))
    }
}
