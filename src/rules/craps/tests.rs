use super::DEFINITION;
use super::bridge::AtariBridge;
use super::bridge::generator::Generator;
use super::editions;
use super::rules::{Craps, Die, Move, Phase};
use crate::testing::*;

/// About five rounds a game, so that most journals outgrow a screenful.
fn choose(session: &Session<Craps>, rng: &mut Pcg32) -> (Move, Vec<Key>) {
    let (game, is_house) = (session.game(), session.edition() == Edition::House);
    let again = session.answers().first().is_some_and(|&(label, _)| label == "Yes");
    let stake = rng.random_range(1..=50);
    let (player_move, keys) = match game.position().phase {
        Phase::Betting if game.history().len() > ROUNDS && (is_house || again) => {
            (Move::CashOut, if is_house { "Q" } else { "N" }.to_owned())
        }
        Phase::Betting => (Move::Bet(stake), format!("{}{stake}\n", if again { "Y" } else { "" })),
        _ => (Move::Roll, " ".to_owned()),
    };
    (player_move, keys.chars().map(Key::from).collect())
}

const ROUNDS: usize = 5;
/// What a key means depends on the prompt, so a move is chosen only at a rest point.
const SCRIPT: Script<Craps> =
    Script { choose, from_rest_only: true, sample: 3, soak_share: ROUNDS as u64 };

#[test]
fn the_museum_shows_the_house_edition() {
    check_museum(&DEFINITION, None);
}

#[needs(TEST_DATA)]
#[test]
fn the_museum_shows_the_original() {
    check_museum(&DEFINITION, Some(&original(&DEFINITION)));
}

#[test]
fn house_edition_agreement() {
    agreement::check(Edition::House, None, &SCRIPT);
}

#[needs(TEST_DATA)]
#[test]
fn original_edition_agreement() {
    agreement::check(Edition::Original, Some(&original(&DEFINITION)), &SCRIPT);
}

const TYPED: &str = "01259-.YYNQ  \n\n";

#[test]
fn it_passes_the_checks_of_every_game() {
    let replay = "format-1/replays/kept/craps-1790500000000-0001.flipside";
    check_game::<Craps>(&DEFINITION, TYPED, replay, &["long-distance", "no-limits", "forth-wall"]);
}

#[needs(TEST_DATA)]
#[test]
fn it_passes_the_checks_of_every_original() {
    check_original::<Craps>(&editions::ORIGINAL, &original(&DEFINITION), TYPED);
}

fn shows(session: &Session<Craps>, words: &str) -> bool {
    session.machine().text().unwrap().iter().any(|row| row.contains(words))
}

#[needs(TEST_DATA)]
#[test]
fn odd_bets_survive_a_flip_a_resume_and_a_switch_of_edition() {
    let listing = original(&DEFINITION);
    let taken = [("0", 0), ("5000", 5000), ("-50", -50), ("70000", 4464), ("1.5", 15), ("-", 0)];
    let refused = ["ABC", "$5", ""].map(|typed| (typed, None));
    for (typed, stake) in
        taken.map(|(typed, stake)| (typed, Some(stake))).into_iter().chain(refused)
    {
        let mut session = begin::<Craps>(Face::Machine, Some(&listing));
        type_text(&mut session, &format!("{typed}\n"));
        let position = session.game().position();
        assert_eq!((position.phase == Phase::ComeOut).then_some(position.bet), stake, "{typed}");
        assert_eq!(shows(&session, "? MSG # 0"), stake.is_none(), "{typed}");
        assert_eq!(session.game().is_within_limits(), matches!(stake, None | Some(15)));

        session.flip();
        agreed_events(&mut session);
        session.resume();
        agreed_events(&mut session);
        session.switch_edition();
        agreed_events(&mut session);
        assert_eq!(session.game().position(), position);
        while session.game().position().phase != Phase::Betting && !session.is_over() {
            session.make_move(Move::Roll);
            agreed_events(&mut session);
        }
    }
}

