//! Delimited text as records, each with its line.

use std::io::{self, Read};
use std::path::Path;

use csv::StringRecord;
use encoding_rs_io::DecodeReaderBytesBuilder;
use inducta_base::{InputError, Place};

use super::layout;
use crate::TextOptions;

/// A last line of our own. The parser accepts a quote that never closes and takes the rest of the
/// file as one cell; this line then fails to arrive.
const END_MARK: &str = "\0";

/// The text of `source` in UTF-8, with a line feed at the end of each line.
pub fn decoded(source: impl Read, options: &TextOptions) -> Result<impl Read, InputError> {
    let encoding =
        Some(options.chosen_encoding()?).filter(|&encoding| encoding != encoding_rs::UTF_8);
    let mut builder = DecodeReaderBytesBuilder::new();
    let source = builder
        .encoding(encoding)
        .bom_override(true)
        .utf8_passthru(true)
        .strip_bom(true)
        .build(source);
    Ok(LineFeeds { source, after_return: false })
}

/// Turns every line ending into a line feed: the parser counts only those, and would keep a
/// carriage return inside a quoted cell.
struct LineFeeds<R> {
    source: R,
    after_return: bool,
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.source.read(buffer)?;
        if !self.after_return && !buffer[..read].contains(&b'\r') {
            return Ok(read);
        }
        let mut kept = 0;
        for at in 0..read {
            let byte = buffer[at];
            buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
            kept += usize::from(!(self.after_return && byte == b'\n'));
            self.after_return = byte == b'\r';
        }
        if kept == 0 && read > 0 { self.read(buffer) } else { Ok(kept) }
    }
}

pub struct Records<'a, R> {
    parser: csv::Reader<R>,
    pub record: StringRecord,
    pub file: &'a Path,
    /// The line on which `record` starts.
    pub line: usize,
    /// The empty lines just before it, which the parser skips.
    pub empty_before: usize,
}

pub fn records(text: impl Read, separator: u8, file: &Path) -> Records<'_, impl Read> {
    let marked = text.chain(&b"\n"[..]).chain(END_MARK.as_bytes());
    let parser = layout::parser(separator).from_reader(marked);
    Records { parser, record: StringRecord::new(), file, line: 0, empty_before: 0 }
}

impl<R: Read> Records<'_, R> {
    /// Moves to the next record, if there is one.
    pub fn advance(&mut self) -> Result<bool, InputError> {
        let before = self.parser.position().line() as usize;
        let outcome = self.parser.read_record(&mut self.record);
        // The parser's own position for a record lies before any empty lines that it skipped.
        self.line = (self.parser.position().line() as usize - 1).max(before);
        if self.line > before {
            self.line = before.max(self.line - self.record.as_slice().matches('\n').count());
        }
        self.empty_before = self.line - before;
        outcome.map_err(|error| match error.kind() {
            csv::ErrorKind::Utf8 { .. } => self.error(
                "this line is not valid UTF-8: give the file's encoding, as in --encoding windows-1252",
            ),
            _ => self.error(format!("cannot read it: {error}")),
        })?;
        match self.record.as_slice() {
            END_MARK => Ok(false),
            text if text.ends_with(END_MARK) => {
                self.line = self.parser.position().line() as usize - text.matches('\n').count();
                Err(self.error("a quote opens in this row and never closes"))
            }
            _ => Ok(!self.record.is_empty()),
        }
    }

    pub fn error(&self, cause: impl Into<String>) -> InputError {
        Place::line(self.file, self.line).error(cause)
    }
}
