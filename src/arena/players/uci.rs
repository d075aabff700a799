//! The host's side of UCI, and of UGI, which differs only in some words.

use std::fmt::Write;
use std::time::Duration;

use anyhow::{Result, bail};

use super::contestant::Protocol;
use super::process::Process;
use super::uci_info::Thought;
use super::uci_options::{self, Offer};
use super::{Clock, Contestant, Failure, Fault, Player, Reply};
use crate::notation::Excerpt;
use crate::rules::{Game, Rules};

struct Words {
    greeting: &'static str,
    greeted: &'static str,
    new_game: &'static str,
    /// What precedes `time` and `inc` for the attackers, and for the defenders.
    sides: [&'static str; 2],
}

const UCI: Words = Words { greeting: "uci", greeted: "uciok", new_game: "ucinewgame", sides: ["b", "w"] };
const UGI: Words = Words { greeting: "ugi", greeted: "ugiok", new_game: "uginewgame", sides: ["p1", "p2"] };

pub(super) struct UciPlayer<'a> {
    process: Process<'a>,
    contestant: &'a Contestant,
    words: &'static Words,
}

impl<'a> UciPlayer<'a> {
    pub(super) fn greet(process: Process<'a>, contestant: &'a Contestant, rules: &Rules) -> Result<Self> {
        let words = if contestant.protocol == Protocol::Ugi { &UGI } else { &UCI };
        let mut player = Self { process, contestant, words };
        let mut offers = Vec::new();
        player.exchange(&[words.greeting], words.greeted, |line| offers.extend(Offer::parse(line)))?;
        for command in uci_options::commands(&offers, &contestant.options, rules)? {
            let mut refusal = None;
            player.exchange(&[&command, "isready"], "readyok", |line| {
                if let Some(cause) = line.strip_prefix("info string error") {
                    refusal = Some(Excerpt::of_message(cause.trim_start_matches([':', ' '])));
                }
            })?;
            if let Some(cause) = refusal {
                bail!("it refused {}: {cause}", Excerpt::of(&command));
            }
        }
        Ok(player)
    }

    /// Sends a request and waits for the word that answers it, showing `listen` the lines before that.
    fn exchange(
        &mut self,
        request: &[&str],
        answer: &str,
        mut listen: impl FnMut(&str),
    ) -> Result<(), Failure> {
        let patience = Duration::from_millis(self.contestant.ready_timeout_ms);
        self.process.send(request);
        while let Some(heard) = self.process.receive(patience)? {
            if heard.text == answer {
                return Ok(());
            }
            listen(&heard.text);
        }
        Err(self.process.fail(Fault::Hang, format!("did not say {answer} within {patience:?}")))
    }
}

impl Player for UciPlayer<'_> {
    fn new_game(&mut self, number: u32) -> Result<(), Failure> {
        self.process.log_game(number);
        self.exchange(&[self.words.new_game, "isready"], "readyok", |_| {})
    }

    fn choose(&mut self, game: &Game, clocks: [Option<Clock>; 2]) -> Result<Reply, Failure> {
        // The wait keeps the reading of the position off the clock, and stray lines out of the answer.
        self.exchange(&[&position_command(self.contestant, game), "isready"], "readyok", |_| {})?;
        let own_clock = clocks[game.side_to_move() as usize];
        let (patience, fault) = self.contestant.patience(own_clock);
        self.process.send(&[&go_command(self.contestant, self.words, own_clock, clocks)]);
        let mut thought = Thought::default();
        while let Some(heard) = self.process.receive(patience)? {
            let mut words = heard.text.split_whitespace();
            match words.next() {
                Some("info") => thought.update(words),
                Some("bestmove") => {
                    let step = words.next().and_then(|step| step.parse().ok());
                    let step = step.ok_or_else(|| self.process.fail_to_read(&heard))?;
                    let Thought { score, depth } = thought;
                    return Ok(Reply { step, elapsed: heard.elapsed, score, depth });
                }
                _ => {}
            }
        }
        Err(self.process.fail_to_move(fault, patience))
    }

    fn blame(&mut self, fault: Fault, detail: String) -> Failure {
        self.process.fail(fault, detail)
    }
}

