//! The names of a graph's nodes, each with its number.

use crate::error::{Result, bad_input, likeliest};
use crate::notation::folded;
use crate::numbers::narrow;
use crate::text::{excerpt, is_unprintable};
use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::borrow::Cow;
use std::hash::BuildHasher;
use std::sync::OnceLock;
use unicode_normalization::UnicodeNormalization;

const MAX_NAME_BYTES: usize = 10_000;
/// A name that is not known is held against no more than these, to guess what was meant.
const MAX_GUESSED: usize = 100_000;

#[derive(Default)]
pub(super) struct Names {
    /// One after another.
    text: String,
    ends: Vec<usize>,
    numbers: HashTable<Entry>,
    /// By a loose name, the first node that has it, and any second.
    alike: OnceLock<FxHashMap<String, (u32, Option<u32>)>>,
}

/// With its key, the table can grow without reading the names, and a short name is found without that too.
#[derive(Clone, Copy)]
struct Entry {
    number: u32,
    key: Key,
}

/// A name of up to seven bytes followed by its length, or the hash of a longer one.
type Key = [u8; 8];

/// Systems differ in how they store an accent.
fn composed(name: &str) -> Cow<'_, str> {
    if name.is_ascii() { name.into() } else { name.nfc().collect::<String>().into() }
}

/// Without what differs where a name is typed twice: letter case, spaces and a full stop at its end.
fn loose(name: &str) -> String {
    folded(name.trim_end_matches('.'))
}

fn key_of(name: &str) -> Key {
    let mut key = [0; 8];
    match u8::try_from(name.len()) {
        Ok(length @ ..8) => {
            key[..name.len()].copy_from_slice(name.as_bytes());
            key[7] = length;
        }
        _ => key = (FxBuildHasher.hash_one(name) | 0xff << 56).to_le_bytes(),
    }
    key
}

impl Names {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn bytes(&self) -> usize {
        self.text.len() + 32 * self.len()
    }

    pub fn get(&self, number: u32) -> &str {
        let start = number.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.text[start..self.ends[number as usize]]
    }

    fn exact(&self, name: &str, key: Key) -> Option<u32> {
        let is_it =
            |entry: &Entry| entry.key == key && (name.len() < 8 || self.get(entry.number) == name);
        Some(self.numbers.find(FxBuildHasher.hash_one(key), is_it)?.number)
    }

    /// The number of a name, which is added if it is new.
    pub fn number(&mut self, name: &str) -> Result<u32> {
        let name = &*composed(name);
        let key = key_of(name);
        if let Some(number) = self.exact(name, key) {
            return Ok(number);
        }
        if name.len() > MAX_NAME_BYTES
            || name.contains(|sign: char| sign.is_control() || is_unprintable(sign))
        {
            return Err(bad_input!(
                "'{}' cannot name a node: use up to {MAX_NAME_BYTES} bytes that can be printed",
                excerpt(name)
            ));
        }
        let number = narrow(self.len());
        self.text += name;
        self.ends.push(self.text.len());
        self.numbers.insert_unique(FxBuildHasher.hash_one(key), Entry { number, key }, |entry| {
            FxBuildHasher.hash_one(entry.key)
        });
        Ok(number)
    }

    fn alike(&self) -> &FxHashMap<String, (u32, Option<u32>)> {
        self.alike.get_or_init(|| {
            let mut alike = FxHashMap::default();
            for number in 0..narrow(self.len()) {
                alike
                    .entry(loose(self.get(number)))
                    .and_modify(|(_, second): &mut (_, Option<_>)| {
                        *second = second.or(Some(number))
                    })
                    .or_insert((number, None));
            }
            alike
        })
    }

    /// Two names that are loosely the same, if the graph is small enough to have been typed.
    pub fn near_twins(&self) -> Option<[&str; 2]> {
        let twins = (self.len() <= MAX_GUESSED).then(|| {
            self.alike().values().filter_map(|&(first, second)| Some([first, second?])).min()
        })?;
        Some(twins?.map(|number| self.get(number)))
    }

    /// The node of this name, or else the only one that has it in another letter case.
    pub fn find(&self, name: &str) -> Result<u32> {
        let exact = |name: &str| self.exact(&composed(name), key_of(&composed(name)));
        if let Some(number) = exact(name).or_else(|| exact(name.trim())) {
            return Ok(number);
        }
        if let Some(&(number, None)) = self.alike().get(&loose(name)) {
            return Ok(number);
        }
        let known: Vec<_> =
            (0..narrow(self.len().min(MAX_GUESSED))).map(|number| self.get(number)).collect();
        let guess =
            likeliest(name, &known).map(|meant| format!("; did you mean '{}'?", excerpt(meant)));
        Err(bad_input!("the graph has no node '{}'{}", excerpt(name), guess.unwrap_or_default()))
    }
}
