//! The library and the tool, tested from outside. One binary links quicker than many.

mod bands;
mod bindings;
mod board_files;
mod boards;
mod browser;
mod cancelling;
mod classes;
mod commands;
mod contexts;
mod conventions;
mod costs;
mod databases;
mod dense;
mod domains;
mod errors;
mod figures;
mod files;
mod goals;
#[cfg(unix)]
mod graded_programs;
mod grading;
mod graphs;
mod handouts;
mod identifying;
mod imports;
mod jobs;
mod known_answers;
mod labels;
mod large_boards;
mod learned_heuristics;
mod library;
mod limits;
mod manual;
mod moves;
mod naive;
mod oracle;
mod other_puzzles;
#[cfg(unix)]
mod outputs;
mod own_heuristics;
#[cfg(unix)]
mod own_solvers;
#[cfg(unix)]
mod own_values;
#[cfg(unix)]
mod printouts;
mod problems;
#[cfg(target_os = "linux")]
mod processes;
mod released_output;
mod reports;
mod round_trips;
mod samples;
mod shards;
mod student;
#[cfg(target_os = "linux")]
mod submissions;
mod syllabus;
mod theorems;
mod tool;
mod traces;
mod training_data;
mod variants;
mod verdicts;
