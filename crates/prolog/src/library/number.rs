//! Numbers in arithmetic. An integer that outgrows 64 bits becomes a big one, and a float that
//! overflows is an error, so no result is ever silently wrong.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_traits::{FromPrimitive, ToPrimitive};

use crate::syntax::MAX_DIGITS;

/// The largest integer has about as many digits as the reader takes.
pub(super) const MAX_BITS: u64 = MAX_DIGITS as u64 * 33 / 10;

#[derive(Clone, Debug)]
pub(crate) enum Number {
    Int(i64),
    Float(f64),
    /// Never one that fits in an `Int`.
    Big(Box<BigInt>),
}

pub(crate) enum MathError {
    /// The argument of an `evaluation_error`.
    Evaluation(&'static str),
    NotAnInteger(f64),
}

pub(super) const UNDEFINED: MathError = MathError::Evaluation("undefined");
pub(super) const ZERO_DIVISOR: MathError = MathError::Evaluation("zero_divisor");
pub(super) const INT_OVERFLOW: MathError = MathError::Evaluation("int_overflow");

pub(crate) type Computed = Result<Number, MathError>;

impl Number {
    pub(super) fn from_big(big: BigInt) -> Computed {
        match big.to_i64() {
            Some(int) => Ok(Self::Int(int)),
            None if big.bits() > MAX_BITS => Err(INT_OVERFLOW),
            None => Ok(Self::Big(big.into())),
        }
    }

    /// A float computed from `inputs`. It may be infinite or NaN only if one of them is.
    #[inline]
    pub(super) fn from_float(float: f64, inputs: [&Self; 2]) -> Computed {
        let any =
            |is: fn(f64) -> bool| inputs.iter().any(|n| matches!(n, Self::Float(x) if is(*x)));
        if float.is_finite() || float.is_infinite() && any(f64::is_infinite) || any(f64::is_nan) {
            Ok(Self::Float(float))
        } else {
            Err(if float.is_nan() { UNDEFINED } else { MathError::Evaluation("float_overflow") })
        }
    }

    #[inline]
    pub(super) fn float(&self) -> f64 {
        match self {
            Self::Int(int) => *int as f64,
            Self::Float(float) => *float,
            Self::Big(big) => big.to_f64().unwrap_or(f64::NAN),
        }
    }

    #[inline]
    pub(super) fn is_float(&self) -> bool {
        matches!(self, Self::Float(_))
    }

    pub(super) fn into_big(self) -> Result<BigInt, MathError> {
        match self {
            Self::Int(int) => Ok(int.into()),
            Self::Big(big) => Ok(*big),
            Self::Float(float) => Err(MathError::NotAnInteger(float)),
        }
    }

    /// The integer that `round` makes of it.
    pub(super) fn rounded(self, round: fn(f64) -> f64) -> Computed {
        match self {
            Self::Float(float) if float.abs() < 1e18 => Ok(Self::Int(round(float) as i64)),
            Self::Float(float) => Self::from_big(BigInt::from_f64(float).ok_or(UNDEFINED)?),
            _ => Ok(self),
        }
    }

    /// The order by value; none if either is a NaN.
    #[inline]
    pub fn compare(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Int(a), Self::Int(b)) => Some(a.cmp(b)),
            (Self::Big(a), Self::Big(b)) => Some(a.cmp(b)),
            (Self::Big(_), Self::Int(_)) => self.float().partial_cmp(&0.0),
            (Self::Int(_), Self::Big(_)) => 0.0.partial_cmp(&other.float()),
            _ => self.float().partial_cmp(&other.float()),
        }
    }
}
