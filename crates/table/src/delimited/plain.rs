//! Splitting plain rows 64 bytes at a time.
//!
//! A row is plain if it is one line with the expected number of cells, and has quotes only around whole
//! cells. Most rows are. Any other is left to the parser, which also finds the faults.

use fearless_simd::{Level, Simd, SimdBase, SimdMask, dispatch, u8x64};
use inducta_base::bits::members;

const BLOCK: usize = u64::BITS as usize;

/// What makes a row plain.
pub struct PlainRows {
    separator: u8,
    width: usize,
    /// The header's line less its quotes and spaces, since a line that repeats it is no row.
    header: Vec<u8>,
}

impl PlainRows {
    /// `None` if no row is plain: with one column, even an empty line may be a row.
    pub fn new(separator: u8, width: usize, header: &csv::StringRecord) -> Option<Self> {
        let cells: Vec<_> = header.iter().map(str::as_bytes).collect();
        let header = letters(&cells.join(&separator)).collect();
        let is_usual = separator.is_ascii() && !b"\"\n".contains(&separator);
        (is_usual && width > 1).then_some(Self { separator, width, header })
    }

    /// The plain rows at the start of `text`. For each of their cells, `starts` gains the position of
    /// the next, plus `offset`.
    pub fn split<'t>(&self, text: &'t [u8], offset: usize, starts: &mut Vec<usize>) -> &'t str {
        let before = starts.len();
        let (bytes, cells) = dispatch!(Level::new(), simd => self.scan(simd, text, offset, starts));
        starts.truncate(cells);
        str::from_utf8(&text[..bytes]).unwrap_or_else(|error| {
            starts.truncate(before);
            self.split(&text[..error.valid_up_to()], offset, starts)
        })
    }

    /// The lengths of `text` and of `starts` at the end of the last plain row.
    #[inline(always)]
    fn scan<S: Simd>(
        &self,
        simd: S,
        text: &[u8],
        offset: usize,
        starts: &mut Vec<usize>,
    ) -> (usize, usize) {
        let (mut bytes, mut cells) = (0, starts.len());
        // In the lowest bit, what held of the last byte of the block before.
        let (mut was_inside, mut was_end, mut was_closing) = (0_u64, 1, 0);
        for (base, block) in (0..).step_by(BLOCK).zip(text.as_chunks::<BLOCK>().0) {
            let block = u8x64::load_array_ref(simd, block);
            let quotes = block.simd_eq(b'"').to_bitmask();
            let breaks = block.simd_eq(b'\n').to_bitmask();
            let inside = running_parity(quotes) ^ was_inside.wrapping_neg();
            let ends = (block.simd_eq(self.separator).to_bitmask() | breaks) & !inside;
            let closing = quotes & !inside;
            let odd = quotes & inside & !(ends << 1 | was_end)
                | (closing << 1 | was_closing) & !ends
                | breaks & inside;
            (was_inside, was_end, was_closing) = (inside >> 63, ends >> 63, closing >> 63);

            let (earlier, mut left) = (starts.len(), ends);
            starts.extend((0..ends.count_ones()).map(|_| {
                let end = left.trailing_zeros() as usize;
                left &= left.wrapping_sub(1);
                offset + base + end + 1
            }));
            for at in members(breaks) {
                let so_far = earlier + (ends << (63 - at)).count_ones() as usize;
                if odd << (63 - at) != 0
                    || so_far != cells + self.width
                    || self.may_be_header(&text[bytes..base + at])
                {
                    return (bytes, cells);
                }
                (bytes, cells) = (base + at + 1, so_far);
            }
            if odd != 0 {
                break;
            }
        }
        (bytes, cells)
    }

    #[inline(always)]
    fn may_be_header(&self, line: &[u8]) -> bool {
        let starts_with = |bytes: &[u8]| letters(line).zip(bytes).all(|(a, &b)| a == b);
        starts_with(&self.header) && letters(line).count() == self.header.len()
            || starts_with("\u{feff}".as_bytes())
    }
}

/// The bytes by which a repeat of the header is known.
pub fn letters(text: &[u8]) -> impl Iterator<Item = u8> {
    text.iter().copied().filter(|&byte| byte != b'"' && byte != b' ')
}

/// For each bit, whether an odd number of ones lie at or below it.
#[inline(always)]
fn running_parity(bits: u64) -> u64 {
    [1, 2, 4, 8, 16, 32].into_iter().fold(bits, |bits, shift| bits ^ bits << shift)
}
