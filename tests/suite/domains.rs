//! The searches on domains and with algorithms that come from outside the crate.

use crate::library::context;
use slidespace::heuristic::InformedProblem;
use slidespace::jobs::domain::{DomainCompare, StateSpace};
use slidespace::search::{
    Fate, GoalTest, Kind, Parameter, Prune, SearchStatistics, StepAction, TieBreak, TieLead,
};
use slidespace::tiles::Operator;
use slidespace::{
    Algorithm, Board, Compare, Context, Domain, Error, Instance, Move, Problem, Puzzle, Report,
    Result, Search, SearchJob, StatsJob, Style,
};

fn search(spec: &str) -> Search {
    spec.parse().unwrap()
}

fn informed(goal: &str, cost: &str) -> InformedProblem {
    let problem = Puzzle::new().goal(goal).cost(&cost.parse().unwrap()).problem().unwrap();
    let manhattan: slidespace::Heuristic = "manhattan".parse().unwrap();
    InformedProblem::new(&manhattan.prepare(&problem, &context()).unwrap(), &context())
}

/// A built-in search that is run through the trait, as a user's would be.
struct ThroughTrait(Search);

impl Algorithm<InformedProblem> for ThroughTrait {
    fn name(&self) -> String {
        "mine".into()
    }

    fn search(
        &self,
        domain: &InformedProblem,
        start: &Board,
        statistics: &mut SearchStatistics,
    ) -> Result<Option<Vec<Operator>>> {
        self.0.search(domain, start, statistics)
    }
}

#[test]
fn a_search_on_the_plain_domain_has_the_counts_of_the_fast_paths() {
    let specs = "bfs dfs ucs astar astar:weight=2,ties=heapq greedy iddfs idastar rbfs dfbnb smastar:nodes=40 beam:width=3 hill bibfs astar:prune=path \
        best-first:f=g+h*h xdp:weight=2 focal:weight=2 dps:weight=2 arastar:weight=2 bts astar:batch=5";
    for cost in ["unit", "L=2,U=3"] {
        let problem = informed("123/450", cost).problem().clone();
        for spec in specs.split(' ') {
            // The domain tries its moves in alphabetical order.
            let built_in = search(spec).order(Move::ALL).unwrap();
            let searches = [built_in, Search::custom(ThroughTrait(search(spec)))];
            let result = Compare::new(&problem, &searches).run_in(&context()).unwrap();
            let [built_in, own] = [0, 1].map(|place| {
                let all = &result.searches[place].overall;
                (
                    all.solved,
                    &all.cost,
                    &all.length,
                    &all.expanded,
                    &all.generated,
                    all.queued(),
                    &all.peak_frontier,
                )
            });
            assert_eq!(built_in, own, "{spec} under {cost}");
        }
    }
}

#[test]
fn the_state_space_of_the_tiles_is_their_census() {
    for cost in ["unit", "tile", "multi-tile", "L=2,U=3"] {
        let problem = informed("123/450", cost).problem().clone();
        let space = StateSpace::explore(&problem, "412/503".parse().unwrap(), &context()).unwrap();
        assert_eq!(
            space.histogram(),
            StatsJob::new(&problem).run_in(&context()).unwrap().histogram
        );
    }
}

/// A directed graph to node 0, as `(from, to, cost)`.
struct Graph(&'static [(u8, u8, u64)]);

impl Domain for Graph {
    type State = u8;
    type Action = usize;

    fn is_goal(&self, node: &u8) -> bool {
        *node == 0
    }

    fn actions(&self, node: &u8) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(|&edge| self.0[edge].0 == *node)
    }

    fn apply(&self, node: &mut u8, edge: usize) {
        *node = self.0[edge].1;
    }

    fn inverse(&self, _: usize) -> Option<usize> {
        None
    }

    fn action_cost(&self, _: &u8, edge: usize) -> u64 {
        self.0[edge].2
    }
}

/// Node 5 is a dead end, and the edge from 2 to 1 is free.
const ROADS: Graph = Graph(&[
    (4, 5, 1),
    (4, 0, 9),
    (4, 3, 2),
    (3, 4, 1),
    (3, 2, 3),
    (2, 1, 0),
    (1, 0, 1),
    (2, 5, 1),
]);

#[test]
fn one_way_edges_dead_ends_and_free_edges_are_searched_rightly() {
    let space = StateSpace::explore(&ROADS, 4, &context()).unwrap();
    let distances: Vec<_> = space.distances().map(|(&node, distance)| (node, distance)).collect();
    assert_eq!((distances, space.dead_ends()), (vec![(0, 0), (1, 1), (2, 1), (3, 4), (4, 6)], 1));

    let judged = |spec| {
        DomainCompare::new(&space, &[&search(spec)])
            .run_in(&context())
            .map(|mut all| all.remove(0).overall)
    };
    for spec in [
        "ucs",
        "astar",
        "idastar",
        "idastar:prune=path",
        "rbfs",
        "dfbnb",
        "smastar",
        "xup",
        "dps",
        "arastar:weight=3",
        "bts",
        "astar:batch=3",
    ] {
        assert_eq!(judged(spec).unwrap().optimal, 5, "{spec}");
    }
    // The fewest edges lead from 3 and 4 over the one that costs 9.
    for spec in ["bfs", "iddfs"] {
        assert_eq!(judged(spec).map(|all| (all.solved, all.optimal)).unwrap(), (5, 3), "{spec}");
    }
    for spec in ["hill:sideways=9", "anneal"] {
        assert!(judged(spec).unwrap().stuck > 0, "{spec}");
    }
    for (spec, cause) in [
        ("bibfs", "goal_state"),
        ("mm", "goal_state"),
        ("genetic", "all its actions"),
        ("twin", "sliding tiles"),
        ("astar:h=misplaced", "sliding tiles"),
        ("bfs:order=UDLR", "sliding tiles"),
        ("astar:ties=board", "sliding tiles"),
    ] {
        assert!(judged(spec).unwrap_err().to_string().contains(cause), "{spec}");
    }
}

