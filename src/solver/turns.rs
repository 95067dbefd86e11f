//! Hands on the solutions of a batch in order, each as soon as those before it are there.

use super::Solution;
use crate::error::Result;
use std::collections::BTreeMap;
use std::sync::Mutex;

/// Is given the next solutions of a batch, with `None` for an unsolvable board. Any thread may
/// call it, and it must not wait for rayon's other threads, which may be waiting for it.
pub(crate) type SolutionSink<'a> = &'a mut (dyn FnMut(Vec<Option<Solution>>) -> Result<()> + Send);

pub(super) struct Turns<'a>(Mutex<Queue<'a>>);

struct Queue<'a> {
    /// The place in the batch whose turn it is.
    next: usize,
    early: BTreeMap<usize, Option<Solution>>,
    sink: SolutionSink<'a>,
}

impl<'a> Turns<'a> {
    pub fn new(sink: SolutionSink<'a>) -> Self {
        Turns(Mutex::new(Queue { next: 0, early: BTreeMap::new(), sink }))
    }

    pub fn finish(&self, place: usize, solution: Option<Solution>) -> Result<()> {
        let queue = &mut *self.0.lock().expect("no thread panics with the lock");
        queue.early.insert(place, solution);
        let mut due = Vec::new();
        while let Some(solution) = queue.early.remove(&queue.next) {
            due.push(solution);
            queue.next += 1;
        }
        if due.is_empty() { Ok(()) } else { (queue.sink)(due) }
    }
}
