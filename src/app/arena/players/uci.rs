//! The host's side of UCI, and of UGI, which differs only in some words.

use std::fmt::Write;
use std::time::Duration;

use anyhow::{Result, bail};

use super::contestant::Protocol;
use super::process::Process;
use super::uci_info::Thought;
use super::uci_options::{self, Offer};
use super::{Contestant, Failure, Fault, GameClock, Player, Reply};
use crate::board::{Move, Side};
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
    /// The reply that it expects to its last move.
    guess: Option<Move>,
    /// Whether it is searching the position after that reply.
    is_pondering: bool,
}

impl<'a> UciPlayer<'a> {
    pub(super) fn greet(process: Process<'a>, contestant: &'a Contestant, rules: &Rules) -> Result<Self> {
        let words = if contestant.protocol == Protocol::Ugi { &UGI } else { &UCI };
        let mut player = Self { process, contestant, words, guess: None, is_pondering: false };
        let (mut offers, mut is_hnefi) = (Vec::new(), false);
        player.exchange(&[words.greeting], words.greeted, |line| {
            is_hnefi |= line.starts_with("id name Hnefi ");
            offers.extend(Offer::parse(line));
        })?;
        // Hnefi's own default is known, so any other was chosen by the script that started it.
        if let Some(own) =
            uci_options::default_rules(&offers).filter(|own| is_hnefi && *own != Rules::default())
        {
            contestant.check_agrees(&own, rules)?;
        }
        let ponder = uci_options::ponder_command(&offers).filter(|_| contestant.ponder);
        for command in ponder.into_iter().chain(uci_options::commands(&offers, &contestant.options, rules)?) {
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
            if heard.text.split_whitespace().next() == Some(answer) {
                return Ok(());
            }
            listen(&heard.text);
        }
        Err(self.process.fail(Fault::Hang, format!("did not say {answer} within {patience:?}")))
    }

    /// Sends the position, and then this form of `go` with the limits.
    fn search(&mut self, game: &Game, go: &str, clocks: [Option<GameClock>; 2]) -> Result<(), Failure> {
        // The wait keeps the reading of the position off the clock, and stray lines out of the answer.
        self.exchange(&[&position_command(self.contestant, game), "isready"], "readyok", |_| {})?;
        let limits = limit_words(self.contestant, self.words, clocks[game.side_to_move() as usize], clocks);
        self.process.send(&[format!("{go}{limits}")]);
        Ok(())
    }

    fn stop_pondering(&mut self) -> Result<(), Failure> {
        if self.is_pondering {
            self.exchange(&["stop"], "bestmove", |_| {})?;
            self.is_pondering = false;
        }
        Ok(())
    }
}

