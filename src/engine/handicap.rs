//! How the levels below `max` hold back.
//!
//! Each move is a small search from an empty table, and all the chance in it is drawn in integers from the
//! seed and the position. So neither the machine nor the engine's settings and earlier searches change it.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::Level;
use crate::board::{Move, Side};
use crate::cpu::CpuTier;
use crate::rules::{Game, with_timeline};
use crate::search::{Caller, Limits, Line, MAX_DEPTH, Report, Score, Table, Team};

const TABLE_MEGABYTES: usize = 1;
/// With fewer moves in sight than this, the best of them is too often absurd.
const FEWEST_NOTICED: usize = 5;
/// At the start each move has mirror images, so overlooking some costs nothing, and games vary whatever the search finds.
const MOST_PERCENT_AT_START: usize = 50;

/// What the levels search with, apart from the engine's own table and threads. It is kept from move to move,
/// since to allocate a table is to ask the system how much memory is free.
pub(super) struct Scratch {
    table: Table,
    team: Team,
}

impl Scratch {
    pub(super) fn new() -> Self {
        let table = Table::new(TABLE_MEGABYTES).unwrap_or_else(Table::minimal);
        Self { table, team: Team::new(CpuTier::active()) }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Handicap {
    nodes: u64,
    depth: u32,
    /// How many in a hundred of its moves it notices, while the king is not at stake.
    noticed_percent: usize,
    /// How often in a hundred it overlooks the threats to escape that cannot be met. These come by themselves to
    /// a wandering king, so a level that took them all would beat any beginner who attacks.
    mercy_percent: u32,
    /// How many of the best moves it chooses among.
    choices: usize,
    /// The most by which it overrates one of those.
    misjudgement: i32,
}

impl Handicap {
    pub(super) fn of(level: Level) -> Option<Self> {
        let (nodes, depth, noticed_percent, mercy_percent, choices, misjudgement) = match level {
            Level::Easy => (2_000, 1, 6, 90, 2, 40),
            Level::Medium => (10_000, 2, 50, 0, 3, 60),
            Level::Hard => (30_000, MAX_DEPTH, 100, 0, 2, 15),
            Level::Max => return None,
        };
        Some(Self { nodes, depth, noticed_percent, mercy_percent, choices, misjudgement })
    }

    /// Searches within both the handicap and `limits`. The report's first line is the one chosen.
    pub(super) fn search(
        self,
        Scratch { table, team }: &mut Scratch,
        game: &Game,
        limits: &Limits,
        caller: Caller<'_>,
        seed: u64,
    ) -> Report {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed ^ game.key().wrapping_add(game.ply().into()));
        let narrowed = (limits.clone())
            .nodes(limits.nodes.map_or(self.nodes, |nodes| nodes.min(self.nodes)))
            .depth(limits.depth.map_or(self.depth, |depth| depth.min(self.depth)))
            .first_moves(self.notice(game, &limits.first_moves, &mut rng))
            .lines(self.choices);
        table.clear();
        team.clear();
        // Only the lines of a whole iteration can be compared with each other.
        let mut choices = Vec::new();
        let mut keep = |report: &Report| choices.clone_from(&report.lines);
        let mut report =
            team.search(game, table, None, &narrowed, Caller { on_progress: &mut keep, ..caller });
        if let Some(chosen) = self.choose(&choices, &mut rng) {
            choices[..=chosen].rotate_right(1);
            report.lines = choices;
        }
        report.lines.truncate(limits.lines.max(1));
        report
    }

    /// The legal moves that it considers, of those `allowed`.
    fn notice(self, game: &Game, allowed: &[Move], rng: &mut Xoshiro256PlusPlus) -> Vec<Move> {
        let mut moves = game.legal_moves();
        if moves.iter().any(|step| allowed.contains(step)) {
            moves.retain(|step| allowed.contains(step));
        }
        if self.mercy_percent > 0 && rng.random_ratio(self.mercy_percent, 100) {
            let mut game = game.clone();
            let mild: Vec<_> =
                moves.iter().copied().filter(|&step| !is_unanswerable(&mut game, step)).collect();
            if !mild.is_empty() {
                moves = mild;
            }
        }
        if !is_king_at_stake(game) {
            let is_start = game.ply() == 0 && game.key() == Game::new(game.rules()).key();
            let percent = self.noticed_percent.min(if is_start { MOST_PERCENT_AT_START } else { 100 });
            let noticed = (moves.len() * percent / 100).max(FEWEST_NOTICED);
            moves.sort_by_cached_key(|_| rng.random::<u32>());
            moves.truncate(noticed);
        }
        moves
    }

    /// The index of the line that seems best, of lines that are sorted best first.
    fn choose(self, lines: &[Line], rng: &mut Xoshiro256PlusPlus) -> Option<usize> {
        // A proven result is never misjudged: it takes the quickest win and the slowest loss.
        if let Score::Mate(_) = lines.first()?.score {
            return Some(0);
        }
        let seeming = lines.iter().enumerate().filter_map(|(index, line)| match line.score {
            Score::Centipawns(score) => Some((score + rng.random_range(0..=self.misjudgement), index)),
            Score::Mate(_) => None,
        });
        seeming.max().map(|(_, index)| index)
    }
}

/// Whether a defenders' move leaves the king a way to escape after any reply.
fn is_unanswerable(game: &mut Game, step: Move) -> bool {
    let is_open = |game: &mut Game| game.call().is_some();
    let stays_open = |game: &mut Game| {
        is_open(game) && game.legal_moves().into_iter().all(|reply| game.peek(reply, is_open) == Some(true))
    };
    game.side_to_move() == Side::Defenders && game.peek(step, stays_open) == Some(true)
}

/// Whether the king is one move from escape or capture, which even a beginner sees.
fn is_king_at_stake(game: &Game) -> bool {
    game.call().is_some()
        || with_timeline!(game.timeline(), |timeline| timeline
            .position()
            .king_capture(timeline.masks())
            .is_some())
}
