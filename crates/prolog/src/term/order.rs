//! The standard order of terms: variables, numbers, strings, atoms, then compound terms by arity,
//! name and arguments. Unlike ids, it is the same in every run.

use std::cmp::Ordering;

use smallvec::{SmallVec, smallvec};

use super::{Ground, Term, Terms, Value};

impl Terms {
    /// The standard order of two ground terms.
    pub fn compare_ground(&self, a: Ground, b: Ground) -> Ordering {
        let (mut a, mut b) = (a, b);
        while a != b {
            let (x, y) = (self.value(a), self.value(b));
            let (Value::Compound(f, xs), Value::Compound(g, ys)) = (x, y) else {
                return compare_atomic(x, y);
            };
            if xs.len() != ys.len() {
                return xs.len().cmp(&ys.len());
            }
            // Different ids are different terms, so the first such pair decides.
            let pairs = std::iter::once((&f, &g)).chain(xs.iter().zip(ys));
            (a, b) = pairs.map(|(x, y)| (*x, *y)).find(|(x, y)| x != y).unwrap_or((f, g));
        }
        Ordering::Equal
    }

    /// The standard order of two terms. Variables go by their numbers.
    pub(crate) fn compare(&self, a: &Term, b: &Term) -> Ordering {
        let mut pending: SmallVec<[(Term, Term); 4]> = smallvec![(a.clone(), b.clone())];
        while let Some((a, b)) = pending.pop() {
            let order = match (&a, &b) {
                (Term::Var(x), Term::Var(y)) => x.cmp(y),
                (Term::Var(_), _) => Ordering::Less,
                (_, Term::Var(_)) => Ordering::Greater,
                (Term::Ground(x), Term::Ground(y)) => self.compare_ground(*x, *y),
                _ => {
                    let (xs, ys) = (a.args(self), b.args(self));
                    let order = xs.len().cmp(&ys.len());
                    pending.extend(xs.into_iter().zip(ys).rev());
                    let names = a.functor(self).zip(b.functor(self));
                    names.map_or(order, |(f, g)| order.then(self.compare_ground(f.name, g.name)))
                }
            };
            if order.is_ne() {
                return order;
            }
        }
        Ordering::Equal
    }
}

/// The standard order of two values, of which at most one is compound.
pub(crate) fn compare_atomic(a: Value<'_>, b: Value<'_>) -> Ordering {
    use Value::{Atom, BigInt, Compound, Float, Int, Str};
    let rank = |value| match value {
        Int(_) | BigInt(_) | Float(_) => 0,
        Str(_) => 1,
        Atom(_) => 2,
        Compound(..) => 3,
    };
    let as_float = |digits: &str| digits.parse().unwrap_or(f64::INFINITY);
    // Of a float and an integer with the same value, the float comes first.
    let float_first = |x: f64, y: f64| x.partial_cmp(&y).filter(|order| order.is_ne());
    match (a, b) {
        (Int(x), Int(y)) => x.cmp(&y),
        (Atom(x), Atom(y)) | (Str(x), Str(y)) => x.cmp(y),
        (Float(x), Float(y)) => y.is_nan().cmp(&x.is_nan()).then(x.total_cmp(&y)),
        (Float(x), Int(y)) => float_first(x, y as f64).unwrap_or(Ordering::Less),
        (Float(x), BigInt(y)) => float_first(x, as_float(y)).unwrap_or(Ordering::Less),
        (BigInt(x), Int(_)) => as_float(x).total_cmp(&0.0),
        (BigInt(x), BigInt(y)) => match (x.starts_with('-'), y.starts_with('-')) {
            (false, false) => (x.len(), x).cmp(&(y.len(), y)),
            (true, true) => (y.len(), y).cmp(&(x.len(), x)),
            (x_negative, y_negative) => y_negative.cmp(&x_negative),
        },
        (Int(_), Float(_) | BigInt(_)) | (BigInt(_), Float(_)) => compare_atomic(b, a).reverse(),
        _ => rank(a).cmp(&rank(b)),
    }
}
