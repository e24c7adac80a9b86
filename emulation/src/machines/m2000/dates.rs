//! Dates and times, which are days since the start of 30 December 1899, written as in locale 1033.

use super::Outcome;
use super::arithmetic::convert;
use super::value::{Value, check_length};
use crate::toolchain::m2000::library::Function;
use crate::toolchain::m2000::number::{self, Number, Type};

#[rustfmt::skip]
const MONTHS: [&str; 12] = [
    "January", "February", "March", "April", "May", "June", "July", "August", "September",
    "October", "November", "December",
];
const WEEKDAYS: [&str; 7] =
    ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];
const DAY_SECONDS: i64 = 86_400;
const SHORT_DATE: &str = "m/d/yyyy";
const LONG_TIME: &str = "h:nn:ss AM/PM";

/// A month or a day that is out of range carries over.
fn days(year: i64, month: i64, day: i64) -> i64 {
    // Counted from March, a year has its leap day last.
    let months = year * 12 + month - 3;
    let (year, month) = (months.div_euclid(12), months.rem_euclid(12));
    let leap_days = year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400);
    year * 365 + leap_days + (153 * month + 2) / 5 + day - 693_900
}

struct Moment {
    days: i64,
    year: i64,
    month: i64,
    day: i64,
    seconds: i64,
}

impl Moment {
    fn new(date: f64) -> Outcome<Self> {
        convert(Number::Double(date), Type::Date)?;
        // Before 1899 too, the fraction counts forwards from midnight.
        let seconds = (date.fract().abs() * DAY_SECONDS as f64).round() as i64;
        let whole = date as i64 + seconds / DAY_SECONDS;
        let earliest = 1898 + (whole as f64 / 365.2425).floor() as i64;
        let months =
            (1..).take_while(|&month| days(earliest, month, 1) <= whole).count() as i64 - 1;
        let (year, month) = (earliest + months / 12, months % 12 + 1);
        let day = whole - days(year, month, 0);
        Ok(Self { days: whole, year, month, day, seconds: seconds % DAY_SECONDS })
    }

    /// What a run of one of Visual Basic's letters stands for.
    fn field(&self, letter: char, length: usize, is_twelve_hours: bool) -> Option<String> {
        let (weekday, hour) = ((self.days + 6).rem_euclid(7) as usize, self.seconds / 3600);
        let number = match (letter, length) {
            ('d', 3) => return Some(WEEKDAYS[weekday][..3].into()),
            ('d', 4) => return Some(WEEKDAYS[weekday].into()),
            ('m', 3) => return Some(MONTHS[self.month as usize - 1][..3].into()),
            ('m', 4) => return Some(MONTHS[self.month as usize - 1].into()),
            ('y', 4) => return Some(self.year.to_string()),
            ('d', 1 | 2) => self.day,
            ('m', 1 | 2) => self.month,
            ('y', 1) => self.days - days(self.year, 1, 0),
            ('y', 2) => self.year % 100,
            ('w', 1) => weekday as i64 + 1,
            ('q', 1) => (self.month + 2) / 3,
            ('h', 1 | 2) if is_twelve_hours => (hour + 11) % 12 + 1,
            ('h', 1 | 2) => hour,
            ('n', 1 | 2) => self.seconds / 60 % 60,
            ('s', 1 | 2) => self.seconds % 60,
            _ => return None,
        };
        Some(format!("{number:0length$}"))
    }
}

/// As Print shows it: without a time of midnight, or a date of zero.
pub(super) fn general(date: f64) -> String {
    let pattern = match (date.trunc(), date.fract()) {
        (0.0, _) => LONG_TIME.into(),
        (_, 0.0) => SHORT_DATE.into(),
        _ => format!("{SHORT_DATE} {LONG_TIME}"),
    };
    by_pattern(date, &pattern).unwrap_or_default()
}

pub(super) fn by_pattern(date: f64, pattern: &str) -> Outcome<String> {
    let lower = pattern.to_ascii_lowercase();
    match lower.as_str() {
        "short date" => return by_pattern(date, SHORT_DATE),
        "long date" => return by_pattern(date, "dddd, mmmm d, yyyy"),
        _ => check_length(pattern.len() * 3)?,
    }
    let (moment, is_twelve_hours) = (Moment::new(date)?, lower.contains("am/pm"));
    let (mut text, mut at, mut previous) = (String::new(), 0, ' ');
    while let Some(letter) = lower[at..].chars().next() {
        let mut length = letter.len_utf8();
        if lower[at..].starts_with("am/pm") {
            text += &pattern[at + if moment.seconds < DAY_SECONDS / 2 { 0 } else { 3 }..][..2];
            length = "am/pm".len();
        } else if letter.is_ascii_alphabetic() || "\\\"@&<>!".contains(letter) {
            length = lower[at..].chars().take_while(|&it| it == letter).count();
            // After hours, `m` is minutes.
            previous = if letter == 'm' && previous == 'h' && length < 3 { 'n' } else { letter };
            let field = moment.field(previous, length, is_twelve_hours);
            text += &field.ok_or("not supported: this pattern for a number or a date")?;
        } else {
            text.push(letter);
        }
        at += length;
    }
    Ok(text)
}

/// A date, a time or both, if every locale would read it alike.
pub(super) fn parse(text: &str) -> Outcome<Number> {
    read(text, false)
}

