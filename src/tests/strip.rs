//! What is written on the screen during play, in every game.

use bevy::post_process::bloom::Bloom;
use bevy::prelude::*;
use flipside_remakes::{blast, guess};
use flipside_shell::active_game::ActiveGame;
use flipside_shell::input::Device;
use flipside_shell::notice::Notice;
use flipside_shell::settings::Settings;
use flipside_shell::ui::{MoreHints, layer};

use super::HeadlessApp;
use crate::games::GAMES;

const ENGINE_WORDS: [&str; 5] = ["journal", "rest point", "bridge", "tick", "event"];

fn words_under(world: &World, node: Entity) -> Vec<String> {
    let children = world.get::<Children>(node).into_iter().flatten();
    let own = world.get::<Text>(node).map(|text| text.0.clone());
    own.into_iter().chain(children.flat_map(|&child| words_under(world, child))).collect()
}

/// The strip's message, and the words of each of its hints.
fn strip(world: &mut World) -> (String, Vec<Vec<String>>) {
    let mut roots = world.query::<(&GlobalZIndex, &Children)>();
    let row = roots.iter(world).find(|(depth, _)| **depth == layer::HINTS).unwrap().1[0];
    let slots = world.get::<Children>(row).unwrap();
    let hints = world.get::<Children>(slots[1]).unwrap().iter();
    (words_under(world, slots[0]).join(" "), hints.map(|hint| words_under(world, hint)).collect())
}

#[test]
fn every_strip_holds_five_hints_at_most_and_no_screen_an_engine_word() {
    for game in GAMES {
        let mut app = HeadlessApp::new(Some(*game), 3);
        for device in [Device::Keyboard, Device::Keyboard, Device::Pad, Device::Pad] {
            app.insert_resource(device);
            app.play(5);
            let world = app.world_mut();
            let (message, hints) = strip(world);
            let mut labels = Vec::from_iter(hints.iter().filter_map(|hint| hint.last().cloned()));
            assert!(
                labels.len() <= 5 && labels.ends_with(&["Flip".into(), "Pause".into()]),
                "{labels:?}"
            );
            labels.extend(world.resource::<MoreHints>().0.iter().map(|hint| hint.label.to_owned()));
            assert!(["Rewind", "Split"].iter().all(|it| labels.contains(&it.to_string())));
            let has_arrows = hints.iter().flatten().any(|words| words.contains(['←', '↑']));
            assert!(!has_arrows || device != Device::Pad, "{hints:?}");

            labels.extend(world.query::<&Text2d>().iter(world).map(|text| text.0.clone()));
            for words in
                labels.iter().chain([&message]).map(|words| format!(" {words}").to_lowercase())
            {
                assert!(
                    !ENGINE_WORDS.iter().any(|word| words.contains(&format!(" {word}"))),
                    "{words}"
                );
            }
            world.resource_mut::<ActiveGame>().session.flip();
        }
    }
}

#[test]
fn in_play_notices_take_turns_in_the_strip_and_cover_nothing() {
    let mut app = HeadlessApp::new(Some(&guess::ENTRY), 3);
    app.play(2);
    app.world_mut().write_message_batch([Notice::good("First."), Notice::bad("Second.")]);
    for (frames, expected) in [(10, "First."), (180, "Second."), (180, "flips this game")] {
        app.play(frames);
        let world = app.world_mut();
        let (message, _) = strip(world);
        assert!(message.contains(expected), "{message}");
        assert!(world.query::<&GlobalZIndex>().iter(world).all(|depth| *depth != layer::NOTICES));
    }
}

#[test]
fn lights_glow_unless_the_graphics_are_light() {
    let mut app = HeadlessApp::new(Some(&blast::ENTRY), 1);
    for low_graphics in [false, true, false] {
        app.world_mut().resource_mut::<Settings>().low_graphics = low_graphics;
        app.play(2);
        let world = app.world_mut();
        let is_bright = |color: Color| color.to_linear().to_vec3().max_element() > 1.01;
        let has_lights = world.query::<&Sprite>().iter(world).any(|sprite| is_bright(sprite.color));
        // The machine's camera has none, so its picture is as it was.
        let glowing = world.query::<&Bloom>().iter(world).count();
        assert_eq!((has_lights, glowing), (!low_graphics, usize::from(!low_graphics)));
    }
}

#[test]
fn in_a_menu_a_short_notice_is_in_the_strip_too() {
    let mut app = HeadlessApp::new(None, 3);
    app.play(2);
    app.world_mut().write_message(Notice::good("Copied."));
    app.play(10);
    let (message, hints) = strip(app.world_mut());
    assert!(message.contains("Copied.") && !hints.is_empty(), "{message}");
}
