mod breadboard;

use flipside_emulation::machines::Key;
use flipside_emulation::toolchain::Source;
use flipside_emulation::toolchain::page::Page;
use rand::RngExt;
use rand_pcg::Pcg32;

use super::bridge::PropellerBridge;
use super::editions::{self, stand_in};
use super::fingers::button_for;
use super::rules::{Event, HiLo, Hint, Move, Number, PAR, Phase, Step};
use crate::flip::agreement::{self, Script, settle};
use crate::flip::{AnyPlay, Bridge, Edition, Face, Game, Play, Stroke};
use crate::games::Finding;
use crate::games::kit::testing::{agreed_events, chi_squared, wait};

fn original() -> Option<Source> {
    let Some(path) = std::env::var_os("FLIPSIDE_HILO_SPIN") else {
        eprintln!("skipped: FLIPSIDE_HILO_SPIN does not name the original HiLo.spin");
        return None;
    };
    let Finding::Original(listing) = editions::recognise(&Page::read(path.as_ref()).unwrap())
    else {
        panic!("{} is not recognised", path.display())
    };
    Some(listing)
}

fn stand_in() -> Source {
    Source::new("stand_in.spin", stand_in::TEXT)
}

/// The programs with one cog, whose tones block.
fn blocking_editions() -> impl Iterator<Item = Source> {
    [stand_in()].into_iter().chain(original())
}

/// A game at its first rest point, in each edition there is.
fn each_edition(face: Face) -> impl Iterator<Item = Play<HiLo>> {
    let listings = [None].into_iter().chain(blocking_editions().map(Some));
    listings.map(move |listing| agreement::begin(face, listing.as_ref()).2)
}

/// Holds one of the machine's buttons for so many frames.
fn press(play: &mut Play<HiLo>, key: Key, frames: u32) {
    play.strike(Stroke::Down(key));
    wait(play, frames);
    play.strike(Stroke::Up(key));
}

fn tap(play: &mut Play<HiLo>, key: Key) {
    press(play, key, 2);
    settle(play);
}

fn dial_secret(play: &mut Play<HiLo>) {
    let position = play.game().position();
    position
        .dial
        .steps_to(position.secret)
        .for_each(|step| tap(play, button_for(Move::Dial(step))));
}

/// Mostly towards the secret, so that games end. The machine gets a key that it must ignore first.
fn choose(play: &Play<HiLo>, whim: &mut Pcg32) -> (Move, Vec<Key>) {
    let position = play.game().position();
    let wish = match whim.random_range(0..10) {
        0..=1 => Move::Enter,
        2..=3 => Move::Dial(Step::ALL[whim.random_range(0..4)]),
        _ => position.dial.steps_to(position.secret).next().map_or(Move::Enter, Move::Dial),
    };
    (wish, vec![Key::Char('7'), button_for(wish)])
}

const SCRIPT: Script<HiLo> = Script { choose, from_rest_only: false, sample: 60, soak_share: 1 };

#[test]
fn house_edition_agreement() {
    agreement::check(Edition::House, blocking_editions().last().as_ref(), &SCRIPT);
}

#[test]
fn stand_in_agreement() {
    agreement::check(Edition::Original, Some(&stand_in()), &SCRIPT);
}

#[test]
fn original_edition_agreement() {
    let Some(listing) = original() else { return };
    agreement::check(Edition::Original, Some(&listing), &SCRIPT);
}

#[test]
fn a_flip_in_attract_mode_starts_one_game() {
    for mut play in each_edition(Face::Machine) {
        wait(&mut play, 80);
        play.flip();
        play.flip();
        assert_eq!((agreed_events(&mut play), play.game().phase()), (0, Phase::Ready));
        play.strike(Stroke::Down(Key::Up));
        play.flip();
        assert_eq!(agreed_events(&mut play), 1);
        play.flip();
        tap(&mut play, Key::Left);
        assert_eq!((agreed_events(&mut play), play.game().dial()), (2, Number::HIGHEST));
    }
}

#[test]
fn a_flip_during_a_tone_keeps_the_step_and_lets_the_button_go() {
    for mut play in each_edition(Face::Machine) {
        tap(&mut play, Key::Enter);
        play.strike(Stroke::Down(Key::Up));
        wait(&mut play, 3);
        assert!(play.take_sound().iter().any(|sample| sample.abs() > 0.1));
        play.flip();
        play.make_move(Move::Dial(Step::OneUp));
        play.flip();
        wait(&mut play, 90);
        assert_eq!((agreed_events(&mut play), play.game().dial().value()), (3, 11));
        assert_eq!(play.machine().text().unwrap(), ["11"]);
    }
}