fn read(text: &str, is_american: bool) -> Outcome<Number> {
    let lower = text.to_lowercase();
    let (date, time) = match lower.find(':') {
        Some(colon) => {
            lower.split_at(lower[..colon].trim_end_matches(|it: char| it.is_ascii_digit()).len())
        }
        None => (lower.as_str(), ""),
    };
    let whole = if date.trim().is_empty() && !time.is_empty() {
        Some(0)
    } else {
        read_date(date, is_american)
    };
    let seconds = if time.is_empty() { Some(0) } else { read_time(time) };
    let (whole, seconds) = whole
        .zip(seconds)
        .ok_or("not supported: a date in this form, or one that depends on the locale")?;
    Ok(Number::Date(whole as f64 + (seconds as f64 / DAY_SECONDS as f64).copysign(whole as f64)))
}

fn read_date(text: &str, is_american: bool) -> Option<i64> {
    let words: Vec<&str> = text.split([' ', ',', '/', '-']).filter(|it| !it.is_empty()).collect();
    let named = |word: &str| {
        let is_named =
            |month: &&str| [*month, &month[..3]].iter().any(|it| it.eq_ignore_ascii_case(word));
        MONTHS.iter().position(is_named).map(|month| month as i64 + 1)
    };
    let number = |word: &str| word.parse::<u16>().ok().map(i64::from);
    let (year, month, day) = match words[..] {
        [year, month, day] if year.len() > 2 && named(year).is_none() => {
            (year, number(month)?, number(day)?)
        }
        [month, day, year] | [day, month, year] if let Some(month) = named(month) => {
            (year, month, number(day)?)
        }
        [first, second, year] => match (number(first)?, number(second)?) {
            (day @ 13.., month) => (year, month, day),
            (month, day) if is_american || day > 12 || day == month => (year, month, day),
            _ => return None,
        },
        _ => return None,
    };
    let year = number(year).filter(|year| (100..=9999).contains(year))?;
    let is_real =
        (1..=12).contains(&month) && day > 0 && days(year, month, day) < days(year, month + 1, 1);
    is_real.then(|| days(year, month, day))
}

fn read_time(text: &str) -> Option<i64> {
    let digits = text.trim_end_matches([' ', 'a', 'p', 'm']);
    let parts: Vec<i64> =
        digits.split(':').map(|it| it.parse::<u8>().ok().map(i64::from)).collect::<Option<_>>()?;
    let (hour, minute, second) = match parts[..] {
        [hour @ ..24, minute @ ..60] => (hour, minute, 0),
        [hour @ ..24, minute @ ..60, second @ ..60] => (hour, minute, second),
        _ => return None,
    };
    let hour = match text[digits.len()..].trim() {
        "" => hour,
        "am" if hour <= 12 => hour % 12,
        "pm" => hour % 12 + 12,
        _ => return None,
    };
    Some((hour * 60 + minute) * 60 + second)
}

/// `None` if the function is not one of these.
pub(super) fn evaluate(function: Function, arguments: &[Value]) -> Outcome<Option<Value>> {
    use Function::*;
    use number::Number;
    let is_american =
        || match arguments.get(1).filter(|it| it.is_number()).map(Value::integer).transpose()? {
            Some(1033) => Ok(true),
            Some(_) => Err("not supported: a date in a locale other than 1033".to_owned()),
            None => Ok(false),
        };
    let pattern = || is_american().map(|_| arguments[1..].last().and_then(|it| it.text().ok()));
    // Anything further is outside the range of dates.
    let offset = |index: usize| arguments[index].integer().map(|it| it.clamp(-1 << 40, 1 << 40));
    Ok(Some(match function {
        Date | Time if arguments[0].is_number() => convert(arguments[0].numeric()?, Type::Date)?,
        Date => convert(
            Number::Double(read(arguments[0].text()?, is_american()?)?.float().trunc()),
            Type::Date,
        )?,
        Time => Number::Date(parse(arguments[0].text()?)?.float().fract().abs()).into(),
        DateText => {
            by_pattern(arguments[0].number()?, pattern()?.unwrap_or(SHORT_DATE))?.as_str().into()
        }
        TimeText => {
            // It takes Windows's letters: `h` is of twelve hours unless it is a capital.
            let pattern =
                pattern()?.filter(|it| it.contains('H') != it.contains("tt") || it.contains(":n"));
            let pattern = pattern.ok_or("not supported: `time$()` with this pattern, or none")?;
            by_pattern(arguments[0].number()?, &pattern.replace("tt", "AM/PM"))?.as_str().into()
        }
        LaterDate => {
            let from = Moment::new(arguments[0].number()?)?;
            let (year, month) = (from.year + offset(1)?, from.month + offset(2)?);
            // A day that the month lacks may be cut to its end or carried over.
            let has_day = |month| days(year, month, from.day) < days(year, month + 1, 1);
            if !has_day(from.month) || !has_day(month) {
                return Err("not supported: `cdate()` to a month that lacks the day".into());
            }
            let whole = days(year, month, from.day + offset(3)?);
            convert(Number::Double(whole as f64), Type::Date)?
        }
        LaterTime => {
            let seconds = (offset(1)? * 60 + offset(2)?) * 60 + offset(3)?;
            convert(
                Number::Double(arguments[0].number()? + seconds as f64 / DAY_SECONDS as f64),
                Type::Date,
            )?
        }
        // These are Windows's numbers for the names, whose week starts on Monday.
        LocaleText => match arguments[0].count()? {
            day @ 42..49 => WEEKDAYS[(day - 41) % 7].into(),
            day @ 49..56 => WEEKDAYS[(day - 48) % 7][..3].into(),
            month @ 56..68 => MONTHS[month - 56].into(),
            month @ 68..80 => MONTHS[month - 68][..3].into(),
            _ => return Err("not supported: `locale$()` but for days and months".into()),
        },
        _ => return Ok(None),
    }))
}
