//! Numbered lines from a stream, with a bounded look ahead.

use crate::error::{Error, Result, bad_input};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

const MAX_LINE_BYTES: usize = 16 << 20;
/// A line this long is taken for an endless stream, and reading stops.
const HOPELESS_BYTES: usize = 16 * MAX_LINE_BYTES;

pub(crate) struct Line {
    pub number: u64,
    pub text: String,
    is_too_long: bool,
}

impl Line {
    pub fn checked_text(&self) -> Result<&str> {
        if self.is_too_long {
            return Err(bad_input!("the line is past the limit of {} MiB", MAX_LINE_BYTES >> 20));
        }
        Ok(&self.text)
    }
}

pub(crate) struct Lines<'a> {
    source: BufReader<DecodeReaderBytes<Box<dyn Read + Send + 'a>, Vec<u8>>>,
    path: PathBuf,
    ahead: VecDeque<Line>,
    ahead_bytes: usize,
    count: u64,
    follows_return: bool,
    is_ended: bool,
}

impl<'a> Lines<'a> {
    /// `path` names the source in errors.
    pub fn new(source: impl Read + Send + 'a, path: &Path) -> Self {
        let source: Box<dyn Read + Send> = Box::new(source);
        let text =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        Lines {
            source: BufReader::with_capacity(1 << 16, text),
            path: path.to_owned(),
            ahead: VecDeque::new(),
            ahead_bytes: 0,
            count: 0,
            follows_return: false,
            is_ended: false,
        }
    }

    /// The line that follows `skipped` others, unless those already fill the look-ahead.
    pub fn peek(&mut self, skipped: usize) -> Result<Option<&Line>> {
        while self.ahead.len() <= skipped && self.ahead_bytes < 2 * MAX_LINE_BYTES {
            let Some(line) = self.read()? else { break };
            self.ahead_bytes += line.text.len();
            self.ahead.push_back(line);
        }
        Ok(self.ahead.get(skipped))
    }

    pub fn take(&mut self) -> Result<Option<Line>> {
        let Some(line) = self.ahead.pop_front() else { return self.read() };
        self.ahead_bytes -= line.text.len();
        Ok(Some(line))
    }

    /// Leaves only the last `kept` bytes of the line that was peeked at.
    pub fn keep_tail(&mut self, kept: usize) {
        if let Some(line) = self.ahead.front_mut() {
            self.ahead_bytes -= line.text.drain(..line.text.len() - kept).as_str().len();
        }
    }

    pub fn skip(&mut self, count: usize) -> Result<()> {
        (0..count).try_for_each(|_| self.take().map(drop))
    }

    /// Never waits for more than the line's own end, so that a pipe can be answered at once.
    fn read(&mut self) -> Result<Option<Line>> {
        let (mut bytes, mut length) = (Vec::new(), 0);
        while !self.is_ended {
            let filled = self.source.fill_buf();
            self.is_ended = !filled.as_ref().is_ok_and(|it| !it.is_empty());
            let available = filled.map_err(Error::in_file(&self.path))?;
            if std::mem::take(&mut self.follows_return) && available.first() == Some(&b'\n') {
                self.source.consume(1);
                continue;
            }
            let end = available.iter().position(|&it| it == b'\n' || it == b'\r');
            let part = &available[..end.unwrap_or(available.len())];
            length += part.len();
            if length <= MAX_LINE_BYTES {
                bytes.extend_from_slice(part);
            }
            self.is_ended |= length > HOPELESS_BYTES;
            self.follows_return = end.is_some_and(|end| available[end] == b'\r');
            let used = part.len() + usize::from(end.is_some());
            self.source.consume(used);
            if end.is_some() {
                return Ok(Some(self.numbered(&bytes, length)));
            }
        }
        Ok((length > 0).then(|| self.numbered(&bytes, length)))
    }

    fn numbered(&mut self, bytes: &[u8], length: usize) -> Line {
        self.count += 1;
        let text = String::from_utf8_lossy(bytes).into_owned();
        Line { number: self.count, text, is_too_long: length > MAX_LINE_BYTES }
    }
}
