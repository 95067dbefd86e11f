//! A job's settings as names and text, as a binding hands them over.

use super::searches::in_setting;
use super::values::{parse_count, parse_seconds};
use crate::error::{Error, Result, Setting, unknown_name};
use crate::solver::TimeLimit;
use std::str::FromStr;

/// Each has the name of the tool's long flag in `snake_case`, and takes what that takes. A switch
/// takes `true`. A name is repeated where its flag can be.
#[derive(Clone, Debug, Default)]
pub struct Settings(pub Vec<(String, String)>);

impl Settings {
    /// Refuses any name that is in none of the groups.
    pub(crate) fn allow_only(&self, groups: &[&[&str]]) -> Result<()> {
        let is_known = |name: &str| groups.iter().any(|group| group.contains(&name));
        match self.0.iter().find(|(name, _)| !is_known(name)) {
            Some((name, _)) => Err(unknown_name("argument", name, &groups.concat())),
            None => Ok(()),
        }
    }

    pub(crate) fn all(&self, name: &str) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |(given, _)| given == name).map(|(_, text)| text.as_str())
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.all(name).next().is_some()
    }

    /// The value of a setting that takes one.
    pub(crate) fn text(&self, name: &'static str) -> Result<Option<&str>> {
        let mut texts = self.all(name);
        match (texts.next(), texts.next()) {
            (first, None) => Ok(first),
            _ => Err(about(name).then(" takes one value here, not a list")),
        }
    }

    /// By one of the parsers of [`values`](super::values).
    pub(crate) fn read<T>(
        &self,
        name: &'static str,
        parse: impl Fn(&str) -> Result<T, &'static str>,
    ) -> Result<Option<T>> {
        self.parsed_by(name, |text| parse(text).map_err(Error::input))
    }

    pub(crate) fn parsed<T: FromStr<Err = Error>>(&self, name: &'static str) -> Result<Option<T>> {
        self.parsed_by(name, str::parse)
    }

    fn parsed_by<T>(
        &self,
        name: &'static str,
        parse: impl Fn(&str) -> Result<T>,
    ) -> Result<Option<T>> {
        let Some(text) = self.text(name)? else { return Ok(None) };
        parse(text).map(Some).map_err(|cause| in_setting(Setting::Other(name), text, cause))
    }

    pub(crate) fn count<T: TryFrom<u128>>(&self, name: &'static str) -> Result<Option<T>> {
        self.read(name, parse_count)
    }

    pub(crate) fn time_limit(&self, default: TimeLimit) -> Result<TimeLimit> {
        Ok(self.read("time_limit", parse_seconds)?.map_or(default, TimeLimit::from))
    }

    pub(crate) fn is_on(&self, name: &'static str) -> Result<bool> {
        let parse = |text: &str| match text {
            "true" | "1" => Ok(true),
            "false" | "0" => Ok(false),
            _ => Err("it is either true or false"),
        };
        Ok(self.read(name, parse)?.unwrap_or(false))
    }

    /// Refuses `name` together with any of the `others`.
    pub(crate) fn keep_apart(&self, name: &'static str, others: &[&'static str]) -> Result<()> {
        match others.iter().find(|other| self.has(name) && self.has(other)) {
            Some(other) => {
                Err(about(name).then(" cannot be given with ").naming(Setting::Other(other)))
            }
            None => Ok(()),
        }
    }

    /// Refuses `name` without the setting that it is for.
    pub(crate) fn require_with(&self, name: &'static str, needed: &'static str) -> Result<()> {
        if self.has(name) && !self.has(needed) {
            return Err(about(name).then(" needs ").naming(Setting::Other(needed)));
        }
        Ok(())
    }
}

/// An error whose message opens with this setting.
pub(super) fn about(name: &'static str) -> Error {
    Error::input("").naming(Setting::Other(name))
}
