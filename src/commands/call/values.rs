//! The values of settings, as people type them. Each error says what to give instead.

use crate::error::{Error, Result};
use crate::numbers::whole_part;
use encoding_rs::Encoding;
use std::ops::RangeInclusive;
use std::time::Duration;

pub(crate) fn parse_seconds(text: &str) -> Result<Duration> {
    // A century stands for no limit, and keeps clock arithmetic in range.
    const CENTURY: f64 = 3e9;
    match text.trim().trim_end_matches('s').parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 => Ok(Duration::from_secs_f64(seconds.min(CENTURY))),
        _ => Err(Error::input("give a number of seconds, 0 or more")),
    }
}

/// Takes `54094`, `54,094`, `54_094` and `1e9`.
pub(crate) fn parse_count<T: TryFrom<u128>>(text: &str) -> Result<T> {
    let is_grouped = text.split([',', '_']).skip(1).all(|group| group.len() == 3);
    let digits = text.replace([',', '_'], "");
    let (digits, power) = digits.split_once(['e', 'E']).unwrap_or((&digits, "0"));
    let count = || {
        digits.trim().parse::<u128>().ok()?.checked_mul(10u128.checked_pow(power.parse().ok()?)?)
    };
    match count() {
        Some(count) if is_grouped => {
            count.try_into().map_err(|_| Error::input("that is too large"))
        }
        _ => Err(Error::input("give a whole number, 0 or more")),
    }
}

/// Takes `500MB`, `4 GiB` and a number of bytes. More than 64 bits can count is no limit.
pub(crate) fn parse_bytes(text: &str) -> Result<u64> {
    let text = text.to_ascii_uppercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let base: f64 = if unit.contains('I') { 1024.0 } else { 1000.0 };
    let prefix = unit.trim_end_matches('B').trim_end_matches('I');
    let power = (0..).zip(["", "K", "M", "G", "T"]).find(|&(_, known)| known == prefix);
    match (number.trim().parse::<f64>(), power) {
        (Ok(number), Some((power, _))) if number >= 0.0 => {
            let bytes = number * base.powi(power);
            Ok(if bytes < u64::MAX as f64 { whole_part(bytes) } else { u64::MAX })
        }
        _ => Err(Error::input("give a size such as 500MB or 4GB")),
    }
}

/// Takes `12`, `8..12`, `8-12`, `..12` and `8..`.
pub(crate) fn parse_band(text: &str) -> Result<RangeInclusive<u32>> {
    let ends = ["..=", "..", "-"].iter().find_map(|separator| text.split_once(separator));
    let (first, last) = ends.unwrap_or((text, text));
    let end = |part: &str, open: u32| {
        if part.is_empty() && text.contains("..") { Some(open) } else { part.trim().parse().ok() }
    };
    match (end(first, 0), end(last, u32::MAX)) {
        (Some(first), Some(last)) if first <= last => Ok(first..=last),
        _ => Err(Error::input(
            "give a distance such as 12, or a range such as 8..12 with its lower end first",
        )),
    }
}

pub(crate) fn parse_encoding(label: &str) -> Result<&'static Encoding> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        Error::input("give a WHATWG label, such as utf-8, utf-16le, windows-1252, gbk or shift_jis")
    })
}

pub(super) fn parse_switch(text: &str) -> Result<bool> {
    match text {
        "true" | "1" => Ok(true),
        "false" | "0" => Ok(false),
        _ => Err(Error::input("it is either true or false")),
    }
}

/// The name and the source in `NAME=SOURCE`.
pub(crate) fn parse_assignment(text: &str) -> Result<(String, String)> {
    match text.split_once('=') {
        Some((name, source)) if !source.trim().is_empty() => {
            Ok((name.trim().into(), source.into()))
        }
        _ => Err(Error::input(
            "give a name and then its source, as in mine=file.csv or 'mine=python3 mine.py'",
        )),
    }
}
