//! The folder in which databases wait for the next run.

use super::{Event, Listener};
use crate::error::{Error, Result};
use crate::pattern::{Partition, PatternDatabase, Tier};
use crate::progress::Progress;
use crate::puzzle::{Board, Shape, Symmetry};
use crate::store::OutputFile;
use crate::table::{QUICK_TABLE_CELLS, Table};
use std::io::{self, ErrorKind};
use std::path::PathBuf;

#[derive(Clone)]
pub(crate) struct Cache {
    pub folder: Option<PathBuf>,
}

/// The goal whose databases serve `goal`: turned so that rows are short and the blank comes
/// early, with its tiles ascending.
pub(super) fn canonical_goal(goal: &Board) -> Board {
    let symmetry = Symmetry::canonical(goal);
    let mut tiles = Board::blank_first(goal.shape()).tiles().to_vec();
    tiles[..=symmetry.cell(goal.shape(), goal.blank())].rotate_left(1);
    Board::trusted(symmetry.shape(goal.shape()), &tiles)
}

fn is_absent(error: &Error) -> bool {
    let absent = [ErrorKind::NotFound, ErrorKind::NotADirectory];
    matches!(error, Error::File { cause, .. } if absent.contains(&cause.kind()))
}

impl Cache {
    pub fn of_user() -> Cache {
        let chosen = std::env::var_os("SLIDESPACE_CACHE").filter(|it| !it.is_empty());
        Cache {
            folder: chosen
                .map(PathBuf::from)
                .or_else(|| Some(dirs::cache_dir()?.join("slidespace"))),
        }
    }

    fn path(&self, goal: &Board, tiles: Option<&[u8]>) -> Result<PathBuf> {
        let goal = canonical_goal(goal);
        let pattern = tiles.map(|it| format!("-tiles{}", Partition(vec![it.to_vec()])));
        let name =
            format!("{}-blank{}{}.db", goal.shape(), goal.blank(), pattern.unwrap_or_default());
        match &self.folder {
            Some(folder) => Ok(folder.join(name)),
            None => Err(Error::in_file(name.as_ref())(io::Error::new(
                ErrorKind::NotFound,
                "there is no cache folder",
            ))),
        }
    }

    /// The path, once its folder exists.
    fn new_path(&self, goal: &Board, tiles: Option<&[u8]>) -> Result<PathBuf> {
        if let Some(folder) = &self.folder {
            std::fs::create_dir_all(folder).map_err(Error::in_file(folder))?;
        }
        self.path(goal, tiles)
    }

    fn warn_unsaved(&self, saved: Result<()>, listener: &Listener) {
        if let (Err(error), Some(_)) = (saved, &self.folder) {
            listener(Event::Warning(format!(
                "cannot write the cache ({error}); set SLIDESPACE_CACHE to another folder"
            )));
        }
    }

    /// The table for `goal`, if one is built in, cached, or quick to build.
    pub fn table(&self, goal: &Board, listener: &Listener) -> Result<Option<Table>> {
        if goal.shape() == Shape::EIGHT_PUZZLE {
            return Table::new(goal).map(Some);
        }
        let open = |path: PathBuf| {
            Table::open(&path)?
                .for_goal(goal)
                .map_err(|_| Error::damaged(&path, "it holds another puzzle"))
        };
        match self.path(goal, None).and_then(open) {
            Ok(table) => Ok(Some(table)),
            Err(fault) => self.replace_table(goal, &fault, listener),
        }
    }

    /// Builds the table anew if that is quick, since the cached one has this `fault`.
    pub fn replace_table(
        &self,
        goal: &Board,
        fault: &Error,
        listener: &Listener,
    ) -> Result<Option<Table>> {
        let (shape, is_quick) = (goal.shape(), goal.shape().cells() <= QUICK_TABLE_CELLS);
        if !is_absent(fault) {
            let remedy = if is_quick { "rebuilding it".into() } else { rebuild_advice(shape) };
            listener(Event::Warning(format!("{fault}; {remedy}")));
        }
        if !is_quick {
            return Ok(None);
        }
        let table = Table::build(goal, &|share| listener(Event::Building(share)))?;
        self.warn_unsaved(self.new_path(goal, None).and_then(|path| table.save(path)), listener);
        Ok(Some(table))
    }