#[test]
fn a_flip_during_the_win_wins_once_and_the_machine_goes_on_to_another_game() {
    for frames in [1, 20, 60, 100] {
        for mut play in each_edition(Face::Machine) {
            tap(&mut play, Key::Enter);
            dial_secret(&mut play);
            press(&mut play, Key::Enter, 2);
            wait(&mut play, frames);
            play.flip();
            wait(&mut play, 2);
            play.flip();
            let (events, seed) = (agreed_events(&mut play), play.seed());
            // One button ends the win, and the next starts a game.
            tap(&mut play, Key::Left);
            assert_eq!((agreed_events(&mut play), play.is_over()), (events, true));
            tap(&mut play, Key::Left);
            assert_eq!((agreed_events(&mut play), play.profile().won), (1, 1));
            assert_ne!(play.seed(), seed);
        }
    }
}

/// Every game is begun at the same moment after a steered one, as a player who cheats would try.
#[test]
fn secrets_stay_fair_and_unrelated_across_flips() {
    const GAMES: usize = 600;
    // With 99 degrees of freedom, fair draws pass this 999 times in 1,000.
    const LIMIT: f64 = 148.2;

    for mut play in each_edition(Face::Machine).chain(each_edition(Face::Remake).take(1)) {
        let (mut secrets, mut differences, mut before) = ([0; 100], [0; 100], 0);
        for _ in 0..GAMES {
            play.flip();
            play.restart();
            play.flip();
            play.type_key(Key::Enter);
            while play.game().phase() == Phase::Ready {
                play.step();
            }
            let secret = usize::from(play.game().position().secret.value());
            secrets[secret] += 1;
            differences[(100 + secret - before) % 100] += 1;
            before = secret;
        }
        let scores = [secrets, differences].map(|counts| chi_squared(&counts));
        assert!(scores.iter().all(|&score| score < LIMIT), "{:?}: {scores:?}", play.edition());
    }
}

#[test]
fn halving_finds_every_secret_within_par() {
    let tries_for = |secret| {
        let mut game = HiLo::default();
        game.apply(&Event::Start(Number::wrapping(secret))).unwrap();
        while !game.is_over() {
            let (low, high) = game.candidates().into_inner();
            let middle = Number::wrapping(low.value().midpoint(high.value()).into());
            game.dial().steps_to(middle).for_each(|step| game.apply(&Event::Dial(step)).unwrap());
            game.apply(&Event::Enter).unwrap();
            let is_higher = game.position().hint == Some(Hint::Higher);
            assert_eq!(is_higher, secret > middle.value().into());
        }
        assert!(game.apply(&Event::Enter).is_err());
        game.tries().len()
    };
    assert_eq!((0..100).map(tries_for).max(), Some(PAR));
}

#[test]
fn any_number_is_at_most_nine_steps_from_any_other() {
    for [from, to] in (0..10_000).map(|pair| [pair / 100, pair].map(Number::wrapping)) {
        assert_eq!(from.steps_to(to).fold(from, Number::turned), to);
        assert!(from.steps_to(to).count() <= 9);
    }
}

#[test]
fn the_original_is_known_by_its_tokens() {
    let examine =
        |text: &str| editions::recognise(&Page::from_bytes("a", text.as_bytes()).unwrap());
    assert!(matches!(examine(stand_in::TEXT), Finding::Unrelated(_)));
    let Some(listing) = original() else { return };
    let restyled = listing.text().replace(" := ", ":=").replace("playerGuess", "PLAYERGUESS");
    assert!(matches!(examine(&restyled), Finding::Original(_)));
    assert!(matches!(examine(&listing.text().replace("// 100", "// 10")), Finding::Modified(_)));
}

#[test]
fn the_inspector_has_a_text_for_each_line_under_our_top() {
    let workings = PropellerBridge::workings(Some(&stand_in()));
    let program = workings.program.as_ref().unwrap();
    let lines = (0..=u16::MAX).filter_map(|address| program.source_line(address));
    assert!(lines.clone().all(|place| workings.source(&place.file).is_some()));
    assert!(lines.clone().any(|place| workings.source(&place.file).unwrap() == stand_in::TEXT));
}
