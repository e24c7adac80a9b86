mod agreement;
#[path = "../piece_art.rs"]
mod piece_art;
mod terminations;

use flipside_emulation::machines::spectrum::Spectrum;
use flipside_emulation::toolchain::asmz80;
use serde_json::{Value, json};

use super::DEFINITION;
use super::bridge::SpectrumBridge;
use super::editions::{self, PROGRAM};
use super::memory::{self, at};
use super::rules::{Chess, Ending, Event, Level, Players, Side};
use crate::test_data::test_data;
use crate::testing::*;

fn set_up(fen: &str, moves: &str) -> Event {
    Event::SetUp { fen: fen.into(), moves: moves.split_whitespace().map(Into::into).collect() }
}

#[test]
fn the_museum_shows_the_house_edition() {
    check_museum(&DEFINITION, None);
}

#[needs(TEST_DATA)]
#[test]
fn the_museum_shows_the_original() {
    check_museum(&DEFINITION, Some(&original(&DEFINITION)));
}

#[needs(TEST_DATA)]
#[test]
fn the_museums_royal_swap_is_the_board_that_the_threads_routine_leaves() {
    let thread = std::fs::read_to_string(test_data("originals/chess.txt")).unwrap();
    let lines = thread.lines().skip_while(|line| line.trim() != "init_board:");
    let is_code = |line: &&str| line.is_empty() || line.starts_with(' ') || line.ends_with(':');
    let routine = Vec::from_iter(lines.take_while(is_code)).join("\n");
    let caller =
        format!(" org $8000\n di\n ld sp,$C000\n call init_board\ndone: jr done\n{routine}");
    let program = asmz80::assemble(&Source::new("set-up", caller)).unwrap();
    let mut spectrum = Spectrum::new(&program, None).unwrap();
    spectrum.run(spectrum.cycles() + 100_000, &[program.symbol("done").unwrap()]);

    let guide = flipside_core::museum::Guide::of(DEFINITION.id);
    let quirk = guide.quirks.iter().find(|it| it.note.title == "The royal swap").unwrap();
    let mut shown =
        DEFINITION.rules.try_quirk(&temporary_store().1, quirk, Edition::House).unwrap();
    (0..600).for_each(|_| shown.step());
    let board =
        |machine: &dyn Machine| Vec::from_iter((0xFFC0..=0xFFFF).map(|it| machine.peek(it)));
    assert_eq!(board(shown.machine()), board(&spectrum));
}

#[needs(TEST_DATA)]
#[test]
fn both_piece_line_routines_draw_every_case() {
    let cases = test_data("cases/chess/piece-lines.json");
    let cases: Vec<Value> = serde_json::from_slice(&std::fs::read(cases).unwrap()).unwrap();
    let ours = &PROGRAM.bytes()[usize::from(at("piece_line") - PROGRAM.origin())..];
    let authors = asmz80::assemble(&original(&DEFINITION)).unwrap().bytes().to_vec();
    assert_eq!((cases.len(), authors.len()), (48, 147));
    let bytes = |hex: &Value| {
        let hex = hex.as_str().unwrap();
        let pairs = (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..][..2], 16));
        pairs.collect::<Result<Vec<_>, _>>().unwrap()
    };
    for (case, routine) in cases.iter().flat_map(|case| [(case, ours), (case, &authors)]) {
        let caller = format!(
            " org $D000\n ld ix,$E044\n ld hl,$E102\n ld de,{}*256+{}\n ld a,{}\n rra\n\
             calls: call {}\nback: ld ($E200),ix\n ld ($E202),hl\n halt",
            case["line"],
            case["piece"],
            case["black"],
            at("piece_line")
        );
        let caller = asmz80::assemble(&Source::new("caller", caller)).unwrap();
        let mut spectrum = Spectrum::new(&caller, None).unwrap();
        memory::write(&mut spectrum, at("piece_line"), routine);
        memory::write(&mut spectrum, 0xE044, &bytes(&case["data"]));
        memory::write(&mut spectrum, 0xE100, &bytes(&case["before"]));
        let [entered, back] = [at("piece_line"), caller.symbol("back").unwrap()].map(|address| {
            assert_eq!(spectrum.run(10_000, &[address]), Stop::Watched(address));
            spectrum.cycles()
        });
        spectrum.run(10_000, &[]);
        let four = |start: u16| Vec::from_iter((start..start + 4).map(|at| spectrum.peek(at)));
        assert_eq!(four(0xE100), bytes(&case["after"]), "{case}");
        assert_eq!(
            four(0xE200),
            [0x44 + case["ix_advance"].as_u64().unwrap() as u8, 0xE0, 0x02, 0xE1]
        );
        assert!(routine == ours || back - entered == case["tstates"], "{case}: {}", back - entered);
    }
}

