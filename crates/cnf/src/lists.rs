//! Literals, and the flat lists of them that hold both rows and clauses.

use std::fmt;
use std::ops::{Index, Not};

/// A variable with a truth value. Literals sort by variable.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lit(u32);

impl Lit {
    /// How many variables there can be.
    pub const VARIABLES: usize = i32::MAX as usize;

    /// The literal that gives variable `var`, counted from 0, this `value`.
    ///
    /// # Panics
    /// If `var` is not below [`Lit::VARIABLES`].
    #[inline]
    pub fn new(var: usize, value: bool) -> Self {
        assert!(var < Self::VARIABLES, "variable {var} is out of range");
        Self((var as u32) << 1 | u32::from(!value))
    }

    /// Its variable.
    #[inline]
    pub fn var(self) -> usize {
        (self.0 >> 1) as usize
    }

    /// The value that it gives its variable.
    #[inline]
    pub fn value(self) -> bool {
        self.0 & 1 == 0
    }

    /// Its DIMACS number: variables count from 1, and the sign is the value.
    pub fn dimacs(self) -> i64 {
        let number = self.var() as i64 + 1;
        if self.value() { number } else { -number }
    }

    /// The literal with this DIMACS number, unless that is 0 or too large.
    pub fn from_dimacs(number: i64) -> Option<Self> {
        let var = usize::try_from(number.unsigned_abs().checked_sub(1)?).ok()?;
        (var < Self::VARIABLES).then(|| Self::new(var, number > 0))
    }

    /// Its place in a table with two entries for each variable.
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    /// Every literal of so many variables, in the order of `index`.
    pub(crate) fn all(variables: usize) -> impl Iterator<Item = Self> {
        (0..2 * variables).map(|index| Self(index as u32))
    }
}

impl Not for Lit {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

impl fmt::Debug for Lit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.dimacs())
    }
}

/// Sets of literals: the rows of a class, or the clauses of a formula.
///
/// Each set is kept sorted and without repeated literals.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Lists {
    literals: Vec<Lit>,
    ends: Vec<usize>,
}

impl Lists {
    /// No sets.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a set at the end.
    pub fn push(&mut self, literals: impl IntoIterator<Item = Lit>) {
        let start = self.literals.len();
        self.literals.extend(literals);
        if !self.literals[start..].is_sorted_by(|a, b| a < b) {
            let mut set = self.literals.split_off(start);
            set.sort_unstable();
            set.dedup();
            self.literals.append(&mut set);
        }
        self.ends.push(self.literals.len());
    }

    /// The number of sets.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether there are no sets.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// The sets, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[Lit]> + Clone {
        (0..self.len()).map(|at| &self[at])
    }

    /// The literals of all the sets, end to end.
    pub fn literals(&self) -> &[Lit] {
        &self.literals
    }

    /// One more than the highest variable that occurs.
    pub fn variables(&self) -> usize {
        self.literals.iter().max().map_or(0, |lit| lit.var() + 1)
    }

    /// The clauses that reject exactly these rows and their completions (equation 6 of the paper).
    pub fn negated(&self) -> Self {
        self.iter().map(|row| row.iter().map(|&lit| !lit)).collect()
    }

    /// The same sets with each variable renumbered.
    pub(crate) fn renamed(&self, name: impl Fn(usize) -> usize) -> Self {
        let rename = |lit: &Lit| Lit::new(name(lit.var()), lit.value());
        self.iter().map(|set| set.iter().map(rename)).collect()
    }
}

impl Index<usize> for Lists {
    type Output = [Lit];

    #[inline]
    fn index(&self, at: usize) -> &[Lit] {
        let start = at.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.literals[start..self.ends[at]]
    }
}

impl<S: IntoIterator<Item = Lit>> FromIterator<S> for Lists {
    fn from_iter<I: IntoIterator<Item = S>>(sets: I) -> Self {
        let mut lists = Self::new();
        sets.into_iter().for_each(|set| lists.push(set));
        lists
    }
}

impl fmt::Debug for Lists {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// A variable that the sorted `set` holds with both values.
pub(crate) fn clash(set: &[Lit]) -> Option<usize> {
    set.windows(2).find(|pair| pair[0] == !pair[1]).map(|pair| pair[0].var())
}

/// The literals of the sorted `set` that the sorted `other` lacks.
#[inline]
pub(crate) fn difference<'a>(set: &'a [Lit], other: &'a [Lit]) -> impl Iterator<Item = Lit> + 'a {
    let mut at = 0;
    set.iter().copied().filter(move |&lit| {
        while other.get(at).is_some_and(|&passed| passed < lit) {
            at += 1;
        }
        other.get(at) != Some(&lit)
    })
}

/// Whether every literal of the sorted `set` is in the sorted `other`.
#[inline]
pub(crate) fn is_subset(set: &[Lit], other: &[Lit]) -> bool {
    set.len() <= other.len() && difference(set, other).next().is_none()
}

/// Sets of literals from their DIMACS numbers.
#[cfg(test)]
pub(crate) fn lists(sets: &[&[i64]]) -> Lists {
    sets.iter().map(|set| set.iter().filter_map(|&number| Lit::from_dimacs(number))).collect()
}
