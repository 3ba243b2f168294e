//! Rows that have been split and are yet to be stored, a column at a time.

use csv::StringRecord;

use super::plain::PlainRows;
use crate::RawColumn;

/// A batch fits in the processor's cache, yet gives each column several cells.
const CELLS: usize = 1 << 15;
const FEWEST_ROWS: usize = 16;

/// Rows with a cell for every column.
pub struct Batch {
    width: usize,
    /// Each cell and one more byte. A cell that starts with a quote stands between two.
    text: String,
    /// Where each cell starts, and then the length of the text.
    starts: Vec<usize>,
}

impl Batch {
    pub fn new(width: usize) -> Self {
        Self { width, text: String::new(), starts: vec![0] }
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.starts.truncate(1);
    }

    pub fn is_full(&self) -> bool {
        self.starts.len() > CELLS.max(self.width * FEWEST_ROWS)
    }

    /// Adds a row, which is cut or filled out to the width.
    pub fn add(&mut self, record: &StringRecord) {
        for cell in record.iter().chain(std::iter::repeat("")).take(self.width) {
            match cell.starts_with('"') {
                true => self.text.extend(["\"", cell, "\""]),
                false => self.text.push_str(cell),
            }
            self.text.push('\n');
            self.starts.push(self.text.len());
        }
    }

    /// Adds the plain rows at the start of `text`, and counts their bytes and their lines.
    pub fn add_plain(&mut self, plain: &PlainRows, text: &[u8]) -> (usize, usize) {
        let before = self.starts.len();
        let rows = plain.split(text, self.text.len(), &mut self.starts);
        self.text.push_str(rows);
        (rows.len(), (self.starts.len() - before) / self.width)
    }

    pub fn store(&self, columns: &mut [RawColumn]) {
        let cell = |bounds: &[usize]| {
            let quote = usize::from(self.text.as_bytes()[bounds[0]] == b'"');
            &self.text[bounds[0] + quote..bounds[1] - 1 - quote]
        };
        for (position, column) in columns.iter_mut().enumerate() {
            column.extend(self.starts.windows(2).skip(position).step_by(self.width).map(cell));
        }
    }
}
