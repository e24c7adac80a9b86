//! `flipside fetch`, and addresses given to `import` and `open`. Every server here is on loopback.

use flipside_needs::needs;

use crate::player::{Player, outcome, shows};
use crate::web::{CHALLENGE, NOWHERE, Reply, Site, article, as_published, blog, hilo_spin};

const ECHO: &str = "  lda #\"A\"\nsay: jsr $ffd2\nwait: jsr $ffcf\n  beq wait\n  jmp say\n";

fn has(player: &Player, game: &str) -> bool {
    !player.stored(&format!("originals/{game}.json")).is_null()
}

#[needs(TEST_DATA, HILO_SPIN)]
#[test]
fn a_mirror_gives_all_five_and_is_not_asked_twice() {
    let (player, mirror) = (Player::new(), Site::mirror());
    let fetch = format!("fetch --from {}/", mirror.address);
    assert_eq!(player.run(&fetch).unwrap().matches("imported the original").count(), 5);
    assert_eq!(player.run(&fetch).unwrap().matches("already imported").count(), 5);
    assert_eq!(mirror.paths(), ["guess", "craps", "hilo", "chess", "blast"]);
    for game in mirror.paths() {
        assert_eq!(player.finish(&game, "")["edition"], "original");
    }
}

#[needs(TEST_DATA)]
#[test]
fn one_failure_does_not_stop_the_rest_and_each_says_the_way_on() {
    let site = Site::new(|game| match game {
        "guess" => Reply::status(404),
        "craps" => Reply::page(CHALLENGE),
        "hilo" => Reply::status(429),
        "chess" => Reply::cut(as_published(game)),
        _ => Reply::page(article(game)),
    });
    let player = Player::new();
    let errors = player.run(&format!("fetch --from {}", site.address)).unwrap_err();
    for (game, words) in
        [("guess", "404"), ("craps", "bots"), ("hilo", "too many"), ("chess", "was cut")]
    {
        let line = errors.lines().find(|line| line.starts_with(&format!("error: {game}: ")));
        assert!(line.unwrap().contains(words) && !has(&player, game), "{errors}");
    }
    assert!(errors.contains("Open https://www.retrobits.com/2014/07/ in your browser"), "{errors}");
    assert!(has(&player, "blast"));
}

#[needs(TEST_DATA)]
#[test]
fn the_environment_names_the_mirror_and_no_proxy_stands_before_loopback() {
    let (player, mirror, proxy) =
        (Player::new(), Site::mirror(), Site::new(|_| Reply::status(502)));
    let mut fetch = player.command("fetch craps");
    fetch.env("FLIPSIDE_ORIGINALS_FROM", &mirror.address).env("ALL_PROXY", &proxy.address);
    outcome(fetch.env_remove("NO_PROXY").env_remove("no_proxy").output().unwrap()).unwrap();
    assert_eq!((mirror.paths(), proxy.paths()), (vec!["craps".to_owned()], vec![]));
}

#[test]
fn a_mirror_that_is_no_address_is_an_error() {
    let player = Player::new();
    assert!(player.run("fetch guess --from mirror").unwrap_err().contains("not a web address"));
    // Guess has no address of its own to be asked in the mirror's place.
    let mut fetch = player.command("fetch guess");
    let mut said = |mirror| outcome(fetch.env("FLIPSIDE_ORIGINALS_FROM", mirror).output().unwrap());
    assert!(said("mirror").unwrap_err().contains("FLIPSIDE_ORIGINALS_FROM: that is not"));
    let unknown = said("").unwrap_err();
    assert!(unknown.contains("address is not known") && unknown.contains("flipside import"));
}

#[cfg(target_os = "linux")]
#[needs(TEST_DATA)]
#[test]
fn https_trusts_the_systems_certificates_and_no_others() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    use crate::player::Running;

    let player = Player::new().with("guess", article("guess"));
    let openssl = |arguments: &str| {
        let mut command = Command::new("openssl");
        command.args(arguments.split(' ')).current_dir(player.path("")).stderr(Stdio::null());
        command
    };
    let certify = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem \
                   -out site.pem -subj /CN=mirror -addext subjectAltName=IP:127.0.0.1";
    assert!(openssl(certify).status().unwrap().success());
    let mut serve = openssl("s_server -WWW -accept 127.0.0.1:0 -cert site.pem -key key.pem");
    let mut server = Running(serve.stdout(Stdio::piped()).spawn().unwrap());
    let mut lines = BufReader::new(server.0.stdout.take().unwrap()).lines().map(Result::unwrap);
    let host = lines.find_map(|line| line.strip_prefix("ACCEPT ").map(str::to_owned)).unwrap();

    let mut fetch = player.command(&format!("fetch guess --from https://{host}"));
    let refusal = outcome(fetch.output().unwrap()).unwrap_err();
    assert!(refusal.contains("no secure connection") && !has(&player, "guess"), "{refusal}");
    outcome(fetch.env("SSL_CERT_FILE", player.path("site.pem")).output().unwrap()).unwrap();
    assert!(has(&player, "guess"));
}

