//! A search tree, as SVG or as Graphviz DOT.

use super::drawing::{ACCENT, BoardStyle, FAINT, INK, svg, text_width};
use super::trace::{costs, cut_note, move_into};
use crate::notation::Notation;
use crate::puzzle::{Board, Move};
use crate::search::{Action, Algorithm, Fate, Search, Step, Trace, Weight};
use maud::html;
use std::fmt::Write;

pub(crate) struct Tree<'a> {
    trace: &'a Trace,
    search: &'a Search,
    notation: Notation,
    /// Each node's place in the order of visiting, from 1.
    numbers: Vec<Option<usize>>,
    on_solution: Vec<bool>,
}

impl<'a> Tree<'a> {
    pub fn new(
        trace: &'a Trace,
        search: &'a Search,
        solution: Option<&[Move]>,
        notation: Notation,
    ) -> Self {
        let mut numbers = vec![None; trace.nodes.len()];
        for (number, step) in
            (1..).zip(trace.steps.iter().filter(|it| it.action != Action::Dropped))
        {
            numbers[step.node] = Some(number);
        }
        let mut path: Vec<Board> =
            solution.and(trace.nodes.first()).map(|it| it.board.clone()).into_iter().collect();
        for &direction in solution.unwrap_or_default() {
            path.extend(path.last().and_then(|it| it.after(direction)));
        }
        // Only the last iteration of a deepening search is marked. A bidirectional one has a
        // second root, from which the path runs backwards.
        let last_root = trace.nodes.iter().rposition(|it| it.origin.is_none());
        let mut places: Vec<Option<(usize, bool)>> = Vec::new();
        for (place, node) in trace.nodes.iter().enumerate() {
            let expected = match node.origin {
                Some((parent, _)) => places[parent].map(|(at, back): (usize, _)| {
                    (if back { at.wrapping_sub(1) } else { at + 1 }, back)
                }),
                None if search.algorithm.deepens() => {
                    (Some(place) == last_root).then_some((0, false))
                }
                None => {
                    Some(if place == 0 { (0, false) } else { (path.len().wrapping_sub(1), true) })
                }
            };
            places.push(
                expected.filter(|it| {
                    path.get(it.0) == Some(&node.board) && node.fate != Fate::Duplicate
                }),
            );
        }
        Tree {
            trace,
            search,
            notation,
            numbers,
            on_solution: places.iter().map(Option::is_some).collect(),
        }
    }

    fn captions(&self) -> Vec<String> {
        let ranking = match self.search.algorithm {
            Algorithm::Greedy => "f is h",
            _ if self.search.weight == Weight::ONE => "f is g + h",
            _ => "f is g + weight × h",
        };
        let captions = [
            self.search.algorithm.full_name().into(),
            self.search.to_string(),
            "Numbers give the order of visiting, and blue marks the solution.".into(),
            format!("Pale nodes were not queued, and {}.", self.notation.meaning()),
            format!("g is the moves made, h the estimate of those left, and {ranking}."),
        ];
        captions.into_iter().chain(cut_note(self.trace)).collect()
    }

    /// What a screen reader says: the first boards visited, in order.
    fn description(&self) -> String {
        const NAMED: usize = 100;
        let visited = self.trace.steps.iter().filter(|step| step.action != Action::Dropped);
        let describe = |step: &Step| {
            let node = &self.trace.nodes[step.node];
            let remark = if self.on_solution[step.node] { ", on the solution" } else { "" };
            format!("{} with {}{remark}", node.board, costs(self.search, node))
        };
        let visits: Vec<_> = visited.take(NAMED).map(describe).collect();
        format!(
            "{} nodes. {} It visits {}.",
            self.trace.nodes.len(),
            self.captions()[4..].join(" "),
            visits.join("; ")
        )
    }

    fn is_pale(&self, place: usize) -> bool {
        matches!(self.trace.nodes[place].fate, Fate::Duplicate | Fate::OverBound | Fate::Unused)
    }

    /// Each node's column. Subtrees are pushed together until they touch at some depth. A node
    /// stands above its first child, so that the root is in the corner where a viewer opens.
    fn columns(&self) -> Vec<f64> {
        let (nodes, families) = (&self.trace.nodes, self.trace.families());
        let mut offsets = vec![0.0; nodes.len()];
        // For each subtree and depth below its top, its leftmost and rightmost column.
        let mut outlines: Vec<Vec<(f64, f64)>> = vec![Vec::new(); nodes.len()];
        let mut arrange = |siblings: &[usize], outlines: &mut Vec<Vec<(f64, f64)>>| {
            let mut joint: Vec<(f64, f64)> = Vec::new();
            for &sibling in siblings {
                let own = std::mem::take(&mut outlines[sibling]);
                offsets[sibling] = joint
                    .iter()
                    .zip(&own)
                    .map(|(left, own)| left.1 + 1.0 - own.0)
                    .fold(0.0, f64::max);
                for (depth, (first, last)) in own.into_iter().enumerate() {
                    match joint.get_mut(depth) {
                        Some(span) => span.1 = last + offsets[sibling],
                        None => joint.push((first + offsets[sibling], last + offsets[sibling])),
                    }
                }
            }
            [(0.0, 0.0)].into_iter().chain(joint).collect()
        };
        // Children always come after their parents.
        for place in (0..nodes.len()).rev() {
            outlines[place] = arrange(&families[place], &mut outlines);
        }
        let roots: Vec<_> = (0..nodes.len()).filter(|&it| nodes[it].origin.is_none()).collect();
        let _: Vec<_> = arrange(&roots, &mut outlines);
        for (place, node) in nodes.iter().enumerate() {
            offsets[place] += node.origin.map_or(0.0, |(parent, _)| offsets[parent]);
        }
        offsets
    }

