mod agreement;
mod bots;

use super::DEFINITION;
use super::bridge::M2000Bridge;
use super::editions::{self, NumberStore};
use super::rules::{Blast, Event, Move, Pace, Tick, Way};
use crate::testing::*;

fn set_pace(session: &mut Session<Blast>, pace: Pace) {
    session.profile_mut().pace = pace;
    session.restart();
    settle(session);
}

fn frame(session: &Session<Blast>) -> i32 {
    session.game().position().frame
}

/// The ship is in lane 5, and an enemy has just appeared in lane 6.
fn duel() -> Blast {
    let quiet = Tick::default();
    let ticks =
        [Tick { lull: Some(0), ..quiet }, quiet, quiet, quiet, Tick { lane: Some(6), ..quiet }];
    played([Event::Start { player: 5, enemy: 5 }].into_iter().chain(ticks.map(Event::Tick)))
}

#[test]
fn the_museum_shows_the_house_edition() {
    check_museum(&DEFINITION, None);
}

#[needs(TEST_DATA)]
#[test]
fn the_museum_shows_the_original() {
    check_museum(&DEFINITION, Some(&original(&DEFINITION)));
}

#[test]
fn stopping_on_a_hit_locks_it_and_flying_on_does_not() {
    let (quiet, up) = (Tick::default(), Tick { way: Some(Way::Up), ..Tick::default() });
    for (next, points, chain) in [(quiet, 30, 1), (up, 10, 0)] {
        let mut game = duel();
        for tick in [Tick { lull: Some(9), ..up }, quiet, quiet, next] {
            game.apply(&Event::Tick(tick)).unwrap();
        }
        let style = &game.style;
        assert_eq!((game.position().score, style.run.points(), style.chain), (1, points, chain));
        assert_eq!(style.escapes, 0, "the first enemy, which nobody sees, does not count");
    }
}

