//! What pandas and Arrow record beside a Parquet file's schema, which has no way to say it.

use base64::prelude::{BASE64_STANDARD, Engine};
use parquet::file::metadata::FileMetaData;

/// `Type::Duration` in Arrow's `Schema.fbs`.
const DURATION: u8 = 18;

fn recorded<'a>(file: &'a FileMetaData, key: &str) -> Option<&'a str> {
    file.key_value_metadata()?.iter().find(|pair| pair.key == key)?.value.as_deref()
}

/// The columns that were a data frame's index. They are written last, where the class is looked for.
pub fn index_columns(file: &FileMetaData) -> Vec<String> {
    let pandas = recorded(file, "pandas").and_then(|json| serde_json::from_str(json).ok());
    let pandas: serde_json::Value = pandas.unwrap_or_default();
    let listed = pandas["index_columns"].as_array().into_iter().flatten();
    listed.filter_map(|name| name.as_str().map(String::from)).collect()
}

/// For each top-level column in turn, its ticks a second if it holds durations.
///
/// Arrow's own reader would double the time that this crate takes to build, for these few offsets.
pub fn durations(file: &FileMetaData) -> Option<Vec<Option<i64>>> {
    let message = BASE64_STANDARD.decode(recorded(file, "ARROW:schema")?).ok()?;
    // A marker and a length come first.
    let buffer = FlatBuffer(message.get(8..)?);
    let schema = buffer.child(buffer.follow(0)?, 2)?;
    let fields = buffer.child(schema, 1)?;
    let ticks = |index: usize| {
        let field = buffer.follow(fields + 4 + 4 * index)?;
        buffer.bytes(buffer.slot(field, 2)?).filter(|&[kind]| kind == DURATION)?;
        let unit = buffer.slot(buffer.child(field, 3)?, 0).and_then(|at| buffer.bytes(at));
        [1, 1_000, 1_000_000, 1_000_000_000]
            .get(usize::from(unit.map_or(1, u16::from_le_bytes)))
            .copied()
    };
    Some((0..file.schema().get_fields().len()).map(ticks).collect())
}

struct FlatBuffer<'a>(&'a [u8]);

impl FlatBuffer<'_> {
    fn bytes<const N: usize>(&self, at: usize) -> Option<[u8; N]> {
        self.0.get(at..)?.first_chunk().copied()
    }

    fn follow(&self, at: usize) -> Option<usize> {
        at.checked_add(u32::from_le_bytes(self.bytes(at)?) as usize)
    }

    /// Where a table's field with this number is, unless it has its default.
    fn slot(&self, table: usize, field: usize) -> Option<usize> {
        let layout =
            table.checked_add_signed(-(i32::from_le_bytes(self.bytes(table)?) as isize))?;
        let entry = |at: usize| self.bytes(layout + at).map(u16::from_le_bytes).map(usize::from);
        let at = 4 + 2 * field;
        entry(at).filter(|&offset| offset > 0 && Some(at) < entry(0)).map(|offset| table + offset)
    }

    fn child(&self, table: usize, field: usize) -> Option<usize> {
        self.follow(self.slot(table, field)?)
    }
}