    pub fn svg(&self, start: &Board) -> String {
        let (nodes, columns, captions, style) =
            (&self.trace.nodes, self.columns(), self.captions(), BoardStyle::new(20.0));
        let (width, height) = style.size(start);
        let label_width =
            nodes.iter().map(|it| text_width(&costs(self.search, it)) * 0.72).fold(0.0, f64::max);
        let (pitch, level) = ((width + 24.0).max(label_width + 8.0).round(), height + 66.0);
        let top = 40.0 + 20.0 * captions.len() as f64;
        let centre = |place: usize| {
            (
                (16.0 + pitch * (columns[place] + 0.5)).round(),
                top + level * f64::from(nodes[place].g),
            )
        };
        let content = html! {
            @for (line, caption) in captions.iter().enumerate() {
                text x="16" y=(24 + 20 * line) fill=(if line == 0 { INK } else { FAINT }) { (caption) }
            }
            @for (place, node) in nodes.iter().enumerate() {
                @let ((x, y), is_marked) = (centre(place), self.on_solution[place]);
                @if let Some((parent, _)) = node.origin {
                    @let (from_x, from_y) = centre(parent);
                    path d={ "M" (from_x) " " (from_y + height + 19.0) "v11H" (x) "V" (y) } fill="none"
                        stroke=(if is_marked { ACCENT } else { "#8996a3" }) stroke-opacity=(if is_marked { 1.0 } else { 0.5 }) stroke-width=(if is_marked { 3 } else { 1 }) {}
                    text x=(x + 6.0) y=(y - 12.0) font-size="12" { (move_into(self.trace, node, self.notation).unwrap_or_default()) }
                }
                g transform={ "translate(" (x - width / 2.0) " " (y) ")" } opacity=[self.is_pale(place).then_some(0.4)] {
                    (BoardStyle { frame: if is_marked { ACCENT } else { style.frame }, ..style }.draw(&node.board))
                    text x=(width / 2.0) y=(height + 14.0) text-anchor="middle" font-size="11" { (costs(self.search, node)) }
                    @if let Some(number) = self.numbers[place] {
                        circle cx="-2" cy="-4" r="11" fill=(if is_marked { ACCENT } else { INK }) stroke="#fff" {}
                        text x="-2" text-anchor="middle" font-size="11" fill="#fff" { (number) }
                    }
                }
            }
        };
        let right = (0..nodes.len())
            .map(|it| centre(it).0 + pitch / 2.0)
            .chain(captions.iter().map(|it| text_width(it) * 0.9))
            .fold(0.0, f64::max);
        let bottom = (0..nodes.len()).map(|it| centre(it).1 + height).fold(top, f64::max);
        let label = format!("The tree of {} from {start}", self.search.brief());
        svg(right + 24.0, bottom + 32.0, &label, &self.description(), content).into_string() + "\n"
    }

    pub fn dot(&self) -> String {
        let title = self.captions().join("\n");
        let mut text = format!(
            "digraph search {{\n  label={title:?}; labelloc=t; ordering=out; fontname=Helvetica;\n  node [shape=box, style=rounded, fontname=Courier];\n  edge [fontname=Helvetica];\n"
        );
        for (place, node) in self.trace.nodes.iter().enumerate() {
            let look = match (self.on_solution[place], self.is_pale(place)) {
                (true, _) => format!(", color={ACCENT:?}, penwidth=3"),
                (_, true) => ", color=gray, fontcolor=gray".into(),
                _ => String::new(),
            };
            let number = self.numbers[place].map(|it| format!("#{it}")).unwrap_or_default();
            let label = super::words::boards_in_rows(&[(number, node.board.clone())])
                + &costs(self.search, node);
            let _ =
                writeln!(text, "  n{place} [label={:?}{look}];", label.trim_start_matches('\n'));
            if let Some(((parent, _), name)) =
                node.origin.zip(move_into(self.trace, node, self.notation))
            {
                let _ = writeln!(text, "  n{parent} -> n{place} [label={name:?}{look}];");
            }
        }
        text + "}\n"
    }
}
