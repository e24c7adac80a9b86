//! The types of number, which are Visual Basic's, and conversions between them.

use super::decimal::{Decimal, Rounding};

/// The significant digits that are shown of a Double and of a Single, and kept in a conversion.
pub const DOUBLE_DIGITS: usize = 15;
pub const SINGLE_DIGITS: usize = 7;
const CURRENCY_DECIMALS: u32 = 4;
const CURRENCY_LIMIT: f64 = i64::MAX as f64 / 1e4;
/// The years 100 to 9999.
const DATES: std::ops::Range<f64> = -657_434.0..2_958_466.0;

/// A sum has the later of its operands' types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Type {
    Boolean,
    Byte,
    Integer,
    Long,
    LongLong,
    Single,
    Double,
    /// A Double or a Currency: the language's documents do not say which most `Binary.` functions give.
    Bits,
    Currency,
    Decimal,
    Date,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    Boolean(bool),
    Byte(u8),
    Integer(i16),
    Long(i32),
    LongLong(i64),
    Single(f32),
    Double(f64),
    /// A number that is the same as a Double and as a Currency.
    Bits(f64),
    Currency(Decimal),
    Decimal(Decimal),
    /// Days since the start of 30 December 1899.
    Date(f64),
}

impl Type {
    pub fn named(word: &str) -> Option<Self> {
        Some(match word {
            "boolean" => Self::Boolean,
            "byte" => Self::Byte,
            "integer" => Self::Integer,
            "long" => Self::Long,
            "single" => Self::Single,
            "double" => Self::Double,
            "currency" => Self::Currency,
            "decimal" => Self::Decimal,
            "date" => Self::Date,
            _ => return None,
        })
    }

    /// As `Type$` gives it.
    pub fn name(self) -> String {
        if self == Self::LongLong { "Long Long".into() } else { format!("{self:?}") }
    }

    pub fn is_whole(self) -> bool {
        matches!(self, Self::Byte | Self::Integer | Self::Long | Self::LongLong)
    }

    /// Whether it may have more digits than a Double.
    pub fn is_wide(self) -> bool {
        matches!(self, Self::LongLong | Self::Currency | Self::Decimal)
    }

    /// The number that some digits spell, unless it is too large for this type.
    pub fn parse(self, digits: &str) -> Option<Number> {
        match self {
            _ if self.is_wide() => Number::Decimal(Decimal::parse(digits)?).to(self),
            _ => Number::Double(digits.parse().ok()?).to(self),
        }
    }
}

impl Number {
    pub fn kind(self) -> Type {
        match self {
            Self::Boolean(_) => Type::Boolean,
            Self::Integer(_) => Type::Integer,
            Self::Long(_) => Type::Long,
            Self::Byte(_) => Type::Byte,
            Self::LongLong(_) => Type::LongLong,
            Self::Single(_) => Type::Single,
            Self::Double(_) => Type::Double,
            Self::Bits(_) => Type::Bits,
            Self::Currency(_) => Type::Currency,
            Self::Decimal(_) => Type::Decimal,
            Self::Date(_) => Type::Date,
        }
    }

    pub fn float(self) -> f64 {
        match self {
            Self::Boolean(truth) => (-i8::from(truth)).into(),
            Self::Integer(number) => number.into(),
            Self::Long(number) => number.into(),
            Self::Byte(number) => number.into(),
            Self::LongLong(number) => number as f64,
            Self::Single(number) => number.into(),
            Self::Double(number) | Self::Bits(number) | Self::Date(number) => number,
            Self::Currency(number) | Self::Decimal(number) => number.to_float(),
        }
    }

    /// `None` if it is too large.
    pub fn decimal(self) -> Option<Decimal> {
        match self {
            Self::Currency(number) | Self::Decimal(number) => Some(number),
            Self::LongLong(number) => Decimal::parse(&number.unsigned_abs().to_string())
                .map(|it| if number < 0 { it.negated() } else { it }),
            Self::Double(number) if number.is_infinite() => None,
            Self::Single(_) => Decimal::from_float(self.float(), SINGLE_DIGITS),
            _ => Decimal::from_float(self.float(), DOUBLE_DIGITS),
        }
    }

    /// `None` if it is too large. Halves round to even.
    pub fn to(self, kind: Type) -> Option<Self> {
        let whole = || self.float().round_ties_even() as i64;
        Some(match kind {
            Type::Boolean => Self::Boolean(self.float() != 0.0),
            Type::Integer => Self::Integer(whole().try_into().ok()?),
            Type::Long => Self::Long(whole().try_into().ok()?),
            Type::Byte => Self::Byte(whole().try_into().ok()?),
            Type::LongLong if self.kind().is_wide() => Self::LongLong(
                self.decimal()?.rounded(0, Rounding::ToEven).to_string().parse().ok()?,
            ),
            Type::LongLong => {
                Self::LongLong((self.float().round_ties_even() as i128).try_into().ok()?)
            }
            Type::Single => Self::Single(Some(self.float() as f32).filter(|it| it.is_finite())?),
            Type::Double => Self::Double(Some(self.float() + 0.0).filter(|it| it.is_finite())?),
            Type::Bits => {
                let number = self.float();
                let is_plain = number.fract() == 0.0 && number.abs() < CURRENCY_LIMIT;
                (is_plain || self.to(Type::Currency)?.float() == number)
                    .then_some(Self::Bits(number))?
            }
            Type::Currency if self.float().abs() > CURRENCY_LIMIT => return None,
            Type::Currency => {
                Self::Currency(self.decimal()?.rounded(CURRENCY_DECIMALS, Rounding::ToEven))
            }
            Type::Decimal => Self::Decimal(self.decimal()?),
            Type::Date => Self::Date(Some(self.float()).filter(|it| DATES.contains(it))?),
        })
    }
}
