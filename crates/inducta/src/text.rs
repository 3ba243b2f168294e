//! Figures and tables for a person to read.

pub(crate) use inducta_base::counted;
use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

/// A fraction in per cent, which reads 100% only when it is whole.
pub(crate) fn percent(fraction: f64) -> String {
    let shown = if fraction < 1.0 { fraction.min(0.999) } else { fraction };
    format!("{:.1}%", 100.0 * shown)
}

/// The user's text on one line: a line break or a terminal's control code is spelled out.
pub(crate) fn one_line(text: &str) -> String {
    let spelled =
        |c: char| if c.is_control() { c.escape_default().collect() } else { String::from(c) };
    text.chars().map(spelled).collect()
}

/// Lines of cells, set in columns. `alignments` has `<` or `>` for each column, and its last
/// character stands for any more.
pub(crate) fn columns(alignments: &str, lines: &[Vec<String>]) -> String {
    let lines: Vec<Vec<String>> =
        lines.iter().map(|line| line.iter().map(|cell| one_line(cell)).collect()).collect();
    let count = lines.iter().map(Vec::len).max().unwrap_or(0);
    let width = |column| {
        lines.iter().filter_map(|line| line.get(column)).map(|cell: &String| cell.width()).max()
    };
    let widths: Vec<usize> = (0..count).filter_map(width).collect();
    let set = |(column, cell): (usize, &String)| {
        let padding = " ".repeat(widths[column] - cell.width());
        let left = alignments.as_bytes()[column.min(alignments.len() - 1)] == b'<';
        if left { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
    };
    lines
        .iter()
        .map(|line| line.iter().enumerate().map(set).join("  ").trim_end().to_owned() + "\n")
        .collect()
}
