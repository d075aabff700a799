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

#[test]
fn threads_that_only_just_fit_do_not_bring_the_engine_down() {
    // The least limit under which six threads start is among these.
    let near_the_least = (464..560).step_by(8).map(|megabytes| (6, megabytes));
    for (threads, megabytes) in near_the_least.chain([(20, 586)]) {
        let mut host = with_address_space(megabytes);
        let lines = host.ask(&format!("setoption name Threads value {threads}"));
        match &lines[..] {
            [] => assert!(host.kernel_figure("status", "Threads:") >= threads),
            [line] => assert!(line.contains("the threads could not be started"), "{line}"),
            _ => panic!("{lines:?}"),
        }
        assert_opening_move(&host.search("go depth 3")[1]);
    }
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
