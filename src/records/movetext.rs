//! Puts moves, comments and variations in their places in one game's draft.

use std::collections::HashMap;
use std::fmt::Display;
use std::mem;

use super::draft::{Branch, Draft, MAIN, append};
use super::layout::resembles_move;
use super::problem::ProblemKind;
use super::tags::{FEN, START_COMMENT};
use crate::notation::moves::WrittenMove;
use crate::notation::{Excerpt, ParseMoveError};

#[derive(Clone, Debug)]
pub(super) struct Movetext {
    pub draft: Draft,
    /// The line being read.
    pub line: u64,
    /// The branch that the next move goes to.
    current: usize,
    /// The branches that closing parentheses lead back to, and the lines of the opening ones.
    outer: Vec<(usize, u64)>,
    /// The branches that OpenTafl's addresses have named.
    addresses: HashMap<String, usize>,
    /// The index of the first move of the turn that has no comment in brackets yet.
    uncommented: usize,
    /// The main line's latest turn number.
    turn: Option<u32>,
    /// A comment that came before a variation's first move.
    early_comment: String,
    /// Lines of prose since the last move. They are a comment if the game goes on, and otherwise a title.
    prose: String,
}

impl Movetext {
    pub(super) fn new(line: u64) -> Self {
        Self {
            draft: Draft::new(line),
            line,
            current: MAIN,
            outer: Vec::new(),
            addresses: HashMap::new(),
            uncommented: 0,
            turn: None,
            early_comment: String::new(),
            prose: String::new(),
        }
    }

    pub(super) fn refuse_open_variation(&mut self) {
        if let Some(&(_, line)) = self.outer.last() {
            self.draft.fail(line, "a variation has no closing ')'");
        }
    }

    /// `None` if no turn has had a number.
    pub(super) fn next_turn(&self) -> Option<u32> {
        self.turn.map(|turn| turn.saturating_add(1))
    }

    pub(super) fn is_in_parentheses(&self) -> bool {
        !self.outer.is_empty()
    }

    pub(super) fn add_move(&mut self, written: WrittenMove) {
        let prose = mem::take(&mut self.prose);
        self.add_comment(&prose);
        let (comment, line) = (mem::take(&mut self.early_comment), self.line);
        self.branch().push(written, comment, line);
    }

    pub(super) fn add_turn(&mut self, number: u32) {
        if !self.is_in_parentheses() {
            self.current = MAIN;
            // A game from a set position may go on with another game's numbers.
            let previous = self.turn.unwrap_or(if self.draft.tag(FEN).is_some() { number } else { 0 });
            if number.saturating_sub(1) > previous && self.draft.warnings.is_empty() {
                let message = format!("turn {} is missing before turn {number}", previous + 1);
                self.draft.warnings.push(ProblemKind::Syntax.at(self.line, message));
            }
            self.turn = Some(number);
        }
        self.uncommented = self.branch().moves.len();
    }

    pub(super) fn add_mark(&mut self, mark: &'static str) {
        if let Some(last) = self.branch().moves.last_mut() {
            last.written.mark = Some(mark);
        }
    }

    /// A word that is no move is part of the ending, or an error.
    pub(super) fn add_word(&mut self, word: &str) {
        let ending = &mut self.draft.ending;
        if !ending.add(word) && (!ending.has_begun() || resembles_move(word)) {
            self.fail(ParseMoveError::of(word));
        }
    }

    pub(super) fn add_prose(&mut self, text: &str) {
        if self.draft.has_moves() {
            append(&mut self.prose, "\n", text);
        }
    }

    /// Comments on the last move.
    pub(super) fn add_comment(&mut self, text: &str) {
        let text = text.trim();
        match self.draft.branches[self.current].moves.last_mut() {
            _ if text.is_empty() => {}
            Some(last) => append(&mut last.comment, "\n", text),
            None if self.current == MAIN => self.draft.add_tag(START_COMMENT, text.to_owned(), self.line),
            None => append(&mut self.early_comment, "\n", text),
        }
    }

    /// Comments on each move of the last turn, with bars between them.
    pub(super) fn add_turn_comments(&mut self, text: &str) {
        let moves = &mut self.draft.branches[self.current].moves;
        let halves = moves.last().map_or(0, |last| last.place.halves);
        let older = moves.partition_point(|listed| listed.place.halves + 2 <= halves);
        let first = mem::replace(&mut self.uncommented, moves.len()).max(older);
        let mut comments = text.split('|');
        for (commented, comment) in moves.iter_mut().skip(first).zip(&mut comments) {
            append(&mut commented.comment, "\n", comment);
        }
        comments.for_each(|surplus| self.add_comment(surplus));
    }

    pub(super) fn open_variation(&mut self) {
        if self.branch().moves.is_empty() {
            self.fail("a variation must follow the move that it replaces");
        }
        let replaced = self.branch().end_ply().saturating_sub(1);
        self.outer.push((self.current, self.line));
        self.current = self.draft.add_branch(self.current, replaced, self.line);
    }

    pub(super) fn close_variation(&mut self) {
        match self.outer.pop() {
            Some((outer, _)) => self.current = outer,
            None => self.fail("')' closes no variation"),
        }
        // Parentheses with a comment in them and no move.
        let comment = mem::take(&mut self.early_comment);
        self.add_comment(&comment);
    }

    /// Goes to a turn such as `3b.2.1a`: the first of the second variation at move `3b`. Each of the `dots` stands
    /// for a move of that turn which the variation keeps.
    pub(super) fn go_to(&mut self, address: &str, dots: usize) {
        let address = address.to_ascii_lowercase();
        let name = address.rsplit_once('.').map_or("", |(name, _turn)| name);
        match self.addresses.get(name).copied().or_else(|| self.add_addressed(name, dots)) {
            Some(branch) => self.current = branch,
            None => self.fail(format_args!("there is no move for variation {}", Excerpt::of(&address))),
        }
        self.uncommented = self.branch().moves.len();
    }

    fn add_addressed(&mut self, name: &str, dots: usize) -> Option<usize> {
        let (named_move, _number) = name.rsplit_once('.')?;
        let (parent, named_move) = match named_move.rsplit_once('.') {
            Some((parent, named_move)) => (*self.addresses.get(parent)?, named_move),
            None => (MAIN, named_move),
        };
        let (turn, letter) = named_move.split_at_checked(named_move.len().checked_sub(1)?)?;
        let index = ('a'..='z').position(|known| letter.starts_with(known))?;
        let turn = usize::from(turn.parse::<u16>().ok()?.checked_sub(1)?);
        // Inside a variation, OpenTafl names the move before the replaced one, though its manual names the
        // replaced one. The dots tell which is meant.
        let offset = if dots == 0 && index > 0 && parent != MAIN { index + 1 } else { index.max(dots) };
        let ply = self.draft.branches[parent].first_ply_of_turn(turn) + offset;
        let branch = self.draft.add_branch(parent, ply, self.line);
        self.addresses.insert(name.to_owned(), branch);
        Some(branch)
    }

    pub(super) fn fail(&mut self, cause: impl Display) {
        let turn = self.branch().next_turn();
        self.draft.fail(self.line, format_args!("move {turn}: {cause}"));
    }

    fn branch(&mut self) -> &mut Branch {
        &mut self.draft.branches[self.current]
    }
}