    fn open_pattern(&self, goal: &Board, tiles: &[u8]) -> Result<PatternDatabase> {
        let path = self.path(goal, Some(tiles))?;
        let database = PatternDatabase::open(&path)?;
        if database.header != PatternDatabase::header(goal, tiles) {
            return Err(Error::damaged(&path, "it holds another pattern"));
        }
        Ok(database)
    }

    /// The large pattern databases if they were built, and else the small ones.
    pub fn patterns(&self, goal: &Board, listener: &Listener) -> Result<Vec<PatternDatabase>> {
        let goal = &canonical_goal(goal);
        let [large, small] =
            [Tier::Large, Tier::Small].map(|tier| Partition::standard(goal, tier).0);
        match large.iter().map(|tiles| self.open_pattern(goal, tiles)).collect() {
            Ok(databases) => return Ok(databases),
            Err(fault) if is_absent(&fault) => {}
            // On 3x5 the large ones are the small ones, which are mended below.
            Err(_) if large.iter().all(|tiles| small.contains(tiles)) => {}
            Err(fault @ Error::Limit { .. }) => {
                listener(Event::Warning(format!("{fault}; going on with the small databases")))
            }
            Err(fault) => {
                listener(Event::Warning(format!("{fault}; {}", rebuild_advice(goal.shape()))))
            }
        }
        let load = |(place, tiles): (usize, &Vec<u8>)| {
            self.open_pattern(goal, tiles).or_else(|fault| {
                if matches!(fault, Error::Limit { .. }) {
                    return Err(fault);
                }
                if !is_absent(&fault) {
                    listener(Event::Warning(format!("{fault}; rebuilding it")));
                }
                let progress =
                    |share| listener(Event::Building((place as f64 + share) / small.len() as f64));
                let database = PatternDatabase::build(goal, tiles, &progress)?;
                let path = self.new_path(goal, Some(tiles));
                let file = path.and_then(|path| PatternDatabase::create_file(goal, tiles, &path));
                self.warn_unsaved(file.and_then(|file| database.save(file)), listener);
                Ok(database)
            })
        };
        small.iter().enumerate().map(load).collect()
    }

    pub fn build_table(&self, goal: &Board, progress: Progress) -> Result<PathBuf> {
        let bytes = Table::file_bytes(goal)?;
        let path = self.new_path(goal, None)?;
        let file = OutputFile::create(&path, bytes)?;
        Table::build(goal, progress)?.save_into(file)?;
        Ok(path)
    }

    pub fn build_large_patterns(&self, goal: &Board, progress: Progress) -> Result<Vec<PathBuf>> {
        let goal = &canonical_goal(goal);
        let groups = Partition::standard(goal, Tier::Large).0;
        let open = |tiles: &Vec<u8>| {
            let path = self.new_path(goal, Some(tiles))?;
            Ok((PatternDatabase::create_file(goal, tiles, &path)?, path))
        };
        let files: Vec<_> = groups.iter().map(open).collect::<Result<_>>()?;
        // The first pattern is the larger, and takes most of the time.
        let spans = [(0.0, 0.9), (0.9, 0.1)];
        let build = |((tiles, (file, path)), (before, span)): ((&Vec<u8>, _), (f64, f64))| {
            PatternDatabase::build(goal, tiles, &|share| progress(before + share * span))?
                .save(file)?;
            Ok(path)
        };
        groups.iter().zip(files).zip(spans).map(build).collect()
    }
}

fn rebuild_advice(shape: Shape) -> String {
    format!("going on without it (`slidespace build --size {shape}` makes it again)")
}
