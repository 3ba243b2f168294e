//! Reading a user's file as text, and saying where and why it is wrong.

use std::borrow::Cow;
use std::fmt;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};

const UNREADABLE: &str = "cannot read it";

/// A file, and perhaps a line in it.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    /// The file as the user named it; empty for input that came from memory.
    pub file: PathBuf,
    /// The line, counted from 1.
    pub line: Option<usize>,
}

impl Place {
    /// A whole file.
    pub fn file(file: impl Into<PathBuf>) -> Self {
        Self { file: file.into(), line: None }
    }

    /// One line of a file, counted from 1.
    pub fn line(file: impl Into<PathBuf>, line: usize) -> Self {
        Self { file: file.into(), line: Some(line) }
    }

    /// The fault `cause`, here.
    pub fn error(&self, cause: impl Into<String>) -> InputError {
        InputError { place: self.clone(), cause: cause.into() }
    }

    /// The fault that this file cannot be opened or read.
    pub fn unreadable(&self, error: impl fmt::Display) -> InputError {
        self.error(format!("{UNREADABLE}: {error}"))
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.file.display())?;
        self.line.map_or(Ok(()), |line| write!(f, ":{line}"))
    }
}

/// A fault in the user's input. It prints as `file:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError {
    /// Where the fault is.
    pub place: Place,
    /// What is wrong and, where that is known, what would mend it.
    pub cause: String,
}

impl InputError {
    /// Whether the fault is that there is no such file.
    pub fn is_missing_file(&self) -> bool {
        self.cause.starts_with(UNREADABLE) && !self.place.file.exists()
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.place != Place::default() {
            write!(f, "{}: ", self.place)?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for InputError {}

/// The bytes of a file.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, InputError> {
    std::fs::read(path).map_err(|error| Place::file(path).unreadable(error))
}

/// The text of a file in UTF-8, or in UTF-16 with a byte order mark.
pub fn read_text(path: &Path) -> Result<String, InputError> {
    let bytes = read_bytes(path)?;
    let mark = match decode(&bytes, UTF_8, path)? {
        Cow::Owned(text) => return Ok(text),
        Cow::Borrowed(text) => bytes.len() - text.len(),
    };
    // A copy would double the memory that a large file takes.
    let mut text = String::from_utf8(bytes).expect("the bytes have just been decoded");
    text.drain(..mark);
    Ok(text)
}

/// `bytes` as text, in the encoding of their byte order mark or else in `encoding`.
pub fn decode<'a>(
    bytes: &'a [u8],
    encoding: &'static Encoding,
    path: &Path,
) -> Result<Cow<'a, str>, InputError> {
    let (text, used, malformed) = encoding.decode(bytes);
    if malformed {
        let sound = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        let place = Place::line(path, sound.split('\n').count());
        return Err(
            place.error(format!("this line is not valid {}; save the file as UTF-8", used.name()))
        );
    }
    Ok(text)
}

/// The lines of `text`. Unlike [`str::lines`], it takes a lone carriage return for a line's end.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn undecodable_bytes_get_their_line() {
        let error = decode(b"a\nb\nna\xefve\n", UTF_8, Path::new("t.csv")).unwrap_err();
        assert_eq!(
            error.to_string(),
            "t.csv:3: this line is not valid UTF-8; save the file as UTF-8"
        );
    }

    #[test]
    fn a_byte_order_mark_sets_the_encoding() {
        assert_eq!(decode(b"\xff\xfea\0b\0", UTF_8, Path::new("t")).unwrap(), "ab");
    }
}
