//! What users have stored opens whole in every later release. `tests/data/stored` has a file of each version
//! of each format, as that version wrote it: add to them, and never write one again.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::host::{Host, PROGRAM, hnefi};
use crate::patience::{output_for, output_of};

/// The rules of the stored games and network, which keep those files small.
const SMALL_RULES: &str = "dim:5 esc:e start:/1t1t1/t1T1t/1TKT1/t1T1t/1t1t1/";

/// A scratch folder that holds a copy of a stored file, at `place`.
fn folder_with(name: &str, place: &str) -> TempDir {
    let folder = tempdir().unwrap();
    let copy = folder.path().join(place);
    fs::create_dir_all(copy.parent().unwrap()).unwrap();
    fs::copy(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/stored").join(name), copy).unwrap();
    folder
}

fn command_in(folder: &TempDir, arguments: &str) -> Command {
    let mut command = hnefi(&[]);
    command.args(shlex::split(arguments).unwrap()).current_dir(folder.path());
    // The stored match names its engines as plain `hnefi`.
    command.env("PATH", Path::new(PROGRAM).parent().unwrap());
    command
}

#[track_caller]
fn json_lines(folder: &TempDir, arguments: &str) -> Vec<Value> {
    let output = output_of(command_in(folder, arguments).arg("--json"));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect()
}

#[test]
fn a_network_gives_the_score_that_it_always_gave() {
    let folder = folder_with("network-1.net", "small.net");
    let mut host = Host::launch(command_in(&folder, &format!("--variant '{SMALL_RULES}'")));
    host.send("setoption name EvalFile value small.net\neval");
    assert_eq!(host.finish().last().unwrap(), "Evaluation: -526 for the attackers");
}

#[test]
fn self_play_is_read_and_added_to() {
    let folder = folder_with("self-play-1.games", "small.games");
    let play = format!("train play --variant '{SMALL_RULES}' --nodes 100 --seed 1 --out small.games --games");
    let stored = json!({
        "type": "self-play", "version": 1, "games": 100, "positions": 1184, "attacker_wins": 0, "defender_wins": 99, "draws": 1
    });
    assert_eq!(json_lines(&folder, &format!("{play} 100")), [stored]);
    assert_eq!(json_lines(&folder, &format!("{play} 101"))[0]["games"], 101);
}

#[test]
fn a_fit_goes_on_from_its_checkpoint() {
    let folder = folder_with("checkpoint-1.checkpoint", "small.net.checkpoint");
    let games = folder_with("self-play-1.games", "small.games");
    fs::copy(games.path().join("small.games"), folder.path().join("small.games")).unwrap();
    json_lines(&folder, "train fit small.games --width 32 --epochs 1000 --out small.net");
    // Its last round is done, so this is the score of the network that its own release made.
    let mut host = Host::launch(command_in(&folder, &format!("--variant '{SMALL_RULES}'")));
    host.send("setoption name EvalFile value small.net\neval");
    assert_eq!(host.finish().last().unwrap(), "Evaluation: -24 for the attackers");
    assert!(!folder.path().join("small.net.checkpoint").exists());
}

#[test]
fn a_match_goes_on_with_the_second_game_of_its_pair() {
    let folder = folder_with("results-1.jsonl", "match/results.jsonl");
    let lines = json_lines(
        &folder,
        "match --variant brandubh --games 2 --max-plies 12 --win-score 800 --win-moves 3 --draw-score 10 \
         --draw-moves 5 --each cmd=hnefi --engine name=timed tc=1+0.01 option.Hash=2 \
         --engine name=counted nodes=200 --out match --resume",
    );
    let [_, game, summary] = &lines[..] else { panic!("{lines:?}") };
    assert_eq!([&game["number"], &game["opening"]["moves"]], [&json!(2), &json!("b4b5 c4c2 d6e6 c2c5")]);
    assert_eq!(summary["games"], 2);
    assert_eq!(summary["engines"].as_array().unwrap().len(), 2);
}

#[test]
fn a_saved_game_is_continued() {
    let folder = folder_with("save-1.json", "saves/0001/unfinished.json");
    fs::write(folder.path().join("answer"), "yes\n").unwrap();
    let answer = fs::File::open(folder.path().join("answer")).unwrap();
    let output = output_for(&mut command_in(&folder, "play --saves saves --json"), answer);
    let game: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        json!([game["side"], game["level"], game["seed"], game["moves"]]),
        json!(["both", "hard", 7, ["d1c1", "d3e3"]])
    );
}

#[test]
fn a_record_keeps_its_moves_tags_and_comments() {
    for name in ["game-1.otg", "record-1.jsonl"] {
        let record = &json_lines(&folder_with(name, name), &format!("convert {name}"))[0];
        assert_eq!([&record["rules"], &record["tags"]["attackers-limits"]], ["brandubh", "tc=1+0.01"]);
        assert_eq!(record["moves"].as_array().unwrap().len(), 12);
        let comment = "0 clock=0.940 time=0.019 cp=-603 depth=14";
        assert_eq!(record["moves"][8], json!({ "move": "b5b7", "captures": ["c7"], "comment": comment }));
    }
}
