//! The `go` command's limits.

use std::time::Duration;

use super::error::CommandError;
use crate::board::{Move, Side};
use crate::notation::{Excerpt, count_numbers};
use crate::rules::Game;
use crate::search::{Clock, Limits, Signals};

#[derive(Debug, Default)]
pub(super) struct Go {
    /// All but the clock, since the side to move is not known until the command's turn comes.
    limits: Limits,
    /// By [`Side`].
    times: [Option<Duration>; 2],
    increments: [Option<Duration>; 2],
    byoyomi: Option<Duration>,
    moves_to_go: Option<u32>,
    first_moves: Vec<Move>,
    is_infinite: bool,
    pub signals: Signals,
}

impl Go {
    pub(super) fn parse(text: &str) -> Result<Self, CommandError> {
        let mut go = Self::default();
        let mut words = text.split_whitespace().peekable();
        while let Some(word) = words.next() {
            let mut number = || {
                let text = words.next().unwrap_or_default();
                parse_limit(text).ok_or_else(|| CommandError::NotNumber(Excerpt::of(word), Excerpt::of(text)))
            };
            let small = |value: u64| u32::try_from(value).unwrap_or(u32::MAX);
            let time = Duration::from_millis;
            match word.to_ascii_lowercase().as_str() {
                "depth" => go.limits = go.limits.depth(small(number()?)),
                "nodes" => go.limits = go.limits.nodes(number()?),
                "movetime" => go.limits = go.limits.move_time(time(number()?)),
                "mate" => go.limits = go.limits.mate(small(number()?)),
                "btime" | "p1time" => go.times[Side::Attackers as usize] = Some(time(number()?)),
                "wtime" | "p2time" => go.times[Side::Defenders as usize] = Some(time(number()?)),
                "binc" | "p1inc" => go.increments[Side::Attackers as usize] = Some(time(number()?)),
                "winc" | "p2inc" => go.increments[Side::Defenders as usize] = Some(time(number()?)),
                "byoyomi" => go.byoyomi = Some(time(number()?)),
                "movestogo" => go.moves_to_go = Some(small(number()?)).filter(|&moves| moves > 0),
                "infinite" => go.is_infinite = true,
                "ponder" => go.signals = Signals::pondering(),
                "searchmoves" => {
                    // No limit's name has more than one number in it.
                    let is_move = |word: &&str| count_numbers(word) > 1;
                    go.first_moves
                        .push(words.next().ok_or(CommandError::Usage("searchmoves MOVE..."))?.parse()?);
                    while let Some(step) = words.next_if(is_move) {
                        go.first_moves.push(step.parse()?);
                    }
                }
                _ => return Err(CommandError::UnknownLimit(Excerpt::of(word))),
            }
        }
        go.is_infinite |= !go.limits.is_finite() && go.clock(Side::Attackers).is_none();
        Ok(go)
    }

    /// Whether the best move is held back until `stop`.
    pub(super) fn is_infinite(&self) -> bool {
        self.is_infinite
    }

    pub(super) fn limits(&self, game: &Game) -> Result<Limits, CommandError> {
        if game.outcome().is_none() {
            for &step in &self.first_moves {
                game.captures(step).map_err(|cause| CommandError::IllegalMove(step, cause))?;
            }
        }
        let limits = self.limits.clone().first_moves(self.first_moves.iter().copied());
        Ok(match self.clock(game.side_to_move()) {
            Some(clock) => limits.clock(clock),
            None => limits,
        })
    }

    /// Given only the opponent's time, a side takes it for its own, as that beats searching for ever.
    fn clock(&self, side: Side) -> Option<Clock> {
        let remaining = self.times[side as usize].or(self.times[!side as usize]);
        remaining.or(self.byoyomi)?;
        let clock =
            Clock::new(remaining.unwrap_or_default(), self.increments[side as usize].unwrap_or_default());
        Some(Clock { byoyomi: self.byoyomi.unwrap_or_default(), moves_to_go: self.moves_to_go, ..clock })
    }
}

/// Any whole number, brought into range: hosts send a negative time for a clock that has run out, and
/// their largest integer for no limit.
fn parse_limit(text: &str) -> Option<u64> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| if text.starts_with('-') { 0 } else { digits.parse().unwrap_or(u64::MAX) })
}
