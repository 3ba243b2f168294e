//! Single-precision numbers, taken as the decimals that they print as.
//!
//! Widening 0.1 gives 0.10000000149, which fails `<= 0.1` although the same table saved as CSV passes it.

use crate::{Values, readable_cut};

/// The powers of ten that are exact as doubles.
const POWERS: [f64; 23] = {
    let (mut powers, mut index) = ([1.0; 23], 1);
    while index < powers.len() {
        powers[index] = powers[index - 1] * 10.0;
        index += 1;
    }
    powers
};
/// Adding and then subtracting this rounds to a whole number, with no library call.
const ROUNDER: f64 = 1.5 * (1_u64 << 52) as f64;
const FRACTION_BITS: u32 = f32::MANTISSA_DIGITS - 1;

/// The shortest decimal that reads back as `single`.
#[inline]
pub fn as_printed(single: f32) -> f64 {
    let wide = f64::from(single);
    let exponent = (single.to_bits() >> FRACTION_BITS & 0xff) as i32 - 127 - FRACTION_BITS as i32;
    // With this many decimals, a step in the last is just wider than the gap between singles. So at
    // most one such decimal reads back, and if none does, the nearest with one more digit does.
    let decimals = (f64::from(-exponent) * std::f64::consts::LOG10_2) as usize;
    // A power of two has a narrower gap below it than above.
    let lopsided = single.to_bits() << (32 - FRACTION_BITS) == 0;
    let Some(&[coarse, fine]) = POWERS.get(decimals..decimals + 2).filter(|_| exponent < 0) else {
        return by_text(single);
    };
    let [coarse, fine] = [coarse, fine].map(|scale| (wide * scale + ROUNDER - ROUNDER) / scale);
    match coarse as f32 == single {
        true => coarse,
        false if lopsided => by_text(single),
        false => fine,
    }
}

/// A threshold that parts `singles` as `cut` does, even for a program that widens them.
///
/// A cut that is itself one of them would not: widened, 0.3 lies above 0.3.
pub fn clear_of_singles(cut: f64, singles: &Values) -> f64 {
    let (Values::Numbers(numbers), wide) = (singles, f64::from(cut as f32)) else { return cut };
    if wide <= cut || as_printed(cut as f32) != cut {
        return cut;
    }
    let next = numbers.iter().copied().filter(|&number| number > cut).reduce(f64::min);
    next.map_or(wide, |next| readable_cut(singles, wide, next.min(f64::from(next as f32))))
}

#[cold]
fn by_text(single: f32) -> f64 {
    if single.is_normal() || single.is_subnormal() {
        single.to_string().parse().expect("a number reads back")
    } else {
        single.into()
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn agrees_with_printing() {
        let mut random = inducta_base::seeded(1, 0);
        let powers = (0..255).map(|exponent| f32::from_bits(exponent << FRACTION_BITS));
        let short = (-5000..5000).map(|hundredths| hundredths as f32 / 100.0);
        let any = (0..200_000).map(|_| f32::from_bits(random.random()));
        for single in powers.chain(short).chain(any).filter(|single| single.is_finite()) {
            let (fast, slow) = (as_printed(single), by_text(single));
            // Halfway between two shortest decimals, printers differ too.
            let tie = ((fast + slow) / 2.0 - f64::from(single)).abs() < (fast - slow).abs() * 1e-6;
            assert!(fast == slow || tie && fast as f32 == single, "{single}: {fast}");
        }
    }
}
