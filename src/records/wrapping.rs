//! Tells one game over several lines from a game on each, where no turn numbers do.

use super::ending::is_ending_word;
use super::layout::{is_ending, resembles_move};
use super::preamble::Preamble;
use super::replay::play_while_legal;
use super::tokens::{Token, tokens};
use crate::board::Move;
use crate::rules::{Game, Rules};

/// A line that begins with a move or a position, and has no turn number.
#[derive(Debug, Default)]
pub(super) struct LooseLine {
    /// As in [`Token::Position`].
    position: Option<Option<String>>,
    steps: Vec<Move>,
    is_mistyped: bool,
    pub has_result: bool,
}

/// How a run of loose lines is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wrapping {
    OneGame,
    GameOnEachLine,
    /// Both readings are legal.
    Either,
}

impl LooseLine {
    pub(super) fn read(text: &str) -> Option<Self> {
        if !text.trim_start().starts_with(|first: char| first.is_alphanumeric() || "/\"".contains(first)) {
            return None;
        }
        let (mut line, mut nesting) = (Self::default(), 0);
        for (index, token) in tokens(text, false).into_iter().enumerate() {
            match token {
                Token::Position(fen) if index == 0 => line.position = Some(fen),
                Token::Move(written) if nesting == 0 => line.steps.push(written.step),
                Token::Word(word) if resembles_move(word) => line.is_mistyped = true,
                _ if index == 0 => return None,
                Token::Turn(_) | Token::Position(_) | Token::Unclosed(..) => return None,
                Token::Word(word) => line.has_result |= is_ending_word(word),
                Token::OpenVariation => nesting += 1,
                Token::CloseVariation => nesting -= 1,
                _ => {}
            }
        }
        (line.position.is_some() || !line.steps.is_empty() || line.is_mistyped).then_some(line)
    }

    pub(super) fn may_carry_on(&self) -> bool {
        self.position.is_none()
    }

    /// Whether the next line, which is not loose, has the result of these moves or the numbered moves from this
    /// position.
    pub(super) fn is_completed_by(&self, next: &str, rules: &[Rules]) -> bool {
        let tokens = tokens(next, false);
        if !self.steps.is_empty() {
            return !self.has_result && is_ending(&tokens) && !Preamble::names_player(next);
        }
        let [Token::Turn(_) | Token::Ellipsis, Token::Move(first), ..] = &tokens[..] else { return false };
        let mut games = rules.iter().filter_map(|rules| self.first_position(rules));
        self.position.is_some() && games.any(|mut game| game.play(first.step).is_ok())
    }

    fn first_position(&self, rules: &Rules) -> Option<Game> {
        self.position
            .as_ref()
            .and_then(Option::as_ref)
            .map_or_else(|| Some(Game::new(rules)), |fen| Game::from_fen(rules, fen).ok())
    }

    fn is_legal_in(&self, game: &mut Game) -> bool {
        !self.is_mistyped && play_while_legal(game, self.steps.iter().copied()) == self.steps.len()
    }
}

impl Wrapping {
    /// Each reading is tried under whichever of the rules suit it best.
    pub(super) fn of(lines: &[LooseLine], rules: &[Rules]) -> Self {
        let legal_in_a_row = |rules| {
            let Some(mut game) = lines[0].first_position(rules) else { return 0 };
            lines.iter().take_while(|line| line.is_legal_in(&mut game)).count()
        };
        let illegal_alone = |rules| {
            let is_legal = |line: &LooseLine| {
                line.first_position(rules).is_some_and(|mut game| line.is_legal_in(&mut game))
            };
            Vec::from_iter((0..lines.len()).filter(|&index| !is_legal(&lines[index])))
        };
        let joined = rules.iter().map(legal_in_a_row).max().unwrap_or(0);
        let illegal = rules.iter().map(illegal_alone).min_by_key(Vec::len).unwrap_or_default();
        match illegal.first() {
            // A position with no moves does not begin a game unless it has to.
            None if joined == lines.len() && !lines[0].steps.is_empty() => Self::Either,
            None => Self::GameOnEachLine,
            Some(_) if joined == lines.len() => Self::OneGame,
            // Neither is legal. A list with a slip in it has few bad lines, and a game read as a list has many.
            Some(&first) => {
                let share = if first < joined { 3 } else { 2 };
                if joined > 0 && share * illegal.len() > lines.len() {
                    Self::OneGame
                } else {
                    Self::GameOnEachLine
                }
            }
        }
    }
}
