//! Code lengths, in bits.

use std::f64::consts::LN_2;

/// A two-part description length, beside that of the data with no theory.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bits {
    /// The data with no theory.
    pub data: f64,
    /// The theory.
    pub theory: f64,
    /// What the theory gets wrong or leaves open.
    pub errors: f64,
}

impl Bits {
    /// The theory and its errors.
    pub fn total(&self) -> f64 {
        self.theory + self.errors
    }

    /// The fraction of the data's length that the theory saves.
    pub fn compression(&self) -> f64 {
        if self.data > 0.0 { 1.0 - self.total() / self.data } else { 0.0 }
    }
}

/// Rissanen's universal code for an integer of at least 1.
pub fn universal(n: usize) -> f64 {
    let logarithms = std::iter::successors(Some((n as f64).log2()), |term| Some(term.log2()));
    2.865064_f64.log2() + logarithms.take_while(|&term| term > 0.0).sum::<f64>()
}

/// The base-2 logarithm of the gamma function.
pub fn log2_gamma(x: f64) -> f64 {
    libm::lgamma(x) / LN_2
}

/// The bits that name one of the ways to choose `k` things from `n`.
pub fn choose(n: f64, k: f64) -> f64 {
    log2_gamma(n + 1.0) - log2_gamma(k + 1.0) - log2_gamma(n - k + 1.0)
}

/// The Krichevsky-Trofimov code for a sequence of labels with these (weighted) counts per class.
pub fn labels(counts: &[f64]) -> f64 {
    let prior = counts.len() as f64 / 2.0;
    let seen = counts.iter().filter(|&&count| count > 0.0);
    let gained: f64 = seen.map(|count| log2_gamma(count + 0.5) - log2_gamma(0.5)).sum();
    log2_gamma(counts.iter().sum::<f64>() + prior) - log2_gamma(prior) - gained
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn universal_code_adds_iterated_logarithms() {
        assert!((universal(1) - 1.518_567).abs() < 1e-6);
        assert!((universal(16) - universal(1) - (4.0 + 2.0 + 1.0)).abs() < 1e-12);
    }

    #[test]
    fn choose_counts_subsets() {
        assert!((choose(10.0, 3.0) - 120_f64.log2()).abs() < 1e-9);
    }

    #[test]
    fn label_code_equals_predicting_one_label_at_a_time() {
        let mut counts = [0.0_f64; 3];
        let mut bits = 0.0;
        for (seen, label) in [0, 0, 2, 0, 1, 2, 0].into_iter().enumerate() {
            bits -= ((counts[label] + 0.5) / (seen as f64 + 1.5)).log2();
            counts[label] += 1.0;
            assert!((labels(&counts) - bits).abs() < 1e-9);
        }
    }
}
