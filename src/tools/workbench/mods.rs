//! A game's edited source, played with its remake.

use std::collections::HashSet;

use flipside_core::flip::{Edition, SessionOptions, Sources, Unplayable};
use flipside_core::registry::ImportMatch;
use flipside_core::storage::Store;
use flipside_emulation::reader::ReadError;
use flipside_emulation::toolchain::page::Page;
use flipside_shell::documents::EditGame;
use flipside_shell::prelude::*;

use super::problem::Problem;
use super::project::Project;
use super::{Focus, Workbench};

/// A shorter line could be anybody's.
const TELLING_LENGTH: usize = 8;
/// So many of an author's lines make a program theirs.
const TELLING_LINES: usize = 3;

pub(super) const NOTE: &str = "Play runs it with its remake.";

/// Which edition some files descend from. It goes by what they hold, since a replay must leave out
/// an author's lines wherever they have been put.
fn edition_of(game: &GameEntry, sources: &Sources, store: &Store) -> Edition {
    let lines = |sources: &Sources| -> HashSet<String> {
        let all = sources.iter().flat_map(|(_, text)| text.lines()).map(str::trim);
        all.filter(|line| line.len() >= TELLING_LENGTH).map(str::to_owned).collect()
    };
    let is_authors = match game.rules.original_listing(store) {
        Some(listing) => {
            let authors = &lines(&vec![(String::new(), listing)]) - &lines(&(game.sources)(None));
            authors.intersection(&lines(sources)).count() >= TELLING_LINES
        }
        None => sources
            .iter()
            .filter_map(|(name, text)| Page::from_bytes(name, text.as_bytes()).ok())
            .any(|page| matches!((game.recognise)(&page), ImportMatch::Original(_))),
    };
    if is_authors { Edition::Original } else { Edition::House }
}

fn sources(project: &Project) -> Sources {
    project.files.iter().map(|file| (file.name.clone(), file.numbered_text())).collect()
}

impl Workbench {
    /// The game that the program is a copy of.
    pub(super) fn game(&self) -> Option<&'static GameEntry> {
        self.project.as_ref()?.game
    }

    /// Tells a copy of a game by the name of its main file, unless it is known already.
    pub(super) fn find_game(&self, project: &Project) -> Option<&'static GameEntry> {
        let is_its = |game: &&GameEntry| {
            let is_main = |original| (game.sources)(original)[0].0 == project.main().name;
            game.cabinet.machine == project.machine
                && [None, Some(String::new())].into_iter().any(is_main)
        };
        project.game.or_else(|| self.games.iter().copied().find(is_its))
    }

    pub(super) fn play(&mut self) {
        let (Some(game), Some(mut project)) = (self.game(), self.project.clone()) else { return };
        let (store, options) = (
            self.store.clone(),
            SessionOptions { seed: self.seed, repeatable: self.is_scripted, ..default() },
        );
        self.problems.clear();
        self.loading.start(move || {
            // Building finds the files that it includes.
            let name = project.main().name.clone();
            let built = project.build().map(|_| {
                let sources = sources(&project);
                let edition = Some(edition_of(game, &sources, &store));
                game.rules.modified(&store, SessionOptions { edition, ..options }, &sources)
            });
            Box::new(move |workbench| match built {
                Ok(Ok(session)) => workbench.playable = Some(ActiveGame { entry: game, session }),
                Ok(Err(Unplayable::Mistakes(mistakes))) => {
                    workbench.fail(Problem::all(&ReadError::Mistakes(mistakes), &name))
                }
                Err(error) => workbench.fail(Problem::all(&error, &name)),
                Ok(Err(cause)) => workbench
                    .notify(false, format!("It cannot be played as {}: {cause}.", game.title)),
            })
        });
    }

    /// Opens the player's own copy of a game, which is made the first time and kept from then on.
    fn edit_game(&mut self, game: &'static GameEntry, edition: Edition) {
        let is_open = self.game().is_some_and(|open| open.id == game.id)
            && self
                .project
                .as_ref()
                .is_some_and(|open| edition_of(game, &sources(open), &self.store) == edition);
        if !is_open {
            let listing =
                game.rules.original_listing(&self.store).filter(|_| edition == Edition::Original);
            let kind = if listing.is_some() { "-original" } else { "" };
            let folder = self.programs_folder().join(format!("my-{}{kind}", game.id));
            let sources = (game.sources)(listing.clone());
            if let Some(mut project) = self.write_copy(game, &sources, &folder) {
                project.notes.push(format!("Your own copy of {}. {NOTE}", game.title));
                if let Some(listing) = listing {
                    project.show_original(&sources, &listing, &folder);
                }
                self.load(project);
            }
        }
        (self.focus, self.zoomed) = (Focus::Source, false);
    }
}

pub(super) fn open_requested(
    mut requests: MessageReader<EditGame>,
    mut workbench: ResMut<Workbench>,
) {
    for &EditGame(game, edition) in requests.read() {
        workbench.edit_game(game, edition);
    }
}

pub(super) fn start_playing(mut workbench: ResMut<Workbench>, mut commands: Commands) {
    if let Some(active) = workbench.playable.take() {
        commands.insert_resource(active);
        commands.set_state(Screen::Play);
    }
}
