//! The students of a folder that a course system has exported, and a copy of each one's files.

use crate::error::{Result, bad_input, past_limit};
use crate::platform::{Scratch, extension, files_in};
use regex_lite::Regex;
use rustc_hash::FxHashSet;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

const MAX_STUDENTS: usize = 20_000;
/// What systems add to a folder, beside names that begin with a dot.
const CLUTTER: [&str; 4] = ["__MACOSX", "Thumbs.db", "desktop.ini", "submission_metadata.yml"];
/// Canvas has a file for each upload, as `name_user_upload_file`. It puts `late` after the name, and `-1` into the name of a
/// file that is handed in again.
const CANVAS: &str = r"(?i)^(?<name>.+?)_(?:late_)?(?<id>\d+)_(?<upload>\d+)_(?<stem>.+?)(?:-\d{1,2})?(?<ending>\.[^.]*)?$";
/// Moodle has a folder for each student, or if it is asked to, puts that folder's name before that of each file.
const MOODLE: &str = r"^(?<name>.+_(?<id>\d+)_assignsubmission_[a-z]+_?)(?<stem>.*)$";

/// What one student has handed in.
#[derive(Clone, Debug)]
pub(crate) struct Handin {
    pub student: String,
    /// The course system's number for the student, if the names of the files have it.
    pub id: Option<String>,
    files: Vec<HandedFile>,
}

/// A file or a folder.
#[derive(Clone, Debug)]
struct HandedFile {
    path: PathBuf,
    /// The name that the student gave it.
    name: OsString,
}

/// A student's files in a scratch folder.
pub(super) struct WorkingCopy {
    /// Where commands run.
    pub folder: PathBuf,
    /// The one file that was handed in, or else the folder.
    pub submission: PathBuf,
}

impl Handin {
    /// In the order of their names.
    pub fn all_in(folder: &Path) -> Result<Vec<Handin>> {
        let mut paths = files_in(folder)?;
        paths.retain(|path| !is_clutter(path));
        paths.sort();
        if paths.is_empty() {
            return Err(bad_input!("{} holds no submission", folder.display()));
        }
        let [canvas, moodle] =
            [CANVAS, MOODLE].map(|form| Regex::new(form).expect("it is a constant"));
        let names: Vec<_> = paths
            .iter()
            .map(|path| path.file_name().unwrap_or_default().to_string_lossy())
            .collect();
        // Names such as `hw_1_2_ann.py` have the same form, but Canvas numbers each upload differently.
        let uploads: Vec<_> = names
            .iter()
            .filter_map(|name| Some(canvas.captures(name)?["upload"].to_owned()))
            .collect();
        let is_canvas = 2 * uploads.len() > names.len()
            && uploads.iter().collect::<FxHashSet<_>>().len() == uploads.len();

        let mut handins: Vec<Handin> = Vec::new();
        for (path, name) in paths.iter().zip(&names) {
            let mut own_name = path.file_name().unwrap_or_default().to_owned();
            let (mut student, mut id) = (name.to_string(), None);
            if let Some(parts) = moodle.captures(name) {
                id = Some(parts["id"].to_owned());
                if path.is_file() && !parts["stem"].is_empty() {
                    (student, own_name) = (parts["name"].into(), parts["stem"].into());
                }
            } else if let Some(parts) =
                canvas.captures(name).filter(|_| is_canvas && path.is_file())
            {
                id = Some(parts["id"].to_owned());
                student = format!("{}_{}", &parts["name"], &parts["id"]);
                own_name = format!(
                    "{}{}",
                    &parts["stem"],
                    parts.name("ending").map_or("", |it| it.as_str())
                )
                .into();
            }
            let file = HandedFile { path: path.clone(), name: own_name };
            match handins.last_mut().filter(|last| id.is_some() && last.student == student) {
                Some(last) => last.files.push(file),
                None => handins.push(Handin { student, id, files: vec![file] }),
            }
        }
        if handins.len() > MAX_STUDENTS {
            return Err(past_limit!(
                "{} has over the limit of 20,000 submissions",
                folder.display()
            ));
        }
        Ok(handins)
    }

    /// Copies the files, and unpacks those that are zipped. A folder that only wraps all the others is entered, unless
    /// the teacher's commands refer to it, as `is_mentioned` says of its name.
    pub(super) fn copy_into(
        &self,
        scratch: &mut Scratch,
        is_mentioned: impl Fn(&str) -> bool,
    ) -> io::Result<WorkingCopy> {
        let mut folder = scratch.path.join("submission");
        std::fs::create_dir(&folder)?;
        let mut only_file = None;
        for HandedFile { path, name } in &self.files {
            let copy = if path.is_dir() { folder.clone() } else { folder.join(name) };
            scratch.copy(path, &copy)?;
            only_file = (self.files.len() == 1 && path.is_file()).then_some(copy);
        }
        let name_of =
            |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        // An archive beside other files may be the handout, and must not replace the student's own.
        if let [archive] = &contents(&folder)?[..]
            && extension(archive, "") == "zip"
        {
            let moved = scratch.path.join("submission.zip");
            std::fs::rename(archive, &moved)?;
            scratch.unzip(&moved, &folder)?;
            only_file = None;
        }
        while let [only] = &contents(&folder)?[..]
            && only.is_dir()
            && !is_mentioned(&name_of(only))
        {
            folder = only.clone();
        }
        Ok(WorkingCopy { submission: only_file.unwrap_or_else(|| folder.clone()), folder })
    }
}

fn contents(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let paths = folder.read_dir()?.map(|entry| Ok(entry?.path()));
    paths.filter(|path| !path.as_ref().is_ok_and(|path| is_clutter(path))).collect()
}

fn is_clutter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.') || CLUTTER.contains(&&*name)
}