#[needs(TEST_DATA)]
#[test]
fn import_takes_an_address() {
    let (player, site) = (Player::new(), Site::mirror());
    let errors = player.run(&format!("import {NOWHERE}/gone {}/guess#top", site.address));
    assert!(errors.unwrap_err().contains(&format!("{NOWHERE}/gone: the site cannot be reached")));
    assert!(has(&player, "guess"));
}

#[test]
fn any_blogs_listing_is_one_paste_or_one_command_from_running() {
    let site = Site::new(|path| match path {
        "2020/echo.html" => Reply::page(blog(&format!("Here is what I wrote today.\n\n{ECHO}"))),
        _ => Reply::status(404),
    });
    let post = format!("{}/2020/echo.html", site.address);
    let player = Player::new().with("link", format!("{post}\n")).with("dead", &site.address);
    for (arguments, script) in [("", "paste link"), (&*format!("open {post}"), "")] {
        let state = Player::new().with("link", player.read("link")).finish(arguments, script);
        assert!(shows(&state, "A") && state["workbench"]["file"] == "echo.6502", "{state}");
    }
    let dead = player.finish("", "paste dead");
    assert!(dead["workbench"]["news"].as_str().unwrap().contains("404"), "{dead}");
    assert!(player.run(&format!("open {}/x", site.address)).unwrap_err().contains("404"));
}

#[needs(TEST_DATA)]
#[test]
fn a_pasted_original_is_kept_as_well_as_run() {
    let site = Site::mirror();
    let player = Player::new().with("link", format!("{}/craps", site.address));
    let states = player.play("", "paste link; state; go originals; state");
    assert_eq!(states[0]["workbench"]["machine"], "atari800");
    assert_eq!(states[1]["originals"]["craps"], "here");
}

/// Opens a file twice, and gives the file in the source pane and the machine's rows.
fn opens(name: &str, contents: impl AsRef<[u8]>) -> (String, String) {
    let player = Player::new().with(name, contents);
    let script = "wait 120; state; key ControlLeft+KeyI; key F5; key F11; wait 5; state";
    let states = player.play(&format!("open {name}"), script);
    let [running, inspected] = [0, 1].map(|at| &states[at]["workbench"]);
    assert!(running["error"].is_null() && running["menu"].is_null(), "{running}");
    assert!(running["cycles"].as_u64().unwrap() > 0, "{running}");
    assert_ne!(running["status"], inspected["status"], "{inspected}");
    player.finish(&format!("open {name}"), "");
    let folders = std::fs::read_dir(player.path("data/programs")).map_or(0, Iterator::count);
    assert!(folders <= 1, "{name}");
    (running["file"].as_str().unwrap().to_owned(), states[0]["text"].to_string())
}

#[needs(TEST_DATA)]
#[test]
fn every_original_opens_runs_and_can_be_inspected() {
    for (game, file, words) in [
        ("guess", "post", "Number Guesser"),
        ("craps", "post", "NAME"),
        ("blast", "post", "Blast Enemy"),
        // The board has no text in the Spectrum's own font.
        ("chess", "piece-line.asm", "[]"),
    ] {
        for contents in [article(game).into(), as_published(game)] {
            let (shown, text) = opens("post", contents);
            assert!(
                shown == file && text.to_lowercase().contains(&words.to_lowercase()),
                "{shown}: {text}"
            );
        }
    }
    let refusal = Player::new().with("post", article("hilo")).run("open post").unwrap_err();
    assert!(refusal.contains("has no code in it; import HiLo.spin"), "{refusal}");
}

#[needs(HILO_SPIN)]
#[test]
fn so_does_hilo_spin() {
    assert_eq!(opens("HiLo.spin", hilo_spin()).0, "HiLo.spin");
}
