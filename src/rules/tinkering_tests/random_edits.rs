//! Random pokes and patches, amid random play on both faces.

use flipside_core::storage::Slot;
use serde_json::{Value, json};

use super::*;
use crate::testing::agreement::games_asked;

const ROUNDS: usize = 14;
const LEAST_EDITS: usize = 15;

fn random_edit<G: Game>(session: &mut Session<G>, rng: &mut Pcg32) -> Option<Edit> {
    let (workpiece, machine) = (session.workpiece(), session.machine());
    let editor = &workpiece.editor;
    let value =
        *[0, 1, -1, 7, 200, 30_000, i32::MAX.into(), i32::MIN.into(), rng.random_range(0..256)]
            .choose(rng)?;
    match rng.random_range(0..10) {
        0..4 => {
            Some(Edit::Poke { name: editor.variables(machine).choose(rng)?.name.clone(), value })
        }
        4 => Some(Edit::Poke { name: rng.random::<u16>().to_string(), value }),
        _ => {
            let sites = editor.sites(machine, Vec::from_iter(editor.lines()).choose(rng)?);
            let site = sites.choose(rng)?;
            Some(Edit::Patch(
                site.offer(value).or(site.offer(rng.random_range(site.range())))?.patch,
            ))
        }
    }
}

/// Lets a move or an edit run its course, however badly that goes.
fn finish<G: Game>(session: &mut Session<G>) {
    let has_rested = (0..20 * PATIENCE).any(|_| {
        session.step();
        session.is_settled()
    });
    assert!(has_rested, "{}", session.report());
    assert!(session.take_disagreement().is_none());
    // A program that has stopped may run on, and scribble.
    if session.stoppage().is_none() && !session.is_over() {
        assert_agreed(session);
    }
}

/// The save, as the replay that it would make.
pub fn as_replay<G: Game>(session: &mut TestSession<G>) -> Vec<u8> {
    session.save();
    let mut journal: Value = session.store.load(Slot::Save(G::ID)).unwrap();
    journal.as_object_mut().unwrap().remove("way_back");
    json!({ "format": 2, "game": G::ID, "played": 0, "journal": journal }).to_string().into()
}

fn check<G: Subject>(original: Option<&Source>) {
    let (mut edits, mut steps) = (0, 0);
    for seed in 0.. {
        if seed >= games_asked().unwrap_or(3) && edits >= LEAST_EDITS {
            break;
        }
        let (mut session, mut rng) =
            (begin::<G>(Face::Remake, original), Pcg32::seed_from_u64(seed));
        let opening = session.game().any_move(&mut rng).unwrap();
        play(&mut session, opening);
        if session.is_over() {
            continue;
        }
        let fair = session.game().position();
        for _ in 0..ROUNDS {
            match (rng.random_range(0..8), session.leader()) {
                (choice, _) if choice < 3 || !session.is_tinkered() => {
                    let before = session.report();
                    let outcome =
                        random_edit(&mut session, &mut rng).map(|edit| session.edit(edit));
                    assert!(matches!(outcome, Some(Ok(()))) || session.report() == before);
                }
                (3, _) => session.flip(),
                (_, Face::Machine) => session.type_key(*G::KEYS.choose(&mut rng).unwrap()),
                _ => session
                    .game()
                    .any_move(&mut rng)
                    .into_iter()
                    .for_each(|it| session.make_move(it)),
            }
            finish(&mut session);
        }
        if !session.is_tinkered() {
            continue;
        }
        (edits, steps) = (edits + session.edits().len(), steps + session.length());
        let (end, json) = (session.game().position(), as_replay(&mut session));
        let mut watched = Session::<G>::watch(&session.store, REPEATABLE, &json).unwrap();
        watched.seek(usize::MAX);
        finish(&mut watched);
        assert_eq!(watched.game().position(), end, "seed {seed}");

        while session.take_back_edit() {}
        assert_eq!(
            (session.game().position(), session.is_tinkered()),
            (fair, false),
            "seed {seed}"
        );
        agreed_events(&mut session);
    }
    println!("{}: {edits} edits among {steps} entries", G::ID);
    assert!(steps > edits);
}

macro_rules! for_each_edition {
    ($($name:ident, $original:ident, $game:ty, $needs:meta;)*) => {$(
        #[test]
        fn $name() {
            check::<$game>(None);
        }

        #[$needs]
        #[test]
        fn $original() {
            check::<$game>(Some(&<$game>::original()));
        }
    )*};
}

for_each_edition! {
    house_guess, original_guess, Guess, needs(TEST_DATA);
    house_craps, original_craps, Craps, needs(TEST_DATA);
    house_hilo, original_hilo, HiLo, needs(HILO_SPIN);
    house_blast, original_blast, Blast, needs(TEST_DATA);
    house_chess, original_chess, Chess, needs(TEST_DATA);
}
