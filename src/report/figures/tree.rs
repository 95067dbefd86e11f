//! A search tree, as SVG or as Graphviz DOT.

use super::drawing::{ACCENT, FAINT, INK, svg, text_width};
use super::latex::{self, LatexPicture, state_picture};
use super::state::StateStyle;
use crate::jobs::described::{DescribedSearch, DescribedStart, DescribedTrace};
use crate::report::formats::latex::escaped;
use crate::report::results::{costs, cut_note};
use crate::report::words::state_lines;
use crate::search::{Decimal, Evaluation, Fate, Origin, Search, Step, StepAction};
use crate::text::{excerpt, printable};
use maud::html;

/// About as many nodes as fit a screen or a page.
const MAX_CENTRED: usize = 32;

/// The nodes of a trace, ready to be drawn.
pub(crate) struct Tree<'a> {
    trace: &'a DescribedTrace,
    search: &'a Search,
    start: &'a DescribedStart,
    /// Each node's place in the order of visiting, from 1, if it was visited.
    numbers: Vec<Option<usize>>,
    on_solution: Vec<bool>,
}

/// Where a node lies on the solution.
#[derive(Clone, Copy)]
struct PathPosition {
    /// The number of moves from the start.
    index: usize,
    /// Whether the node descends from the goal, as in one half of a bidirectional search.
    is_backward: bool,
}

impl PathPosition {
    const START: PathPosition = PathPosition { index: 0, is_backward: false };

    /// Where the node's child lies if it is on the solution too. This may be past either end.
    fn next(self) -> PathPosition {
        let index = if self.is_backward { self.index.wrapping_sub(1) } else { self.index + 1 };
        PathPosition { index, ..self }
    }
}

/// For each node of the search's `trace`, whether it is on the solution.
pub(crate) fn nodes_on_solution(
    trace: &DescribedTrace,
    DescribedSearch { search, run, .. }: &DescribedSearch,
) -> Vec<bool> {
    let (Some(solution), Some(start)) = (&run.path, trace.nodes.first()) else {
        return vec![false; trace.nodes.len()];
    };
    let path = solution.states(&start.state);
    let last_root = trace.nodes.iter().rposition(|node| node.origin.is_none());
    let mut positions: Vec<Option<PathPosition>> = Vec::new();
    for (place, node) in trace.nodes.iter().enumerate() {
        let expected = match node.parent() {
            Some(parent) => positions[parent].map(PathPosition::next),
            // Each iteration of a deepening search has a root, and only the last is marked.
            None if search.algorithm.deepens() => {
                if Some(place) == last_root {
                    Some(PathPosition::START)
                } else {
                    None
                }
            }
            None if place == 0 => Some(PathPosition::START),
            // The second root of a bidirectional search is the goal.
            None => Some(PathPosition { index: path.len() - 1, is_backward: true }),
        };
        positions.push(expected.filter(|position| {
            path.get(position.index) == Some(&node.state)
                && !matches!(node.fate, Fate::Duplicate | Fate::Rejected)
        }));
    }
    positions.iter().map(Option::is_some).collect()
}

/// The leftmost and rightmost columns that a subtree takes up at one depth.
#[derive(Clone, Copy)]
struct ColumnRange {
    first: f64,
    last: f64,
}

/// The columns that a subtree takes up at each depth, from its top down and relative to its top.
type Outline = Vec<ColumnRange>;