fn type_fast_and_flip(original: Option<&Source>) {
    let mut session = begin::<Craps>(Face::Machine, original);
    type_text(&mut session, "4");
    session.flip();
    session.flip();
    type_text(&mut session, "11\x08\x0822\n ");
    assert_eq!((session.game().position().bet, session.game().rolls()), (22, 1));
}

#[test]
fn fast_typing_drops_no_character_and_a_flip_drops_a_half_typed_bet() {
    type_fast_and_flip(None);
}

#[needs(TEST_DATA)]
#[test]
fn the_original_takes_fast_typing_and_a_flip_alike() {
    type_fast_and_flip(Some(&original(&DEFINITION)));
}

/// Bets on the table, and rolls there until the round is settled.
fn flip_after_a_round(original: Option<&Source>) -> TestSession<Craps> {
    let mut session = begin::<Craps>(Face::Remake, original);
    session.make_move(Move::Bet(5));
    while session.game().position().phase != Phase::Betting {
        session.make_move(Move::Roll);
    }
    session.flip();
    settle(&mut session);
    session
}

fn keys_for_the_dice_answer_nothing_after_the_round(original: Option<&Source>) {
    let mut session = begin::<Craps>(Face::Machine, original);
    type_text(&mut session, "5\n");
    type_text(&mut session, &"\nnq25".repeat(20));
    assert_eq!(
        (session.game().history().len(), session.game().position().phase),
        (2, Phase::Betting)
    );
    type_text(&mut session, "\n\n ");
    assert_eq!(session.game().position().phase, Phase::Betting);
    session.flip();
    session.make_move(Move::Bet(7));
    agreed_events(&mut session);
}

#[test]
fn a_key_for_one_of_the_house_editions_prompts_never_answers_the_next() {
    keys_for_the_dice_answer_nothing_after_the_round(None);
}

#[needs(TEST_DATA)]
#[test]
fn a_key_for_one_of_the_originals_prompts_never_answers_the_next() {
    let listing = original(&DEFINITION);
    keys_for_the_dice_answer_nothing_after_the_round(Some(&listing));
    let mut session = flip_after_a_round(Some(&listing));
    let before = session.report();
    type_text(&mut session, "25\n");
    assert_eq!(session.report(), before);
    type_text(&mut session, "yy\n25\n");
    assert_eq!((session.game().position().bet, shows(&session, "MSG")), (25, false));

    let mut session = flip_after_a_round(Some(&listing));
    check_slips(&mut session, |session| type_text(session, "n"));
}

#[test]
fn cashing_out_at_one_key_can_be_undone() {
    check_slips(&mut flip_after_a_round(None), |session| type_text(session, "q"));
}

#[test]
fn watching_the_load_leaves_the_game_as_it_was() {
    let mut session = begin::<Craps>(Face::Machine, None);
    type_text(&mut session, "7\n");
    let before = session.report();
    session.watch_load();
    wait(&mut session, 120);
    assert!(shows(&session, "INCLUDE\""));
    session.return_to_rest();
    settle(&mut session);
    assert_eq!(session.report(), before);
}

#[test]
fn watching_the_load_in_the_middle_of_a_roll_is_no_disagreement() {
    let mut session = begin::<Craps>(Face::Machine, None);
    type_text(&mut session, "7\n");
    session.type_key(' '.into());
    while session.game().rolls() == 0 {
        session.step();
    }
    session.watch_load();
    assert_eq!(agreed_events(&mut session), 2);
}

