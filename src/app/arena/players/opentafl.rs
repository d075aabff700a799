//! The host's side of OpenTafl's protocol.

use std::time::Duration;

use anyhow::{Result, bail};

use super::process::Process;
use super::{Contestant, Failure, Fault, GameClock, Player, Reply};
use crate::app::protocol::opentafl::wire::{Clocks, SideClock, write_moves};
use crate::board::Side;
use crate::notation::{Excerpt, split_word};
use crate::rules::{Game, Repetition, Rules};

pub(super) struct OpenTaflPlayer<'a> {
    process: Process<'a>,
    contestant: &'a Contestant,
    /// How many moves had been made when it was last asked for one.
    asked_at: Option<usize>,
}

impl<'a> OpenTaflPlayer<'a> {
    pub(super) fn greet(mut process: Process<'a>, contestant: &'a Contestant, rules: &Rules) -> Result<Self> {
        let patience = Duration::from_millis(contestant.ready_timeout_ms);
        while let Some(heard) = process.receive(patience)? {
            if heard.text == "hello" {
                process.send(&[rules_message(rules)]);
                return Ok(Self { process, contestant, asked_at: None });
            }
        }
        bail!("it did not say hello within {patience:?}")
    }

    /// What has happened since it last moved.
    fn news(&self, game: &Game) -> Vec<String> {
        let positions = super::positions_since(game, self.asked_at.unwrap_or(0));
        let mut messages = Vec::new();
        match self.asked_at {
            Some(_) => messages.push(format!("move {}", rows(&positions[1]))),
            None if !positions[0].setup().is_start_of(game.rules().spec()) => {
                messages.extend(set_up(&positions[0]))
            }
            None => {}
        }
        let unheard = &game.moves()[self.asked_at.map_or(0, |plies| plies + 1)..];
        if !unheard.is_empty() {
            messages.push(format!("opponent-move {} {}", write_moves(unheard), rows(game)));
        }
        // A board cannot show a chain, and would end it.
        let has_captures = game.setup().pieces.len() < positions[0].setup().pieces.len();
        if self.contestant.since_capture && has_captures && game.runner().is_none() {
            messages.extend(set_up(game));
        }
        messages
    }

    /// A time for each move is a last period of overtime.
    fn clock_message(&self, own: Option<GameClock>, clocks: [Option<GameClock>; 2]) -> String {
        let period = Duration::from_millis(self.contestant.limits.movetime_ms.unwrap_or(0));
        let side = |clock: Option<GameClock>| match own {
            // Engines expect two clocks, even against an opponent who has none.
            Some(own) => SideClock { left: clock.unwrap_or(own).left, is_in_overtime: false, periods: 0 },
            None => SideClock { left: period, is_in_overtime: true, periods: 1 },
        };
        format!("clock {}", Clocks { sides: clocks.map(side), period_seconds: period.as_secs() })
    }
}

impl Player for OpenTaflPlayer<'_> {
    fn new_game(&mut self, number: u32) -> Result<(), Failure> {
        self.process.log_game(number);
        Ok(())
    }

    fn choose(&mut self, game: &Game, clocks: [Option<GameClock>; 2]) -> Result<Reply, Failure> {
        let own_clock = clocks[game.side_to_move() as usize];
        let (clock, mut request) = (self.clock_message(own_clock, clocks), self.news(game));
        request.extend([clock.clone(), format!("play {}", game.side_to_move())]);
        self.asked_at = Some(game.moves().len());
        self.process.send(&request);
        let ((patience, fault), [position, side]) = (self.contestant.patience(own_clock), set_up(game));
        while let Some(heard) = self.process.receive(patience)? {
            match split_word(&heard.text) {
                ("move", step) => {
                    let step = step.parse().map_err(|_| self.process.fail_to_read(&heard))?;
                    return Ok(Reply { step, elapsed: heard.elapsed, score: None, depth: None });
                }
                ("error", text) if split_word(text).0 == "-1" => {
                    let detail = format!("gave up with {}", Excerpt::of_message(&heard.text));
                    return Err(self.process.fail(Fault::Crash, detail));
                }
                ("rules", _) => self.process.answer(&rules_message(game.rules())),
                ("position", _) => self.process.answer(&position),
                ("side", _) => self.process.answer(&side),
                ("clock", _) => self.process.answer(&clock),
                _ => {}
            }
        }
        Err(self.process.fail_to_move(fault, patience))
    }

    fn end_game(&mut self, _: &Game, winner: Option<Side>) {
        let code = match winner {
            None => 1,
            Some(Side::Attackers) => 2,
            Some(Side::Defenders) => 3,
        };
        self.process.send(&[format!("finish {code}")]);
    }

    fn blame(&mut self, fault: Fault, detail: String) -> Failure {
        self.process.fail(fault, detail)
    }
}

impl Drop for OpenTaflPlayer<'_> {
    fn drop(&mut self) {
        self.process.dismiss("goodbye");
    }
}

/// An engine that does not know `rep` would take a repetition for a draw. It is given the `tfr` of OpenTafl's
/// own Copenhagen, which `rep` then replaces for an engine that knows both.
fn rules_message(rules: &Rules) -> String {
    let text = rules.to_string();
    match rules.spec().repetition {
        Repetition::AttackersWin | Repetition::Ban => {
            format!("rules {}", text.replacen(" rep:", " tfr:w rep:", 1))
        }
        _ => format!("rules {text}"),
    }
}

fn rows(game: &Game) -> String {
    game.setup().opentafl_rows()
}

fn set_up(game: &Game) -> [String; 2] {
    [format!("position {}", rows(game)), format!("side {}", game.side_to_move())]
}
