//! Through a pseudo-terminal, as a person would play.

use std::fs::File;
use std::io::{Read, Write};
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use crate::patience::{PATIENCE, Running};
use crate::{PAIR, Player, assert_in_order};

const COLOUR: &str = "\u{1b}[38;5;";
const UP: &str = "\u{1b}[A";
const LEFT: &str = "\u{1b}[D";
const BACKSPACE: &str = "\u{7f}";
const INTERRUPT: &str = "\u{3}";
const END_OF_INPUT: &str = "\u{4}";

/// Dropping it kills the program, which gets no chance to tidy up.
struct Terminal {
    child: Running,
    keyboard: File,
    screen: Receiver<Vec<u8>>,
}

impl Terminal {
    fn launch(mut command: Command) -> Self {
        let pty = nix::pty::openpty(None, None).unwrap();
        let device = || pty.slave.try_clone().unwrap();
        let child = Running::start(command.stdin(device()).stdout(device()).stderr(device()));
        let (keyboard, (sender, screen)) = (File::from(pty.master), mpsc::channel());
        let mut output = keyboard.try_clone().unwrap();
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = output.read(&mut buffer) {
                _ = sender.send(buffer[..length].to_vec());
            }
        });
        Self { child, keyboard, screen }
    }

    /// Presses the keys, and returns what appears until `last` has, after any echo of a line.
    #[track_caller]
    fn press(&mut self, keys: &str, last: &str) -> String {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        let mut shown = String::new();
        let echo = if keys.contains('\r') { "\n" } else { "" };
        while !shown.split_once(echo).is_some_and(|(_, reply)| reply.contains(last)) {
            let bytes =
                self.screen.recv_timeout(PATIENCE).unwrap_or_else(|_| panic!("no {last:?} in\n{shown}"));
            shown += &String::from_utf8_lossy(&bytes);
        }
        shown
    }
}

fn last_board(screen: &str) -> &str {
    screen.rsplit_once("\r\n\r\n").unwrap().1.rsplit_once("\r\n").unwrap().0
}

#[test]
fn a_game_that_is_killed_resumes_at_the_same_board() {
    let player = Player::new();
    let mut terminal = Terminal::launch(player.command(&["--side", "attackers"]));
    terminal.press("", "attackers> ");
    let before = terminal.press("d1 d3\r", "attackers> ");
    assert_in_order(&before, &["You moved d1-d3.", "The engine moved"]);
    drop(terminal);

    let mut terminal = Terminal::launch(player.command(&[]));
    assert_in_order(&terminal.press("", "continue> "), &["as the attackers against easy, after 2 moves"]);
    assert_eq!(last_board(&terminal.press("\r", "attackers> ")), last_board(&before));
    assert_in_order(&terminal.press("a8 a9\r", "attackers> "), &["You moved a8-a9.", "The engine moved"]);
    terminal.press(END_OF_INPUT, "next start.\r\n");
    assert!(terminal.child.await_exit().success());
}

#[test]
fn an_engine_that_is_killed_while_it_thinks_moves_on_resuming() {
    let player = Player::new();
    let arguments = ["--side", "attackers", "--level", "max", "--movetime", "600000"];
    Terminal::launch(player.command(&arguments)).press("d1 d3\r", "thinking...\r\n");

    let mut terminal = Terminal::launch(player.command(&["--movetime", "10"]));
    terminal.press("", "continue> ");
    assert_in_order(&terminal.press("yes\r", "attackers> "), &["You moved d1-d3.", "The engine moved"]);
}

#[test]
fn the_board_is_in_colour_unless_no_color_is_set() {
    for (no_color, is_coloured) in [("", true), ("1", false)] {
        let player = Player::new();
        let mut command = player.command(&[]);
        command.env("NO_COLOR", no_color);
        assert_eq!(Terminal::launch(command).press("", "defenders> ").contains(COLOUR), is_coloured);
    }
}

#[test]
fn a_line_can_be_called_back_and_corrected_and_pasted_lines_all_count() {
    let player = Player::new();
    let mut terminal = Terminal::launch(player.command(&PAIR));
    terminal.press("", "attackers> ");
    assert_in_order(&terminal.press("d1 h1\r", "attackers> "), &["h1 is off the board"]);
    let corrected = terminal.press(&format!("{UP}{LEFT}{BACKSPACE}c\r"), "defenders> ");
    assert_in_order(&corrected, &["moved d1-c1"]);
    terminal.press("d3 e3\rc1 b1\re3 f3\rmoves\r", "2. c1-b1 e3-f3");
}

#[test]
fn an_interrupt_at_the_prompt_leaves_with_the_game_saved() {
    let player = Player::new();
    let mut terminal = Terminal::launch(player.command(&[]));
    terminal.press("", "defenders> ");
    terminal.press(INTERRUPT, "next start.\r\n");
    assert!(terminal.child.await_exit().success());
}
