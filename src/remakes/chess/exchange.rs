//! FEN and PGN, in and out: by file, by drop and by the clipboard.

use bevy_egui::EguiClipboard;
use flipside_emulation::toolchain::page;
use flipside_rules::chess::notation::{self, NotatedGame};

use flipside_shell::documents::{DocumentType, DocumentTypes, OpenDocument};
use flipside_shell::input::{KeyPhase, KeyStroke};
use flipside_shell::states::Refereed;
use flipside_shell::viewport::Output;

use super::Table;
use super::menu::{self, Page};
use crate::chess::ENTRY;
use crate::prelude::*;

static DOCUMENTS: DocumentType = DocumentType {
    game: &ENTRY,
    extensions: &["pgn", "fen", "epd"],
    prompt: "Choose a PGN, FEN or EPD file",
    read,
};

#[derive(Clone, Copy)]
pub enum Format {
    Fen,
    Pgn,
}

pub(super) fn plugin(app: &mut App) {
    app.world_mut().resource_mut::<DocumentTypes>().0.push(&DOCUMENTS);
    let at_the_board = in_state(Overlay::None).or_else(in_state(Overlay::Game));
    let wanted = paste_is_pressed
        .and_then(resource_exists::<Table>)
        .and_then(at_the_board)
        .and_then(not(resource_exists::<Refereed>));
    app.add_systems(Update, paste.in_set(FrameSet::Control).run_if(wanted));
}

fn paste_is_pressed(mut strokes: MessageReader<KeyStroke>) -> bool {
    let pastes =
        |stroke: &&KeyStroke| stroke.phase == KeyPhase::Down && stroke.shortcut() == Some('v');
    strokes.read().filter(pastes).count() > 0
}

pub fn export(
    In(format): In<Format>,
    table: Res<Table>,
    store: Res<Storage>,
    output: Res<Output>,
    mut clipboard: ResMut<EguiClipboard>,
    mut notices: MessageWriter<Notice>,
) {
    let (extension, text) = match format {
        Format::Fen => ("fen", table.game.position().fen),
        Format::Pgn => ("pgn", notation::pgn(&table.game)),
    };
    let mut copied = "";
    if *output == Output::Window {
        clipboard.set_text(&text);
        copied = "Copied to the clipboard. ";
    }
    notices.write(match store.export(ENTRY.id, extension, &text) {
        Ok(path) => Notice::good(format!("{copied}Saved as {}", path.display())),
        Err(cause) => Notice::bad(format!("{copied}Not saved: {cause}")),
    });
}

pub fn paste(mut clipboard: ResMut<EguiClipboard>, mut commands: Commands) {
    let text = clipboard.get_text().filter(|text| !text.trim().is_empty());
    let page = text.ok_or("there is no text on it".to_owned()).and_then(|text| {
        page::Page::from_bytes("clipboard", text.as_bytes()).map_err(|cause| cause.to_string())
    });
    match page.and_then(|page| read(page.text())) {
        Ok(open) => commands.queue(open),
        Err(cause) => {
            commands.write_message(Notice::bad(format!("The clipboard: {cause}")));
        }
    }
}

fn read(text: &str) -> Result<OpenDocument, String> {
    let games = notation::read(text).map_err(|cause| cause.to_string())?;
    Ok(Box::new(|world| match &games[..] {
        [only] => set_up(world, only),
        _ => menu::open(&mut world.commands(), Page::Games(games.into(), 0)),
    }))
}

/// Puts a game on the board, or says what is wrong with it and leaves everything as it is.
pub fn set_up(world: &mut World, NotatedGame { title, set_up }: &NotatedGame) {
    let notice = match set_up {
        _ if !world.resource::<ActiveGame>().session.takes_input() => {
            Notice::bad("A replay or a rewind has the board.")
        }
        _ if let Some(bar) = world.get_resource().and_then(|table: &Table| table.bar) => {
            Notice::bad(bar)
        }
        Ok(event) => {
            menu::make_event(&mut world.resource_mut::<ActiveGame>(), event.clone());
            world.resource_mut::<NextState<Overlay>>().set(Overlay::None);
            Notice::good(format!("On the board: {title}"))
        }
        Err(cause) => Notice::bad(format!("{title}: {cause}")),
    };
    world.write_message(notice);
}