#[needs(TEST_DATA)]
#[test]
fn both_editions_draw_the_same_board_and_the_original_runs_the_authors_bytes() {
    let listing = original(&DEFINITION);
    let [house, authors] = [None, Some(&listing)].map(|listing| {
        let mut session = begin::<Chess>(Face::Remake, listing);
        settle(&mut session);
        let memory = |range: std::ops::Range<u16>| {
            Vec::from_iter(range.map(|at| session.machine().peek(at)))
        };
        (memory(0x4000..0x5B00), memory(at("piece_line")..at("piece_line") + 147))
    });
    assert!(house.0 == authors.0 && house.1 != authors.1);
    assert_eq!(authors.1, asmz80::assemble(&listing).unwrap().bytes());
}

#[needs(TEST_DATA)]
#[test]
fn a_changed_or_cut_thread_is_not_the_original() {
    let path = test_data("originals/chess.txt");
    let text = Page::read(&path).unwrap().text().to_owned();
    let found =
        |text: &str| editions::recognise(&Page::from_bytes("page", text.as_bytes()).unwrap());
    assert!(matches!(found(&text.replace("ld b,04h", "ld b,05h")), ImportMatch::Modified(_)));
    assert!(matches!(found(&text[..text.find("Part 7").unwrap()]), ImportMatch::Modified(_)));
    assert!(matches!(found(original(&DEFINITION).text()), ImportMatch::Original(_)));
}

#[test]
fn the_piece_data_is_that_of_the_art() {
    let art = flipside_assets::text("chess/pieces.txt");
    assert_eq!(piece_art::encode(art).unwrap(), flipside_assets::text("chess/piece-data.asm"));
}

#[test]
fn every_ending_applies_itself_on_both_faces() {
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    let shuffle = "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1";
    let mut session = begin::<Chess>(Face::Remake, None);
    session.make_move(Event::Players(Players { computer: None, level: Level::Keen }));
    for (before, last, ending, result) in [
        (set_up(start, "f2f3 e7e5 g2g4"), "d8h4", Ending::Checkmate, "0-1"),
        (set_up("7k/8/5K2/6Q1/8/8/8/8 w - - 0 1", ""), "g5g6", Ending::Stalemate, "1/2-1/2"),
        (
            set_up("7k/8/8/8/8/8/r7/KN6 w - - 0 1", ""),
            "a1a2",
            Ending::InsufficientMaterial,
            "1/2-1/2",
        ),
        (set_up("7k/8/8/8/8/8/8/KR6 w - - 99 80", ""), "b1b2", Ending::FiftyMoves, "1/2-1/2"),
        (set_up(start, shuffle), "f6g8", Ending::Repetition, "1/2-1/2"),
    ] {
        session.make_move(before);
        assert!(!session.is_over());
        session.make_move(Event::Move(last.into()));
        settle(&mut session);
        let position = session.game().position();
        assert_eq!((position.ending, position.result.as_str()), (Some(ending), result));
        assert_agreed(&mut *session);
    }
}

#[test]
fn a_set_up_from_the_menu_is_no_flip_and_leaves_the_machine_in_front() {
    let fen = "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1";
    let mut session = begin::<Chess>(Face::Machine, None);
    session.make_menu_move(set_up(fen, ""));
    assert_eq!(
        (agreed_events(&mut session), session.flips(), session.leader()),
        (1, 0, Face::Machine)
    );
    assert_eq!(session.game().position().fen, fen);
}

#[test]
fn only_an_unaided_win_is_a_record() {
    let mut session = begin::<Chess>(Face::Remake, None);
    session
        .make_move(Event::Players(Players { computer: Some(Side::Black), level: Level::Beginner }));
    for aided in [true, false] {
        session.restart();
        if aided {
            session.make_move(set_up("6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1", ""));
        }
        while !session.is_over() {
            let best = super::engine::choose(session.game(), Level::Keen, 0)(&false.into());
            let event = session.game().event_for(best);
            session.make_move(event);
            settle(&mut session);
        }
        assert_eq!(session.game().winner(), Some(Side::White));
        assert_eq!(session.profile().best_level, (!aided).then_some(Level::Beginner));
    }
}

