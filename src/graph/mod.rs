//! A graph whose nodes have names. A state is a node's number, and an action is the place of an arc.

mod adjacency;
mod builder;
mod file;
mod names;

use crate::context::{Context, Reservation};
use crate::domain::{CostKind, CostUnit, Description, Domain, StateLayout};
use crate::error::{Result, bad_input};
use crate::input::StateReader;
use crate::numbers::narrow;
use crate::space::{Action, Direction, Edge, Properties, Ranking, Space, State};
use crate::text::{excerpt, grouped, printable};
use adjacency::Adjacency;
use builder::Builder;
use names::Names;
use std::sync::{Arc, OnceLock};

/// The states and moves that a user's program has listed.
#[derive(Clone, Debug, Default)]
pub struct ListedSpace {
    /// They must differ.
    pub names: Vec<String>,
    /// The numbers of the states that are goals, ascending.
    pub goals: Vec<u32>,
    /// In the order of the states that they leave.
    pub moves: Vec<ListedMove>,
}

/// A move of a [`ListedSpace`].
#[derive(Clone, Debug)]
pub struct ListedMove {
    /// The number of the state that it leaves.
    pub from: u32,
    /// That of the state that it leads to.
    pub to: u32,
    /// What a solution calls it.
    pub name: String,
    /// It must not be negative.
    pub cost: f64,
}

struct Origin {
    /// The flags that give the graph. There are none unless it is from a file.
    flags: Vec<(&'static str, Option<String>)>,
    is_directed: bool,
    /// By arc, the name of its move. Without those, a move is named by the node that it leads to.
    labels: Vec<String>,
}

pub(crate) struct Graph {
    names: Names,
    forward: Adjacency,
    /// Only if it is directed.
    backward: Option<Adjacency>,
    /// Ascending.
    goals: Vec<u32>,
    unit: CostUnit,
    least_cost: u64,
    highest_cost: u64,
    origin: Origin,
    /// The places of each node's arcs, in the order of their targets.
    by_target: OnceLock<Vec<u32>>,
    is_reversible: OnceLock<bool>,
    _memory: Reservation,
}

fn state_of(node: u32) -> State {
    State::from_slice(&node.to_le_bytes())
}

fn node_of(state: &State) -> u32 {
    u32::from_le_bytes([state[0], state[1], state[2], state[3]])
}

impl Graph {
    fn new(
        builder: Builder,
        forward: Adjacency,
        unit: CostUnit,
        goals: Vec<u32>,
        origin: Origin,
    ) -> Graph {
        let costs = || forward.costs.iter().copied();
        Graph {
            names: builder.names,
            backward: origin.is_directed.then(|| forward.reversed()),
            goals,
            unit,
            least_cost: costs().min().unwrap_or(1),
            highest_cost: costs().max().unwrap_or(1),
            forward,
            origin,
            by_target: OnceLock::new(),
            is_reversible: OnceLock::new(),
            _memory: builder.memory,
        }
    }

    pub fn of_listed(
        ListedSpace { names, goals, moves }: &ListedSpace,
        context: &Context,
    ) -> Result<Graph> {
        let mut builder = Builder::new(context);
        for (number, name) in (0..).zip(names) {
            if builder.names.number(name)? != number {
                return Err(bad_input!("two states have the name '{}'", excerpt(name)));
            }
        }
        let is_known = |&node: &u32| (node as usize) < names.len();
        let is_sound = goals.is_sorted() && moves.is_sorted_by_key(|own| own.from);
        if !is_sound
            || !goals.iter().chain(moves.iter().flat_map(|own| [&own.from, &own.to])).all(is_known)
        {
            return Err(bad_input!(
                "the moves and goals of a space must follow the order of its states"
            ));
        }
        for ListedMove { from, to, name, cost } in moves {
            let locate = |fault| {
                bad_input!("the move {} from {}: ", excerpt(name), excerpt(&names[*from as usize]))
                    .quoting(&fault)
            };
            builder.add(*from, *to, *cost).map_err(locate)?;
        }
        let (forward, unit) = builder.adjacency(true)?;
        let labels =
            moves.iter().map(|own| printable(&own.name.replace(['\n', '\t'], " "))).collect();
        Ok(Graph::new(
            builder,
            forward,
            unit,
            goals.clone(),
            Origin { flags: Vec::new(), is_directed: true, labels },
        ))
    }

    /// The places of the arcs from one node to another.
    fn arcs_between(&self, from: u32, to: u32) -> &[u32] {
        let target = |&place: &u32| self.forward.targets[place as usize];
        let by_target = self.by_target.get_or_init(|| {
            let mut places: Vec<_> = (0..narrow(self.forward.targets.len())).collect();
            (0..narrow(self.names.len()))
                .for_each(|node| places[self.forward.places(node)].sort_by_key(target));
            places
        });
        let own = &by_target[self.forward.places(from)];
        &own[own.partition_point(|place| target(place) < to)
            ..own.partition_point(|place| target(place) <= to)]
    }

    fn adjacency(&self, direction: Direction) -> &Adjacency {
        self.backward.as_ref().filter(|_| direction == Direction::Backward).unwrap_or(&self.forward)
    }
}

impl Domain for Graph {
    type State = State;
    type Action = Action;

