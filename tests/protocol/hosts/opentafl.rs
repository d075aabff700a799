use std::fs;

use hnefi::{Game, Move};
use tempfile::TempDir;

use super::{assert_offers_every_move, game_after};
use crate::host::{Host, PROGRAM, hnefi};

const BANNING: &str = "brandubh rep:ban";
/// The king's one way out is from a3 to a1.
const ESCAPE: &str = "/7/7/K6/7/t6/7/3t3/";
const A_DAY: &str = "86400000";

fn launch(movetime: &str) -> Host {
    let host = Host::launch(hnefi(&["host", "opentafl", "--hash", "1", "--movetime", movetime]));
    assert_eq!(host.until(""), ["hello"]);
    host
}

/// The next line, which must be the only reply.
#[track_caller]
fn reply(host: &mut Host, messages: &str) -> String {
    host.send(messages);
    host.until("").remove(0)
}

#[track_caller]
fn play(host: &mut Host, messages: &str) -> Move {
    let line = reply(host, messages);
    let step: Move = line.strip_prefix("move ").unwrap_or_else(|| panic!("{line}")).parse().unwrap();
    assert_eq!(line, format!("move {}-{}", step.from, step.to));
    step
}

fn rows_after(moves: &str) -> String {
    let fen = game_after(BANNING, moves).fen();
    let rows: Vec<_> = fen.split(' ').next().unwrap().rsplit('/').collect();
    format!("/{}/", rows.join("/").replace('a', "t").replace('d', "T").replace('k', "K"))
}

#[test]
fn every_variant_is_played_and_other_rules_are_refused_by_name() {
    let mut host = launch("1");
    for rules in include_str!("../../data/opentafl-rules.txt").lines().filter(|line| !line.starts_with('#')) {
        let mut game = Game::new(&rules.parse().unwrap());
        game.play(play(&mut host, &format!("rules {rules}\nplay {}", game.side_to_move()))).unwrap();
    }
    let line = reply(&mut host, "rules dim:5 start:/m4/5/2K2/5/5/\nplay attackers");
    assert!(line.starts_with("error 0 ") && line.contains("mercenary"), "{line}");
    assert_eq!(host.finish(), [""; 0]);
}

#[test]
fn a_chain_is_played_and_followed_a_move_at_a_time() {
    let mut host = launch("200");
    // The commander takes c3, and then the king.
    let rules = "rules dim:11 surf:n kj:r ber:c start:/11/11/1tT4c3/11/11/11/1cK8/11/11/9T1/11/";
    let first = play(&mut host, &format!("{rules}\nplay attackers"));
    let second = play(&mut host, "move /11/11/1t1c7/11/11/11/1cK8/11/11/9T1/11/\nplay attackers");
    assert_eq!(format!("{first} {second}"), "h3d3 d3d7");

    let rules = "rules dim:11 surf:n kj:r ber:c start:/3t7/11/1tT8/11/11/11/1tT7K/10t/11/11/11/";
    let chain = "opponent-move d1-d3xc3|d3=d7xc7 /11/11/1t9/11/11/11/1t1t6K/10t/11/11/11/";
    assert_eq!(play(&mut host, &format!("{rules}\n{chain}\nplay defenders")).to_string(), "k7k1");
    assert_eq!(host.finish(), [""; 0]);
}

#[test]
fn the_hosts_board_is_the_truth() {
    let mut host = launch("200");
    // A request for a dump has no line ending.
    for dumps in ["", "dump 0", "dump 0dump 0"] {
        let messages = format!("rules brandubh\n{dumps}opponent-move d1-c1 {ESCAPE}\nplay defenders");
        assert_eq!(play(&mut host, &messages).to_string(), "a3a1");
    }
}

#[test]
fn the_history_survives_a_resumption_and_a_replay_and_no_refused_move_comes_again() {
    let moves = "d1c1 d3e3 c1d1";
    for is_resumed in [true, false] {
        let mut host = launch("1");
        host.send(&format!("rules {BANNING}"));
        if !is_resumed {
            play(&mut host, &format!("opponent-move d1-c1 {}\nplay defenders", rows_after("d1c1")));
            host.send(&format!("move {}\nposition {ESCAPE}\nside attackers", rows_after("d1c1 d3e3")));
        }
        let listed = if is_resumed { "d1-c1|d3-e3|c1-d1" } else { "d3-e3|c1-d1" };
        let prompt = format!("opponent-move {listed} {}\nplay defenders", rows_after(moves));
        assert_offers_every_move(&game_after(BANNING, moves), || {
            let step = play(&mut host, &prompt);
            host.send("error 2");
            step
        });
        assert_eq!(reply(&mut host, &prompt), "error 0 Hnefi: 'play': the defenders have no move left");
    }
}

#[test]
fn each_side_keeps_to_its_own_clock() {
    let mut host = launch(A_DAY);
    for (clock, side) in [
        ("300 9000000000 0 0 0 ", "attackers"),
        ("9000000000 300 9000000 1 0 ", "defenders"),
        ("250* 9000000000 9000000 1 2 ", "attackers"),
        ("9000000000 0* 9000000 1 1 ", "defenders"),
    ] {
        play(&mut host, &format!("rules copenhagen\nclock {clock}\nplay {side}\nclock 9* 9* 1 1 1 "));
    }
}

