//! Dates and lengths, in words.

const MINUTE: u64 = 60_000;
const HOUR: u64 = 60 * MINUTE;
const DAY: u64 = 24 * HOUR;
/// When a game was played, from milliseconds since 1970. The last week goes by age, not date.
pub(super) fn when(played: u64, now: u64) -> String {
    let ago = |count: u64, unit| format!("{count} {unit}{} ago", if count == 1 { "" } else { "s" });
    match now.checked_sub(played) {
        Some(..MINUTE) => "Just now".to_owned(),
        Some(age @ ..HOUR) => ago(age / MINUTE, "minute"),
        Some(age @ ..DAY) => ago(age / HOUR, "hour"),
        Some(age) if age < 7 * DAY => ago(age / DAY, "day"),
        _ => date(played).unwrap_or_default(),
    }
}

fn date(played: u64) -> Option<String> {
    let time = jiff::Timestamp::from_millisecond(played.try_into().ok()?).ok()?;
    Some(time.strftime("%-d %B %Y").to_string())
}

pub(super) fn length(seconds: u64) -> String {
    match seconds / 60 {
        0 => format!("{seconds} s"),
        minutes @ ..600 => format!("{minutes} min {} s", seconds % 60),
        _ => "over 10 hours".to_owned(),
    }
}

#[test]
fn recent_games_go_by_age_and_older_ones_by_date() {
    let leap_day = 1_709_164_800_000;
    let seen = [0, MINUTE, 5 * HOUR, 6 * DAY, 7 * DAY].map(|age| when(leap_day, leap_day + age));
    assert_eq!(seen, ["Just now", "1 minute ago", "5 hours ago", "6 days ago", "29 February 2024"]);
    assert_eq!(when(4_107_542_400_000, leap_day), "1 March 2100");
}