/// Sets the offset of each of `siblings` from their parent, as far left as it can go without
/// overlapping those before it. The parent stands this `share` of the way from the first to the last. It uses up
/// their outlines, and returns the parent's.
fn pack_siblings(
    siblings: &[usize],
    outlines: &mut [Outline],
    offsets: &mut [f64],
    share: f64,
) -> Outline {
    let mut joint = Outline::new();
    for &sibling in siblings {
        let outline = std::mem::take(&mut outlines[sibling]);
        let offset = joint
            .iter()
            .zip(&outline)
            .map(|(left, right)| left.last + 1.0 - right.first)
            .fold(0.0, f64::max);
        offsets[sibling] = offset;
        for (depth, ColumnRange { first, last }) in outline.into_iter().enumerate() {
            match joint.get_mut(depth) {
                Some(range) => range.last = last + offset,
                None => joint.push(ColumnRange { first: first + offset, last: last + offset }),
            }
        }
    }
    let shift = share * siblings.last().map_or(0.0, |&last| offsets[last]);
    siblings.iter().for_each(|&sibling| offsets[sibling] -= shift);
    let shifted = joint.into_iter().map(|ColumnRange { first, last }| ColumnRange {
        first: first - shift,
        last: last - shift,
    });
    [ColumnRange { first: 0.0, last: 0.0 }].into_iter().chain(shifted).collect()
}

impl<'a> Tree<'a> {
    /// `None` if the search was not traced.
    pub fn new(start: &'a DescribedStart, own: &'a DescribedSearch) -> Option<Self> {
        let trace = own.trace.as_ref()?;
        let mut numbers = vec![None; trace.nodes.len()];
        let visits = trace.steps.iter().filter(|step| step.action != StepAction::Dropped);
        for (number, step) in (1..).zip(visits) {
            numbers[step.taken.node].get_or_insert(number);
        }
        Some(Tree {
            trace,
            search: &own.search,
            start,
            numbers,
            on_solution: nodes_on_solution(trace, own),
        })
    }

    /// The lines above the tree. The first four name the search and explain the drawing's marks.
    fn captions(&self) -> Vec<String> {
        let ranking = match self.search.algorithm.measure() {
            Evaluation::Estimate => "f is h",
            Evaluation::Expression => "f is the priority",
            _ if self.search.weight_in_f() == Decimal::ONE => "f is g + h",
            _ => "f is g + weight × h",
        };
        let puzzle = &self.start.puzzle;
        let captions = [
            self.search.algorithm.full_name.into(),
            self.search.to_string(),
            "Numbers give the order of visiting, and blue marks the solution.".into(),
            format!("Pale nodes were not queued, and {}.", puzzle.notation),
            if puzzle.is_unit() {
                format!("g is the moves made, h the estimate of those left, and {ranking}.")
            } else {
                format!("g is what is spent, h the estimate of the rest, and {ranking}.")
            },
        ];
        let terms = (!puzzle.is_classic).then(|| format!("Goal {}.", puzzle.terms));
        captions.into_iter().chain(terms).chain(cut_note(self.trace)).collect()
    }

    /// What a screen reader says: the captions that are not about the drawing, then the first
    /// boards visited, in order.
    fn description(&self) -> String {
        const NAMED: usize = 100;
        let visited = self.trace.steps.iter().filter(|step| step.action != StepAction::Dropped);
        let describe = |step: &Step| {
            let node = &self.trace.nodes[step.taken.node];
            let remark = if self.on_solution[step.taken.node] { ", on the solution" } else { "" };
            format!("{} with {}{remark}", node.state, costs(self.trace, step.taken))
        };
        let visits: Vec<_> = visited.take(NAMED).map(describe).collect();
        format!(
            "{} nodes. {} It visits {}.",
            self.trace.nodes.len(),
            self.captions()[4..].join(" "),
            visits.join("; ")
        )
    }

    fn costs(&self, place: usize) -> String {
        costs(self.trace, self.trace.entry(place))
    }

    /// Whether a node is drawn pale, because it was not queued.
    fn is_pale(&self, place: usize) -> bool {
        matches!(
            self.trace.nodes[place].fate,
            Fate::Duplicate | Fate::OverBound | Fate::Unused | Fate::Rejected
        )
    }

