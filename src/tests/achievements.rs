//! The achievements of all the games together.

use std::collections::HashSet;

use flipside_core::registry::all_achievements;

use crate::games::GAMES;

#[test]
fn every_achievement_has_an_id_and_a_badge_of_its_own() {
    let (mut ids, mut badges) = (HashSet::new(), HashSet::new());
    for achievement in all_achievements(GAMES) {
        assert!(ids.insert(achievement.id) && badges.insert(achievement.badge), "{achievement:?}");
        assert!(flipside_assets::find(&format!("{}.svg", achievement.badge)).is_some());
    }
}

#[test]
fn what_has_been_won_in_heists_and_challenges_earns_its_badges() {
    use flipside_core::achievements::Records;
    use flipside_core::flip::challenge::{Kind, Progress};
    use flipside_core::flip::heist::Haul;

    let folder = tempfile::tempdir().unwrap();
    let store = flipside_core::storage::Store::new(folder.path().to_owned());
    let mut records = Records::default();
    let mut earned = || {
        records.record_progress(GAMES, &store);
        Vec::from_iter(records.take_newly_earned().iter().map(|it| it.id)).join(" ")
    };
    let heists = ["a", "b", "c", "d", "e"].map(|id| (Haul::award(&store, id, 1), earned()).1);
    assert_eq!(heists, ["", "", "", "", "inside-job"]);
    let courses = GAMES[0].rules.challenges().into_iter().filter(|it| it.kind != Kind::Daily);
    let news = courses.map(|challenge| {
        Progress::award(&store, challenge, challenge.medals.at(Some(challenge.medals.marks[2])));
        earned()
    });
    assert_eq!(Vec::from_iter(news), ["", "", "", "", "", "", "", "top-rung", "silverware"]);
}
