//! Three marks for a score to reach, and how far off the next one is.

pub const MOST_MEDALS: u8 = 3;
pub const MEDAL_NAMES: [&str; MOST_MEDALS as usize] = ["Bronze", "Silver", "Gold"];

/// What a score counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    /// The more the better, of a thing with this singular and plural.
    Most(&'static str, &'static str),
    Dollars,
    /// A place in this list, from 0.
    Rank(&'static [&'static str]),
    /// The fewer turns the better, with this singular and plural.
    Fewest(&'static str, &'static str),
    Seconds,
}

impl Measure {
    pub fn wants_less(self) -> bool {
        matches!(self, Self::Fewest(..) | Self::Seconds)
    }

    /// From a score to a figure in which more is always better, and back.
    pub fn merit(self, score: i32) -> i32 {
        if self.wants_less() { score.saturating_neg() } else { score }
    }

    pub fn words(self, score: i32) -> String {
        match self {
            Self::Most(one, _) | Self::Fewest(one, _) if score == 1 => format!("1 {one}"),
            Self::Most(_, many) | Self::Fewest(_, many) => format!("{} {many}", grouped(score)),
            Self::Dollars => dollars(score),
            Self::Rank(names) => names[(score.max(0) as usize).min(names.len() - 1)].to_owned(),
            Self::Seconds => clock(score.unsigned_abs()),
        }
    }

    fn shortfall(self, gap: i32) -> String {
        match self {
            Self::Most(..) => format!("{} more", grouped(gap)),
            Self::Dollars => format!("{} more", dollars(gap)),
            Self::Rank(_) => format!("{gap} up"),
            Self::Fewest(..) => format!("{gap} fewer"),
            Self::Seconds => format!("{gap} s faster"),
        }
    }
}

/// The scores that earn bronze, silver and gold; or one, two and three stars.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Medals {
    pub measure: Measure,
    pub marks: [i32; MOST_MEDALS as usize],
}

/// A score, if there is one, beside its medals.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    pub medals: Medals,
    pub score: Option<i32>,
}

impl Medals {
    pub const fn new(measure: Measure, marks: [i32; MOST_MEDALS as usize]) -> Self {
        Self { measure, marks }
    }

    pub fn at(self, score: Option<i32>) -> Standing {
        Standing { medals: self, score }
    }
}

impl Standing {
    pub fn earned(&self) -> u8 {
        let Medals { measure, marks } = self.medals;
        let merit = self.score.map(|score| measure.merit(score));
        marks.into_iter().filter(|&mark| merit >= Some(measure.merit(mark))).count() as u8
    }

    pub fn score_words(&self) -> Option<String> {
        self.score.map(|score| self.medals.measure.words(score))
    }

    /// Such as "Silver at 5 vaults: 2 more".
    pub fn next_medal(&self) -> String {
        self.next(MEDAL_NAMES).unwrap_or_else(|| "Gold is yours".to_owned())
    }

    /// Such as "Second star at 5 vaults: 2 more".
    pub fn next_star(&self) -> String {
        let names = ["First star", "Second star", "Third star"];
        self.next(names).unwrap_or_else(|| "All three stars".to_owned())
    }

    fn next(&self, names: [&str; MOST_MEDALS as usize]) -> Option<String> {
        let (Medals { measure, marks }, place) = (self.medals, usize::from(self.earned()));
        let mark = *marks.get(place)?;
        let link = if matches!(measure, Measure::Rank(_)) { "for" } else { "at" };
        let goal = format!("{} {link} {}", names[place], measure.words(mark));
        Some(match self.score {
            Some(score) => {
                let gap = measure.merit(mark).saturating_sub(measure.merit(score));
                format!("{goal}: {}", measure.shortfall(gap))
            }
            None => goal,
        })
    }
}

/// Minutes and seconds.
pub fn clock(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub fn dollars(amount: impl Into<i64>) -> String {
    let amount = amount.into();
    format!("{}${}", if amount < 0 { "−" } else { "" }, grouped(amount.abs()))
}

fn grouped(number: impl Into<i64>) -> String {
    match number.into() {
        number @ ..1000 => number.to_string(),
        number => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

#[test]
fn the_next_medal_is_named_with_how_far_off_it_is() {
    let loot = Medals::new(Measure::Dollars, [500, 1500, 3000]);
    let time = Medals::new(Measure::Seconds, [120, 90, 60]);
    let standings = [
        loot.at(Some(-20)),
        loot.at(Some(500)),
        time.at(None),
        time.at(Some(61)),
        time.at(Some(60)),
    ];
    assert_eq!(standings.map(|it| it.earned()), [0, 1, 0, 2, 3]);
    assert_eq!(
        standings.map(|it| it.next_medal()),
        [
            "Bronze at $500: $520 more",
            "Silver at $1,500: $1,000 more",
            "Bronze at 2:00",
            "Gold at 1:00: 1 s faster",
            "Gold is yours"
        ]
    );
}
