//! Delimited text as records, each with its line.

use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;
use std::path::Path;

use csv::StringRecord;
use csv_core::ReadRecordResult;
use encoding_rs_io::DecodeReaderBytesBuilder;
use inducta_base::{InputError, Place};

use crate::TextOptions;

/// A last line of our own. The parser accepts a quote that never closes and takes the rest of the
/// file as one cell; this line then fails to arrive.
const END_MARK: &str = "\0";
const BUFFER_BYTES: usize = 1 << 16;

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
        let mut from = usize::from(self.after_return && buffer[..read].starts_with(b"\n"));
        self.after_return = buffer[..read].ends_with(b"\r");
        let mut kept = 0;
        while from < read {
            let line = memchr::memchr(b'\r', &buffer[from..read]);
            let end = line.map_or(read, |length| from + length + 1);
            if kept < from {
                buffer.copy_within(from..end, kept);
            }
            (kept, from) = (kept + end - from, end);
            if line.is_some() {
                buffer[kept - 1] = b'\n';
                from += usize::from(buffer[from..read].starts_with(b"\n"));
            }
        }
        if kept == 0 && read > 0 { self.read(buffer) } else { Ok(kept) }
    }
}

pub struct Records<'a, R> {
    text: BufReader<R>,
    parser: csv_core::Reader,
    /// The parser's room for a record's text, and for the end of each cell in that.
    room: (Vec<u8>, Vec<usize>),
    pub record: StringRecord,
    pub file: &'a Path,
    /// The line on which `record` starts.
    pub line: usize,
    /// The empty lines just before it, which the parser skips.
    pub empty_before: usize,
}

pub fn records(text: impl Read, separator: u8, file: &Path) -> Records<'_, impl Read> {
    let marked = text.chain(&b"\n"[..]).chain(END_MARK.as_bytes());
    Records {
        text: BufReader::with_capacity(BUFFER_BYTES, marked),
        parser: csv_core::ReaderBuilder::new().delimiter(separator).build(),
        room: (vec![0], vec![0]),
        record: StringRecord::new(),
        file,
        line: 0,
        empty_before: 0,
    }
}

impl<R: Read> Records<'_, R> {
    /// Moves to the next record, if there is one.
    pub fn advance(&mut self) -> Result<bool, InputError> {
        let before = self.parser.line() as usize;
        let (bytes, cells) = self.parse().map_err(|it| Place::file(self.file).unreadable(it))?;
        let (text, ends) = (&self.room.0[..bytes], &self.room.1[..cells]);
        // The parser has passed the record's line breaks, and the one after it unless the text ends.
        let is_last = text.ends_with(END_MARK.as_bytes());
        let breaks = match self.parser.line() as usize - before {
            1 if !is_last => 1,
            _ => memchr::memchr_iter(b'\n', text).count() + usize::from(!is_last),
        };
        self.line = (self.parser.line() as usize).saturating_sub(breaks).max(before);
        self.empty_before = self.line - before;

        self.record.clear();
        let (text, mut start) = (str::from_utf8(text).ok(), 0);
        for &end in ends {
            let Some(cell) = text.and_then(|text| text.get(start..end)) else {
                return Err(self.error(
                    "this line is not valid UTF-8: give the file's encoding, as in --encoding windows-1252",
                ));
            };
            self.record.push_field(cell);
            start = end;
        }
        match self.record.as_slice() {
            END_MARK => Ok(false),
            _ if is_last => Err(self.error("a quote opens in this row and never closes")),
            _ => Ok(!self.record.is_empty()),
        }
    }

    /// Puts the next record in the room, and counts its bytes and its cells.
    fn parse(&mut self) -> io::Result<(usize, usize)> {
        let ((text, ends), mut bytes, mut cells) = (&mut self.room, 0, 0);
        loop {
            let (outcome, read, written, ended) = self.parser.read_record(
                self.text.fill_buf()?,
                &mut text[bytes..],
                &mut ends[cells..],
            );
            self.text.consume(read);
            (bytes, cells) = (bytes + written, cells + ended);
            match outcome {
                ReadRecordResult::InputEmpty => {}
                ReadRecordResult::OutputFull => text.resize(2 * text.len(), 0),
                ReadRecordResult::OutputEndsFull => ends.resize(2 * ends.len(), 0),
                ReadRecordResult::Record | ReadRecordResult::End => return Ok((bytes, cells)),
            }
        }
    }

    /// Offers `take` some of the text after the record. It says how many bytes and whole lines it took
    /// from the start of that, and the parser goes on after them. Returns the numbers of those lines.
    pub fn take_lines(&mut self, take: impl FnOnce(&[u8]) -> (usize, usize)) -> Range<u32> {
        let (first, (bytes, lines)) = (self.parser.line(), take(self.text.buffer()));
        self.text.consume(bytes);
        self.parser.set_line(first + lines as u64);
        first as u32..self.parser.line() as u32
    }

    pub fn error(&self, cause: impl Into<String>) -> InputError {
        Place::line(self.file, self.line).error(cause)
    }
}
