//! Visual Basic's Decimal: 96 bits of digits, of which up to 28 may follow the point.

use std::cmp::Ordering;
use std::fmt;

const MAX_SCALE: u32 = 28;
const LIMIT: u128 = 1 << 96;
/// The base of a [`Wide`]'s halves, and its square root.
const BASE: u128 = 10_u128.pow(30);
const ROOT: u128 = 10_u128.pow(15);

/// It has no trailing zero after its point, and no negative zero, so equal numbers are equal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Decimal {
    /// In bytes, which keeps a value as small as a string's.
    digits: [u8; 12],
    scale: u8,
    is_negative: bool,
}

/// Up to 60 digits, as a high and a low half.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Wide(u128, u128);

impl Wide {
    fn product(left: u128, right: u128) -> Self {
        let cross = left / ROOT * (right % ROOT) + left % ROOT * (right / ROOT);
        let low = left % ROOT * (right % ROOT) + cross % ROOT * ROOT;
        Self(left / ROOT * (right / ROOT) + cross / ROOT + low / BASE, low % BASE)
    }

    fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0 + (self.1 + other.1) / BASE, (self.1 + other.1) % BASE)
    }

    fn minus(self, smaller: Self) -> Self {
        Self(
            self.0 - smaller.0 - u128::from(self.1 < smaller.1),
            (BASE + self.1 - smaller.1) % BASE,
        )
    }
}

/// Which way a half goes, or whether all fractions are dropped.
#[derive(Clone, Copy, PartialEq)]
pub enum Rounding {
    ToEven,
    Outwards,
    Down,
    Up,
}

impl Decimal {
    /// The nearest to a number, unless that is too large. `is_more` says that digits were dropped.
    fn nearest(
        mut wide: Wide,
        mut scale: u32,
        is_negative: bool,
        mut is_more: bool,
    ) -> Option<Self> {
        let mut dropped = 0;
        let mut digits = loop {
            let is_up = dropped > 5 || dropped == 5 && (is_more || wide.1 % 2 == 1);
            if scale <= MAX_SCALE && wide.0 == 0 && wide.1 + u128::from(is_up) < LIMIT {
                break wide.1 + u128::from(is_up);
            }
            (is_more, dropped) = (is_more || dropped != 0, wide.1 % 10);
            wide = Wide(wide.0 / 10, (wide.0 % 10 * BASE + wide.1) / 10);
            scale = scale.checked_sub(1)?;
        };
        while scale > 0 && digits % 10 == 0 {
            (digits, scale) = (digits / 10, scale - 1);
        }
        let (bytes, is_negative) = (digits.to_le_bytes(), is_negative && digits != 0);
        Some(Self { digits: std::array::from_fn(|at| bytes[at]), scale: scale as u8, is_negative })
    }

    fn digits(self) -> u128 {
        self.digits.iter().rev().fold(0, |digits, &byte| digits << 8 | u128::from(byte))
    }

    /// Both numbers' digits at the finer of their scales, and that scale.
    fn aligned(self, other: Self) -> (Wide, Wide, u32) {
        let scale = self.scale.max(other.scale);
        let widen = |it: Self| Wide::product(it.digits(), 10_u128.pow((scale - it.scale).into()));
        (widen(self), widen(other), scale.into())
    }

    /// Reads digits, with perhaps a sign, a point and an exponent. `None` if it is too large.
    pub fn parse(text: &str) -> Option<Self> {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let unsigned = mantissa.trim_start_matches(['-', '+']);
        let decimals = unsigned.split_once('.').map_or(0, |(_, decimals)| decimals.len());
        let mut scale = decimals as i64 - i64::from(exponent.parse::<i16>().ok()?);
        let (mut digits, mut is_more) = (0, false);
        for character in unsigned.chars().filter(|&character| character != '.') {
            let digit = u128::from(character.to_digit(10)?);
            if digits < BASE {
                digits = digits * 10 + digit;
            } else {
                (scale, is_more) = (scale - 1, is_more || digit != 0);
            }
        }
        for _ in scale..0 {
            digits = digits.checked_mul(10)?;
        }
        let wide = Wide(digits / BASE, digits % BASE);
        Self::nearest(wide, scale.max(0).try_into().ok()?, text.starts_with('-'), is_more)
    }

