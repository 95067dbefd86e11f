//! `export`.

use super::SpaceJobs;
use crate::context::Meter;
use crate::domain::{Description, StateLayout};
use crate::error::{Result, bad_input};
use crate::jobs::export::{Array, EDGES_HEADER, Exported, require_array_ending, write_in_chunks};
use crate::notation::csv_cell;
use crate::numbers::narrow;
use crate::platform::OutputFile;
use crate::store::npy::ArrayHeader;
use std::io::Write;
use std::path::Path;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

const IN_MEMORY: &str = "it is in memory";
/// About what a row has besides its states.
const ROW_BYTES: u64 = 12;

type Open<'a> = Box<dyn FnOnce(u64) -> Result<OutputFile> + 'a>;

impl SpaceJobs {
    /// `ending` names the format, and `open` is given about the size of the output.
    pub fn export(
        &self,
        path: &Path,
        ending: &str,
        array: Array,
        open: Open,
    ) -> Result<Exported<Description>> {
        require_array_ending(path, ending, array)?;
        let is_array = ending == "npy";
        if is_array
            && (array == Array::BestMoves
                || (array == Array::Boards && self.puzzle.layout == StateLayout::Name))
        {
            return Err(bad_input!(
                "the {} has no such array: CSV has its states, distances and best moves",
                self.puzzle.name
            ));
        }
        let table = self.solver.table()?;
        table.require_solvable()?;
        let (space, unit, states) =
            (&*self.space, self.puzzle.cost_unit, table.solvable.len() as u64);
        let first = table.entry(0).0;
        let terms =
            format!(",{},{}", csv_cell(&self.puzzle.goal), csv_cell(&self.puzzle.cost_model));
        let mut file = open(
            states
                * if is_array {
                    8
                } else {
                    ROW_BYTES + (space.write_state(&first).len() + terms.len()) as u64
                },
        )?;
        let header = |descr: &str, columns: Option<u64>| {
            ArrayHeader {
                descr: descr.into(),
                shape: [states].into_iter().chain(columns).collect(),
                made_for: None,
            }
            .to_bytes()
        };
        file.put(&match array {
            _ if !is_array => b"board,index,distance,best_moves,goal,cost_model\n".to_vec(),
            Array::Boards => header("|u1", Some(first.len() as u64)),
            _ => header(if unit.is_whole() { "<i8" } else { "<f8" }, None),
        })?;
        write_in_chunks(
            file,
            &Meter::new(states, self.context.stage("exporting")),
            states,
            &|index, bytes| {
                let (state, distance) = table.entry(narrow(index));
                match array {
                    _ if !is_array => {
                        let best: Vec<_> = table
                            .best_successors(&state)
                            .iter()
                            .map(|&(action, _)| space.move_name(&state, action))
                            .collect();
                        let (board, best) =
                            (space.write_state(&state), best.join(space.move_separator()));
                        writeln!(
                            bytes,
                            "{},{index},{},{}{terms}",
                            csv_cell(&board),
                            unit.real_of(distance),
                            csv_cell(&best)
                        )
                        .expect(IN_MEMORY);
                    }
                    Array::Boards => bytes.extend(state),
                    _ if unit.is_whole() => bytes.extend(distance.to_le_bytes()),
                    _ => bytes.extend(unit.real_of(distance).to_le_bytes()),
                }
            },
        )?;
        Ok(Exported {
            problem: (*self.puzzle).clone(),
            states,
            path: path.into(),
            array: is_array.then_some(array),
            edges: None,
        })
    }

    /// Each move of each state, as a table of edges.
    pub fn export_edges(&self, path: &Path, open: Open) -> Result<Exported<Description>> {
        let table = self.solver.table()?;
        let (space, members, edges) = (&*self.space, table.members(), AtomicU64::new(0));
        let states = members.len() as u64;
        let mut file = open(2 * states * (ROW_BYTES + 2 * self.puzzle.drawn_goal.len() as u64))?;
        file.put(EDGES_HEADER)?;
        write_in_chunks(
            file,
            &Meter::new(states, self.context.stage("exporting")),
            states,
            &|place, bytes| {
                let state = table.ranking.state(members[narrow::<usize>(place)].into());
                let (from, actions) = (space.write_state(&state), space.actions(&state));
                edges.fetch_add(actions.len() as u64, Relaxed);
                for action in actions {
                    // With all its digits, so that the graph has the same distances.
                    let cost =
                        space.action_cost(&state, action) as f64 / self.puzzle.cost_unit.one as f64;
                    let to = space.write_state(&space.result(&state, action));
                    writeln!(bytes, "{},{},{cost}", csv_cell(&from), csv_cell(&to))
                        .expect(IN_MEMORY);
                }
            },
        )?;
        Ok(Exported {
            problem: (*self.puzzle).clone(),
            states,
            path: path.into(),
            array: None,
            edges: Some(edges.into_inner()),
        })
    }
}
