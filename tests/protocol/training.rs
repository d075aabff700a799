//! `hnefi train`, and the networks that it makes.

use std::fs;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use tempfile::tempdir;

use crate::host::{Host, hnefi, script};
use crate::patience::{Running, output_of, wait_until};
use crate::{ERROR, field};

const PLAY: &str = "play --variant brandubh --nodes 100";

fn train(directory: &Path, arguments: &str) -> Command {
    let mut command = hnefi(&["train", "--json"]);
    command.args(arguments.split(' ')).current_dir(directory);
    command
}

#[track_caller]
fn run(directory: &Path, arguments: &str) -> Value {
    lines_of(directory, arguments).pop().unwrap()
}

#[track_caller]
fn lines_of(directory: &Path, arguments: &str) -> Vec<Value> {
    let output = output_of(&mut train(directory, arguments));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect()
}

/// Waits until a running program has done something.
#[track_caller]
fn wait_for(child: &mut Child, is_done: impl Fn() -> bool) {
    wait_until(|| is_done() || child.try_wait().unwrap().is_some());
    assert!(is_done(), "the program ended or stalled first");
}

#[track_caller]
fn assert_refused(directory: &Path, arguments: &str, cause: &str) {
    let output = output_of(&mut train(directory, arguments));
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(1) && error.contains(cause), "{arguments}: {error}");
}

#[test]
fn self_play_that_is_killed_or_cut_goes_on_to_the_same_file_on_any_threads() {
    let directory = tempdir().unwrap();
    let (directory, file) = (directory.path(), |name| directory.path().join(name));
    let endless = format!("{PLAY} --out killed -j 1 --games 100000000");
    let mut child = Running::start(train(directory, &endless).stdout(Stdio::null()));
    wait_for(&mut child, || fs::metadata(file("killed")).is_ok_and(|file| file.len() >= 10_000));
    assert_refused(directory, &endless, "another run is writing");
    drop(child);
    fs::File::options().write(true).open(file("killed")).unwrap().set_len(5001).unwrap();
    let totals = run(directory, &format!("{PLAY} --out killed -j 1 --games 80"));
    assert_eq!(
        (&totals["games"], &totals),
        (&80.into(), &run(directory, &format!("{PLAY} --out whole -j 3 --games 80")))
    );
    assert!(fs::read(file("killed")).unwrap() == fs::read(file("whole")).unwrap());
}

#[test]
fn shards_share_out_the_same_games() {
    let directory = tempdir().unwrap();
    let positions = |options: &str| {
        run(directory.path(), &format!("{PLAY} --games 9 {options}"))["positions"].as_u64().unwrap()
    };
    let whole = positions("--out whole");
    assert_eq!(positions("--out first --shard 1/2") + positions("--out second --shard 2/2"), whole);
    assert_ne!(positions("--out reseeded --seed 1"), whole);
}

#[test]
fn no_file_is_overwritten_mixed_or_misread() {
    let directory = tempdir().unwrap();
    let (directory, file) = (directory.path(), |name| directory.path().join(name));
    run(directory, &format!("{PLAY} --games 5 --out games"));
    run(directory, "play --variant tablut --nodes 100 --games 1 --out tablut");
    let mut damaged = fs::read(file("games")).unwrap();
    let middle = damaged.len() / 2;
    damaged[middle] ^= 1;
    fs::write(file("damaged"), &damaged).unwrap();
    fs::write(file("notes"), "my notes").unwrap();
    for (arguments, cause) in [
        (&*format!("{PLAY} --out notes"), "not a Hnefi self-play file"),
        (&format!("{PLAY} --out games --seed 1"), "differ from these in their seed"),
        (&format!("{PLAY} --out damaged"), "damaged after byte"),
        ("fit games --out notes", "already exists"),
        ("fit games --out new", "at least 50 games"),
        ("fit games tablut --out new", "its rules are not those"),
        ("fit games games --out new", "it repeats games of \"games\""),
        ("fit games --out missing/new", "cannot create \"missing/new\""),
        ("fit damaged --out new", "cut it off there"),
        ("fit games --out new --from games", "not a Hnefi network file"),
        ("mean games games --out new", "not a Hnefi network file"),
        ("mean games games --out notes", "already exists"),
        ("calibrate games", "--no-random-moves"),
    ] {
        assert_refused(directory, arguments, cause);
    }
    assert_eq!(
        (fs::read(file("notes")).unwrap(), fs::read(file("damaged")).unwrap()),
        (b"my notes".into(), damaged)
    );
}