    fn is_goal(&self, state: &State) -> bool {
        self.goals.binary_search(&node_of(state)).is_ok()
    }

    fn actions(&self, state: &State) -> impl Iterator<Item = Action> {
        self.forward.places(node_of(state)).map(narrow)
    }

    fn apply(&self, state: &mut State, arc: Action) {
        *state = state_of(self.forward.targets[arc as usize]);
    }

    /// Where several arcs join two nodes, those of the two directions are paired in their order.
    fn inverse(&self, arc: Action) -> Option<Action> {
        let (from, to) = (self.forward.source(arc), self.forward.targets[arc as usize]);
        self.arcs_between(to, from)
            .get(self.arcs_between(from, to).binary_search(&arc).ok()?)
            .copied()
    }

    fn action_cost(&self, _: &State, arc: Action) -> u64 {
        self.forward.costs[arc as usize]
    }

    fn goal_state(&self) -> Option<State> {
        let [goal] = self.goals[..] else { return None };
        let all_have_inverses =
            || (0..narrow(self.forward.targets.len())).all(|arc| self.inverse(arc).is_some());
        (!self.origin.is_directed || *self.is_reversible.get_or_init(all_have_inverses))
            .then(|| state_of(goal))
    }

    fn least_action_cost(&self) -> u64 {
        self.least_cost
    }

    fn all_actions(&self) -> Vec<Action> {
        (0..narrow(self.forward.targets.len())).collect()
    }
}

impl Ranking for Arc<Graph> {
    fn ranks(&self) -> u64 {
        self.names.len() as u64
    }

    fn rank(&self, state: &State) -> Option<u64> {
        Some(node_of(state).into())
    }

    fn state(&self, rank: u64) -> State {
        state_of(narrow(rank))
    }

    fn edges(&self, rank: u64, direction: Direction, edges: &mut Vec<Edge>) {
        let arcs = self.adjacency(direction);
        edges.extend(
            arcs.places(narrow(rank))
                .map(|place| (u64::from(arcs.targets[place]), arcs.costs[place])),
        );
    }
}

impl StateReader for Graph {
    fn read_state(&self, text: &str) -> Result<State> {
        self.names.find(text).map(state_of)
    }
}

impl Space for Graph {
    fn description(&self) -> Description {
        let goal = match self.goals[..] {
            [only] => self.names.get(only).to_owned(),
            [] => "none".into(),
            _ => format!("any of {} states", grouped(self.goals.len() as u64)),
        };
        let is_unit = self.unit.is_whole() && (self.least_cost, self.highest_cost) == (1, 1);
        let ways = if self.origin.is_directed { "one way" } else { "both ways" };
        Description {
            name: format!("graph of {} nodes", grouped(self.names.len() as u64)),
            puzzle: Some("graph".into()),
            size: self.names.len().to_string(),
            cost_model: if is_unit { "unit" } else { "edges" }.into(),
            terms: goal.clone(),
            rules: format!(
                "The goal is {goal}. An edge leads {ways}, and {}.",
                if is_unit { "costs 1" } else { "has a cost of its own" }
            ),
            notation: if self.origin.labels.is_empty() {
                "a move names the next node"
            } else {
                "moves have your own names"
            },
            flags: self.origin.flags.clone(),
            needs_size: false,
            layout: StateLayout::Name,
            drawn_goal: goal.clone(),
            goal,
            cost_kind: if is_unit { CostKind::Unit } else { CostKind::Prices },
            cost_unit: self.unit,
            gap_step: 1,
            states: None,
            is_classic: false,
            is_default: false,
            has_placements: false,
        }
    }

    fn properties(&self) -> Properties {
        Properties {
            ranks: Some(self.names.len() as u64),
            highest_cost: self.highest_cost,
            is_explicit: true,
            ..Properties::default()
        }
    }

    fn write_state(&self, state: &State) -> String {
        self.names.get(node_of(state)).into()
    }

    /// The name, and a zero byte to end it.
    fn plain_form(&self, state: &State) -> Box<[u8]> {
        self.names.get(node_of(state)).bytes().chain([0]).collect()
    }

    fn move_name(&self, _: &State, arc: Action) -> String {
        let label = self.origin.labels.get(arc as usize).map(String::as_str);
        label.unwrap_or_else(|| self.names.get(self.forward.targets[arc as usize])).into()
    }

    fn move_separator(&self) -> &'static str {
        ", "
    }

    fn goals(&self) -> Result<Vec<State>> {
        Ok(self.goals.iter().copied().map(state_of).collect())
    }

    fn predecessors(&self, state: &State, found: &mut Vec<(State, u64)>) {
        let arcs = self.adjacency(Direction::Backward);
        found.extend(
            arcs.places(node_of(state))
                .map(|place| (state_of(arcs.targets[place]), arcs.costs[place])),
        );
    }

    fn ranking(self: Arc<Self>) -> Box<dyn Ranking> {
        Box::new(self)
    }

    fn random_state(&self, below: &mut dyn FnMut(u64) -> u64) -> State {
        state_of(narrow(below(self.names.len() as u64)))
    }
}
