//! What particular edits do.

use flipside_core::flip::Stoppage;
use flipside_core::tinker_view::{Command, Pane, TinkerView};

use super::*;
use crate::guess::rules::Phase;

fn digit(value: u8) -> Digit {
    value.try_into().unwrap()
}

#[needs(TEST_DATA)]
#[test]
fn the_original_guess_takes_a_new_secret_and_more_tries() {
    let mut session = begin::<Guess>(Face::Remake, Some(&Guess::original()));
    poke(&mut session, "SECRET_NUM", 3);
    poke(&mut session, "GUESSES_LEFT", 9);
    for miss in [0, 1, 2, 4, 5, 6, 7, 8] {
        play(&mut session, digit(miss));
    }
    assert_eq!(session.game().tries_left(), 1);
    play(&mut session, digit(3));
    assert_eq!((session.game().phase(), session.game().tries().len()), (Phase::Won, 9));
    assert_eq!((session.profile().won, session.is_ranked()), (0, false));
}

#[test]
fn edits_last_through_a_flip_a_save_a_rewind_and_a_replay() {
    let mut session = begin::<Guess>(Face::Machine, None);
    poke(&mut session, "SECRET", 9);
    patch(&mut session, "judge", "dec", "inc");
    type_text(&mut session, "1");
    session.flip();
    session.resume();
    play(&mut session, digit(2));
    assert_eq!(session.game().tries_left(), 5);

    session.set_rewinding(true);
    session.set_rewinding(false);
    agreed_events(&mut session);
    assert_eq!(session.game().tries_left(), 4);
    [3, 4, 9].into_iter().for_each(|guess| play(&mut session, digit(guess)));
    let (store, end) = (session.store.clone(), session.report());
    assert_eq!(end["remake"], serde_json::json!({ "phase": "won", "secret": 9, "tries_left": 6 }));
    let watched = watch_to_the_end::<Guess>(&store, &replay_of(&mut session, &store)).report();
    assert_eq!((&watched["machine"], &watched["text"]), (&end["remake"], &end["text"]));

    session.restart();
    agreed_events(&mut session);
    assert!(session.is_ranked() && !session.is_tinkered());
}

#[test]
fn turning_one_number_is_one_edit_and_turning_it_back_is_none() {
    let mut session = begin::<Guess>(Face::Machine, None);
    for (tries, edits) in [(4, 1), (5, 1), (3, 0)] {
        session.edit(Edit::Poke { name: "tries_left".to_owned(), value: tries }).unwrap();
        assert_eq!(session.edits().len(), edits);
        agreed_events(&mut session);
        assert_eq!((session.game().tries_left(), session.edits().len()), (tries as u8, edits));
    }
}

#[test]
fn a_program_that_hangs_or_ends_stops_until_the_edit_is_taken_back() {
    // The first makes a loop of `inx`, and the second a BRK.
    for (bytes, stoppage) in
        [(&[0x4C][..], Stoppage::Hung), (&[0], Stoppage::Ended("brk".to_owned()))]
    {
        let mut session = begin::<Guess>(Face::Remake, None);
        let judge = session.debug_info().program.unwrap().symbol("judge").unwrap();
        let code = bytes.iter().copied().chain(judge.to_le_bytes());
        for (offset, byte) in code.enumerate() {
            poke(&mut session, &format!("judge+{offset}"), byte.into());
        }
        play(&mut session, digit(1));
        assert_eq!(session.stoppage(), Some(&stoppage));
        assert_eq!(
            session.edit(Edit::Poke { name: "SECRET".to_owned(), value: 1 }),
            Err(EditError::Stopped)
        );
        assert!(session.take_back_edit() && session.stoppage().is_none());
    }
}

#[needs(HILO_SPIN)]
#[test]
fn a_program_that_plays_by_itself_stands_still_where_its_replay_ends() {
    let mut session = begin::<HiLo>(Face::Remake, Some(&HiLo::original()));
    play(&mut session, hilo::Move::Dial(hilo::Step::TenUp));
    // The last button's test, which is then always pressed.
    let always =
        flipside_emulation::inspect::Patch { at: 498, change: Change::Named("always".to_owned()) };
    session.edit(Edit::Patch(always)).unwrap();
    wait(&mut session, 100);
    let json = super::random_edits::as_replay(&mut session);
    let mut watched = watch_to_the_end::<HiLo>(&session.store, &json);
    assert!(watched.length() > 5, "{}", watched.report());
    wait(&mut watched, 100);
    assert_agreed(&mut watched);
}

#[test]
fn craps_holds_any_money_point_and_dice() {
    let mut session = begin::<Craps>(Face::Remake, None);
    play(&mut session, craps::Move::Bet(10));
    [("BANKROLL", -300), ("POINT", 700)]
        .into_iter()
        .for_each(|(name, value)| poke(&mut session, name, value));
    patch(&mut session, "PICK-FACE", "6", "200");
    play(&mut session, craps::Move::Roll);
    let position = session.game().position();
    assert_eq!((position.bankroll, position.point), (-300, 700));
    assert!(position.dice.iter().any(|&die| die > 6), "{position:?}");
}

#[test]
fn the_machine_and_not_the_table_refuses_a_bet() {
    let mut session = begin::<Craps>(Face::Remake, None);
    poke(&mut session, "BANKROLL", 5000);
    play(&mut session, craps::Move::Bet(900));
    assert_eq!((session.game().refusals(), session.game().position().bet), (1, 0));
    poke(&mut session, "LIMITS", 0);
    play(&mut session, craps::Move::Bet(900));
    assert_eq!((session.game().refusals(), session.game().position().bet), (1, 900));
}