    /// As Visual Basic converts, to so many significant digits.
    pub fn from_float(number: f64, significant: usize) -> Option<Self> {
        if number.fract() == 0.0 && number.abs() < 10_f64.powi(significant as i32) {
            return Self::nearest(Wide(0, number.abs() as u128), 0, number < 0.0, false);
        }
        Self::parse(&format!("{number:.*e}", significant - 1))
    }

    pub fn to_float(self) -> f64 {
        match (self.scale, self.is_negative) {
            (0, false) => self.digits() as f64,
            _ => self.to_string().parse().expect("it displays as a number"),
        }
    }

    pub fn is_negative(self) -> bool {
        self.is_negative
    }

    pub fn negated(self) -> Self {
        Self { is_negative: !self.is_negative && self.digits() != 0, ..self }
    }

    pub fn abs(self) -> Self {
        Self { is_negative: false, ..self }
    }

    pub fn plus(self, other: Self) -> Option<Self> {
        let (left, right, scale) = self.aligned(other);
        let sum = match self.is_negative == other.is_negative {
            true => left.plus(right),
            false => left.max(right).minus(left.min(right)),
        };
        Self::nearest(sum, scale, if left > right { self } else { other }.is_negative, false)
    }

    pub fn times(self, other: Self) -> Option<Self> {
        let (product, scale) =
            (Wide::product(self.digits(), other.digits()), self.scale + other.scale);
        Self::nearest(product, scale.into(), self.is_negative != other.is_negative, false)
    }

    /// `None` also for a divisor of zero.
    pub fn over(self, other: Self) -> Option<Self> {
        let divisor = other.digits();
        let (mut digits, mut rest) = (self.digits().checked_div(divisor)?, self.digits() % divisor);
        let mut scale = i32::from(self.scale) - i32::from(other.scale);
        // Long division, to a digit more than can be kept.
        while (scale < 0 || rest != 0) && digits < BASE && scale <= MAX_SCALE as i32 {
            (digits, rest, scale) =
                (digits * 10 + rest * 10 / divisor, rest * 10 % divisor, scale + 1);
        }
        let (wide, is_negative) =
            (Wide(digits / BASE, digits % BASE), self.is_negative != other.is_negative);
        Self::nearest(wide, scale.try_into().ok()?, is_negative, rest != 0)
    }

    /// It has the dividend's sign. `None` for a divisor of zero.
    pub fn remainder(self, other: Self) -> Option<Self> {
        let power = 10_u128.pow(self.scale.saturating_sub(other.scale).into());
        let divisor = other.digits().saturating_mul(power);
        let first = self.digits().checked_rem(divisor)?;
        let rest = (self.scale..other.scale).fold(first, |rest, _| rest * 10 % divisor);
        Self::nearest(Wide(0, rest), self.scale.max(other.scale).into(), self.is_negative, false)
    }

    pub fn rounded(self, decimals: u32, rounding: Rounding) -> Self {
        let Some(dropped) = u32::from(self.scale).checked_sub(decimals) else { return self };
        let unit = 10_u128.pow(dropped);
        let (kept, twice_rest) = (self.digits() / unit, self.digits() % unit * 2);
        let is_up = match rounding {
            Rounding::ToEven => twice_rest > unit || twice_rest == unit && kept % 2 == 1,
            Rounding::Outwards => twice_rest >= unit,
            Rounding::Down => twice_rest > 0 && self.is_negative,
            Rounding::Up => twice_rest > 0 && !self.is_negative,
        };
        Self::nearest(Wide(0, kept + u128::from(is_up)), decimals, self.is_negative, false)
            .expect("it has no more digits than before")
    }
}

impl Ord for Decimal {
    fn cmp(&self, other: &Self) -> Ordering {
        let (left, right, _) = self.aligned(*other);
        let by_size = if self.is_negative { right.cmp(&left) } else { left.cmp(&right) };
        other.is_negative.cmp(&self.is_negative).then(by_size)
    }
}

impl PartialOrd for Decimal {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (scale, unit) = (usize::from(self.scale), 10_u128.pow(self.scale.into()));
        write!(out, "{}{}", if self.is_negative { "-" } else { "" }, self.digits() / unit)?;
        if scale > 0 { write!(out, ".{:0scale$}", self.digits() % unit) } else { Ok(()) }
    }
}
