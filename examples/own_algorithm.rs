//! A search of our own beside A* and greedy search, from every state of 2x4.
//!
//! Run it with `cargo run --example own_algorithm`. It writes `own_algorithm.html`.

use slidespace::search::{Kind, SearchStatistics};
use slidespace::{Algorithm, Board, Compare, Context, Domain, Format, Report, Search, Style};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

/// Best-first search on g + h², which trusts the heuristic less as the goal comes nearer.
struct SquaredH;

struct Node<D: Domain> {
    state: D::State,
    g: i64,
    /// Its parent's place among the nodes, and the action from there.
    origin: Option<(usize, D::Action)>,
}

impl<D: Domain> Algorithm<D> for SquaredH {
    fn name(&self) -> String {
        "squared-h".into()
    }

    fn search(
        &self,
        domain: &D,
        start: &D::State,
        statistics: &mut SearchStatistics,
    ) -> slidespace::Result<Option<Vec<D::Action>>> {
        let mut nodes = vec![Node::<D> { state: start.clone(), g: 0, origin: None }];
        let mut open = BinaryHeap::from([(Reverse(0), 0)]);
        let mut seen = HashSet::from([start.clone()]);
        while let Some((_, place)) = open.pop() {
            let (state, g) = (nodes[place].state.clone(), nodes[place].g);
            if domain.is_goal(&state) {
                let origins =
                    std::iter::successors(nodes[place].origin, |&(parent, _)| nodes[parent].origin);
                let mut actions: Vec<_> = origins.map(|(_, action)| action).collect();
                actions.reverse();
                return Ok(Some(actions));
            }
            statistics.count_expansion()?;
            for child in domain.successors(&state) {
                statistics.count_generated();
                if seen.insert(child.state.clone()) {
                    let g = g + child.cost.cast_signed();
                    open.push((Reverse(g + domain.heuristic(&child.state).pow(2)), nodes.len()));
                    nodes.push(Node { state: child.state, g, origin: Some((place, child.action)) });
                    statistics.count_queued(open.len());
                }
            }
        }
        Ok(None)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let searches = [
        Search::custom(SquaredH),
        Search::new(Kind::AStar).weight(2.0)?,
        Search::new(Kind::Greedy),
    ];
    let goal = Board::ordered("2x4".parse()?);
    let result = Compare::new(&goal, &searches).run_in(&Context::new())?;

    let style = Style::default();
    print!("{}", result.render(Format::Text, &style));
    std::fs::write("own_algorithm.html", result.page(&style).expect("a comparison has a page"))?;
    Ok(())
}
