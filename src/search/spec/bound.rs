//! What a search guarantees of the cost of its solutions.

use super::{Decimal, GoalTest, Key, Prune, Search};
use crate::search::algorithms::Guarantee;
use crate::tiles::Problem;

/// A solution costs at most this many times the distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SuboptimalityBound(Decimal);

impl SuboptimalityBound {
    pub fn is_one(self) -> bool {
        self.0.numerator == self.0.denominator
    }

    pub fn ratio(self) -> f64 {
        self.0.as_real()
    }

    pub fn allows(self, cost: impl Into<u128>, distance: impl Into<u128>) -> bool {
        let times = |number: u128, factor: i128| number.saturating_mul(factor.unsigned_abs());
        times(cost.into(), self.0.denominator) <= times(distance.into(), self.0.numerator)
    }
}

impl Search {
    /// The bound that its kind of search is run for, and that a sound heuristic and sound conventions give it.
    pub(crate) fn intended_bound(&self) -> Option<SuboptimalityBound> {
        // An anytime search ends at the weight 1.
        let is_anytime = self.algorithm.keys.contains(&Key::Decrement);
        let is_weighted = self.weight.numerator > self.weight.denominator && !is_anytime;
        let ratio = if is_weighted { self.weight } else { Decimal::ONE };
        self.algorithm.promises_shortest().then_some(SuboptimalityBound(ratio))
    }

    /// The bound that holds from every start, with its own heuristic and conventions.
    pub(crate) fn bound(&self, has_prices: bool) -> Option<SuboptimalityBound> {
        let bound = self.intended_bound()?;
        let heuristic = self.heuristic.properties();
        let has_equal_costs = !has_prices;
        let is_sound = match self.algorithm.guarantee {
            Guarantee::Never => false,
            Guarantee::EqualCosts => has_equal_costs,
            Guarantee::Admissible => heuristic.is_admissible && self.keeps_better_paths(),
            Guarantee::Consistent => heuristic.is_consistent,
        };
        // A limit on depth or memory can cut off the cheapest solution and leave another, unless that is the shortest.
        let is_cut = self.limit.is_some() || self.algorithm.keys.contains(&Key::Nodes);
        (is_sound && (!is_cut || (has_equal_costs && bound.is_one()))).then_some(bound)
    }

    /// Whether its conventions never lose the way to a solution within its bound.
    fn keeps_better_paths(&self) -> bool {
        if self.algorithm.ranking().is_none() {
            return true;
        }
        let is_kept = match self.prune {
            Prune::None
            | Prune::Parent
            | Prune::Path
            | Prune::Improve
            | Prune::ImproveUnchecked => true,
            // A batch has nodes whose best path is yet to be found.
            Prune::Closed
            | Prune::ClosedUnchecked
            | Prune::Late
            | Prune::ImproveClosed
            | Prune::Replace => self.heuristic.properties().is_consistent && !self.is_batched(),
            Prune::Seen => false,
        };
        is_kept && self.test == GoalTest::Removal
    }

    /// The most that a solution can cost under its depth limit.
    pub(crate) fn cost_at_limit(&self, problem: &Problem) -> Option<u64> {
        Some(u64::from(self.limit?) * u64::from(problem.cost_table().highest_cost()))
    }
}

#[cfg(test)]
mod tests {
    use crate::context::Context;
    use crate::jobs::compare::{Compare, StartResult};
    use crate::search::ALGORITHMS;
    use crate::search::spec::Search;
    use crate::testing::problem;

    #[test]
    fn every_bound_holds_from_every_start() {
        let algorithms = ALGORITHMS.iter().map(|algorithm| algorithm.name.to_owned());
        let prunes =
            crate::search::spec::Prune::ALL.iter().filter(|prune| prune.detects_duplicates());
        let weighted = prunes.flat_map(|prune| {
            ["0.5", "1", "1.5"].map(|weight| format!("astar:prune={prune},weight={weight}"))
        });
        let batched =
            ["improve", "closed"].map(|prune| format!("astar:batch=4,weight=1.2,prune={prune}"));
        let suboptimal = ["rbfs", "idastar", "xdp", "xup", "focal", "dps", "arastar"]
            .into_iter()
            .flat_map(|name| ["1.1", "2"].map(|weight| format!("{name}:weight={weight}")));
        let others = [
            "astar:limit=12",
            "bfs:limit=12",
            "smastar:nodes=12",
            "mm:h=zero",
            "nbs:h=zero",
            "bae:h=euclidean",
        ];
        let mut bounded = 0;
        for spec in algorithms
            .chain(weighted)
            .chain(batched)
            .chain(suboptimal)
            .chain(others.map(String::from))
        {
            let search: Search = spec.parse().unwrap();
            for cost in ["unit", "tile", "multi-tile"] {
                let problem = problem("123/450", cost);
                let Some(bound) = search.bound(problem.cost().has_prices()) else { continue };
                if spec == "twin" && cost != "unit" {
                    continue;
                }
                let check = |start: &StartResult| {
                    let is_cut_off = start.distance > 11 && spec.contains("=12");
                    let found = start.cost.or(is_cut_off.then_some(0)).unwrap();
                    assert!(bound.allows(found, start.distance), "{spec} under {cost}: {start:?}");
                    Ok(())
                };
                Compare::new(&problem, std::slice::from_ref(&search))
                    .run_with_in(check, &Context::new())
                    .unwrap();
                bounded += 1;
            }
        }
        assert!(bounded > 160, "{bounded}");
    }
}
