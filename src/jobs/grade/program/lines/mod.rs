//! A program that reads a board a line, and answers each on a line.

mod session;
mod transcript;

pub(crate) use transcript::GradedProgram;
