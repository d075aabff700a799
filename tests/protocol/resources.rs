//! A machine that runs out of memory or of disk.

use std::fs::File;
use std::io::Write;
use std::process::{Command, Stdio};

use crate::host::{Host, PROGRAM, hnefi, script};
use crate::patience::Running;
use crate::{ERROR, assert_opening_move, outline};

/// Every write to it fails, as on a full disk.
const FULL_DEVICE: &str = "/dev/full";

pub fn with_address_space(megabytes: u32) -> Host {
    let mut command = Command::new("sh");
    command.args(["-c", &format!("ulimit -v {} && exec \"$0\"", megabytes * 1024), PROGRAM]);
    Host::launch(command)
}

#[test]
fn a_table_that_does_not_fit_is_refused_and_a_smaller_one_is_given() {
    let mut host = with_address_space(400);
    assert_eq!(
        host.ask("setoption name Hash value 1000"),
        [format!("{ERROR}this machine cannot give 1000 MB of memory for the hash table")]
    );
    assert_opening_move(&host.search("go depth 3")[1]);
    assert_opening_move(&host.search("setoption name Hash value 32\ngo depth 3")[1]);
}

/// The most that a host gives of an option, when asked for ever less. It searches after each answer.
fn most_that_fits(host: &mut Host, option: &str, values: impl DoubleEndedIterator<Item = u64>) -> u64 {
    let is_given = |value: &u64| {
        let lines = host.ask(&format!("setoption name {option} value {value}"));
        assert!(lines.iter().all(|line| line.starts_with(ERROR) && line.contains("memory")), "{lines:?}");
        assert_opening_move(&host.search("go depth 3")[1]);
        lines.is_empty()
    };
    values.rev().find(is_given).expect("the least value fits")
}

#[test]
fn threads_that_only_just_fit_do_not_bring_the_engine_down() {
    // These span the 64 MB that glibc would take for each thread.
    for megabytes in (240..304).step_by(8) {
        let mut host = with_address_space(megabytes);
        let threads = most_that_fits(&mut host, "Threads", 1..=40);
        assert!((10..40).contains(&threads), "{threads} threads in {megabytes} MB");
        assert!(host.kernel_figure("status", "Threads:") >= threads);
        assert_eq!(most_that_fits(&mut host, "Threads", 1..=threads - 1), threads - 1);
    }
}

#[test]
fn a_table_that_only_just_fits_leaves_room_for_the_networks_and_can_shrink() {
    let mut host = with_address_space(180);
    let megabytes = most_that_fits(&mut host, "Hash", 1..=180);
    assert!((17..96).contains(&megabytes), "{megabytes}");
    // Each brings its network into memory, and the last restores the rules.
    for rules in hnefi::Rules::presets().cloned().chain([hnefi::Rules::default()]) {
        let [_, best] = host.search(&format!("setoption name Rules value {rules}\ngo depth 3"));
        assert!(best.starts_with("bestmove"), "{best}");
    }
    assert_eq!(most_that_fits(&mut host, "Hash", 1..=megabytes - 1), megabytes - 1);
}

#[test]
fn the_network_is_read_before_the_clock_starts() {
    let mut host = Host::new();
    assert_eq!(host.ask("setoption name Variant value alea-evangelii"), [""; 0]);
    let when_ready = host.kernel_figure("status", "RssAnon:");
    host.search("go depth 1");
    let kilobytes = host.kernel_figure("status", "RssAnon:") - when_ready;
    assert!(kilobytes < 4000, "{kilobytes}");

    let mut level = Host::new();
    level.ask("setoption name Level value easy\nsetoption name Variant value alea-evangelii");
    assert!(level.kernel_figure("status", "RssAnon:") + 10_000 < when_ready, "a level needs no network");
}

#[test]
fn a_level_reads_no_file_for_its_moves() {
    let (mut host, command) = (Host::new(), "go depth 1");
    host.search(&format!("setoption name Level value easy\n{command}"));
    let before = host.kernel_figure("io", "rchar:");
    host.search(command);
    let bytes_read = host.kernel_figure("io", "rchar:") - before;
    assert!(bytes_read < 100, "{bytes_read}");
}

#[test]
fn a_log_that_fills_up_is_reported_once() {
    let lines = script(format!("setoption name LogFile value {FULL_DEVICE}\nisready\nisready"));
    assert_eq!(outline(&lines), ["error", "readyok", "readyok"]);
}

#[test]
fn output_that_is_lost_to_a_full_disk_is_a_failure() {
    let full = File::options().write(true).open(FULL_DEVICE).unwrap();
    let mut child = Running::start(hnefi(&[]).stdin(Stdio::piped()).stdout(full));
    child.stdin.take().unwrap().write_all(b"uci\n").unwrap();
    assert_eq!(child.await_exit().code(), Some(1));
}
