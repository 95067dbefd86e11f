//! Searches from one board.

use super::labels::label;
use super::solution::{states_along, states_text};
use super::trace::{self, TraceStep};
use crate::domain::CostUnit;
use crate::jobs::compare::ratio;
use crate::jobs::described::{DescribedRun, DescribedSearch, DescribedSearches, DescribedStart};
use crate::jobs::search::Searched;
use crate::report::figures::Tree;
use crate::report::figures::drawing::solution_svg;
use crate::report::formats::fields::{Flatten, Number, OnRequest, Optional, StateText, fields};
use crate::report::style::CostModel;
use crate::report::words::{count, plural};
use crate::report::{Format, Picture, Report, Style, into_text};
use crate::search::{Improvement, Outcome, Search};
use crate::text::grouped;

/// Text shows this many characters of a longer solution.
const SHOWN_CHARACTERS: usize = 200;

impl Report for Searched {
    fn render(&self, format: Format, style: &Style) -> String {
        self.described(0, style.notation).render(format, style)
    }

    fn pictures(&self, style: &Style) -> Vec<Picture> {
        self.described(0, style.notation).pictures(style)
    }
}

impl Report for DescribedSearches {
    fn render(&self, format: Format, style: &Style) -> String {
        match format {
            Format::Text => {
                self.opening(format)
                    + &self.runs.iter().map(|run| self.text(run, style)).collect::<String>()
            }
            _ => {
                into_text(format.table(
                    self.runs.iter().map(|run| RunFields::new(self, run, style).0).collect(),
                ))
            }
        }
    }

    fn pictures(&self, style: &Style) -> Vec<Picture> {
        let trees = self.runs.iter().filter_map(|run| Tree::new(&self.start, run));
        let trees = trees.map(|tree| Picture { name: "tree", svg: tree.svg() });
        let ways = self.runs.iter().filter(|_| style.boards).filter_map(|run| self.svg(run));
        trees.chain(ways.map(|svg| Picture { name: "solution", svg })).collect()
    }
}

impl DescribedSearches {
    /// The tree of its first search, if that was traced.
    pub(crate) fn tree(&self) -> Option<Tree<'_>> {
        Tree::new(&self.start, self.runs.first()?)
    }

    /// The solution of one of its searches state by state, if that found one.
    pub(crate) fn svg(
        &self,
        DescribedSearch { search, run, .. }: &DescribedSearch,
    ) -> Option<String> {
        let path = run.path.as_ref()?;
        Some(solution_svg(
            &self.start,
            path,
            &format!("found by {}{}", label(search), self.quality(path.cost)),
        ))
    }

    /// How a cost stands to the distance, as the end of a sentence.
    fn quality(&self, cost: u64) -> String {
        match self.distance.map(|distance| cost - distance) {
            None => String::new(),
            Some(0) => ", optimal".into(),
            Some(gap) => {
                format!(", {} more than the optimum", self.start.puzzle.cost_unit.shown(gap))
            }
        }
    }

    /// What is printed before any search.
    pub(crate) fn opening(&self, format: Format) -> String {
        if format == Format::Text { opening(&self.start, self.distance) } else { String::new() }
    }

    pub(crate) fn render_run(
        &self,
        run: &DescribedSearch,
        is_first: bool,
        format: Format,
        style: &Style,
    ) -> String {
        match format {
            Format::Text => self.text(run, style),
            // It is written once all have run.
            Format::Latex => String::new(),
            _ if is_first => into_text(format.first_rows(vec![RunFields::new(self, run, style).0])),
            _ => into_text(format.rows([RunFields::new(self, run, style).0])),
        }
    }

    fn text(
        &self,
        DescribedSearch { search, run, time, trace }: &DescribedSearch,
        style: &Style,
    ) -> String {
        let (puzzle, counts) = (&self.start.puzzle, &run.counts);
        // A spec in full says all that a shorter one does.
        let label = Some(label(search)).filter(|label| !label.starts_with(search.algorithm.name));
        let mut text =
            format!("\n{}{search}\n", label.map(|label| label + "  ").unwrap_or_default());
        if let Some(trace) = trace
            && style.steps
        {
            text += &format!("\n{}", trace::text(trace, search));
        }
        for &Improvement { cost, weight, bound, expanded } in &counts.improvements {
            text += &format!(
                "  weight {weight}: {} after {}, at most {:.3} times the distance\n",
                puzzle.amount(&puzzle.cost_unit.shown(cost)),
                plural(expanded, "expansion"),
                (1e3 * bound).ceil() / 1e3
            );
        }
        let reexpanded = counts.reexpanded.map(|count| format!(", reexpanded {}", grouped(count)));
        text += &format!(
            "  {}\n  expanded {}, generated {}, visited {}, peak frontier {}, max depth {}, queued {}{}\n",
            self.outcome_text(run),
            grouped(counts.expanded),
            grouped(counts.generated),
            grouped(counts.visited),
            grouped(counts.peak_frontier),
            count(Some(counts.max_depth)),
            grouped(counts.queued),
            reexpanded.unwrap_or_default()
        );
        if style.timing {
            text += &format!("  took {:.6} s\n", time.as_secs_f64());
        }
        if let Some(path) = run.path.as_ref().filter(|_| style.boards) {
            text += &format!("\n{}", states_text(&self.start, path));
        }
        text
    }

    fn outcome_text(&self, run: &DescribedRun) -> String {
        let Some(path) = &run.path else { return run.counts.outcome.to_string() };
        let mut moves = path.moves.text();
        if let Some((end, _)) = moves.char_indices().nth(SHOWN_CHARACTERS) {
            // A move that is a word stays whole.
            moves.truncate(moves[..end].rfind(' ').unwrap_or(end));
            moves += "... (--format json gives them all)";
        }
        let colon = if path.length == 0 { "" } else { ": " };
        let size = self.start.puzzle.path_cost(path.length, path.cost);
        format!("solved in {size}{}{colon}{moves}", self.quality(path.cost))
    }
}

