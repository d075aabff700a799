use super::rule_set::AnyMasks;
use super::setup::MAX_PLY_COUNT;
use super::{Call, Chains, MoveError, Outcome, Rules, Setup, SetupError, Timeline};
use crate::board::{Bitboard, Cell, Medium, Move, Narrow, Piece, Side, Slide, Special, Square, Wide};

/// The most moves that one game holds.
pub(super) const MAX_PLIES: usize = 50_000;

/// A game under some rules: its first position, the moves since, and what they have led to.
///
/// ```
/// use hnefi::{Game, MoveError, Side};
///
/// let mut game = Game::from_fen(&"brandubh".parse()?, "7/7/7/k6/7/7/3a3 d")?;
/// assert_eq!(game.play("a4b5".parse()?), Err(MoveError::NotStraight));
/// game.play("a4a7".parse()?)?;
/// assert_eq!(game.outcome().and_then(|outcome| outcome.winner), Some(Side::Defenders));
/// game.undo();
/// assert_eq!(game.legal_moves().len(), 12);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    rules: Rules,
    first: Setup,
    moves: Vec<Move>,
    timeline: AnyTimeline,
}

#[derive(Clone, Debug)]
pub(crate) enum AnyTimeline {
    Narrow(Box<Timeline<Narrow>>),
    Special(Box<Timeline<Special>>),
    Medium(Box<Timeline<Medium>>),
    Wide(Box<Timeline<Wide>>),
}

/// Evaluates an expression on an [`AnyTimeline`]'s timeline, whichever its bitboard.
macro_rules! with_timeline {
    ($any:expr, |$timeline:ident| $body:expr) => {
        match $any {
            $crate::rules::AnyTimeline::Narrow($timeline) => $body,
            $crate::rules::AnyTimeline::Special($timeline) => $body,
            $crate::rules::AnyTimeline::Medium($timeline) => $body,
            $crate::rules::AnyTimeline::Wide($timeline) => $body,
        }
    };
}
pub(crate) use with_timeline;

impl Game {
    /// A game at the rules' own start.
    pub fn new(rules: &Rules) -> Self {
        Self::from_valid_setup(rules, rules.spec().start_setup())
    }

    pub(crate) fn from_setup(rules: &Rules, setup: Setup) -> Result<Self, SetupError> {
        setup.validate(rules.spec())?;
        let game = Self::from_valid_setup(rules, setup);
        let has_chain = || {
            rules.spec().chains() != Chains::None
                && with_timeline!(&game.timeline, |timeline| timeline.can_runner_go_on())
        };
        match game.first.runner {
            Some(runner) if !has_chain() => Err(SetupError::NoChain(runner)),
            _ => Ok(game),
        }
    }

    fn from_valid_setup(rules: &Rules, first: Setup) -> Self {
        let timeline = match &rules.masks {
            AnyMasks::Narrow(masks) => AnyTimeline::Narrow(Box::new(Timeline::new(masks.clone(), &first))),
            AnyMasks::Special(masks) => AnyTimeline::Special(Box::new(Timeline::new(masks.clone(), &first))),
            AnyMasks::Medium(masks) => AnyTimeline::Medium(Box::new(Timeline::new(masks.clone(), &first))),
            AnyMasks::Wide(masks) => AnyTimeline::Wide(Box::new(Timeline::new(masks.clone(), &first))),
        };
        Self { rules: rules.clone(), first, moves: Vec::new(), timeline }
    }

    /// The rules that the game is played under.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The moves played so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Whose turn it is.
    pub fn side_to_move(&self) -> Side {
        with_timeline!(&self.timeline, |timeline| timeline.position().side_to_move())
    }