#[test]
fn the_end_of_a_game_stops_a_search_with_no_move() {
    let mut host = launch(A_DAY);
    host.send("rules copenhagen\nplay attackers\nfinish 0\nfinish 0");
    game_after("copenhagen", "").play(play(&mut host, "clock 1 1 0 0 0 \nplay attackers")).unwrap();
    host.send("finish 2\nplay attackers\ngoodbye");
    assert_eq!(host.expect_exit(), [""; 0]);
}

#[test]
fn analysis_scores_for_the_attackers_in_plain_numbers() {
    let mut host = launch(A_DAY);
    host.send(&format!("rules brandubh\nposition {ESCAPE}\nside defenders\nanalyze 3 1"));
    let line = host.until("analysis").pop().unwrap();
    let words: Vec<_> = line.split(' ').collect();
    assert_eq!((&words[..4], words.len()), (&["analysis", "3", "a3-a1", "-99999"][..], 8), "{line}");
    assert!(words[5].parse::<i32>().is_ok() && words[7].parse::<i32>().is_ok(), "{line}");
    let over = reply(&mut host, "position /K6/7/7/7/t6/7/7/\nanalyze 3 1");
    assert_eq!(over, "status Hnefi: the game is over (defenders king-escaped)");
}

#[test]
fn no_level_holds_back_an_analysis() {
    let mut host = Host::launch(hnefi(&["host", "opentafl", "--level", "easy"]));
    host.send("rules brandubh\nanalyze 5 0");
    assert!(host.until("analysis").pop().unwrap().starts_with("analysis 5 "));
}

#[test]
fn a_bad_message_is_named_and_the_game_goes_on() {
    let mut host = launch("1");
    host.send("rules brandubh\n\ndump 0");
    for (message, cause) in [
        ("play nobody", "'nobody' is not attackers or defenders"),
        ("clock 1 2", "five numbers"),
        ("analyze all", "number of seconds"),
        ("move /7/7/", "5 to 19 rows"),
        ("opponent-move a1-a2 /5/5/2K2/5/5/\nplay attackers", "these rules are for 7x7"),
        (&format!("position {}", "7".repeat(2 << 20)), "longer than 1 MiB"),
    ] {
        let line = reply(&mut host, message);
        assert!(line.starts_with("error 0 Hnefi: ") && line.contains(cause), "{line}");
    }
    host.write(format!("position {ESCAPE}\r\nplay def").as_bytes());
    play(&mut host, "enders");
}

#[test]
fn installing_writes_an_entry_and_replaces_no_other_unasked() {
    let folder = TempDir::new().unwrap();
    let install = |flags: &[&str]| {
        let mut command = hnefi(&["host", "opentafl", "--level", "easy", "--install", "."]);
        command.args(flags).current_dir(&folder);
        Host::launch(command)
    };
    install(&[]).expect_failure("it has no folder named engines");
    fs::create_dir(folder.path().join("engines")).unwrap();
    install(&[]).expect_exit();
    install(&[]).expect_exit();
    install(&["--hash", "2"]).expect_failure("--overwrite");
    install(&["--log", "my log", "--overwrite"]).expect_failure("white space");
    install(&["--hash", "2", "--overwrite"]).expect_exit();

    let text = fs::read_to_string(folder.path().join("engines/hnefi-easy.ini")).unwrap();
    let value = |key| text.lines().find_map(|line| line.strip_prefix(key)).unwrap();
    assert!(text.starts_with("[engine]\nname=Hnefi (easy)\n"), "{text}");
    assert!(folder.path().join("engines").join(value("directory=")).join(value("filename=")).exists());
    assert_eq!(fs::canonicalize(value("command=")).unwrap(), fs::canonicalize(PROGRAM).unwrap());
    let arguments: Vec<_> = value("arguments=").split(' ').collect();
    assert!(arguments.contains(&"--level=easy") && arguments.contains(&"--hash=2"), "{text}");
    assert_eq!(Host::launch(hnefi(&arguments)).finish(), ["hello"]);
}

#[test]
fn installing_never_replaces_a_file_that_someone_else_wrote_or_added_to() {
    let folder = TempDir::new().unwrap();
    let install = || {
        let mut command = hnefi(&["host", "opentafl", "--install", ".", "--overwrite", "--json"]);
        command.current_dir(&folder);
        Host::launch(command)
    };
    fs::create_dir(folder.path().join("engines")).unwrap();
    assert!(install().expect_exit()[0].ends_with(r#""type":"installed","version":1}"#));
    let path = folder.path().join("engines/hnefi.ini");
    let ours = fs::read_to_string(&path).unwrap();
    for theirs in ["notes".to_owned(), format!("{ours}; notes\n"), ours.replace("host opentafl", "run.py")] {
        fs::write(&path, &theirs).unwrap();
        install().expect_failure("is not as Hnefi wrote it");
        assert_eq!(fs::read_to_string(&path).unwrap(), theirs);
    }
}