fields! {
    /// One search from one board.
    pub(crate) RunFields(searched: &DescribedSearches, own: &DescribedSearch, style: &Style) with {
        let (DescribedSearches { start, distance, .. }, DescribedSearch { search, run, time, trace }) = (searched, own);
        let trace = trace.as_ref().filter(|_| style.steps);
        let (unit, improvements) = (start.puzzle.cost_unit, &run.counts.improvements);
    } {
        counts: Flatten<RunCounts> = RunCounts::new(search, run, start, *distance),
        /// With `trace`, its first steps.
        trace: OnRequest<Vec<TraceStep>> = trace.map(trace::steps),
        /// Whether the search went on past those.
        trace_cut: OnRequest<bool> = trace.map(|trace| trace.is_cut),
        /// With `timing`, how long it took.
        seconds: OnRequest<f64> = style.timing.then_some(time.as_secs_f64()),
        later_counts: Flatten<LaterRunCounts> = LaterRunCounts::new(run, *distance),
        /// The search's short name.
        label: String = label(search),
        /// Nodes that were taken from the open list and thrown away.
        dropped: u128 = run.counts.dropped.into(),
        /// What its solution costs.
        cost: Option<Number> = run.cost().map(|cost| unit.real_of(cost)),
        cost_model: Flatten<CostModel> = CostModel::new(&start.puzzle),
        /// With `boards`, each board on the way.
        boards: OnRequest<Option<Vec<StateText>>> = style.boards.then(|| run.path.as_ref().map(|path| path.states(&start.board))),
        /// The ratio of cost to distance that it guarantees with this heuristic, if any.
        bound: Option<Number> = search.bound(start.puzzle.has_prices()).map(|bound| bound.ratio()),
        /// For an anytime search, its solutions as they improve.
        solutions: Optional<Vec<AnytimeSolution>> =
            (!improvements.is_empty()).then(|| improvements.iter().map(|round| AnytimeSolution::new(round, unit)).collect()),
        /// In a graph, the nodes from the start to the goal.
        path: OnRequest<Option<Vec<String>>> = states_along(start, run.path.as_ref()),
    }

    /// The best solution at the end of a round.
    AnytimeSolution(improvement: &Improvement, unit: CostUnit) {
        cost: Number = unit.real_of(improvement.cost),
        /// The weight of that round.
        weight: Number = improvement.weight,
        /// With a consistent heuristic, the cost is at most this many times the distance.
        bound: Number = improvement.bound,
        /// The expansions so far.
        expanded: u64 = improvement.expanded,
    }

    /// The first columns of a row of `search` or `identify`.
    pub(super) RunCounts(search: &Search, run: &DescribedRun, start: &DescribedStart, distance: Option<u64>) with {
        let real = |cost| start.puzzle.cost_unit.real_of(cost);
    } {
        /// The start.
        board: StateText = start.board.clone(),
        /// The goal.
        goal: &str = &start.puzzle.goal,
        /// The search, with all its conventions.
        search: String = search.to_string(),
        /// How it ended.
        outcome: Outcome = run.counts.outcome,
        /// Its solution.
        moves: Option<String> = run.path.as_ref().map(|path| path.moves.text()),
        /// The single slides of its solution.
        length: Option<usize> = run.path.as_ref().map(|path| path.length),
        /// The least cost, if it is known.
        distance: Option<Number> = distance.map(real),
        /// The solution's cost less the distance.
        gap: Option<Number> = run.cost().zip(distance).map(|(cost, distance)| real(cost - distance)),
        /// Nodes whose children were generated.
        expanded: u128 = run.counts.expanded,
        /// Children generated, duplicates included.
        generated: u128 = run.counts.generated,
        /// Nodes that were taken and looked at.
        visited: u128 = run.counts.visited,
        /// The most nodes that waited at one time.
        peak_frontier: u128 = run.counts.peak_frontier,
        /// The depth of the deepest node.
        max_depth: u32 = run.counts.max_depth,
    }

    /// The columns that follow a command's own.
    pub(super) LaterRunCounts(run: &DescribedRun, distance: Option<u64>) {
        /// Children put on the open list.
        queued: u128 = run.counts.queued,
        /// Expansions of a state that was expanded before.
        reexpanded: Option<u128> = run.counts.reexpanded.map(u128::from),
        /// The solution's cost over the distance.
        ratio: Option<f64> = run.cost().zip(distance).map(|(cost, distance)| ratio(cost as f64, distance)),
    }
}

/// The lines that name the puzzle and the start.
pub(super) fn opening(
    DescribedStart { puzzle, board, unsolvable }: &DescribedStart,
    distance: Option<u64>,
) -> String {
    let standing = match (distance, unsolvable) {
        (Some(distance), _) => format!("at distance {}", puzzle.cost_unit.shown(distance)),
        (None, None) => "at a distance that is not known".into(),
        (None, Some(reason)) => format!("unsolvable: {reason}"),
    };
    format!("{}\nStart {board}, {standing}\n", puzzle.heading())
}