    /// Each node's column, from 0. Subtrees are pushed together until they touch at some depth. A node stands this `share` of
    /// the way across its children.
    fn columns(&self, share: f64) -> Vec<f64> {
        let nodes = &self.trace.nodes;
        let families = self.trace.children();
        let mut offsets = vec![0.0; nodes.len()];
        let mut outlines = vec![Outline::new(); nodes.len()];
        // Children always come after their parents, so this packs the tree from the bottom up.
        for place in (0..nodes.len()).rev() {
            outlines[place] = pack_siblings(&families[place], &mut outlines, &mut offsets, share);
        }
        let roots: Vec<_> =
            (0..nodes.len()).filter(|&place| nodes[place].origin.is_none()).collect();
        pack_siblings(&roots, &mut outlines, &mut offsets, share);
        // Adding each parent's column turns the offsets into columns.
        for (place, node) in nodes.iter().enumerate() {
            offsets[place] += node.parent().map_or(0.0, |parent| offsets[parent]);
        }
        let leftmost = offsets.iter().copied().fold(0.0, f64::min);
        offsets.iter().map(|column| column - leftmost).collect()
    }

    pub fn svg(&self) -> String {
        let start = &self.start.board;
        let nodes = &self.trace.nodes;
        // A small tree is narrowest with each node over the middle of its children. A large one has its root in the corner where a viewer opens.
        let columns = self.columns(if nodes.len() <= MAX_CENTRED { 0.5 } else { 0.0 });
        let captions = self.captions();
        let style = StateStyle::new(self.start.puzzle.layout, 20.0);
        let width = nodes.iter().map(|node| style.width(&node.state)).fold(0.0, f64::max);
        let height = style.height(start);
        let label_width =
            (0..nodes.len()).map(|place| text_width(&self.costs(place)) * 0.72).fold(0.0, f64::max);
        let column_width = (width + 24.0).max(label_width + 8.0).round();
        let row_height = height + 66.0;
        let top = 40.0 + 20.0 * captions.len() as f64;
        let centre_of = |place: usize| (16.0 + column_width * (columns[place] + 0.5)).round();
        let top_of = |place: usize| top + row_height * f64::from(nodes[place].depth);
        let content = html! {
            @for (line, caption) in captions.iter().enumerate() {
                @let fill = if line == 0 { INK } else { FAINT };
                text x="16" y=(24 + 20 * line) fill=(fill) { (caption) }
            }
            @for (place, node) in nodes.iter().enumerate() {
                @let x = centre_of(place);
                @let y = top_of(place);
                @let is_marked = self.on_solution[place];
                @if let Some(Origin { parent, ref action }) = node.origin {
                    @let from_x = centre_of(parent);
                    @let from_y = top_of(parent) + height + 19.0;
                    path d={ "M" (from_x) " " (from_y) "v11H" (x) "V" (y) } fill="none"
                        stroke=(if is_marked { ACCENT } else { "#8996a3" })
                        stroke-opacity=(if is_marked { 1.0 } else { 0.5 })
                        stroke-width=(if is_marked { 3 } else { 1 }) {}
                    text x=(x + 6.0) y=(y - 12.0) font-size="12" {
                        @if *action != node.state { (excerpt(action)) }
                    }
                }
                @let width = style.width(&node.state);
                @let frame = if is_marked { ACCENT } else { style.frame };
                g transform={ "translate(" (x - width / 2.0) " " (y) ")" }
                    opacity=[self.is_pale(place).then_some(0.4)] {
                    (StateStyle { frame, ..style }.draw(&node.state, None))
                    text x=(width / 2.0) y=(height + 14.0) text-anchor="middle" font-size="11" {
                        (self.costs(place))
                    }
                    @if let Some(number) = self.numbers[place] {
                        @let fill = if is_marked { ACCENT } else { INK };
                        circle cx="-2" cy="-4" r="11" fill=(fill) stroke="#fff" {}
                        text x="-2" text-anchor="middle" font-size="11" fill="#fff" { (number) }
                    }
                }
            }
        };
        let right = (0..nodes.len())
            .map(|place| centre_of(place) + column_width / 2.0)
            .chain(captions.iter().map(|caption| text_width(caption) * 0.9))
            .fold(0.0, f64::max);
        let bottom = (0..nodes.len()).map(|place| top_of(place) + height).fold(top, f64::max);
        let label = format!("The tree of {} from {start}", self.search.brief());
        printable(
            &svg(right + 24.0, bottom + 32.0, &label, &self.description(), content).into_string(),
        ) + "\n"
    }

