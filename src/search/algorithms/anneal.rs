//! A random walk that takes a move uphill ever less often (Kirkpatrick, Gelatt and Vecchi 1983).

use super::{Definition, Family};
use crate::domain::Domain;
use crate::error::Result;
use crate::search::context::{SearchContext, Visit};
use crate::search::result::Ending;
use crate::search::{Fate, Key, OpenEntry, Outcome, Prune, StepAction};

pub(super) const DEFINITION: Definition = Definition::new(
    "anneal",
    "Simulated annealing",
    Family::Local,
    &[Key::Order, Key::Prune, Key::Heuristic, Key::Steps, Key::Temperature, Key::Seed],
)
.pruning(Prune::None);

pub(super) fn run<D: Domain>(mut context: SearchContext<D>) -> Result<Ending<D::Action>> {
    let SearchContext { search, priority, .. } = context;
    let (mut cursor, mut h) = context.cursor();
    let steps = search.parameters.steps;
    let first_temperature = search.parameters.temperature.as_real();
    let mut rng = context.rng();
    let mut node = context.root(&cursor.state, 0, h);
    let mut steps_left = steps;
    loop {
        let entry = OpenEntry { node, key: h.into() };
        let choices = cursor.actions().count();
        if (steps_left == 0 || choices == 0) && !cursor.is_at_goal() {
            context.counters().visited += 1;
            context.step(entry, StepAction::Stuck);
            return context.failed(Outcome::Stuck);
        }
        match context.visit(entry, cursor.is_at_goal(), || cursor.check())? {
            Visit::Goal => return context.solved_by(cursor.path()),
            Visit::GiveUp => return context.failed(Outcome::GaveUp),
            Visit::Expand => {}
        }
        let action = cursor.actions().nth(rng.below(choices)).expect("the index is in range");
        let child = cursor.child(action, h).expect("a choice has its child");
        let is_taken = child.h <= h || {
            let temperature = first_temperature * f64::from(steps_left) / f64::from(steps);
            let probability = (-priority.units.real_estimate(child.h - h) / temperature).exp();
            context.note(|| {
                format!("at the temperature {temperature:.3}, its chance is {probability:.3}")
            });
            rng.happens(probability)
        };
        let fate = if is_taken { Fate::Queued } else { Fate::Rejected };
        let traced = context.child(node, child, fate);
        if is_taken {
            cursor.advance(action);
            context.counters().queue(cursor.depth());
            h = child.h;
            node = traced;
        }
        steps_left -= 1;
    }
}
