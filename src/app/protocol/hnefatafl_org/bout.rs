//! One game on the server.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::message::GameState;
use crate::app::protocol::Bot;
use crate::app::protocol::mirror::Mirror;
use crate::board::{Move, Side, Square};
use crate::notation::Excerpt;
use crate::rules::{Rules, Setup};
use crate::search::{Clock, Signals};

/// Two round trips over the internet, with room for a lost packet.
const USUAL_OVERHEAD: Duration = Duration::from_secs(1);
/// The server's boards, and the presets that are nearest to its rules.
const BOARDS: [(u8, &str); 2] = [(11, "copenhagen"), (13, "copenhagen-13")];

/// The size of the board on which the server offers these rules.
pub(crate) fn board_size(rules: &Rules) -> Result<u8> {
    let limit = rules.spec().move_limit;
    let is_same = |text: String| text.parse::<Rules>().is_ok_and(|own| own.is_same_game(rules));
    let board =
        BOARDS.iter().find(|(_, preset)| is_same(preset.to_string()) || is_same(as_played(preset, limit)));
    Ok(board.context("the server plays only copenhagen and copenhagen-13")?.0)
}

pub(super) fn preset(size: u8) -> Result<&'static str> {
    let board = BOARDS.iter().find(|board| board.0 == size);
    Ok(board.with_context(|| format!("Hnefi does not know the server's rules for {size}x{size}"))?.1)
}

/// The ply at which a release of the server draws a game. For an unknown one it is safer to expect no draw:
/// an engine that counts on one which does not come will walk into a loss.
pub(super) fn move_limit(release: &str) -> Option<u32> {
    match release.rsplit_once('.')?.0 {
        "6.3" => Some(133),
        "6.4" => Some(141),
        _ => None,
    }
}

/// The server bans the defenders' repetitions.
fn as_played(preset: &str, move_limit: Option<u32>) -> String {
    format!("{preset} rep:ban plies:{}", move_limit.unwrap_or(0))
}

pub(super) struct Bout {
    pub side: Side,
    mirror: Mirror,
    /// How many of the server's moves the mirror has followed.
    plies: usize,
    /// Ours, as the server last showed it.
    clock: Option<Clock>,
    /// When it showed that we are to move, until we have.
    due_since: Option<Instant>,
}

impl Bout {
    pub(super) fn new(state: &GameState, player: &str, move_limit: Option<u32>) -> Result<Self> {
        let mirror = Mirror::new(&as_played(preset(state.dim)?, move_limit).parse()?);
        let side = if state.attackers == player { Side::Attackers } else { Side::Defenders };
        Ok(Self { side, mirror, plies: 0, clock: None, due_since: None })
    }

    pub(super) fn follow(&mut self, state: &GameState) -> Result<()> {
        for text in state.moves.split_whitespace().skip(self.plies) {
            let next = after(self.mirror.game().setup(), text);
            let next =
                next.with_context(|| format!("the server's move {} is impossible", Excerpt::of(text)))?;
            self.mirror.follow(next, &[])?;
            self.plies += 1;
        }
        self.clock = clock(state, self.side);
        self.due_since = (self.mirror.game().side_to_move() == self.side).then(Instant::now);
        Ok(())
    }

    pub(super) fn is_due(&self) -> bool {
        self.due_since.is_some()
    }

    /// Our clock as it stands now.
    pub(super) fn clock(&self) -> Option<Clock> {
        let waited = self.due_since.map_or(Duration::ZERO, |since| since.elapsed());
        self.clock.map(|clock| Clock { remaining: clock.remaining.saturating_sub(waited), ..clock })
    }

    pub(super) fn choose(&mut self, bot: &mut Bot, clock: Option<Clock>) -> Result<Move> {
        let limits = bot.limits(clock, USUAL_OVERHEAD);
        let step = self.mirror.choose(&mut bot.engine, limits, &Signals::new());
        (self.clock, self.due_since) = (self.clock(), None);
        step.with_context(|| format!("the {} have no move left", self.side))
    }

    /// What follows `game ID` to play a move. The server tells the size of the board by the letters' case.
    pub(super) fn command(&self, step: Move) -> String {
        let role = if self.side == Side::Attackers { "attacker" } else { "defender" };
        let squares = format!("{} {}", step.from, step.to);
        let is_large = self.mirror.game().rules().size() == 13;
        format!("play {role} {}", if is_large { squares.to_uppercase() } else { squares })
    }
}

/// The position after a move, with the captures that the server lists in place of our own.
fn after(mut setup: Setup, text: &str) -> Option<Setup> {
    let Move { from, to } = text.parse().ok()?;
    let captured: Vec<Square> = text.split('x').skip(1).map(str::parse).collect::<Result<_, _>>().ok()?;
    if !to.is_on_board(setup.size) || setup.pieces.iter().any(|&(square, _)| square == to) {
        return None;
    }
    setup.pieces.iter_mut().find(|(square, _)| *square == from)?.0 = to;
    setup.pieces.retain(|(square, _)| !captured.contains(square));
    Some(Setup { side_to_move: !setup.side_to_move, ply: setup.ply + 1, ..setup })
}

fn clock(state: &GameState, side: Side) -> Option<Clock> {
    let times = state.time_remaining_ms.as_ref()?;
    let left = if side == Side::Attackers { times.attackers } else { times.defenders };
    let increment = state.time_control.as_ref().map_or(0, |control| control.increment_length);
    let unsigned = |time: i64| time.max(0).cast_unsigned();
    Some(Clock::new(Duration::from_millis(unsigned(left)), Duration::from_secs(unsigned(increment))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_release_has_its_own_draw() {
        let limits = ["6.2.3", "6.3.0", "6.4.1", "6.40.0", "7.0.0", ""].map(move_limit);
        assert_eq!(limits, [None, Some(133), Some(141), None, None, None]);
    }
}