#[test]
fn the_spectrum_plays_on_without_its_queen_and_takes_a_forged_move() {
    let mut session = begin::<Chess>(Face::Remake, None);
    poke(&mut session, "board+3", 0);
    [("legal_moves+0", 59), ("legal_moves+1", 24)]
        .into_iter()
        .for_each(|(name, value)| poke(&mut session, name, value));
    play(&mut session, crate::chess::rules::Event::Move("d1a5".to_owned()));
    let game = session.game();
    assert_eq!(crate::chess::notation::san_moves(game)[0], "Qd1a5");
    assert_eq!((game.position().moves.len(), game.position().fen.contains("q ")), (2, true));
    assert!(
        game.diagram()
            .colored_pieces(cozy_chess::Color::Black, cozy_chess::Piece::Queen)
            .is_empty()
    );
}

#[test]
fn blasts_machine_keeps_time_and_gives_what_has_no_picture_as_a_figure() {
    let mut session = begin::<Blast>(Face::Machine, None);
    poke(&mut session, "LANES", 40);
    poke(&mut session, "player", 20);
    let before = session.game().position().frame;
    session.send_stroke(Stroke::Down(Key::Up));
    wait(&mut session, 30);
    assert_eq!(
        (session.game().position().frame - before, session.game().position().player),
        (10, 30)
    );
    poke(&mut session, "timer", i32::MIN.into());
    wait(&mut session, 3);
    assert_eq!(session.figures(), ["timer -2147483649"]);
}

/// Opens the view, and asks what changes a variable.
fn writer_of<G: Subject>(original: Option<&Source>, name: &str) -> String {
    let mut session = begin::<G>(Face::Machine, original);
    // Or the first guess could be right.
    _ = session.edit(Edit::Poke { name: "secret".to_owned(), value: 7 });
    settle(&mut session);
    let mut view = TinkerView::open(G::ID, &mut *session);
    let dial = view.dials.iter().position(|dial| dial.name == name).unwrap();
    for command in [Command::ChooseDial(dial), Command::Trace] {
        view.perform(command, &mut *session);
    }
    while view.is_searching() {
        view.update(&*session);
    }
    assert!(
        view.pane == Pane::Code && format!("{:?}", view.remark).contains("Played on"),
        "{:?}",
        view.remark
    );
    let (line, text) = view.line();
    text.lines().nth(line.line - 1).unwrap().trim().to_owned()
}

#[test]
fn the_view_runs_to_the_line_that_changes_a_variable() {
    assert!(writer_of::<Guess>(None, "TRIES_LEFT").ends_with("dec TRIES_LEFT"));
    assert!(writer_of::<Craps>(None, "DIE2").contains("DIE2 !"));
    assert!(writer_of::<HiLo>(None, "dial").starts_with("dial := (dial"));
    assert_eq!(writer_of::<Blast>(None, "frame"), "frame++");
    assert!(writer_of::<Chess>(None, "side_to_move").contains("(side_to_move),a"));
}

#[test]
fn craps_lines_are_where_their_words_are() {
    let mut session = begin::<Craps>(Face::Machine, None);
    let workpiece = session.workpiece();
    let lines = Vec::from_iter(workpiece.files[0].1.lines());
    for line in workpiece.editor.lines() {
        for site in workpiece.editor.sites(session.machine(), line) {
            let is_a_word = site.number_now().is_none() && site.token != "IF";
            let text = lines[line.line - 1];
            assert!(
                !is_a_word || text.split(' ').any(|word| word == site.token),
                "{} on {text}",
                site.token
            );
        }
    }
    assert!(
        [214, 216, 217, 221]
            .iter()
            .all(|&number| workpiece.editor.lines().any(|it| it.line == number))
    );
}

fn check_captions<G: Subject>(original: Option<&Source>) {
    let mut session = begin::<G>(Face::Machine, original);
    let view = TinkerView::open(G::ID, &mut *session);
    let text = flipside_assets::text(&format!("{}/variables.txt", G::ID));
    let section = text.split("\n# ").nth(usize::from(original.is_some())).unwrap_or(text);
    let heists = flipside_assets::text(&format!("{}/heists.txt", G::ID));
    for name in section.lines().filter_map(|line| line.strip_prefix("## ")) {
        let is_a_heists =
            heists.lines().any(|line| line.starts_with("swap") && line.contains(name));
        assert!(
            is_a_heists
                || view.dials.iter().any(|dial| dial.name == name && !dial.caption.is_empty()),
            "{name}"
        );
    }
    for span in section.lines().filter_map(|line| line.strip_prefix("look: ")) {
        assert!(view.workpiece.passage(span).is_some(), "{span}");
    }
}

#[test]
fn every_caption_has_its_variable() {
    [
        check_captions::<Guess>,
        check_captions::<Craps>,
        check_captions::<HiLo>,
        check_captions::<Blast>,
        check_captions::<Chess>,
    ]
    .into_iter()
    .for_each(|check| check(None));
}

#[needs(TEST_DATA)]
#[test]
fn every_caption_of_an_original_has_its_variable() {
    check_captions::<Guess>(Some(&Guess::original()));
    check_captions::<Craps>(Some(&Craps::original()));
    check_captions::<Blast>(Some(&Blast::original()));
}

#[needs(HILO_SPIN)]
#[test]
fn every_caption_of_the_original_hilo_has_its_variable() {
    check_captions::<HiLo>(Some(&HiLo::original()));
}
