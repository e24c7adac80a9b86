//! The remakes in a challenge. Two dark rounds with different secrets must look and sound the same.

use bevy::camera::visibility::RenderLayers;
use bevy::ecs::message::MessageCursor;
use bevy::prelude::*;
use flipside_core::flip::challenge::{Challenge, Course, Deal, Round, Verdict};
use flipside_core::flip::{Game, Session, SessionOptions};
use flipside_rules::blast::rules::{self as blast, Blast};
use flipside_rules::guess::rules::{self as guess, Digit, Guess};
use flipside_rules::hilo::rules::{self as hilo, HiLo, Number};
use flipside_shell::active_game::ActiveGame;
use flipside_shell::audio::PlayRemakeSound;
use flipside_shell::games::GameEntry;
use flipside_shell::storage::Storage;

use super::HeadlessApp;

type Dealer<G> = fn(&mut Deal) -> Round<G>;

fn round<G: Game>(events: Vec<G::Event>, is_dark: bool) -> Round<G> {
    let round = Round::new(events, |_: &G, _: &G::Profile| Verdict::default());
    if is_dark { round.dark() } else { round }
}

/// A guess has been made already.
fn vault<const SECRET: u8, const DARK: bool>(_: &mut Deal) -> Round<Guess> {
    let [secret, tried] = [SECRET, 4].map(|digit| Digit::try_from(digit).unwrap());
    round(vec![guess::Event::Start(secret), guess::Event::Guess(tried)], DARK)
}

fn height<const SECRET: i32, const DARK: bool>(_: &mut Deal) -> Round<HiLo> {
    round(vec![hilo::Event::Start(Number::wrapping(SECRET))], DARK)
}

fn wave<const LANE: i32, const DARK: bool>(_: &mut Deal) -> Round<Blast> {
    // A wave that has not begun waits for a press.
    let tick = |lull| blast::Event::Tick(blast::Tick { lull, ..default() });
    let begun = vec![blast::Event::Start { player: 5, enemy: 5 }, tick(Some(5)), tick(None)];
    round(begun, DARK).loaded(|game: &Blast| match game.position().phase {
        blast::Phase::Ready => [5, 5],
        _ => [LANE, 10],
    })
}

fn open<G: Game>(entry: &'static GameEntry, deal: Dealer<G>) -> HeadlessApp {
    let mut app = HeadlessApp::new(Some(entry), 1);
    let course = Box::leak(Box::new(Course { challenge: Challenge::PLAIN, deal }));
    let options = SessionOptions { seed: Some(1), repeatable: true, ..default() };
    let session = Session::challenge(app.world().resource::<Storage>(), options, course, false);
    app.world_mut().resource_mut::<ActiveGame>().session = Box::new(session);
    app
}

/// Every sprite and word that can be seen on the remake.
fn picture(world: &mut World) -> Vec<String> {
    let mut drawn = world.query_filtered::<(
        &InheritedVisibility,
        &GlobalTransform,
        AnyOf<(&Sprite, &Text2d)>,
        Option<&TextColor>,
    ), Without<RenderLayers>>();
    let seen = drawn.iter(world).filter(|(visibility, ..)| visibility.get());
    let described = seen.filter_map(|(_, place, (sprite, text), ink)| {
        let color = sprite.map(|sprite| sprite.color).or(ink.map(|ink| ink.0))?;
        let size = sprite.and_then(|sprite| sprite.custom_size);
        (color.alpha() > 0.0).then(|| format!("{text:?} {place:?} {color:?} {size:?}"))
    });
    let mut all = Vec::from_iter(described);
    all.sort();
    all
}

/// What is seen and heard in four seconds, after the first of which `act` makes a move.
fn experience<G: Game>(mut app: HeadlessApp, act: fn(&mut Session<G>)) -> Vec<Vec<String>> {
    let mut heard = MessageCursor::<PlayRemakeSound>::default();
    let frames = (0..240).map(|frame| {
        if frame == 60 {
            act(app.world_mut().resource_mut::<ActiveGame>().of_mut().unwrap());
        }
        app.play(1);
        let mut noticed = if frame % 6 == 0 { picture(app.world_mut()) } else { Vec::new() };
        noticed.extend(heard.read(app.world().resource()).map(|sound| sound.0.name.to_owned()));
        noticed
    });
    frames.collect()
}

/// The deals are two lit rounds that differ in their secret, and then the same two in the dark.
fn check<G: Game>(entry: &'static GameEntry, deals: [Dealer<G>; 4], act: fn(&mut Session<G>)) {
    let [one, other, dark, other_dark] = deals.map(|deal| experience(open(entry, deal), act));
    assert!(one != other, "the secret should show in the light");
    for (frame, (one, other)) in dark.iter().zip(&other_dark).enumerate() {
        let leak = one.iter().zip(other).find(|(one, other)| one != other);
        assert_eq!((leak, one.len()), (None, other.len()), "in frame {frame}");
    }
    let says = |frames: &[Vec<String>], words| frames.iter().flatten().any(|it| it.contains(words));
    assert!(says(&dark, "machine") || says(&dark, "breadboard"));
    for classic in ["IN A ROW", "Coach", "TIMED RUN", " par", "STYLE", "BEST", "GET READY", "Brisk"]
    {
        assert!(!says(&one, classic), "{classic}");
    }
}

#[test]
fn a_dark_vault_gives_nothing_away() {
    let deals = [vault::<1, false>, vault::<8, false>, vault::<1, true>, vault::<8, true>];
    let guess = |session: &mut Session<Guess>| session.make_move(Digit::try_from(6).unwrap());
    check::<Guess>(&flipside_remakes::guess::ENTRY, deals, guess);
}

#[test]
fn a_balloon_in_fog_gives_nothing_away() {
    let deals = [height::<3, false>, height::<70, false>, height::<3, true>, height::<70, true>];
    check::<HiLo>(&flipside_remakes::hilo::ENTRY, deals, |session| {
        for player_move in [hilo::Move::Dial(hilo::Step::TenUp), hilo::Move::Enter] {
            session.make_move(player_move);
        }
    });
}

#[test]
fn a_dark_wave_gives_nothing_away() {
    let deals = [wave::<2, false>, wave::<10, false>, wave::<2, true>, wave::<10, true>];
    check::<Blast>(&flipside_remakes::blast::ENTRY, deals, |_| {});
}
