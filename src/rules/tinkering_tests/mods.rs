//! Games whose source the player has edited.

use flipside_core::flip::{Stoppage, keep_original};
use flipside_core::storage::Store;

use super::*;

fn modified<G: Subject>(
    store: &Store,
    original: Option<&Source>,
    from: &str,
    to: &str,
) -> Result<Session<G>, Unplayable> {
    let mut sources = (G::DEFINITION.sources)(original.map(|listing| listing.text().to_owned()));
    assert!(sources.iter().any(|(_, text)| text.contains(from)), "{from}");
    sources.iter_mut().for_each(|(_, text)| *text = text.replace(from, to));
    let edition = Some(if original.is_some() { Edition::Original } else { Edition::House });
    let mut session = Session::<G>::modified(
        store,
        SessionOptions { edition, seed: Some(1), ..REPEATABLE },
        &sources,
    )?;
    agreed_events(&mut session);
    assert!(session.is_tinkered() && !session.take_back_edit());
    Ok(session)
}

#[test]
fn each_remake_plays_its_edited_program() {
    let (_folder, store) = temporary_store();
    let mut guess =
        modified::<Guess>(&store, None, "lda #TRIES\n        sta", "nop\n lda #8\n sta").unwrap();
    assert_eq!(guess.game().tries_left(), 8);
    guess.restart();
    agreed_events(&mut guess);
    assert_eq!(guess.game().tries_left(), 8);

    let craps = modified::<Craps>(&store, None, "1000 BANKROLL !", "77 BANKROLL !").unwrap();
    assert_eq!(craps.game().position().bankroll, 77);

    let hilo = modified::<HiLo>(&store, None, "dial := 0", "dial := 500").unwrap();
    assert_eq!((hilo.game().position().dial, hilo.game().phase()), (500, hilo::Phase::Playing));

    let mut blast = modified::<Blast>(&store, None, "score = 0", "score = 90").unwrap();
    play(&mut blast, blast::Move::Start);
    assert_eq!(blast.game().position().score, 90);

    let mut chess = modified::<Chess>(
        &store,
        None,
        "db 4, 6, 8, 10, 12, 8, 6, 4",
        "db 10, 10, 10, 10, 12, 10, 10, 10",
    )
    .unwrap();
    play(&mut chess, crate::chess::rules::Event::Move("e2e4".to_owned()));
    assert!(
        chess.game().position().fen.contains("/QQQQKQQQ ")
            && chess.game().position().moves.len() == 2
    );
}

#[test]
fn a_program_that_the_bridge_cannot_follow_is_refused_with_the_reason() {
    let (_folder, store) = temporary_store();
    let reasons = [
        modified::<Guess>(&store, None, "opened", "sesame").err(),
        modified::<Guess>(&store, None, "dec TRIES_LEFT", "dex TRIES_LEFT").err(),
        modified::<Craps>(&store, None, "BANKROLL", "MONEY").err(),
        modified::<Blast>(&store, None, "timer", "fuse").err(),
        modified::<Chess>(&store, None, "start:  di", "start:  jr start").err(),
    ];
    for (reason, named) in
        reasons.into_iter().zip(["opened", ":87:", "BANKROLL", "timer", "does not get as far"])
    {
        let reason = reason.unwrap().to_string();
        assert!(reason.contains(named), "{reason}");
    }
}

#[needs(TEST_DATA)]
#[test]
fn the_replay_of_an_edited_original_holds_none_of_its_listing() {
    let ((_folder, store), listing) = (temporary_store(), Guess::original());
    keep_original(&store, Guess::ID, &listing).unwrap();
    let mut session =
        modified::<Guess>(&store, Some(&listing), "AND #$0F", "AND #$00\n NOP").unwrap();
    patch(&mut session, "GUESS_HIGH", "dec", "inc");
    [5, 0].into_iter().for_each(|digit: u8| play(&mut session, digit.try_into().unwrap()));
    let (end, json) = (session.report(), replay_of(&mut session, &store));
    assert_eq!(end["remake"], serde_json::json!({ "phase": "won", "secret": 0, "tries_left": 4 }));
    let text = String::from_utf8(json.clone()).unwrap();
    let words = listing.text().split_whitespace().filter(|word| word.len() > 7);
    assert_eq!(Vec::from_iter(words.filter(|word| text.contains(word))), [""; 0]);
    assert_eq!(watch_to_the_end::<Guess>(&store, &json).report()["text"], end["text"]);

    // Without the original, the remake still shows it.
    let (_elsewhere, bare) = temporary_store();
    let watched = watch_to_the_end::<Guess>(&bare, &json);
    assert_eq!(
        (&watched.report()["remake"], watched.stoppage()),
        (&end["remake"], Some(&Stoppage::Missing))
    );
}
