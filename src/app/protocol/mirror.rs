//! Our copy of a game that a host referees. Where the two differ, the host is right.

use crate::board::{Move, Piece, Side, Square};
use crate::engine::Engine;
use crate::rules::{Chains, Game, Reason, Rules, Setup, SetupError, Spec};
use crate::search::{Limits, Signals};

pub(super) struct Mirror {
    /// As the host named them. The game's own lack the endings that the host has played past.
    rules: Rules,
    game: Game,
    /// The move that was last chosen, until the board changes.
    offered: Option<Move>,
    /// The piece that the host holds to be in the middle of a chain, if our game does not.
    hosts_runner: Option<Square>,
    /// Each with the key of its position.
    refused: Vec<(u64, Move)>,
}

impl Mirror {
    pub(super) fn new(rules: &Rules) -> Self {
        Self {
            rules: rules.clone(),
            game: Game::new(rules),
            offered: None,
            hosts_runner: None,
            refused: Vec::new(),
        }
    }

    pub(super) fn game(&self) -> &Game {
        &self.game
    }

    /// Takes on the host's position, in a game that goes on. The history is kept if one move leads there, or
    /// if `moves` do from here or from the start. So is a chain, which no host's board shows.
    pub(super) fn follow(&mut self, shown: Setup, moves: &[Move]) -> Result<(), SetupError> {
        let rules = self.game.rules();
        let shown = Game::from_setup(rules, shown)?;
        let is_shown =
            |game: &Game| game.side_to_move() == shown.side_to_move() && game.pieces().eq(shown.pieces());
        if is_shown(&self.game) {
            return Ok(());
        }
        let leading_there = |mut game: Game, moves: &[Move]| {
            moves.iter().try_for_each(|&step| game.play_past_repetition(step)).ok()?;
            is_shown(&game).then_some(game)
        };
        let followed = leading_there(self.game.clone(), moves)
            .or_else(|| leading_there(self.game.clone(), &[step_between(&self.game, &shown)?]))
            .or_else(|| leading_there(Game::new(rules), moves));
        // A host that gives the turn back to the last mover has seen a chain where we see none.
        let is_turn_kept =
            self.game.rules().spec().chains() != Chains::None && self.game.pieces().eq(shown.pieces());
        self.hosts_runner =
            self.game.moves().last().map(|last| last.to).filter(|_| followed.is_none() && is_turn_kept);
        self.game = reopened(followed.unwrap_or(shown));
        self.offered = None;
        Ok(())
    }

    /// Takes on the host's board after our own move, which may have kept the turn.
    pub(super) fn confirm(&mut self, shown: Setup) -> Result<(), SetupError> {
        let (offered, mut next) = (self.offered.take(), self.game.clone());
        let is_played = offered.is_some_and(|step| next.play_past_repetition(step).is_ok());
        let side_to_move = if is_played { next.side_to_move() } else { !self.game.side_to_move() };
        self.follow(Setup { side_to_move, ..shown }, offered.as_slice())
    }

    /// Finds a move, unless none is left. To be asked again before the board has changed means that the host
    /// refused the last one, which is then never chosen in this position again.
    pub(super) fn choose(&mut self, engine: &mut Engine, limits: Limits, signals: &Signals) -> Option<Move> {
        let key = self.game.key();
        self.refused.extend(self.offered.take().map(|step| (key, step)));
        let mut open = self.game.legal_moves();
        open.retain(|&step| {
            !self.refused.contains(&(key, step)) && self.hosts_runner.is_none_or(|runner| runner == step.from)
        });
        if open.is_empty() {
            return None;
        }
        let guarded = self.guarded();
        let game = guarded.as_ref().unwrap_or(&self.game);
        self.offered = engine.search_with(game, &limits.first_moves(open), signals, |_| {}).best_move();
        self.offered
    }

    /// A host that overlooked one fort or ring may grant the next, so the side that would lose by it goes on
    /// fearing it. This is the game with that rule back, if it was dropped and does not end the game now.
    fn guarded(&self) -> Option<Game> {
        let (named, current) = (self.rules.spec(), self.game.rules().spec());
        let mut spec = current.clone();
        match self.game.side_to_move() {
            Side::Attackers => spec.exit_forts = named.exit_forts,
            Side::Defenders => spec.encirclement_wins = named.encirclement_wins,
        }
        (spec != *current).then(|| under(spec, &self.game))?.filter(|game| game.outcome().is_none())
    }
}

/// The square that the side to move has left, and the one that it has reached.
fn step_between(before: &Game, after: &Game) -> Option<Move> {
    let holds = |game: &Game, square| game.piece_on(square).map(Piece::side) == Some(before.side_to_move());
    let only_in = |game: &Game, other: &Game| {
        Square::all(game.rules().size()).find(|&square| holds(game, square) && !holds(other, square))
    };
    Some(Move { from: only_in(before, after)?, to: only_in(after, before)? })
}

