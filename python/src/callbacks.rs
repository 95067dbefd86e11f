//! The user's functions, which a job asks through the thread that waits for it.

use crate::job_thread::{Message, PendingJob};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use slidespace::Error;
use slidespace::commands::{HeuristicFunction, SolverFunction};
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};

/// Boards for one of the functions. The package has wrapped each, so that it takes their tiles and
/// those of a goal, and gives bytes.
pub struct Question {
    function: usize,
    tiles: Vec<u8>,
    goal: Vec<u8>,
    reply: Sender<Vec<u8>>,
}

impl Question {
    pub fn put_to(self, functions: &[Bound<PyAny>]) -> PyResult<()> {
        let function = &functions[self.function];
        let py = function.py();
        let answer =
            function.call1((PyBytes::new(py, &self.tiles), PyBytes::new(py, &self.goal)))?;
        // The job may have failed meanwhile, and then says so itself.
        let _ = self.reply.send(answer.cast::<PyBytes>()?.as_bytes().to_vec());
        Ok(())
    }
}

impl<'py> PendingJob<'py> {
    /// A way for any thread to call `function`. If that raises, the asker learns only of a cancel.
    fn asker(
        &mut self,
        function: Bound<'py, PyAny>,
    ) -> impl Fn(&[u8], &[u8]) -> slidespace::Result<Vec<u8>> + use<> {
        self.functions.push(function);
        let function = self.functions.len() - 1;
        let sender = self.sender.clone();
        move |tiles, goal| {
            let (reply, answer) = channel();
            let question = Question { function, tiles: tiles.to_vec(), goal: goal.to_vec(), reply };
            sender.send(Message::Question(question)).map_err(|_| Error::Cancelled)?;
            answer.recv().map_err(|_| Error::Cancelled)
        }
    }

    /// `function` gives a float64 for each board.
    pub fn heuristic(&mut self, function: Bound<'py, PyAny>) -> Arc<HeuristicFunction> {
        let ask = self.asker(function);
        Arc::new(move |tiles, goal, values| {
            bytemuck::cast_slice_mut(values).copy_from_slice(&ask(tiles, goal)?);
            Ok(())
        })
    }

    /// `function` gives a line of UTF-8. It is told of no goal.
    pub fn solver(&mut self, function: Bound<'py, PyAny>) -> Arc<SolverFunction> {
        let ask = self.asker(function);
        Arc::new(move |tiles| Ok(String::from_utf8_lossy(&ask(tiles, &[])?).into_owned()))
    }
}