impl Drop for UciPlayer<'_> {
    fn drop(&mut self) {
        self.process.dismiss("quit");
    }
}

fn position_command(contestant: &Contestant, game: &Game) -> String {
    let (first, moves) = if contestant.since_capture {
        let start = after_last_capture(game);
        (start.setup(), &game.moves()[start.moves().len()..])
    } else {
        (game.first_setup().clone(), game.moves())
    };
    let fen = first.fen();
    let mut command = if !contestant.since_capture && first.is_start_of(game.rules().spec()) {
        "position startpos".to_owned()
    } else {
        format!("position fen {}", fen.split(' ').take(contestant.fen_fields).collect::<Vec<_>>().join(" "))
    };
    if !moves.is_empty() {
        command.push_str(" moves");
        moves.iter().for_each(|step| _ = write!(command, " {step}"));
    }
    command
}

/// No earlier position can come again, so an engine that starts here still sees every repetition.
fn after_last_capture(game: &Game) -> Game {
    let mut earlier = game.clone();
    while let Some(step) = earlier.undo() {
        if earlier.captures(step).is_ok_and(|squares| !squares.is_empty()) {
            earlier.play(step).expect("the move was legal when it was played");
            break;
        }
    }
    earlier
}

fn go_command(
    contestant: &Contestant,
    words: &Words,
    own: Option<Clock>,
    clocks: [Option<Clock>; 2],
) -> String {
    // Some engines take a time of 0 for no limit.
    let milliseconds = |time: Duration| time.as_millis().max(1);
    let mut command = "go".to_owned();
    match own {
        Some(own) if contestant.movetime_only => {
            _ = write!(command, " movetime {}", milliseconds(own.share()))
        }
        Some(own) => {
            for (side, clock) in words.sides.iter().zip(clocks) {
                // Engines expect two clocks, even against an opponent who has none.
                let Clock { left, increment } = clock.unwrap_or(own);
                _ = write!(command, " {side}time {} {side}inc {}", milliseconds(left), increment.as_millis());
            }
        }
        None => {}
    }
    let limits = contestant.limits;
    for (word, limit) in [("movetime", limits.movetime_ms), ("nodes", limits.nodes), ("depth", limits.depth)]
    {
        if let Some(limit) = limit {
            _ = write!(command, " {word} {limit}");
        }
    }
    command
}

#[cfg(test)]
mod tests {
    use super::*;

    fn contestant(settings: &str) -> Contestant {
        let settings: Vec<_> = settings.split(' ').chain(["cmd=x"]).map(str::to_owned).collect();
        Contestant::parse_all(&settings, &[vec![], vec![]]).unwrap().remove(0)
    }

    #[test]
    fn a_limited_engine_gets_the_position_after_the_last_capture() {
        let mut game = Game::new(&"brandubh".parse().unwrap());
        for step in ["d1c1", "d3c3", "d7c7", "d5e5", "c1c2", "c3b3", "c2c3", "e5f5", "c7c5", "b3b2"] {
            game.play(step.parse().unwrap()).unwrap();
        }
        let limited = contestant("movetime=1 position=since-capture fen-fields=2");
        let expected = "position fen 7/3a3/2a2d1/aa1kdaa/1da4/3a3/7 d moves b3b2";
        assert_eq!(position_command(&limited, &game), expected);
        assert!(
            position_command(&contestant("depth=1"), &game).starts_with("position startpos moves d1c1 d3c3")
        );
    }

    #[test]
    fn each_dialect_names_the_attackers_clock_its_own_way() {
        let clock = |left, increment| {
            Some(Clock { left: Duration::from_millis(left), increment: Duration::from_millis(increment) })
        };
        let clocks = [clock(1000, 20), clock(5000, 0)];
        let go = |settings, words| go_command(&contestant(settings), words, clocks[0], clocks);
        assert_eq!(go("tc=1 depth=3", &UCI), "go btime 1000 binc 20 wtime 5000 winc 0 depth 3");
        assert_eq!(go("tc=1", &UGI), "go p1time 1000 p1inc 20 p2time 5000 p2inc 0");
        assert_eq!(go("tc=1 go=movetime", &UCI), "go movetime 55");
    }
}