#[test]
fn searches_from_both_ends_are_optimal_on_a_plain_domain() {
    let problem = informed("123/450", "L=2,U=3").problem().clone();
    let space = StateSpace::explore(&problem, "123/450".parse().unwrap(), &context()).unwrap();
    let result = DomainCompare::new(&space, &[&search("mm")]).run_in(&context()).unwrap();
    assert_eq!(result[0].overall.optimal, 360);
}

#[test]
fn an_endless_space_is_refused_at_the_memory_budget() {
    struct Upwards;
    impl Domain for Upwards {
        type State = u64;
        type Action = ();

        fn is_goal(&self, _: &u64) -> bool {
            false
        }
        fn actions(&self, _: &u64) -> impl Iterator<Item = ()> {
            std::iter::once(())
        }
        fn apply(&self, number: &mut u64, (): ()) {
            *number += 1;
        }
        fn inverse(&self, (): ()) -> Option<()> {
            None
        }
    }
    let refusal = StateSpace::explore(&Upwards, 0, &Context::new().max_memory(1 << 20)).err();
    assert!(matches!(refusal, Some(Error::Limit { .. })));
}

/// Counts expansions until it is stopped, or else gives these moves from every start.
struct Fixed(Option<&'static [Move]>);

impl Algorithm<InformedProblem> for Fixed {
    fn name(&self) -> String {
        "<fixed>".into()
    }

    fn search(
        &self,
        _: &InformedProblem,
        _: &Board,
        statistics: &mut SearchStatistics,
    ) -> Result<Option<Vec<Operator>>> {
        loop {
            statistics.count_expansion()?;
            if let Some(moves) = self.0 {
                return Ok(Some(moves.iter().copied().map(Operator::single).collect()));
            }
        }
    }
}

#[test]
fn an_own_algorithm_is_replayed_and_held_to_the_node_limit() {
    let goal: Board = "123/450".parse().unwrap();
    let compare = |moves| {
        Compare::new(&goal, &[Search::custom(Fixed(moves))])
            .boards(vec!["123/405".parse().unwrap()])
            .max_nodes(7)
            .run_in(&context())
    };
    let right = compare(Some(&[Move::Right])).unwrap();
    assert_eq!(right.searches[0].overall.optimal, 1);
    let page = right.page(&Style::default()).unwrap();
    assert!(page.contains("&lt;fixed&gt;"));
    assert!(!page.contains("class=\"command\""), "the tool cannot run such a search");
    let folder = tempfile::tempdir().unwrap();
    assert!(
        right
            .save_shard(&folder.path().join("0.shard"), &context())
            .unwrap_err()
            .to_string()
            .contains("built-in searches")
    );

    let fault = |moves| compare(Some(moves)).unwrap_err().to_string();
    assert!(fault(&[Move::Down]).ends_with("from 1 2 3/4 0 5 is wrong: action 1, D, is illegal"));
    assert!(fault(&[Move::Left]).ends_with("it ends at 1 2 3/0 4 5"));
    let endless = &compare(None).unwrap().searches[0].overall;
    assert_eq!((endless.gave_up, endless.expanded.sum()), (1, 7));
}

#[test]
fn typed_values_give_the_search_that_their_spec_does() -> Result<()> {
    let cases = [
        (
            Search::new(Kind::AStar)
                .weight(1.5)?
                .prune(Prune::Closed)?
                .test(GoalTest::Child)?
                .ties(Some(TieLead::LowG), TieBreak::Java)?,
            "astar:weight=1.5,prune=closed,test=child,ties=g+java",
        ),
        (Search::new(Kind::Dfs).limit(5)?.named("five")?, "dfs:limit=5,name=five"),
        (
            Search::new(Kind::Genetic)
                .parameter(Parameter::Mutation(0.25))?
                .parameter(Parameter::Seed(7))?,
            "genetic:mutation=0.25,seed=7",
        ),
    ];
    for (typed, spec) in cases {
        assert_eq!(typed.to_string(), search(spec).to_string());
    }
    assert!(Search::new(Kind::Bfs).weight(2.0).is_err());
    assert!(Search::new(Kind::AStar).weight(f64::NAN).is_err());
    assert!(Search::new(Kind::IdaStar).prune(Prune::Seen).is_err());
    Ok(())
}

/// Nilsson's figure of A* with misplaced tiles.
#[test]
fn a_trace_can_be_read_as_data() -> Result<()> {
    let instance = Instance::new("283/164/705".parse()?, Problem::new(&"123/804/765".parse()?))?;
    let job = SearchJob::new(&instance, &[search("astar:h=misplaced")]).trace(100);
    let trace = job.run_in(&context())?.runs.remove(0).trace.expect("it was asked for");
    let first = &trace.steps[0];
    let children =
        first.children.iter().map(|&child| (trace.f(trace.entry(child)), trace.nodes[child].fate));
    assert_eq!(children.collect::<Vec<_>>(), [6.0, 4.0, 6.0].map(|f| (f, Fate::Queued)));
    assert_eq!((trace.h(first.taken.node), &trace.nodes[0].state), (4.0, &instance.board));
    let last = trace.steps.last().unwrap();
    assert_eq!(
        (last.action, trace.nodes[last.taken.node].g, trace.is_cut),
        (StepAction::Goal, 5, false)
    );
    Ok(())
}