#[test]
fn the_machine_is_heard_only_while_it_leads() {
    let mut session = begin::<Craps>(Face::Machine, None);
    let loudest = |session: &mut Session<Craps>| {
        let frames = (0..60).flat_map(|_| {
            session.step();
            session.take_sound()
        });
        frames.fold(0.0, |loudest, sample: f32| sample.abs().max(loudest))
    };
    type_keys(&mut *session, "5\n ");
    assert!(loudest(&mut session) > 0.05);
    session.flip();
    session.make_move(Move::Bet(5));
    session.make_move(Move::Roll);
    assert_eq!(loudest(&mut session), 0.0);
}

#[test]
fn the_generator_is_the_originals_and_can_be_steered_to_any_roll() {
    let draws = |start: Generator| {
        let states = std::iter::successors(Some(start.stepped()), |state| Some(state.stepped()));
        states.map(|state| state.die().unwrap().value()).take(12).collect::<Vec<_>>()
    };
    assert_eq!(draws(Generator { seed: 20_000, kick: 50 }), [6, 5, 1, 4, 5, 2, 5, 3, 3, 4, 4, 1]);
    for pair in (0..36).map(|index| [index / 6 + 1, index % 6 + 1]) {
        let drawn = draws(Generator::yielding(pair.map(|value| Die::try_from(value).unwrap())));
        assert_eq!([drawn[1], drawn[0]], pair);
    }
}

#[test]
fn the_house_editions_dice_stay_fair_across_flips() {
    let mut session = begin::<Craps>(Face::Remake, None);
    let mut faces = [0; 6];
    for _ in 0..150 {
        // A steered event, then a flip, before every roll that the machine makes itself.
        session.make_move(Move::Roll);
        session.make_move(Move::Bet(1));
        session.flip();
        type_text(&mut session, " ");
        for &die in &session.game().position().dice {
            faces[(die - 1) as usize] += 1;
        }
        session.flip();
    }
    // Fair dice pass this 999 times in 1,000.
    assert!(chi_squared(&faces) < 20.5, "{faces:?}");
}

/// Bets, and rolls until the round is settled, on whichever face leads.
fn play_a_round(session: &mut Session<Craps>) {
    session.make_move(Move::Bet(5));
    type_text(session, "5\n");
    for _ in 0..20 {
        session.make_move(Move::Roll);
        session.type_key(' '.into());
        wait(session, 40);
        if session.game().position().phase == Phase::Betting {
            break;
        }
    }
}

#[test]
fn a_house_edition_that_pays_double_is_found_out() {
    let source = edited(&kit::house_file("craps", "4th"), "BANKROLL +!", "2 * 1+ BANKROLL +!");
    let damaged = AtariBridge::like_house(&source).unwrap();
    check_damage_is_seen(&DEFINITION, None, &damaged, "bankroll", play_a_round);
}

#[needs(TEST_DATA)]
#[test]
fn an_original_with_other_dice_or_no_point_is_found_out() {
    let listing = original(&DEFINITION);
    let forgetful = edited(&listing, "ELSE POINT !", "ELSE DROP");
    let damaged = AtariBridge::like_original(&forgetful).unwrap();
    check_damage_is_seen(&DEFINITION, Some(&listing), &damaged, "phase", play_a_round);

    // Its generator is as it was, so only the dice that it really throws can tell.
    let mut session = begin::<Craps>(Face::Remake, Some(&listing));
    let turned_over = edited(&listing, "6 RANDOM 1 +", "6 6 RANDOM -");
    session.replace_program(AtariBridge::like_original(&turned_over).unwrap());
    play_a_round(&mut session);
    let difference = await_disagreement(&mut session).difference;
    assert!(
        matches!(difference, Difference::Positions { remake, machine } if remake["dice"] != machine["dice"])
    );
}

#[needs(TEST_DATA)]
#[test]
fn the_original_leaves_the_table_before_a_round_by_aborting() {
    let mut session = begin::<Craps>(Face::Remake, Some(&original(&DEFINITION)));
    session.make_move(Move::CashOut);
    assert_eq!(agreed_events(&mut session), 1);
    assert!(session.is_over() && shows(&session, "? MSG #"));
}
