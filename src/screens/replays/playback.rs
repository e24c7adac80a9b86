//! How fast a replay is played.

use flipside_shell::active_game::Advance;
use flipside_shell::prelude::*;

/// Each speed's name, and how many half frames of the replay pass in a frame.
const SPEEDS: [(&str, u32); 5] =
    [("held", 0), ("half speed", 1), ("full speed", 2), ("2× speed", 4), ("4× speed", 8)];
const USUAL: usize = 2;

#[derive(Resource)]
pub(super) struct Playback {
    speed: usize,
    /// Half frames that have yet to be played.
    owed: u32,
    /// Whether the game is to sit this frame out.
    is_waiting: bool,
}

impl Default for Playback {
    fn default() -> Self {
        Self { speed: USUAL, owed: 0, is_waiting: false }
    }
}

impl Playback {
    pub fn change_speed(&mut self, steps: isize) {
        self.speed = self.speed.saturating_add_signed(steps).min(SPEEDS.len() - 1);
    }

    pub fn hold(&mut self) {
        self.speed = 0;
    }

    pub fn is_held(&self) -> bool {
        self.speed == 0
    }

    pub fn name(&self) -> &'static str {
        SPEEDS[self.speed].0
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Playback>()
        .add_systems(OnEnter(Screen::Play), |mut playback: ResMut<Playback>| *playback = default())
        .configure_sets(FixedUpdate, Advance.run_if(|playback: Res<Playback>| !playback.is_waiting))
        .add_systems(FixedUpdate, play.before(Advance).run_if(in_state(Screen::Play)));
}

/// Plays all the frames that are due but one, which is the game's own step.
fn play(
    mut playback: ResMut<Playback>,
    overlay: Res<State<Overlay>>,
    mut active: ResMut<ActiveGame>,
) {
    let session = &mut active.session;
    playback.is_waiting = false;
    if session.replay_progress().is_none() || session.is_rewinding() || *overlay != Overlay::None {
        return;
    }
    let owed = playback.owed + SPEEDS[playback.speed].1;
    (playback.owed, playback.is_waiting) = (owed % 2, owed < 2);
    if playback.is_waiting {
        // The machine has still to catch up with a step or a skip.
        session.finish_move();
    }
    for _ in 1..owed / 2 {
        session.step();
    }
}