#[test]
fn a_tick_that_the_rules_could_not_make_changes_nothing() {
    let (mut game, quiet) = (duel(), Tick::default());
    let (before, up) = (game.position(), Tick { way: Some(Way::Up), ..quiet });
    let ticks = [up, Tick { lull: Some(21), ..up }, Tick { lane: Some(3), ..quiet }];
    for event in ticks.map(Event::Tick).into_iter().chain([Event::Start { player: 1, enemy: 1 }]) {
        assert!(game.apply(&event).is_err(), "{event:?}");
        assert_eq!(game.position(), before);
    }
    assert_eq!(serde_json::to_string(&Event::Tick(quiet)).unwrap(), r#"{"tick":{}}"#);
}

#[needs(TEST_DATA)]
#[test]
fn the_original_is_known_by_its_tokens() {
    let listing = original(&DEFINITION);
    let changed = |from, to| {
        editions::ORIGINAL.examine(Source::new("copy", listing.text().replace(from, to)))
    };
    assert!(matches!(changed("Move_Up", "MOVE_UP"), ImportMatch::Original(_)));
    assert!(matches!(changed("1000/60", "1000/30"), ImportMatch::Modified(_)));
    assert!(matches!(changed("1000/60", "1000/"), ImportMatch::Broken(_)));
    assert!(matches!(
        editions::ORIGINAL.examine(Source::new("other", "Print 1")),
        ImportMatch::Unrelated(_)
    ));
}

fn the_machine_keeps_each_pace_and_loses_no_tap_between_ticks(listing: Option<&Source>) {
    for pace in Pace::ALL {
        let mut session = begin::<Blast>(Face::Machine, listing);
        set_pace(&mut session, pace);
        let before = session.game().position();
        let (key, moved) = if before.player > 5 { (Key::Down, -4) } else { (Key::Up, 4) };
        for count in 0..120 {
            if count % 28 == 1 && count < 100 {
                session.send_stroke(Stroke::Down(key));
                session.send_stroke(Stroke::Up(key));
            }
            session.step();
        }
        let after = session.game().position();
        assert_eq!((after.frame - before.frame) as u32, 2 * pace.ticks_a_second());
        assert_eq!(after.player - before.player, moved, "{pace:?}");
    }
}

fn flipping_on_every_frame_at_full_speed_loses_no_tick(listing: Option<&Source>) {
    let mut session = begin::<Blast>(Face::Machine, listing);
    set_pace(&mut session, Pace::Original);
    while !session.is_over() {
        let before = frame(&session);
        session.flip();
        session.make_move(Move::Tick(None));
        session.step();
        assert_eq!(frame(&session), before + 1);
    }
    assert!(session.profile().best().is_some());
}

fn space_ends_the_game_and_sets_no_record(listing: Option<&Source>) {
    let mut session = begin::<Blast>(Face::Machine, listing);
    wait(&mut session, 200);
    session.type_key(Key::Char(' '));
    settle(&mut session);
    assert!(session.is_over() && frame(&session) < 100);
    assert_eq!(session.profile().best(), None);
    assert_agreed(&mut *session);
    let report = session.report();
    let farewell = if listing.is_some() { "Done" } else { "S T O P P E D" };
    assert!(report["text"].to_string().contains(farewell), "{report}");
}

#[test]
fn the_house_edition_keeps_time_and_stops() {
    the_machine_keeps_each_pace_and_loses_no_tap_between_ticks(None);
    flipping_on_every_frame_at_full_speed_loses_no_tick(None);
    space_ends_the_game_and_sets_no_record(None);
}

#[needs(TEST_DATA)]
#[test]
fn the_original_keeps_time_and_stops() {
    let listing = original(&DEFINITION);
    the_machine_keeps_each_pace_and_loses_no_tap_between_ticks(Some(&listing));
    flipping_on_every_frame_at_full_speed_loses_no_tick(Some(&listing));
    space_ends_the_game_and_sets_no_record(Some(&listing));
}

#[test]
fn a_run_that_is_stopped_is_counted_and_can_be_brought_back() {
    let mut session = begin::<Blast>(Face::Machine, None);
    set_pace(&mut session, Pace::Original);
    wait(&mut session, 100);
    let stopped = check_slips(&mut session, |session| type_text(session, " "));
    assert_eq!(stopped.given_up, session.profile().given_up + 1);
}

#[test]
fn a_referee_takes_back_a_stop() {
    let mut trial = Trial::new(&DEFINITION, Draw { round: 1, player: 1 });
    trial.of::<Blast>().make_move(Move::Start);
    while trial.calls.is_empty() {
        trial.of::<Blast>().make_move(Move::Tick(None));
        trial.settle();
    }
    type_text(trial.of::<Blast>(), " ");
    assert!(trial.session.is_over());
    assert_eq!(trial.referee.review(&mut trial.session), Some(Call::TakenBack));
    assert!(!trial.session.is_over());
}

const TYPED: &str = "xxxxxxxx ";

#[test]
fn it_passes_the_checks_of_every_game() {
    let replay = "format-1/replays/kept/blast-1788000000000-0004.flipside";
    check_game::<Blast>(&DEFINITION, TYPED, replay, &["wiper", "double-agent"]);
}

#[needs(TEST_DATA)]
#[test]
fn it_passes_the_checks_of_every_original() {
    check_original::<Blast>(&editions::ORIGINAL, &original(&DEFINITION), TYPED);
}

fn damaged(from: &str, to: &str) -> M2000Bridge {
    let source = edited(&kit::house_file("blast", "m2000"), from, to);
    M2000Bridge::new(&source, NumberStore::Variables).unwrap()
}

#[test]
fn a_program_whose_timer_runs_fast_is_found_out() {
    let damaged = damaged("timer--", "timer -= 2");
    check_damage_is_seen::<Blast>(&DEFINITION, None, &damaged, "timer", |session| {
        session.make_move(Move::Start);
        session.make_move(Move::Tick(None));
    });
}

#[test]
fn a_tick_that_the_rules_cannot_follow_stays_out_of_the_journal_and_the_remake_takes_over() {
    let mut session = begin::<Blast>(Face::Machine, None);
    session.replace_program(damaged("LEAST_LULL = 4", "LEAST_LULL = 40"));
    assert!(matches!(await_disagreement(&mut session).difference, Difference::Illegal { .. }));
    wait(&mut session, 30);
    assert_eq!((session.length(), session.leader()), (1, Face::Remake));
}

#[test]
fn a_program_that_crashes_or_hangs_is_not_taken_for_one_that_was_stopped() {
    for damage in ["frame++ : Error \"crash\"", "frame++ : While True { }"] {
        let mut session = begin::<Blast>(Face::Machine, None);
        session.replace_program(damaged("frame++", damage));
        await_disagreement(&mut session);
        assert!(!session.is_over(), "{damage}");
    }
}
