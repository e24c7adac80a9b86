//! A real window on a private X server, left alone: what it costs, and how soon it would see a pad.

use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::desktop::Desktop;
use crate::player::Player;
use crate::row;
use crate::timings::{Frame, percentile};

/// Time for the software renderer to compile its shaders, and for everything to come to rest.
const SETTLING: Duration = Duration::from_secs(50);
/// Long enough to hold one refresh of the picture.
const WATCHED: Duration = Duration::from_secs(60);
/// Enough to have drawn the game.
const OPENING_FRAMES: usize = 10;
/// The unit of `/proc/PID/stat`, which Linux fixes.
const TICKS_A_SECOND: f64 = 100.0;

pub fn measure() {
    let desktop = Desktop::new("1280x720");
    let xdotool = |arguments| desktop.xdotool(arguments).expect(arguments);
    let focus_on_root = "search --maxdepth 0 --name .* windowfocus";
    for (what, game, then) in
        [("the home screen", "", None), ("chess, unfocused", "chess", Some(focus_on_root))]
    {
        let player = Player::new();
        // Until the first flip, the home screen gives a demonstration.
        player.write("data/profiles/first-run.json", r#"{"format":1,"has_flipped":true}"#);
        let game = desktop.open(&player, &format!("{game} --timings frames.csv"), "");
        xdotool("search --sync --onlyvisible --name Flipside windowfocus --sync");
        if let Some(arguments) = then {
            while player.frames().len() < OPENING_FRAMES {
                sleep(Duration::from_secs(1));
            }
            xdotool(arguments);
        }
        sleep(SETTLING);
        watch(what, game.0.id(), &player);
    }
}

fn watch(what: &str, process: u32, player: &Player) {
    let (start, used, seen) = (Instant::now(), processor_seconds(process), player.frames().len());
    sleep(WATCHED);
    let share = 100.0 * (processor_seconds(process) - used) / start.elapsed().as_secs_f64();
    let measured = format!("{share:.1}% of a core");
    row(&format!("{what}, still"), &measured, Some(("near idle: under 5%", share < 5.0)));

    // A press that just misses one frame's reading of the pads is acted on by the end of the next.
    let frames = player.frames().split_off(seen);
    let wait = |pair: &[Frame]| pair[1].start_ms + pair[1].update_ms - pair[0].start_ms;
    let [most, worst] = [0.99, 1.0].map(|share| percentile(frames.windows(2).map(wait), share));
    let measured = format!("99% {most:.0} ms, worst {worst:.0}");
    row(&format!("{what}: a pad's wait"), &measured, Some(("50 ms", worst < 50.0)));
}

fn processor_seconds(process: u32) -> f64 {
    let stat = std::fs::read_to_string(format!("/proc/{process}/stat")).unwrap();
    let (_, after_name) = stat.rsplit_once(") ").unwrap();
    let user_and_system = after_name.split(' ').skip(11).take(2);
    user_and_system.map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>() / TICKS_A_SECOND
}
