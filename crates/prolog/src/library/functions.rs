//! The arithmetic functions, with SWI-Prolog's meanings under its default flags.

use std::cmp::Ordering;
use std::f64::consts;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::Signed;

use super::number::{Computed, INT_OVERFLOW, MAX_BITS, Number, UNDEFINED, ZERO_DIVISOR};

pub(crate) type Unary = fn(Number) -> Computed;
pub(crate) type Binary = fn(Number, Number) -> Computed;

pub(crate) enum Function {
    Constant(Number),
    Unary(Unary),
    Binary(Binary),
}

impl Function {
    pub fn named(name: &str, arity: usize) -> Option<Self> {
        match arity {
            0 => constant(name).map(Self::Constant),
            1 => unary(name).map(Self::Unary),
            2 => binary(name).map(Self::Binary),
            _ => None,
        }
    }
}

fn constant(name: &str) -> Option<Number> {
    Some(match name {
        "pi" => Number::Float(consts::PI),
        "e" => Number::Float(consts::E),
        "inf" | "infinite" => Number::Float(f64::INFINITY),
        "nan" => Number::Float(f64::NAN),
        "epsilon" => Number::Float(f64::EPSILON),
        "max_integer" => Number::Int(i64::MAX),
        "min_integer" => Number::Int(i64::MIN),
        _ => return None,
    })
}

fn unary(name: &str) -> Option<Unary> {
    Some(match name {
        "+" => Ok,
        "-" => negate,
        "abs" => |x| if x.float().is_sign_negative() { negate(x) } else { Ok(x) },
        "sign" => sign,
        "\\" => |x| integers(Number::Int(-1), x, i64::checked_sub, |a, b| a - b),
        "integer" | "round" => |x| x.rounded(f64::round),
        "truncate" => |x| x.rounded(f64::trunc),
        "floor" => |x| x.rounded(f64::floor),
        "ceiling" => |x| x.rounded(f64::ceil),
        "float" => |x| real(x, |x| x),
        "float_integer_part" => |x| if x.is_float() { real(x, f64::trunc) } else { Ok(x) },
        "float_fractional_part" => {
            |x| if x.is_float() { real(x, f64::fract) } else { Ok(Number::Int(0)) }
        }
        "sqrt" => |x| real(x, f64::sqrt),
        "exp" => |x| real(x, f64::exp),
        "log" => |x| real(x, f64::ln),
        "log2" => |x| real(x, f64::log2),
        "log10" => |x| real(x, f64::log10),
        "sin" => |x| real(x, f64::sin),
        "cos" => |x| real(x, f64::cos),
        "tan" => |x| real(x, f64::tan),
        "asin" => |x| real(x, f64::asin),
        "acos" => |x| real(x, f64::acos),
        "atan" => |x| real(x, f64::atan),
        "sinh" => |x| real(x, f64::sinh),
        "cosh" => |x| real(x, f64::cosh),
        "tanh" => |x| real(x, f64::tanh),
        _ => return None,
    })
}

fn binary(name: &str) -> Option<Binary> {
    Some(match name {
        "+" => |x, y| numbers(x, y, i64::checked_add, |a, b| a + b, |a, b| a + b),
        "-" => |x, y| numbers(x, y, i64::checked_sub, |a, b| a - b, |a, b| a - b),
        "*" => |x, y| numbers(x, y, i64::checked_mul, |a, b| a * b, |a, b| a * b),
        "/" => divide,
        "//" => |x, y| quotient(x, y, i64::checked_div, |a, b| a / b),
        "rem" => |x, y| quotient(x, y, i64::checked_rem, |a, b| a % b),
        "div" => {
            |x, y| quotient(x, y, |a, b| (b > 0).then(|| a.div_euclid(b)), |a, b| a.div_floor(&b))
        }
        "mod" => {
            |x, y| quotient(x, y, |a, b| (b > 0).then(|| a.rem_euclid(b)), |a, b| a.mod_floor(&b))
        }
        "gcd" => |x, y| integers(x, y, small_gcd, |a, b| a.gcd(&b)),
        "/\\" => |x, y| integers(x, y, |a, b| Some(a & b), |a, b| a & b),
        "\\/" => |x, y| integers(x, y, |a, b| Some(a | b), |a, b| a | b),
        "xor" => |x, y| integers(x, y, |a, b| Some(a ^ b), |a, b| a ^ b),
        "<<" => |x, y| shift(x, y, 1),
        ">>" => |x, y| shift(x, y, -1),
        "min" => |x, y| Ok(if replaces(&y, &x, Ordering::Less) { y } else { x }),
        "max" => |x, y| Ok(if replaces(&y, &x, Ordering::Greater) { y } else { x }),
        "**" | "^" => power,
        "atan" | "atan2" => |x, y| reals(x, y, f64::atan2),
        "log" => |base, x| divide(real(x, f64::ln)?, real(base, f64::ln)?),
        _ => return None,
    })
}

type Small = fn(i64, i64) -> Option<i64>;
type Large = fn(BigInt, BigInt) -> BigInt;