impl Player for UciPlayer<'_> {
    fn new_game(&mut self, number: u32) -> Result<(), Failure> {
        self.process.log_game(number);
        self.stop_pondering()?;
        self.exchange(&[self.words.new_game, "isready"], "readyok", |_| {})
    }

    fn choose(&mut self, game: &Game, clocks: [Option<GameClock>; 2]) -> Result<Reply, Failure> {
        if self.is_pondering && self.guess.as_ref() == game.moves().last() {
            self.is_pondering = false;
            self.process.send(&["ponderhit"]);
        } else {
            self.stop_pondering()?;
            self.search(game, "go", clocks)?;
        }
        let (patience, fault) = self.contestant.patience(clocks[game.side_to_move() as usize]);
        let mut thought = Thought::default();
        while let Some(heard) = self.process.receive(patience)? {
            let mut words = heard.text.split_whitespace();
            match words.next() {
                Some("info") => thought.update(words),
                Some("bestmove") => {
                    let step = words.next().and_then(|step| step.parse().ok());
                    let step = step.ok_or_else(|| self.process.fail_to_read(&heard))?;
                    self.guess = words
                        .skip_while(|&word| word != "ponder")
                        .nth(1)
                        .and_then(|guess| guess.parse().ok());
                    let Thought { score, depth } = thought;
                    return Ok(Reply { step, elapsed: heard.elapsed, score, depth });
                }
                _ => {}
            }
        }
        Err(self.process.fail_to_move(fault, patience))
    }

    fn ponder(&mut self, game: &Game, clocks: [Option<GameClock>; 2]) -> Result<(), Failure> {
        let Some(guess) = self.guess.filter(|_| self.contestant.ponder) else { return Ok(()) };
        let mut ahead = game.clone();
        if game.runner().is_none()
            && ahead.play(guess).is_ok()
            && ahead.outcome().is_none()
            && ahead.runner().is_none()
        {
            self.search(&ahead, "go ponder", clocks)?;
            self.is_pondering = true;
        }
        Ok(())
    }

    fn end_game(&mut self, _: &Game, _: Option<Side>) {
        // This game is decided, so an engine that will not stop answers for it in its next.
        _ = self.stop_pondering();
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

/// No earlier position can come again, so an engine that starts here still sees every repetition. A chain that is not
/// over there is sent as moves.
fn after_last_capture(game: &Game) -> Game {
    let mut earlier = game.clone();
    while let Some(step) = earlier.undo() {
        if earlier.captures(step).is_ok_and(|squares| !squares.is_empty()) {
            earlier.play(step).expect("the move was legal when it was played");
            break;
        }
    }
    while earlier.runner().is_some() && earlier.undo().is_some() {}
    earlier
}

/// What follows `go`, with a space before each word.
fn limit_words(
    contestant: &Contestant,
    words: &Words,
    own: Option<GameClock>,
    clocks: [Option<GameClock>; 2],
) -> String {
    // Some engines take a time of 0 for no limit.
    let milliseconds = |time: Duration| time.as_millis().max(1);
    let mut command = String::new();
    match own {
        Some(own) if contestant.movetime_only => {
            _ = write!(command, " movetime {}", milliseconds(own.share()))
        }
        Some(own) => {
            for (side, clock) in words.sides.iter().zip(clocks) {
                // Engines expect two clocks, even against an opponent who has none.
                let GameClock { left, increment, .. } = clock.unwrap_or(own);
                _ = write!(command, " {side}time {} {side}inc {}", milliseconds(left), increment.as_millis());
            }
            if let Some(moves) = own.moves_to_go {
                _ = write!(command, " movestogo {moves}");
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
    fn a_limited_engine_gets_no_position_from_the_middle_of_a_chain() {
        let fen = "11/9a1/11/7k3/1ad8/11/11/11/1ad8/11/3a7 a 0";
        let command = |moves: &str| {
            let mut game = Game::from_fen(&"berserk".parse().unwrap(), fen).unwrap();
            moves.split(' ').for_each(|step| game.play(step.parse().unwrap()).unwrap());
            position_command(&contestant("depth=1 position=since-capture"), &game)
        };
        for moves in ["d1d3", "d1d3 d3d3 h8h9"] {
            assert_eq!(command(moves), format!("position fen {fen} moves {moves}"));
        }
        assert_eq!(command("d1d3 d3d7"), "position fen 11/9a1/11/7k3/1a1a7/11/11/11/1a9/11/11 d 2");
    }

    #[test]
    fn each_dialect_names_the_attackers_clock_its_own_way() {
        let go = |settings, words| {
            let contestants = [settings, "tc=5"].map(contestant);
            let clocks =
                contestants.each_ref().map(|engine| engine.limits.clock.map(|control| control.start()));
            format!("go{}", limit_words(&contestants[0], words, clocks[0], clocks))
        };
        assert_eq!(go("tc=1+0.02 depth=3", &UCI), "go btime 1000 binc 20 wtime 5000 winc 0 depth 3");
        assert_eq!(go("tc=1+0.02", &UGI), "go p1time 1000 p1inc 20 p2time 5000 p2inc 0");
        assert_eq!(go("tc=40/60", &UCI), "go btime 60000 binc 0 wtime 5000 winc 0 movestogo 40");
        assert_eq!(go("tc=1+0.02 go=movetime", &UCI), "go movetime 55");
        assert_eq!(go("tc=40/60 go=movetime", &UCI), "go movetime 1500");
    }

    #[test]
    #[cfg(unix)]
    fn an_engine_that_stops_listening_in_a_game_has_hung() {
        let settings =
            ["cmd=sh -c 'echo uciok; exec sleep 600'", "depth=1", "ready-timeout=300"].map(str::to_owned);
        let names = ["name=a", "name=b"].map(|name| vec![name.to_owned()]);
        let patient = Contestant::parse_all(&settings, &names).unwrap().remove(0);
        // Only the wait that cannot succeed is short, so a busy machine changes nothing.
        let impatient = Contestant { ready_timeout_ms: 1, ..patient.clone() };
        let (controls, rules) = (crate::app::arena::Controls::new(None), Rules::default());
        let process = Process::spawn(&patient, &patient.command[1..], &controls, 1).unwrap();
        let mut player = UciPlayer::greet(process, &patient, &rules).unwrap();
        player.contestant = &impatient;
        let failure = player.choose(&Game::new(&rules), [None; 2]).unwrap_err();
        assert!(
            matches!(&failure, Failure::Fault(Fault::Hang, detail) if detail.contains("readyok")),
            "{failure}"
        );
    }
}
