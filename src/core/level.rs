//! How hard a daily is. They get harder through the week.

use std::str::FromStr;

use jiff::civil::{Date, Weekday};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Level {
    #[default]
    Easy,
    Medium,
    Hard,
}

impl Level {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    pub fn of(date: Date) -> Self {
        match date.weekday() {
            Weekday::Monday | Weekday::Tuesday => Self::Easy,
            Weekday::Wednesday | Weekday::Thursday | Weekday::Friday => Self::Medium,
            Weekday::Saturday | Weekday::Sunday => Self::Hard,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }
}

impl FromStr for Level {
    type Err = ();

    fn from_str(name: &str) -> Result<Self, ()> {
        Self::ALL.into_iter().find(|level| level.name() == name).ok_or(())
    }
}
