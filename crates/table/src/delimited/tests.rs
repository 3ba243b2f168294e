//! The reader, with its short cut for plain rows, against the `csv` crate alone.

use itertools::Itertools;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::*;

const PLAIN: [&str; 8] =
    ["", "7", "12.5", "żółć", "a longer cell of words", "\"\"", "\"x\"", "\"a,b\""];
const ODD: [&str; 8] = [
    "5\" disk",
    "\"say \"\"no\"\"\"",
    "\"\"\"q\"",
    "\"a\nb\"",
    "\"a\"b",
    " \"a\"",
    "a\"b\"",
    "\"\n\n\"",
];

/// Hands out a few bytes at a time, so that rows and line endings straddle the reads.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = self.1.min(buffer.len());
        self.0.read(&mut buffer[..most])
    }
}

fn read(text: &[u8], at_a_time: usize) -> Result<RawTable, InputError> {
    let options = TextOptions { separator: Some(b','), header_line: Some(1), ..Default::default() };
    read_delimited(Trickle(text, at_a_time), Path::new("t.csv"), &options)
}

#[test]
fn cells_and_lines_are_those_of_the_parser_alone() {
    for seed in 0..200 {
        let mut random = inducta_base::seeded(seed, 0);
        let (width, oddness) = (random.random_range(2..30), random.random::<f64>().powi(6));
        let header = (0..width).map(|column| format!("c{column}")).join(",") + "\n";
        let (mut text, mut rows, mut lines) = (header.clone(), String::new(), Vec::new());
        let mut line = 2;
        for _ in 0..random.random_range(1..400) {
            let cell = |_| {
                let cells = if random.random_bool(oddness) { &ODD } else { &PLAIN };
                cells.choose(&mut random).unwrap()
            };
            let row = (0..width).map(cell).join(",") + "\n";
            let skipped = match random.random_range(0..100) {
                0 => "\n".into(),
                1 => header.clone(),
                2 => header.replacen("c0", "\"c0\"", 1),
                3 => format!("\u{feff}{header}"),
                4 => header.replace(',', ", ").replace('\n', " \n"),
                _ => String::new(),
            };
            line += skipped.matches('\n').count();
            lines.push(line as u32);
            line += row.matches('\n').count();
            text.extend([&*skipped, &*row]);
            rows.push_str(&row);
        }
        let text = text.replace('\n', ["\n", "\r\n", "\r"].choose(&mut random).unwrap());
        let table = read(text.as_bytes(), *[7, 301, 1 << 20].choose(&mut random).unwrap()).unwrap();

        assert_eq!(table.lines, lines, "seed {seed}");
        let mut parser = csv::ReaderBuilder::new().has_headers(false).from_reader(rows.as_bytes());
        for (row, record) in parser.records().enumerate() {
            let cells = table.columns.iter().map(|column| column.untrimmed(column.codes[row]));
            assert_eq!(record.unwrap(), cells.collect_vec(), "seed {seed}");
        }
    }
}

#[test]
fn a_fault_among_plain_rows_is_found_on_its_line() {
    let faults: [(&[u8], &str); 4] = [
        (b"1,2\n", "this row has 2 cells"),
        (b"1,2,3,4\n", "this row has 4 cells"),
        (b"1,\xe9,3\n", "not valid UTF-8"),
        (b"1,\"2,3\n", "never closes"),
    ];
    for ((fault, cause), above) in faults.into_iter().cartesian_product(300..370) {
        let rows = b"10,2,3\n".repeat(above);
        let error = read(&[b"a,b,c\n", &rows[..], fault, &rows[..]].concat(), 1 << 20).unwrap_err();
        let (error, place) = (error.to_string(), format!("t.csv:{}:", above + 2));
        assert!(error.starts_with(&place) && error.contains(cause), "{error}");
    }
}
