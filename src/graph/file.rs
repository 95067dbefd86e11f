//! A graph from a table of its edges.

use super::builder::Builder;
use super::{Graph, Origin};
use crate::context::Context;
use crate::error::{Result, Setting, bad_input};
use crate::input::{Column, InputText, Records, parse_decimal};
use crate::text::excerpt;
use std::borrow::Cow;

const FROM: Column = &[
    "from",
    "source",
    "src",
    "origin",
    "start",
    "tail",
    "node1",
    "node_1",
    "city1",
    "from_node",
    "fromnodeid",
];
const TO: Column = &[
    "to",
    "target",
    "dst",
    "dest",
    "destination",
    "end",
    "head",
    "node2",
    "node_2",
    "city2",
    "to_node",
    "tonodeid",
];
const COST: Column = &["cost", "weight", "distance", "length", "dist"];

impl Graph {
    /// `flags` are those that gave it, but for its goal.
    pub fn read(
        text: InputText,
        goal: &str,
        is_directed: bool,
        mut flags: Vec<(&'static str, Option<String>)>,
        context: &Context,
    ) -> Result<Graph> {
        let mut records = Records::new(text, &[FROM, TO]);
        let (name, locate) = (records.path.display().to_string(), records.locator());
        let has_header = !records.header.is_empty();
        if !has_header {
            records.guess_separator();
        }
        let [from, to] =
            [(FROM, 0), (TO, 1)].map(|(column, usual)| records.place_of(column).unwrap_or(usual));
        let cost_place = if has_header { records.place_of(COST) } else { Some(2) };
        let is_other =
            |&(place, name): &(usize, &String)| place != from && place != to && !name.is_empty();
        if let Some((_, other)) =
            records.header.iter().enumerate().find(is_other).filter(|_| cost_place.is_none())
        {
            context.warn(&bad_input!(
                "{name} has no column cost, so each edge costs 1, and '{}' is ignored",
                excerpt(other)
            ));
        }

        let mut builder = Builder::new(context);
        let mut has_costs = None;
        let mut add = |cells: &[Cow<str>]| {
            let cell =
                |place: usize| cells.get(place).map(|cell| &**cell).filter(|cell| !cell.is_empty());
            let Some((from, to)) =
                cell(from).zip(cell(to)).filter(|_| has_header || cells.len() <= 3)
            else {
                return Err(bad_input!(
                    "an edge has two nodes and perhaps a cost, under the header from,to,cost"
                ));
            };
            let is_column =
                |cell: &Cow<str>| [FROM, TO, COST].concat().contains(&&*cell.to_lowercase());
            if !has_header && has_costs.is_none() && cells.iter().all(is_column) {
                return Err(bad_input!("the header needs both the columns from and to"));
            }
            let advice =
                if has_header { "" } else { ": if this is a header, write it as from,to,cost" };
            let cost = cost_place
                .and_then(cell)
                .map(parse_decimal)
                .transpose()
                .map_err(|fault| fault.then(advice))?;
            if *has_costs.get_or_insert(cost.is_some()) != cost.is_some() {
                return Err(bad_input!("some edges have a cost, and others have none"));
            }
            let ends = [builder.names.number(from)?, builder.names.number(to)?];
            builder.add(ends[0], ends[1], cost.unwrap_or(1.0))
        };
        records.for_each(|line, cells| {
            cells.and_then(&mut add).map_err(|fault| locate(line, fault))
        })?;
        if builder.is_empty() {
            return Err(bad_input!("there is no edge in {name}"));
        }

        let (mut forward, unit) = builder.adjacency(is_directed)?;
        let names = &builder.names;
        if let Some(ends) = forward.merge_parallel() {
            let [from, to] = ends.map(|node| excerpt(names.get(node)));
            let warning = bad_input!(
                "{name} has several costs between {from} and {to}, of which the lowest counts"
            );
            context.warn(&match is_directed {
                true => warning,
                false => {
                    warning.then("; for one-way edges, give ").naming(Setting::Other("directed"))
                }
            });
        }
        if let Some([first, second]) = names.near_twins().map(|twins| twins.map(excerpt)) {
            context.warn(&bad_input!(
                "{name} has both '{first}' and '{second}', which are taken to be two nodes"
            ));
        }
        let goal = names
            .find(goal)
            .map_err(|fault| bad_input!("").naming(Setting::Goal).then(": ").quoting(&fault))?;
        flags.extend((!flags.is_empty()).then(|| ("goal", Some(names.get(goal).into()))));
        Ok(Graph::new(
            builder,
            forward,
            unit,
            vec![goal],
            Origin { flags, is_directed, labels: Vec::new() },
        ))
    }
}
