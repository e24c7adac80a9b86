//! The game as it is being shown, and how long ago each thing happened.

use flipside_core::flip::challenge::Stage;
use flipside_rules::blast::profile::BlastProfile;
use flipside_rules::blast::rules::{Blast, Pace, Phase};
use flipside_rules::blast::style::Run;

use super::pilot::{self, Pilot};
use super::{layout, sounds};
use crate::prelude::*;

/// Something that happened in the game, and how long ago.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub age: f32,
    pub at: Vec2,
}

impl Moment {
    pub const PAST: Self = Self { age: LONG_AGO, at: Vec2::ZERO };

    fn now(at: Vec2) -> Self {
        Self { age: 0.0, at }
    }

    /// A strength that falls from 1 as the moment happens, to 0 after this long.
    pub fn fade(&self, seconds: f32) -> f32 {
        (1.0 - self.age / seconds).max(0.0)
    }
}

fn announcement(session: &Session<Blast>) -> Option<[String; 2]> {
    let (card, style) = (session.scorecard()?, &session.game().style);
    let tally =
        format!("{} clean, {} grazed, {} escaped", style.clean_hits, style.grazes, style.escapes);
    let title = if card.brief.title.is_empty() { "Ready?" } else { card.brief.title };
    match card.tally.stage {
        Stage::Playing if is_wave_ahead(session.game()) => {
            Some([title.to_uppercase(), card.brief.tip.clone()])
        }
        Stage::Won => Some(["WAVE OVER".to_owned(), tally]),
        Stage::Lost => Some(["NO SHIPS LEFT".to_owned(), tally]),
        _ => None,
    }
}

/// A wave may open after its first tick, so that the console has drawn its picture.
pub(super) fn is_wave_ahead(game: &Blast) -> bool {
    game.turns_taken() <= 1
}

#[derive(Resource)]
pub(super) struct Scene {
    bookmark: Bookmark,
    pub game: Blast,
    pub records: BlastProfile,
    pub is_ranked: bool,
    pub is_heist: bool,
    /// Whether it is one of a challenge's, in which only clean hits count.
    pub is_wave: bool,
    /// Whether only the machine may show the enemy.
    pub is_dark: bool,
    pub is_briefing: bool,
    /// A heading and a line, before a wave and after it.
    pub announcement: Option<[String; 2]>,
    pub offers_paces: bool,
    /// Beats until the game goes on, rounded up.
    pub countdown: u32,
    pub arrival: Moment,
    pub hit: Moment,
    pub lock: Moment,
    pub escape: Moment,
    pub overshoot: Moment,
}

impl Remake for Scene {
    type Game = Blast;
    const MUSIC: &'static Sound = &sounds::MUSIC;

    fn open(session: &Session<Blast>) -> Self {
        Self {
            bookmark: Bookmark::new(session),
            game: session.game().clone(),
            records: session.profile().clone(),
            is_ranked: session.is_ranked(),
            is_heist: session.attempt().is_some(),
            is_wave: session.scorecard().is_some(),
            is_dark: session.is_dark(),
            is_briefing: false,
            announcement: None,
            offers_paces: offers_paces(session),
            countdown: 0,
            arrival: Moment::PAST,
            hit: Moment::PAST,
            lock: Moment::PAST,
            escape: Moment::PAST,
            overshoot: Moment::PAST,
        }
    }
}

impl Scene {
    /// The best run at this pace.
    pub fn ghost(&self) -> Option<&Run> {
        Some(&self.records.records.get(&self.game.pace)?.ghost)
    }

    pub fn has_set_record(&self) -> bool {
        self.is_ranked && self.game.is_complete() && self.ghost() == Some(&self.game.style.run)
    }

    pub fn chosen_pace(&self) -> Pace {
        if self.game.is_over() { self.records.pace } else { self.game.pace }
    }

    /// Where the enemy of the moment is, or would be if it were in this lane.
    pub fn enemy_place(&self, lane: i32) -> Vec2 {
        let number =
            self.game.position().score.unsigned_abs() as usize + self.game.style.escapes as usize;
        Vec2::new(60.0 + 340.0 * scatter(number, 0), layout::lane_y(lane))
    }

