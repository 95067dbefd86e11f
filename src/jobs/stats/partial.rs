//! The census of the boards up to some distance.

use super::Census;
use super::sparse::SparseSearch;
use crate::context::Stage;
use crate::error::Result;
use crate::jobs::sample::search_from_goal;
use crate::limits::MAX_CENSUS_CELLS;
use crate::numbers::narrow;
use crate::tiles::{Board, Goal, Problem};

/// Listing a board takes as long as a whole census does for this many, or longer. So once a search has listed this share
/// of the space, the whole census is taken instead, if there is the memory for it.
const LISTING_COST: u64 = 256;

/// If no board is farther than `max_distance`, it is the whole census.
pub(crate) fn census_up_to(problem: &Problem, max_distance: u32, stage: Stage) -> Result<Census> {
    let whole = Census::layout(problem)
        .ok()
        .filter(|layout| stage.budget.is_at_least(layout.search_bytes()));
    let most_boards = whole.map_or(u64::MAX, |layout| layout.slots() / LISTING_COST);
    let listed = if problem.is_classic() && problem.shape().cells() <= MAX_CENSUS_CELLS {
        count_packed(problem, max_distance, most_boards, stage)?
    } else if !matches!(problem.target(), Goal::Partial { .. }) {
        count_boards(problem, max_distance, most_boards, stage)?
    } else {
        None
    };
    if let Some(histogram) = listed {
        return Ok(Census::partial(problem, histogram, max_distance));
    }
    let mut census = Census::take(problem, stage)?;
    if census.radius() <= max_distance {
        return Ok(census);
    }
    census.histogram.truncate(max_distance as usize + 1);
    while census.histogram.pop_if(|count| *count == 0).is_some() {}
    Ok(Census::partial(problem, census.histogram, max_distance))
}

fn job(problem: &Problem, distance: u32) -> String {
    format!("counting the {} boards at distance {distance}", problem.shape())
}

/// Layers grow by a fixed factor, so the last few are nearly all the work.
fn share_done(distance: u32, max_distance: u32) -> f64 {
    0.6f64.powf(f64::from(max_distance - distance))
}

/// `None` if there are more than `most_boards`, or none beyond.
fn count_packed(
    problem: &Problem,
    max_distance: u32,
    most_boards: u64,
    stage: Stage,
) -> Result<Option<Vec<u64>>> {
    let mut search = SparseSearch::new(problem.goal(), stage);
    let mut histogram = vec![1];
    for distance in 1..=max_distance {
        histogram.push(search.advance(&job(problem, distance))?);
        let total = histogram.iter().sum();
        if total > most_boards || Some(total) == problem.states() {
            return Ok(None);
        }
        stage.report(share_done(distance, max_distance))?;
    }
    Ok(Some(histogram))
}

/// The same, for any goal that names every tile.
fn count_boards(
    problem: &Problem,
    max_distance: u32,
    most_boards: u64,
    stage: Stage,
) -> Result<Option<Vec<u64>>> {
    // A board is in a list and in a hash table, and both grow by doubling.
    let board_bytes = 4 * size_of::<Board>() + 2 * problem.shape().cells();
    let growth = problem.cost_table().most_moves;
    let mut memory = stage.budget.empty_reservation();
    let mut outwards = search_from_goal(problem);
    let mut histogram = Vec::new();
    while let Some((distance, layer)) = outwards.next_layer() {
        let distance: u32 = narrow(distance);
        if distance > max_distance {
            return Ok(Some(histogram));
        }
        if outwards.costs.len() as u64 > most_boards {
            break;
        }
        histogram.resize(distance as usize, 0);
        histogram.push(layer.len() as u64);
        if distance == max_distance && outwards.costs.len() as u64 > histogram.iter().sum::<u64>() {
            return Ok(Some(histogram));
        }
        memory.grow(
            &job(problem, distance + 1),
            (growth * outwards.costs.len() * board_bytes) as u64,
        )?;
        stage.report(share_done(distance, max_distance))?;
    }
    Ok(None)
}