#[inline(always)]
fn integers(x: Number, y: Number, small: Small, large: Large) -> Computed {
    if let (Number::Int(a), Number::Int(b)) = (&x, &y)
        && let Some(result) = small(*a, *b)
    {
        return Ok(Number::Int(result));
    }
    Number::from_big(large(x.into_big()?, y.into_big()?))
}

#[inline(always)]
fn reals(x: Number, y: Number, function: fn(f64, f64) -> f64) -> Computed {
    Number::from_float(function(x.float(), y.float()), [&x, &y])
}

#[inline(always)]
fn real(x: Number, function: fn(f64) -> f64) -> Computed {
    Number::from_float(function(x.float()), [&x, &x])
}

#[inline(always)]
fn numbers(
    x: Number,
    y: Number,
    small: Small,
    large: Large,
    real: fn(f64, f64) -> f64,
) -> Computed {
    if x.is_float() || y.is_float() { reals(x, y, real) } else { integers(x, y, small, large) }
}

#[inline(always)]
fn quotient(x: Number, y: Number, small: Small, large: Large) -> Computed {
    if matches!(y, Number::Int(0)) && !x.is_float() {
        return Err(ZERO_DIVISOR);
    }
    integers(x, y, small, large)
}

fn negate(x: Number) -> Computed {
    match x {
        Number::Float(float) => Ok(Number::Float(-float)),
        _ => integers(Number::Int(0), x, i64::checked_sub, |a, b| a - b),
    }
}

fn sign(x: Number) -> Computed {
    Ok(match x {
        Number::Int(int) => Number::Int(int.signum()),
        Number::Float(float) => Number::Float(if float == 0.0 { float } else { float.signum() }),
        Number::Big(big) => Number::Int(if big.is_negative() { -1 } else { 1 }),
    })
}

fn small_gcd(a: i64, b: i64) -> Option<i64> {
    a.unsigned_abs().gcd(&b.unsigned_abs()).try_into().ok()
}

/// Whether `y` is further than `x` in `direction`. A float wins a tie, and a NaN always wins.
fn replaces(y: &Number, x: &Number, direction: Ordering) -> bool {
    let wins = |order: Ordering| order == direction || order.is_eq() && y.is_float();
    y.compare(x).map_or(y.float().is_nan(), wins)
}

/// An integer if both are and the division is exact, and otherwise a float.
fn divide(x: Number, y: Number) -> Computed {
    if y.float() == 0.0 {
        return Err(if x.float() == 0.0 && (x.is_float() || y.is_float()) {
            UNDEFINED
        } else {
            ZERO_DIVISOR
        });
    }
    let is_exact = !x.is_float() && !y.is_float() && {
        let remainder = quotient(x.clone(), y.clone(), i64::checked_rem, |a, b| a % b)?;
        matches!(remainder, Number::Int(0))
    };
    if is_exact {
        quotient(x, y, i64::checked_div, |a, b| a / b)
    } else {
        reals(x, y, |a, b| a / b)
    }
}

fn shift(x: Number, y: Number, direction: i64) -> Computed {
    let (false, &Number::Int(places)) = (x.is_float(), &y) else {
        return x.into_big().and(y.into_big()).and(Err(INT_OVERFLOW));
    };
    match (x, places.saturating_mul(direction)) {
        (Number::Int(int), left @ -63..=0) => Ok(Number::Int(int >> -left)),
        (Number::Int(int), left @ 1..=62) if (int << left) >> left == int => {
            Ok(Number::Int(int << left))
        }
        (x, left @ ..0) => Number::from_big(x.into_big()? >> left.unsigned_abs().min(MAX_BITS + 1)),
        (x, left) => Number::from_big(x.into_big()? << left.unsigned_abs().min(MAX_BITS + 1)),
    }
}

/// An integer if both are and the result is one. As in SWI-Prolog, also if the exponent is zero
/// or the base is 0 or 1.
fn power(x: Number, y: Number) -> Computed {
    let (base, exponent) = (x.float(), y.float());
    if exponent == 0.0 || matches!(x, Number::Int(1)) {
        return Ok(Number::Int(1));
    }
    if base == 0.0 && exponent < 0.0 {
        return Err(ZERO_DIVISOR);
    }
    if matches!(x, Number::Int(0)) {
        return Ok(x);
    }
    if x.is_float() || y.is_float() || exponent < 0.0 && base != -1.0 {
        return reals(x, y, f64::powf);
    }
    if let (Number::Int(a), Number::Int(b)) = (&x, &y)
        && let Some(result) = u32::try_from(*b).ok().and_then(|b| a.checked_pow(b))
    {
        return Ok(Number::Int(result));
    }
    let (big, is_odd) = (x.into_big()?, y.into_big()?.is_odd());
    if base == -1.0 {
        Number::from_big(if is_odd { big } else { big.abs() })
    } else if (big.bits() - 1) as f64 * exponent > MAX_BITS as f64 {
        Err(INT_OVERFLOW)
    } else {
        Number::from_big(big.pow(exponent as u32))
    }
}