    /// Starts an animation for whatever has happened since, and gives the sounds for it.
    fn notice(&mut self, game: &Blast) -> Vec<&'static Sound> {
        let (before, now) = (self.game.position(), game.position());
        let (old, new) = (&self.game.style, &game.style);
        let ship = Vec2::new(layout::SHIP_X, layout::lane_y(now.player));
        let mut heard = Vec::from_iter((now.player != before.player).then_some(&sounds::SHIFT));
        // In a wave a lock is worth something only if it is clean.
        let has_escaped = new.escapes > old.escapes;
        let (has_locked, has_overshot) = match self.is_wave {
            true => (new.clean_hits > old.clean_hits, new.grazes > old.grazes),
            false => (new.locks > old.locks, new.chain < old.chain && !has_escaped),
        };
        if has_locked {
            self.lock = Moment::now(ship);
            heard.push(&sounds::LOCKS[new.multiplier().saturating_sub(1) as usize]);
        }
        if has_escaped && !self.is_dark {
            self.escape = Moment::now(self.enemy_place(before.target().unwrap_or(now.player)));
            heard.push(&sounds::ESCAPE);
        }
        if has_overshot {
            self.overshoot = Moment::now(ship);
            heard.push(&sounds::OVERSHOOT);
        }
        if now.score > before.score {
            self.hit = Moment::now(self.enemy_place(now.player));
            heard.push(&sounds::HIT);
        }
        if now.target().is_some() && before.target().is_none() && !self.is_dark {
            self.arrival = Moment::now(Vec2::ZERO);
            heard.push(&sounds::ARRIVAL);
        }
        heard
    }
}

/// Whether the pace can be chosen: before or after a game, but not in a replay, a tournament, a
/// heist or a challenge.
pub(super) fn offers_paces(session: &Session<Blast>) -> bool {
    session.takes_input()
        && session.attempt().is_none()
        && session.scorecard().is_none()
        && (session.is_over() || session.is_ranked() && !session.game().has_ticked())
}

pub(super) fn observe(
    active: Res<ActiveGame>,
    pilot: Res<Pilot>,
    overlay: Res<State<Overlay>>,
    time: Res<Time>,
    mut scene: ResMut<Scene>,
    mut cues: Cues,
) {
    let Some(session) = active.of::<Blast>() else { return };
    let (game, before) = (session.game(), scene.game.position());
    let news = scene.bookmark.advance(session);
    if news == News::AnotherGame || game.position().frame < before.frame {
        *scene = Scene { is_briefing: pilot.is_briefed, ..Scene::open(session) };
        return;
    }
    let Scene { arrival, hit, lock, escape, overshoot, .. } = &mut *scene;
    for moment in [arrival, hit, lock, escape, overshoot] {
        moment.age += time.delta_secs();
    }
    (scene.is_dark, scene.is_briefing) = (session.is_dark(), pilot.is_briefed);
    scene.announcement = announcement(session);
    let mut heard = if before.phase == Phase::Ready { Vec::new() } else { scene.notice(game) };
    let has_ended = game.is_over() && before.phase != Phase::Over && !scene.is_wave;
    if news == News::Events {
        scene.game.clone_from(game);
    }
    if scene.records != *session.profile() {
        scene.records.clone_from(session.profile());
    }
    (scene.is_ranked, scene.offers_paces) = (session.is_ranked(), offers_paces(session));

    let is_counting =
        session.takes_input() && !game.is_over() && *overlay == Overlay::None && !pilot.is_briefed;
    let countdown = if is_counting { pilot.wait.div_ceil(pilot::beat(session)) } else { 0 };
    if std::mem::replace(&mut scene.countdown, countdown) != countdown && is_counting {
        heard.push(if countdown > 0 { &sounds::COUNT } else { &sounds::GO });
    }
    if has_ended {
        heard.push(if scene.has_set_record() { &sounds::RECORD } else { &sounds::FINISH });
        cues.rumble(Rumble::Thud);
    }
    if game.position().score > before.score {
        cues.rumble(Rumble::Tap);
    }
    cues.play(heard);
}
