//! Plain exhaustive search over `Game`, with no table, no evaluation and no knowledge of threats.

use hnefi::{Game, Move, Reason, Side};

/// The most moves that one question may cost, so that a long win cannot hold the tests up.
const BUDGET: u32 = 60_000;

pub struct Solver {
    game: Game,
    winner: Side,
    counts_repetition: bool,
    budget: u32,
    /// By ply, the move that last decided a node. Trying it first changes only the cost.
    deciders: Vec<Option<Move>>,
}

impl Solver {
    pub fn new(game: &Game, winner: Side) -> Self {
        Self { game: game.clone(), winner, counts_repetition: true, budget: BUDGET, deciders: Vec::new() }
    }

    /// Leaves out wins by repetition, which the engine scores highly but does not call mates.
    pub fn without_repetition(self) -> Self {
        Self { counts_repetition: false, ..self }
    }

    /// Whether the win can be forced within so many plies; `None` if that is too costly to tell. Only the winner's
    /// moves count: the loser has one ply for a whole chain, and each of the winner's moves in one takes two.
    pub fn wins_within(mut self, plies: usize) -> Option<bool> {
        self.deciders.resize(plies + 1, None);
        // Going deeper by steps finds a short win without wandering down long lines first.
        for depth in 0..=plies {
            if self.solve(depth)? {
                return Some(true);
            }
        }
        Some(false)
    }

    fn solve(&mut self, plies: usize) -> Option<bool> {
        if let Some(outcome) = self.game.outcome() {
            let counts = self.counts_repetition || outcome.reason != Reason::Repetition;
            return Some(counts && outcome.winner == Some(self.winner));
        }
        if plies == 0 {
            return Some(false);
        }
        let is_winners_turn = self.game.side_to_move() == self.winner;
        let mut moves = self.game.legal_moves();
        moves.sort_by_key(|&step| Some(step) != self.deciders[plies]);
        for step in moves {
            self.budget = self.budget.checked_sub(1)?;
            self.game.play(step).unwrap();
            let spent = if self.game.runner().is_none() || self.game.outcome().is_some() {
                1
            } else {
                2 * usize::from(is_winners_turn)
            };
            let is_won = plies >= spent && self.solve(plies - spent)?;
            self.game.undo();
            if is_won == is_winners_turn {
                self.deciders[plies] = Some(step);
                return Some(is_won);
            }
        }
        Some(!is_winners_turn)
    }
}
