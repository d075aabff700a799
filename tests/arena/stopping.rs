//! Matches that are cut short, and then resumed.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::patience::{PATIENCE, output_of, wait_until};
use crate::scripted::varied_against_sound;
use crate::{HNEFI, Hall, assert_failure, games, numbers};

fn signal(runner: &Child, name: &str) {
    let kill = format!("kill -s {name} {}", runner.id());
    assert!(output_of(Command::new("sh").args(["-c", &kill])).status.success());
}

/// Resumes a match of 20 games, which must then have each once, and the earlier lines as they were.
fn assert_resumes(hall: &Hall, arguments: &str, finished: &str) {
    let (played, summary) = hall.json(&format!("{arguments} --resume"));
    assert_eq!(played.len(), 20 - games(finished).len());
    assert_eq!(summary["pairings"][0]["pairs"][2], 10);
    let results = hall.read("run/results.jsonl");
    assert!(results.starts_with(finished));
    assert_eq!(numbers(&games(&results)), (1..=20).collect::<Vec<_>>());
    assert_eq!(fs::read_dir(hall.path("run/games")).unwrap().count(), 20);
}

#[test]
fn a_match_goes_on_after_ctrl_c_or_a_kill() {
    for name in ["INT", "KILL"] {
        let hall = Hall::new();
        // Three games and a half.
        hall.write("gate", "14");
        let arguments = varied_against_sound("gated", "--games 20 --out run");
        let runner = hall.spawn(&arguments);
        assert!(wait_until(
            || hall.path("stalled").exists() && hall.read("run/results.jsonl").matches('\n').count() >= 4
        ));
        hall.assert_fails(&format!("{arguments} --overwrite"), 1, "another match is running");
        signal(&runner, name);
        let output = runner.finish();
        if name == "INT" {
            assert_failure(&output, 1, "interrupted after 3 games");
            assert!(String::from_utf8_lossy(&output.stdout).contains("repetition"));
        }
        fs::remove_file(hall.path("gate")).unwrap();
        assert_resumes(&hall, &arguments, &hall.read("run/results.jsonl"));
    }
}

#[test]
fn a_match_goes_on_after_a_full_disk() {
    let hall = Hall::new();
    let arguments = varied_against_sound("sound", "--games 20 --out run");
    // A limit on the size of files cuts a write short, as a full disk does.
    let output = output_of(
        Command::new("sh")
            .args(["-c", "trap '' XFSZ; ulimit -f 4; exec \"$@\"", "sh", HNEFI])
            .args(hall.command(&arguments).arg("--overwrite").get_args())
            .current_dir(hall.path("")),
    );
    assert_failure(&output, 1, "cannot write \"run/results.jsonl\"");
    assert_failure(&output, 1, "--resume in place of --overwrite");
    let results = hall.read("run/results.jsonl");
    let (whole, torn) = results.split_at(results.rfind('\n').unwrap() + 1);
    assert!(!torn.is_empty() && !games(whole).is_empty());
    assert_resumes(&hall, &arguments, whole);
}

#[test]
fn neither_an_engine_nor_its_child_outlives_the_runner() {
    for name in ["INT", "TERM", "KILL"] {
        let hall = Hall::new();
        let pipe = hall.path("alive");
        assert!(output_of(Command::new("mkfifo").arg(&pipe)).status.success());
        let (sender, events) = mpsc::channel();
        thread::spawn(move || {
            let mut reader = BufReader::new(File::open(pipe).unwrap());
            sender.send(reader.read_line(&mut String::new()).unwrap()).unwrap();
            sender.send(reader.read_to_end(&mut Vec::new()).unwrap()).unwrap();
        });
        let runner = hall.spawn(&varied_against_sound("linger", ""));
        assert_eq!(events.recv_timeout(PATIENCE), Ok("here\n".len()));
        signal(&runner, name);
        runner.finish();
        assert_eq!(events.recv_timeout(PATIENCE), Ok(0), "after {name}");
    }
}

#[test]
fn a_second_ctrl_c_ends_a_run_that_is_held_up() {
    let hall = Hall::new();
    // The games' lines fill a pipe that nobody reads.
    let mut runner =
        hall.spawn(&varied_against_sound("sound", "--games 100000 --max-plies 1 --json --log log"));
    let log_length = || fs::metadata(hall.path("log")).map_or(0, |log| log.len());
    let mut length = 0;
    let has_stalled = wait_until(|| {
        thread::sleep(Duration::from_millis(500));
        let earlier = std::mem::replace(&mut length, log_length());
        earlier > 0 && earlier == length
    });
    let has_ended = wait_until(|| {
        signal(&runner, "INT");
        thread::sleep(Duration::from_millis(100));
        runner.try_wait().unwrap().is_some()
    });
    assert!(has_stalled && has_ended);
    assert_eq!(runner.await_exit().code(), Some(1));
}