#[test]
fn a_trained_and_calibrated_network_is_used_on_its_own_board_only() {
    let directory = tempdir().unwrap();
    let (directory, file) = (directory.path(), |name| directory.path().join(name));
    run(directory, &format!("{PLAY} --games 100 --out games"));
    let fit = run(directory, "fit games --epochs 300 --out raw");
    assert!(
        fit["held_out_loss"].as_f64().unwrap() < 0.69 && fit["opponent"] == "the built-in network",
        "{fit}"
    );
    assert!(fit["match"]["losses"].as_u64().unwrap() > 10, "{fit}");
    run(directory, &format!("{PLAY} --games 120 --out own --network raw --no-random-moves"));
    let percent = run(directory, "calibrate own --network raw --out net")["percent"].as_i64().unwrap();
    run(directory, "play --nodes 100 --games 120 --out same --network net --no-random-moves");
    assert!(fs::read(file("same")).unwrap() == fs::read(file("own")).unwrap());
    run(directory, &format!("{PLAY} --games 1 --out other --no-random-moves"));
    assert_refused(directory, "calibrate own other", "another evaluation");
    assert_refused(directory, "calibrate own --variant tablut", "other rules");
    fs::write(file("cut"), &fs::read(file("net")).unwrap()[..5000]).unwrap();

    let mut host = Host::new();
    let choose = |name| format!("setoption name EvalFile value {}", file(name).display());
    assert!(host.ask(&choose("net"))[0].ends_with("it is for a board of 7x7, and these rules are for 11x11"));
    host.ask("setoption name Variant value brandubh");
    let mut evaluate = |command: &str| host.ask(&format!("{command}\neval"));
    let score = |lines: &[String]| field(lines.last().unwrap(), "Evaluation:").parse::<i64>().unwrap();
    let [handwritten, raw, calibrated] = ["", &choose("raw"), &choose("net")].map(&mut evaluate);
    assert!(raw[0].ends_with("the attacker on d1") && raw != handwritten);
    assert_eq!(score(&calibrated), score(&raw) * percent / 100);
    for (name, cause) in [("cut", "cut short"), ("games", "not a Hnefi network"), ("", "not a regular file")]
    {
        let lines = evaluate(&choose(name));
        assert!(
            lines[0].starts_with(ERROR) && lines[0].contains(cause) && lines[1..] == calibrated,
            "{lines:?}"
        );
    }
    let elsewhere = evaluate("setoption name Variant value tablut-smith");
    assert!(elsewhere[0].starts_with("info string EvalFile is not used"));
    assert_eq!(elsewhere[1..], script("setoption name Variant value tablut-smith\neval"));
    let changed = evaluate("setoption name Rules value brandubh ks:w");
    assert!(changed[0].starts_with("info string EvalFile was trained under other rules"), "{changed:?}");
    assert_eq!(evaluate("setoption name Variant value brandubh"), calibrated);
    assert_eq!(evaluate("setoption name EvalFile value"), handwritten);
}

#[test]
fn a_quarter_of_the_games_start_from_the_records_given() {
    let directory = tempdir().unwrap();
    let (directory, file) = (directory.path(), |name| directory.path().join(name));
    let fen = "7/1a3a1/7/2dk3/7/1a3a1/7 a 0";
    fs::write(file("starts"), fen).unwrap();
    run(directory, &format!("{PLAY} --games 80 --starts starts --out games"));
    let started = String::from_utf8_lossy(&fs::read(file("games")).unwrap()).matches(fen).count();
    assert!((10..=30).contains(&started), "{started}");
    assert_refused(directory, &format!("{PLAY} --out games"), "differ from these in their starts");
    fs::write(file("starts"), "d1-d7").unwrap();
    assert_refused(directory, &format!("{PLAY} --starts starts --out new"), "line 1");
}

#[test]
fn a_run_that_is_killed_goes_on_to_the_same_network_and_learns_from_its_inbox() {
    const RUN: &str = "run --hours 0.0000001 --games 100 --nodes 100 --out";
    let directory = tempdir().unwrap();
    let (directory, file) = (directory.path(), |name| directory.path().join(name));
    // From a network, a generation takes one round of fitting.
    run(directory, &format!("{PLAY} --games 60 --out first.games"));
    run(directory, "fit first.games --epochs 1 --out first.net");
    let whole = lines_of(directory, &format!("{RUN} whole --network first.net -j 2"));
    assert_eq!([&whole[0]["type"], &whole[1]["type"]], ["generation", "run"]);

    let command = format!("{RUN} killed --network first.net -j 1");
    let mut child = Running::start(train(directory, &command).stdout(Stdio::null()));
    wait_for(&mut child, || file("killed/games/0001.games").exists());
    drop(child);
    assert_eq!(lines_of(directory, &command), whole);
    let networks = ["whole/networks/0001.net", "killed/networks/0001.net"];
    assert!(fs::read(file(networks[0])).unwrap() == fs::read(file(networks[1])).unwrap());
    assert_eq!(file("killed/best.net").exists(), whole[0]["promoted"]);
    assert_eq!(lines_of(directory, &command), whole[1..]);

    fs::copy(file("first.games"), file("killed/inbox/theirs.games")).unwrap();
    fs::write(file("killed/inbox/broken.games"), "not games").unwrap();
    let mut child =
        Running::start(train(directory, "run --games 100 --nodes 100 --out killed").stdout(Stdio::null()));
    wait_for(&mut child, || file("killed/games/0002.games").exists());
    assert_refused(directory, &command, "another training run is using");
    drop(child);
    let second = &lines_of(directory, &command)[0];
    assert_eq!([&second["number"], &second["received"]], [&2.into(), &serde_json::json!(["theirs.games"])]);
    assert_refused(directory, &format!("{RUN} killed --variant tablut"), "is under other rules");
    let averaging = "mean killed/networks/0001.net killed/networks/0002.net --out mean.net";
    assert_refused(
        directory,
        &format!("{averaging} --variant tablut"),
        "networks were trained under other rules",
    );
    let mean = run(directory, averaging);
    assert!(mean["networks"] == 2 && mean["match"]["wins"].as_u64() > Some(0), "{mean}");
    run(directory, "play --nodes 100 --games 1 --out mean.games --network mean.net");
    assert_refused(directory, &format!("{RUN} ."), "not a training run's");
}
