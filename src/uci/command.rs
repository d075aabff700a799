use super::error::{CommandError, parse_in_range};
use super::go::Go;
use super::query::Query;
use crate::engine::BENCH_DEPTH;
use crate::notation::line_reader::InputLine;
use crate::notation::{Excerpt, split_word};
use crate::rules::MAX_PERFT_DEPTH;
use crate::search::{MAX_DEPTH, Signals};

pub(super) const HELP: &str = "\
uci | ugi                      name the engine and list its options
isready                        answer readyok
ucinewgame | uginewgame        forget what earlier searches learned
setoption name N [value V]     set an option
position startpos [moves ...]  set up the start, and play moves
position fen FEN [moves ...]   set up a position, and play moves
go [LIMITS]                    search: depth, nodes, movetime, mate, btime, wtime, binc, winc, p1time,
                               p2time, p1inc, p2inc, movestogo, byoyomi, searchmoves, ponder, infinite
go perft DEPTH                 count the move sequences of that length
stop | ponderhit | quit        end the search | start the clock | leave
query QUESTION                 gameover, p1turn, result, status, call, fen, rules, explanation,
                               squares [KIND], moves [SQUARE], lastmove, captures [MOVE]
undo                           take back a move
d                              draw the board
eval                           explain the static score
bench [DEPTH]                  run the benchmark
help                           show this list";

/// A line of input, understood as far as it can be without the state that it will meet.
#[derive(Debug)]
pub(super) enum Command {
    Greet(Dialect),
    IsReady,
    NewGame,
    SetOption(String),
    /// Even a `position` that cannot be read has an effect: it leaves no position.
    Position(Result<String, CommandError>),
    /// Even a `go` that cannot be read waits its turn, so that its `bestmove` is not taken for an earlier one's.
    Go(Result<Box<Go>, CommandError>),
    Perft(u32, Signals),
    Bench(u32, Signals),
    Stop,
    PonderHit,
    Quit,
    Query(Result<Query, CommandError>),
    Undo,
    Draw,
    Eval,
    Help,
    /// A blank line, or a UCI command that asks nothing of this engine.
    Nothing,
    Refused(CommandError),
    /// Stands in for a run of commands that were refused before their turn.
    TurnedAway(Debts),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    Uci,
    Ugi,
}

/// What refused commands still owe the host.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Debts {
    pub forgets_position: bool,
    pub best_moves: u64,
    pub responses: u64,
}

impl Debts {
    pub(super) fn add(&mut self, command: &Command) {
        match command {
            Command::Position(_) => self.forgets_position = true,
            Command::Go(_) => self.best_moves += 1,
            Command::Query(_) => self.responses += 1,
            _ => {}
        }
    }
}

impl Command {
    pub(super) fn parse(line: &InputLine) -> Self {
        let (verb, rest) = split_word(&line.text);
        let verb = verb.to_ascii_lowercase();
        match line.fault {
            Some(fault) if verb == "position" => Self::Position(Err(fault.into())),
            Some(fault) if verb == "go" && perft_depth(rest).is_none() => Self::Go(Err(fault.into())),
            Some(fault) if verb == "query" => Self::Query(Err(fault.into())),
            Some(fault) => Self::Refused(fault.into()),
            None => Self::from_words(&verb, rest).unwrap_or_else(Self::Refused),
        }
    }

    fn from_words(verb: &str, rest: &str) -> Result<Self, CommandError> {
        let alone = |name, command| {
            if rest.is_empty() { Ok(command) } else { Err(CommandError::Surplus(Excerpt::of(rest), name)) }
        };
        let depth =
            |text, most: u32| parse_in_range("the depth", 1..=most as usize, text).map(|depth| depth as u32);
        match verb {
            "uci" => alone("uci", Self::Greet(Dialect::Uci)),
            "ugi" => alone("ugi", Self::Greet(Dialect::Ugi)),
            "isready" => alone("isready", Self::IsReady),
            "ucinewgame" => alone("ucinewgame", Self::NewGame),
            "uginewgame" => alone("uginewgame", Self::NewGame),
            "setoption" => Ok(Self::SetOption(rest.to_owned())),
            "position" => Ok(Self::Position(Ok(rest.to_owned()))),
            "go" => match perft_depth(rest) {
                Some(text) => Ok(Self::Perft(depth(text, MAX_PERFT_DEPTH)?, Signals::new())),
                None => Ok(Self::Go(Go::parse(rest).map(Box::new))),
            },
            "bench" if rest.is_empty() => Ok(Self::Bench(BENCH_DEPTH, Signals::new())),
            "bench" => Ok(Self::Bench(depth(rest, MAX_DEPTH)?, Signals::new())),
            "stop" => alone("stop", Self::Stop),
            "ponderhit" => alone("ponderhit", Self::PonderHit),
            "quit" => alone("quit", Self::Quit),
            "query" => Ok(Self::Query(Query::parse(rest))),
            "undo" => alone("undo", Self::Undo),
            "d" => alone("d", Self::Draw),
            "eval" => alone("eval", Self::Eval),
            "help" => alone("help", Self::Help),
            "" | "debug" | "register" => Ok(Self::Nothing),
            _ => Err(CommandError::UnknownCommand(Excerpt::of(verb))),
        }
    }

    /// Whether it may be answered while a search runs.
    pub(super) fn only_looks(&self) -> bool {
        matches!(
            self,
            Self::Greet(_) | Self::IsReady | Self::Query(_) | Self::Draw | Self::Help | Self::Refused(_)
        )
    }
}

/// What follows `perft`, if the arguments of a `go` begin with that.
fn perft_depth(arguments: &str) -> Option<&str> {
    let (word, depth) = split_word(arguments);
    word.eq_ignore_ascii_case("perft").then_some(depth)
}