#[test]
fn a_hint_forfeits_giant_killer_and_the_best_win_even_after_a_resume() {
    for is_hinted in [true, false] {
        let mut tracked = TrackedSession::<Chess>::new(Face::Remake, None);
        let seat = |computer| Event::Players(Players { computer, level: Level::Keen });
        tracked.make_move(seat(Some(Side::White)));
        tracked.session.save();
        // The computer would not walk into this, so its moves are put in the save.
        let path = tracked.session.store.folder().join("saves/chess.json");
        tracked.session.store.flush().unwrap();
        let mut save: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
        let moves = ["f2f3", "e7e5", "g2g4"].map(|uci| json!({"frame": 0, "event": {"move": uci}}));
        save["events"].as_array_mut().unwrap().extend(moves);
        std::fs::write(&path, save.to_string()).unwrap();
        tracked.session.resume();
        assert!(tracked.session.profile().has_feat_at_stake(tracked.session.game()));
        if is_hinted {
            tracked.session.note_hint();
        }
        tracked.session.resume();
        tracked.make_move(Event::Move("d8h4".into()));
        let profile = tracked.session.profile();
        assert_eq!((profile.won, profile.best_level), (1, (!is_hinted).then_some(Level::Keen)));
        assert_eq!(tracked.earned().contains(&"Giant Killer"), !is_hinted);
    }
}

#[test]
fn every_way_to_give_a_game_up_is_a_loss_that_can_be_undone() {
    let load = |session: &mut Session<Chess>| {
        session.make_menu_move(set_up("6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1", "a1a8"));
    };
    let ways: [(Face, fn(&mut Session<Chess>)); 3] = [
        (Face::Remake, Session::restart),
        (Face::Remake, load),
        (Face::Machine, |session| type_text(session, "n")),
    ];
    for (face, give_up) in ways {
        let mut session = begin::<Chess>(face, None);
        session.restart();
        assert_eq!((session.slip(), session.profile().lost), (None, 0));
        session.make_menu_move(Event::Move("e2e4".into()));
        settle(&mut session);
        assert_eq!((check_slips(&mut session, give_up).lost, session.profile().lost), (1, 0));
    }
}

const TYPED: &str = "\n\nulcnv";

#[test]
fn it_passes_the_checks_of_every_game() {
    let replay = "format-1/replays/kept/chess-1791000000000-0005.flipside";
    check_game::<Chess>(&DEFINITION, TYPED, replay, &["eight-bit-mate", "giant-killer"]);
}

#[needs(TEST_DATA)]
#[test]
fn it_passes_the_checks_of_every_original() {
    check_original::<Chess>(&editions::ORIGINAL, &original(&DEFINITION), TYPED);
}

#[test]
fn a_program_that_ignores_the_grade_it_is_given_is_found_out() {
    // `ld a,h` becomes `xor a`, so that every grade is the lowest.
    let mut damaged = SpectrumBridge::EDITIONS.house();
    damaged.machine_mut().poke(at("seat_players"), 0xAF);
    let mut session = begin::<Chess>(Face::Remake, None);
    session.replace_program(damaged);
    session.make_move(Event::Move("e2e4".into()));
    let difference = await_disagreement(&mut session).difference.to_string();
    assert!(difference.contains("casual") && difference.contains("beginner"), "{difference}");
}

#[test]
fn a_program_that_takes_nothing_back_is_found_out() {
    let mut damaged = SpectrumBridge::EDITIONS.house();
    // The engine's routine returns at once.
    damaged.machine_mut().poke(at("undo"), 0xC9);
    check_damage_is_seen::<Chess>(&DEFINITION, None, &damaged, "moves", |session| {
        session.make_menu_move(Event::Players(Players { computer: None, level: Level::Casual }));
        session.make_menu_move(Event::Move("e2e4".into()));
        settle(session);
        session.make_move(Event::Undo(1));
        session.type_key('u'.into());
    });
}

#[test]
fn the_spectrum_steps_through_its_own_levels_and_keeps_a_finer_one_that_it_is_given() {
    let mut session = begin::<Chess>(Face::Machine, None);
    session.make_menu_move(Event::Players(Players { computer: None, level: Level::Strong }));
    let mut level_after = |keys| {
        type_text(&mut session, keys);
        (session.game().players().level, session.machine().peek(at("level")))
    };
    let levels = [(Level::Strong, 3), (Level::Casual, 1), (Level::Keen, 2), (Level::Club, 3)];
    assert_eq!(["c", "l", "l", "l"].map(&mut level_after), levels);
}

#[test]
fn a_game_begun_on_the_spectrum_keeps_its_players_whatever_the_profile_has() {
    let (_folder, store) = temporary_store();
    let players = Players { computer: None, level: Level::Club };
    let mate = ["f2f3", "e7e5", "g2g4", "d8h4"].map(|uci| Event::Move(uci.into())).to_vec();
    let options = SessionOptions { face: Some(Face::Machine), ..REPEATABLE };
    let mut session = Session::<Chess>::exhibit(&store, options, players, mate).unwrap();
    type_text(&mut session, "n");
    assert_eq!((agreed_events(&mut session), session.game().players()), (1, players));
}