/// A host that plays on past an ending does not see it. Aiming for it again would be wasted, so the rule goes.
fn reopened(game: Game) -> Game {
    let Some(outcome) = game.outcome() else { return game };
    let mut spec = game.rules().spec().clone();
    match outcome.reason {
        Reason::ExitFort => spec.exit_forts = false,
        Reason::Encircled => spec.encirclement_wins = false,
        Reason::MoveLimit => spec.move_limit = None,
        // Forgetting the history undoes a repetition, and a ban that left no move.
        Reason::Repetition | Reason::NoMoves | Reason::KingCaptured | Reason::KingEscaped => {}
    }
    // One ending may hide another.
    let is_relaxed = spec != *game.rules().spec();
    match under(spec, &game) {
        Some(other) if is_relaxed => reopened(other),
        other => other.unwrap_or(game),
    }
}

/// The game under other rules. It keeps its history, unless it would then be over.
fn under(spec: Spec, game: &Game) -> Option<Game> {
    let rules = Rules::new(spec).ok()?;
    let mut replayed = Game::from_setup(&rules, game.first_setup().clone()).ok()?;
    if game.moves().iter().all(|&step| replayed.play(step).is_ok()) && replayed.outcome().is_none() {
        return Some(replayed);
    }
    Game::from_setup(&rules, game.setup()).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    const SHUFFLE: [&str; 4] = ["d1c1", "d3e3", "c1d1", "e3d3"];

    fn brandubh_after<'a>(moves: impl IntoIterator<Item = &'a str>) -> Game {
        let mut game = Game::new(&"brandubh".parse().unwrap());
        moves.into_iter().for_each(|step| game.play(step.parse().unwrap()).unwrap());
        game
    }

    #[test]
    fn the_history_is_kept_where_moves_explain_the_board() {
        let game = brandubh_after(["d1c1", "d3e3", "c1c2"]);
        let mut mirror = Mirror::new(game.rules());
        mirror.follow(game.setup(), game.moves()).unwrap();
        let later = brandubh_after(["d1c1", "d3e3", "c1c2", "e3f3"]);
        mirror.follow(later.setup(), &[]).unwrap();
        assert_eq!(mirror.game().moves(), later.moves());

        let unexplained = brandubh_after(["d7b7", "d5g5"]);
        mirror.follow(unexplained.setup(), game.moves()).unwrap();
        assert_eq!((mirror.game().fen(), mirror.game().moves().len()), (unexplained.fen(), 0));
    }

    #[test]
    fn a_game_goes_on_past_a_repetition_that_the_host_ignores() {
        let mut mirror = Mirror::new(brandubh_after([]).rules());
        for plies in 1..=8 {
            mirror.follow(brandubh_after(SHUFFLE.into_iter().cycle().take(plies)).setup(), &[]).unwrap();
            assert_eq!((mirror.game().outcome(), mirror.game().moves().len()), (None, plies % 8));
        }
    }

    #[test]
    fn a_fort_that_the_host_ignores_is_not_aimed_for_again() {
        let rules = "copenhagen".parse().unwrap();
        let fort = Game::from_fen(&rules, "5a5/11/11/11/11/11/11/11/4dd5/3d2d4/3dk1d4 a").unwrap();
        assert_eq!(fort.outcome().unwrap().reason, Reason::ExitFort);
        let mut mirror = Mirror::new(&rules);
        mirror.follow(fort.setup(), &[]).unwrap();
        assert!(mirror.game().outcome().is_none() && !mirror.game().rules().spec().exit_forts);
    }

    #[test]
    fn the_attackers_still_fear_a_fort_after_the_host_has_ignored_one() {
        let rules = "copenhagen".parse().unwrap();
        let mut mirror = Mirror::new(&rules);
        let mut is_guarded_in = |fen| {
            mirror.follow(Game::from_fen(&rules, fen).unwrap().setup(), &[]).unwrap();
            mirror.guarded().is_some_and(|game| game.rules().spec().exit_forts)
        };
        assert!(!is_guarded_in("5a5/11/11/11/11/11/11/11/4dd5/3d2d4/3dk1d4 a"));
        assert!(!is_guarded_in("5a5/11/11/11/11/11/11/5d5/4d6/3d2d4/3dk1d4 d"));
        assert!(is_guarded_in("5a5/11/11/11/11/11/11/5d5/4d6/3d2d4/3dk1d4 a"));
    }

    #[test]
    fn the_history_outlasts_a_move_limit_that_the_host_ignores() {
        let mut mirror = Mirror::new(&"brandubh plies:2".parse().unwrap());
        for plies in 1..=3 {
            mirror.follow(brandubh_after(SHUFFLE.into_iter().take(plies)).setup(), &[]).unwrap();
            assert_eq!((mirror.game().outcome(), mirror.game().moves().len()), (None, plies));
        }
    }
}
