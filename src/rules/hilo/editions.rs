//! The Spin programs, and where the bridge watches each.

use flipside_emulation::toolchain::{Diagnostics, spin};

use crate::prelude::*;

pub static ORIGINAL: Fingerprint = Fingerprint {
    language: Language::Spin,
    text_hash: "47d21c80a12d69b0fc317adf239af5c12ee39859be05faf685bfa5700cb8f836",
    form_hash: "2f1d219bcb74d1351f842abdc4993a7d8367a3125ab615e3cef8f775124ef770",
    form: Form::Tokens {
        tokenise: spin::tokens,
        mistakes: |_| None,
        difference: "its code is not all the author's",
    },
    names: &["computernumber", "playerguess", "getplayerguess", "showhint", "pausestoponanybutton"],
    describe: |listing, _| format!("a Spin program of {} lines", listing.line_numbers().count()),
};
/// The length of the first statement of `playGame`, which copies CNT into the secret's variable.
const CLOCK_READ_BYTES: u16 = 3;

const OUR_TOP: &str = "hilo/original/top.spin";

const UNFINISHED: &str = "hilo/original/unfinished.spin";
const DIRECTIONS: &str = "the article on Hi/Lo, which has no code in it; import HiLo.spin from \
                          github.com/topherCantrell/PropellerGames";

/// Hub addresses: three longs, and then bytecodes.
#[derive(Clone, Copy)]
pub struct Landmarks {
    pub secret: u16,
    pub dial: u16,
    /// Holds the clock's reading at `clock_read`.
    pub noise: u16,
    pub clock_read: u16,
    /// The secret is final, and the dial has yet to be shown.
    pub drawn: u16,
    /// Passed again and again while any button would start a game or end a win.
    pub await_any: u16,
    /// Passed again and again while the program waits for a move.
    pub await_move: u16,
    /// The dial is about to be shown, whether or not it has changed.
    pub turned: u16,
    pub higher: u16,
    pub lower: u16,
    pub won: u16,
    /// Begins a pause in the celebration, and how many of those no button can end it in.
    pub pause: u16,
    pub deaf_pauses: u8,
}

pub fn house_landmarks(program: &Program) -> Result<Landmarks, Unplayable> {
    Ok(Landmarks {
        secret: kit::landmark(program, "secret")?,
        dial: kit::landmark(program, "dial")?,
        noise: kit::landmark(program, "noise")?,
        clock_read: kit::landmark(program, "draw_secret")?,
        drawn: kit::landmark(program, "play")?,
        await_any: kit::landmark(program, "idle")?,
        await_move: kit::landmark(program, "idle")?,
        turned: kit::landmark(program, "show_dial")?,
        higher: kit::landmark(program, "say_higher")?,
        lower: kit::landmark(program, "say_lower")?,
        won: kit::landmark(program, "celebrate")?,
        pause: kit::landmark(program, "idle")?,
        deaf_pauses: 0,
    })
}

pub fn original_landmarks(program: &Program) -> Result<Landmarks, Unplayable> {
    Ok(Landmarks {
        secret: kit::landmark(program, "game.computernumber")?,
        dial: kit::landmark(program, "game.playerguess")?,
        noise: kit::landmark(program, "game.computernumber")?,
        clock_read: kit::landmark(program, "game.playgame")? + CLOCK_READ_BYTES,
        drawn: kit::landmark(program, "game.getplayerguess")?,
        await_any: kit::landmark(program, "game.isany")?,
        await_move: kit::landmark(program, "game.ismiddleright")?,
        turned: kit::landmark(program, "game.drawnumber")?,
        higher: kit::landmark(program, "game.drawhi")?,
        lower: kit::landmark(program, "game.drawlo")?,
        won: kit::landmark(program, "game.showwin")?,
        pause: kit::landmark(program, "game.pausestoponanybutton")?,
        deaf_pauses: 3,
    })
}

/// The house edition's files or, given its listing, the original under our top object.
pub fn sources(original: Option<String>) -> Sources {
    let Some(listing) = original else {
        let all = flipside_assets::sources("hilo", "hilo.spin").into_iter();
        return all.filter(|(name, _)| !name.starts_with("original")).collect();
    };
    let files = [
        ("top.spin", flipside_assets::text(OUR_TOP)),
        ("HiLo.spin", &listing),
        ("TwoDigitLED.spin", flipside_assets::text(UNFINISHED)),
        ("Speaker.spin", flipside_assets::text(UNFINISHED)),
    ];
    files.map(|(name, text)| (name.to_owned(), text.to_owned())).into()
}

/// The files of the original with this listing, or of the house edition.
pub fn sources_of(original: Option<&Source>) -> Sources {
    sources(original.map(|listing| listing.text().to_owned()))
}

pub fn compile(sources: &Sources) -> Result<Program, Diagnostics> {
    let read = |name: &str| kit::included(sources, name).map(String::into_bytes);
    spin::compile(&kit::main_file(sources), &read)
}

pub fn recognise(page: &Page) -> ImportMatch {
    // The article names the program's methods, but shows them only in pictures.
    let is_article = ["Hi/Lo", "pauseStopOnAnyButton"].iter().all(|it| page.text().contains(it));
    match ORIGINAL.recognise(page) {
        ImportMatch::Nothing if is_article => ImportMatch::Elsewhere(DIRECTIONS.to_owned()),
        best => best,
    }
}