    /// The same for LaTeX. Thick lines mark the solution, and a node that was not queued says why.
    pub fn picture(&self) -> LatexPicture {
        let (nodes, columns) = (&self.trace.nodes, self.columns(0.5));
        let states: Vec<_> =
            nodes.iter().map(|node| state_picture(self.start.puzzle.layout, &node.state)).collect();
        let widths = (0..nodes.len())
            .map(|place| latex::text_width(&self.costs(place)).max(states[place].width + 24.0));
        let (column_width, height) = (widths.fold(0.0, f64::max), states[0].height);
        let top_of = |place: usize| {
            [column_width * (columns[place] + 0.5), (height + 34.0) * f64::from(nodes[place].depth)]
        };
        let mut picture = LatexPicture::default();
        for (place, (node, state)) in nodes.iter().zip(&states).enumerate() {
            let [x, y] = top_of(place);
            if let Some(Origin { parent, action }) = &node.origin {
                let [from_x, from_y] = top_of(*parent);
                picture.elbow(
                    [from_x, from_y + height + 12.0],
                    y - 12.0,
                    [x, y],
                    self.on_solution[place],
                );
                let name = if *action == node.state { String::new() } else { excerpt(action) };
                picture.label(x + 3.0 + latex::text_width(&name) / 2.0, y - 6.0, &escaped(&name));
            }
            picture.add(x - state.width / 2.0, y, state);
            picture.label(x, y + height + 6.0, &escaped(&self.costs(place)));
            if let Some(number) = self.numbers[place] {
                picture.label(
                    x - state.width / 2.0 - 7.0,
                    y + 5.0,
                    &format!("\\textbf{{{number}}}"),
                );
            } else if self.is_pale(place) {
                picture.label(x, y + height + 15.0, &format!("\\textit{{{}}}", node.fate));
            }
            picture.width = picture.width.max(x + column_width / 2.0);
        }
        picture
    }

    pub fn dot(&self) -> String {
        use std::fmt::Write;
        // Graphviz reads entities and escapes in a label, and names are the user's own text.
        let escaped = |text: &str| {
            let text = printable(text).replace('&', "&amp;").replace('\\', r"\\");
            text.replace('"', "\\\"").replace('\n', r"\n")
        };
        let title = escaped(&self.captions().join("\n"));
        let mut text = format!(
            "digraph search {{\n  label=\"{title}\"; labelloc=t; ordering=out; fontname=Helvetica;\n  node [shape=box, style=rounded, fontname=Courier];\n  edge [fontname=Helvetica];\n"
        );
        for (place, node) in self.trace.nodes.iter().enumerate() {
            let look = if self.on_solution[place] {
                format!(", color={ACCENT:?}, penwidth=3")
            } else if self.is_pale(place) {
                ", color=gray, fontcolor=gray".into()
            } else {
                String::new()
            };
            let number = self.numbers[place].map(|number| format!("#{number}"));
            let lines =
                number.into_iter().chain(state_lines(self.start.puzzle.layout, &node.state));
            let label = escaped(&lines.chain([self.costs(place)]).collect::<Vec<_>>().join("\n"));
            let _ = writeln!(text, "  n{place} [label=\"{label}\"{look}];");
            if let Some(Origin { parent, action }) = &node.origin {
                let _ = writeln!(
                    text,
                    "  n{parent} -> n{place} [label=\"{}\"{look}];",
                    escaped(action)
                );
            }
        }
        text + "}\n"
    }
}