    /// The square of the piece that is in the middle of a chain of captures, as in Berserk. Its side has kept the
    /// turn, and only it may move. Where the rules let it stop, that is a move from this square to itself.
    ///
    /// ```
    /// let mut game = hnefi::Game::from_fen(&"berserk".parse()?, "11/9a1/11/7k3/1ad8/11/11/11/1ad8/11/3a7 a")?;
    /// game.play("d1d3".parse()?)?;
    /// assert_eq!(game.runner(), Some("d3".parse()?));
    /// assert_eq!(game.legal_moves(), ["d3d3".parse()?, "d3d7".parse()?]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn runner(&self) -> Option<Square> {
        fn runner<B: Bitboard>(timeline: &Timeline<B>) -> Option<Square> {
            timeline.position().runner().map(Cell::square::<B>)
        }
        with_timeline!(&self.timeline, |timeline| runner(timeline))
    }

    /// The number of moves made by both sides, counting those before the first position.
    pub fn ply(&self) -> u32 {
        with_timeline!(&self.timeline, |timeline| timeline.position().ply())
    }

    /// The piece on a square, or `None` if it is empty or off the board.
    pub fn piece_on(&self, square: Square) -> Option<Piece> {
        fn piece_on<B: Bitboard>(timeline: &Timeline<B>, square: Square) -> Option<Piece> {
            timeline.position().piece_on(Cell::of::<B>(square))
        }
        if !square.is_on_board(self.rules.size()) {
            return None;
        }
        with_timeline!(&self.timeline, |timeline| piece_on(timeline, square))
    }

    /// A hash of the pieces and the side to move. Its value may change between releases.
    pub fn key(&self) -> u64 {
        with_timeline!(&self.timeline, |timeline| timeline.position().key())
    }

    /// How the game has ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        with_timeline!(&self.timeline, |timeline| timeline.outcome())
    }

    /// The call that the king's clear paths earn, whoever is to move; `None` once the game is over.
    pub fn call(&self) -> Option<Call> {
        if self.outcome().is_some() {
            return None;
        }
        match with_timeline!(&self.timeline, |timeline| timeline.position().escape_paths(timeline.masks())) {
            0 => None,
            1 => Some(Call::Raichi),
            _ => Some(Call::Tuichu),
        }
    }

    /// The legal moves, of which a finished game has none.
    pub fn legal_moves(&self) -> Vec<Move> {
        fn moves<B: Bitboard>(timeline: &Timeline<B>) -> Vec<Move> {
            timeline.slides().map(Slide::to_move::<B>).collect()
        }
        if self.outcome().is_some() {
            return Vec::new();
        }
        with_timeline!(&self.timeline, |timeline| moves(timeline))
    }

    /// The squares that a move would clear, its own target among them if it walks into a trap.
    ///
    /// # Errors
    /// If the move is not legal. As in [`play_past_repetition`](Self::play_past_repetition), an ending by
    /// repetition does not stand in its way.
    pub fn captures(&self, step: Move) -> Result<Vec<Square>, MoveError> {
        fn captures<B: Bitboard>(timeline: &Timeline<B>, slide: Slide) -> Vec<Square> {
            let next = timeline.position().play(timeline.masks(), slide);
            timeline.position().captured(slide, &next).cells().map(Cell::square::<B>).collect()
        }
        let slide = self.check(step)?;
        Ok(with_timeline!(&self.timeline, |timeline| captures(timeline, slide)))
    }

    /// Plays a move.
    ///
    /// # Errors
    /// If the move is not legal, which leaves the game as it was.
    pub fn play(&mut self, step: Move) -> Result<(), MoveError> {
        match self.outcome() {
            Some(outcome) => Err(MoveError::GameOver(outcome)),
            None => self.play_past_repetition(step),
        }
    }

    /// Plays a move even if a repetition has ended the game, as hosts and records differ on when one does.
    ///
    /// # Errors
    /// If the move is not legal for any other reason, which leaves the game as it was.
    pub fn play_past_repetition(&mut self, step: Move) -> Result<(), MoveError> {
        let slide = self.check(step)?;
        if self.moves.len() >= MAX_PLIES || self.ply() >= MAX_PLY_COUNT {
            return Err(MoveError::TooLong);
        }
        with_timeline!(&mut self.timeline, |timeline| timeline.push(slide));
        self.moves.push(step);
        Ok(())
    }

    /// Plays a move that a record has in this position.
    pub(crate) fn replay(&mut self, step: Move) {
        self.play_past_repetition(step).expect("a record holds only legal moves");
    }

    /// What `look` makes of the game after a move, if that is legal. The game is left as it was.
    pub(crate) fn peek<R>(&mut self, step: Move, look: impl FnOnce(&mut Self) -> R) -> Option<R> {
        self.play(step).ok()?;
        let seen = look(self);
        self.undo();
        Some(seen)
    }

    /// Takes back the last move and returns it, if one has been played.
    pub fn undo(&mut self) -> Option<Move> {
        with_timeline!(&mut self.timeline, |timeline| timeline.pop());
        self.moves.pop()
    }

    /// The position before the first move.
    pub(crate) fn first_setup(&self) -> &Setup {
        &self.first
    }

    /// The current position.
    pub(crate) fn setup(&self) -> Setup {
        let (size, pieces) = (self.rules.size(), self.pieces().collect());
        Setup { size, pieces, side_to_move: self.side_to_move(), ply: self.ply(), runner: self.runner() }
    }

    pub(crate) fn timeline(&self) -> &AnyTimeline {
        &self.timeline
    }
}
