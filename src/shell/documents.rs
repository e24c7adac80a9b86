//! Files that are a game's own, such as a record of play, rather than an original to import.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use flipside_core::flip::Edition;
use flipside_emulation::toolchain::page::Page;

use crate::active_game::ActiveGame;
use crate::games::GameEntry;
use crate::notice::Notice;
use crate::states::Refereed;

/// Acts on a document that has been read. It runs only while its game is being played.
pub type OpenDocument = Box<dyn FnOnce(&mut World) + Send + Sync>;

/// How a game reads its documents.
pub struct DocumentType {
    pub game: &'static GameEntry,
    /// A dropped file with one of these is a document.
    pub extensions: &'static [&'static str],
    /// The file browser's heading.
    pub prompt: &'static str,
    /// Runs off the main thread.
    pub read: fn(&str) -> Result<OpenDocument, String>,
}

#[derive(Resource, Default)]
pub struct DocumentTypes(pub Vec<&'static DocumentType>);

/// Opens the offer to download a game's original, over whatever screen shows.
#[derive(Message)]
pub struct GetOriginal(pub &'static GameEntry);

/// A game's original has been kept, by a download or a paste.
#[derive(Message)]
pub struct OriginalArrived(pub &'static GameEntry);

/// Has the workbench open a program's file.
#[derive(Message)]
pub struct OpenProgram(pub PathBuf);

/// Has the workbench open the player's own copy of a game's source.
#[derive(Message)]
pub struct EditGame(pub &'static GameEntry, pub Edition);

/// Whether a file that is dropped on the window arrives. If not, no screen may suggest it.
#[derive(Resource)]
pub struct TakesDrops(pub bool);

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(TakesDrops(true)).init_resource::<DocumentTypes>();
    app.add_message::<EditGame>();
    app.add_message::<OpenProgram>().add_message::<GetOriginal>().add_message::<OriginalArrived>();
}

impl DocumentTypes {
    pub fn for_file(&self, path: &Path) -> Option<&'static DocumentType> {
        let extension = path.extension()?.to_str()?.to_lowercase();
        self.0.iter().copied().find(|reader| reader.extensions.contains(&extension.as_str()))
    }

    pub fn for_game(&self, active: Option<&ActiveGame>) -> Option<&'static DocumentType> {
        self.0.iter().copied().find(|reader| reader.serves(active))
    }
}

impl DocumentType {
    fn serves(&self, active: Option<&ActiveGame>) -> bool {
        active.is_some_and(|active| active.entry.id == self.game.id)
    }

    /// Reads a file, and gives what opens it or tells the player why it cannot be opened.
    pub fn load(&'static self, path: &Path) -> OpenDocument {
        let name = path.file_name().unwrap_or(path.as_os_str()).display().to_string();
        let page = Page::read(path).map_err(|cause| cause.to_string());
        let opener = page.and_then(|page| (self.read)(page.text()));
        Box::new(move |world| {
            let cause = match opener {
                _ if world.contains_resource::<Refereed>() => {
                    "not in a tournament or a challenge".to_owned()
                }
                Ok(open) if self.serves(world.get_resource()) => return open(world),
                Ok(_) => format!("start {} first, then open it again", self.game.title),
                Err(cause) => cause,
            };
            world.write_message(Notice::bad(format!("{name}: {cause}")));
        })
    }
}
