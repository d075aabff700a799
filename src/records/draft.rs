//! A game as it is written, before any rule has been applied.

use std::fmt::Display;

use super::ending::{ClosingWords, is_ending_word, names_side};
use super::problem::{Problem, ProblemKind};
use super::tags::{self, FEN, RESULT, START_COMMENT, UNKNOWN_RESULT};
use crate::board::{Move, Side};
use crate::notation::moves::{DASHES, WrittenMove};
use crate::notation::{Excerpt, Place};
use crate::rules::Rules;

/// The most variations that may lie one inside another.
pub(super) const MAX_NESTING: usize = 32;
pub(super) const MAX_TAGS: usize = 1000;
/// The index of the main line among the branches.
pub(super) const MAIN: usize = 0;

#[derive(Clone, Debug)]
pub(super) struct Draft {
    /// The line on which it begins.
    pub line: u64,
    pub tags: Vec<DraftTag>,
    /// The main line, then the variations, each after its parent.
    pub branches: Vec<Branch>,
    pub ending: ClosingWords,
    /// Whether it is a FEN or moves alone on their line, with no turn numbers, tags or result.
    pub is_bare: bool,
    /// The last title before it that speaks of the rules.
    pub title: Option<Title>,
    /// The first thing that could not be read.
    pub error: Option<Problem>,
    pub warnings: Vec<Problem>,
}

#[derive(Clone, Debug)]
pub(super) struct DraftTag {
    pub name: String,
    pub value: String,
    pub line: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Title {
    /// Those that it may mean, likeliest first.
    pub presets: Vec<&'static Rules>,
    pub line: u64,
    /// What a message calls it.
    pub kind: &'static str,
}

impl Title {
    pub(super) fn new(presets: Vec<&'static Rules>, line: u64) -> Self {
        Self { presets, line, kind: "the title" }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Branch {
    pub parent: usize,
    /// How many moves lead from the game's first position to this branch's.
    pub first_ply: usize,
    /// That of the last of those.
    before: Place,
    nesting: usize,
    pub moves: Vec<DraftMove>,
}

#[derive(Clone, Debug)]
pub(super) struct DraftMove {
    pub written: WrittenMove,
    pub comment: String,
    pub line: u64,
    pub place: Place,
}

impl Draft {
    pub(super) fn new(line: u64) -> Self {
        Self {
            line,
            tags: Vec::new(),
            branches: vec![Branch::default()],
            ending: ClosingWords::default(),
            is_bare: false,
            title: None,
            error: None,
            warnings: Vec::new(),
        }
    }

    /// What stands for a game that cannot be read.
    pub(super) fn refused(line: u64, message: impl Display) -> Self {
        Self { error: Some(ProblemKind::Syntax.at(line, message)), ..Self::new(line) }
    }

    pub(super) fn has_moves(&self) -> bool {
        !self.branches[MAIN].moves.is_empty()
    }

    /// The main line.
    pub(super) fn steps(&self) -> impl Iterator<Item = Move> {
        self.branches[MAIN].moves.iter().map(|listed| listed.written.step)
    }

    pub(super) fn fail(&mut self, line: u64, message: impl Display) {
        self.error.get_or_insert_with(|| ProblemKind::Syntax.at(line, message));
    }

    pub(super) fn tag(&self, name: &str) -> Option<&DraftTag> {
        self.tags.iter().find(|tag| tag.name == name)
    }

    /// A name that comes again adds to its value, unless a game can have only one.
    pub(super) fn add_tag(&mut self, name: &str, value: String, line: u64) {
        let name = tags::own_name(name);
        let is_full = self.tags.len() == MAX_TAGS;
        match self.tags.iter_mut().find(|tag| tag.name == name) {
            Some(tag) if tag.value == value => {}
            Some(tag) if name == RESULT && ["*", UNKNOWN_RESULT].contains(&tag.value.as_str()) => {
                tag.value = value
            }
            Some(_) if name == RESULT || name == FEN => {
                self.fail(line, format_args!("the game has two {name} tags that differ"));
            }
            Some(tag) => append(&mut tag.value, if name == START_COMMENT { "\n" } else { ", " }, &value),
            None if is_full => self.fail(line, format_args!("a game has at most {MAX_TAGS} tags")),
            None => self.tags.push(DraftTag { name, value, line }),
        }
    }

    /// Takes a column or a field that gives the winner or the result: words, a score, OpenTafl's number, or the
    /// name of a player, who must have a tag by now.
    pub(super) fn add_result(&mut self, field: &str, text: &str) {
        let is_player =
            |side: &Side| self.tag(&side.to_string()).is_some_and(|tag| tag.value.eq_ignore_ascii_case(text));
        let players: Vec<_> = Side::ALL.into_iter().filter(is_player).collect();
        let number = text
            .replace(DASHES, "-")
            .parse::<f64>()
            .ok()
            .and_then(|number| tags::winner_of(&number.to_string()));
        let words = text.replace('_', " ");
        match (&players[..], number) {
            (&[side], _) if !names_side(text) => self.ending.state(Some(side)),
            (_, Some(winner)) => self.ending.state(winner),
            _ if ["", "?", "-", "na", "n/a", "none", "null"].contains(&text.to_lowercase().as_str()) => {}
            _ if words.split_whitespace().next().is_some_and(is_ending_word) => {
                self.ending.add_sentence(&words)
            }
            _ => {
                let message =
                    format!("the {field} {} is not attackers, defenders or draw", Excerpt::of(text));
                self.warnings.push(ProblemKind::Syntax.at(self.line, message));
            }
        }
    }

    /// Begins a variation in place of the move that `parent` has at this ply, and gives its index.
    pub(super) fn add_branch(&mut self, mut parent: usize, first_ply: usize, line: u64) -> usize {
        // An alternative to a variation's first move is one more alternative to the move that both replace.
        if parent != MAIN && self.branches[parent].first_ply == first_ply {
            parent = self.branches[parent].parent;
        }
        let nesting = self.branches[parent].nesting + 1;
        if nesting > MAX_NESTING {
            self.fail(line, format_args!("variations are nested at most {MAX_NESTING} deep"));
        }
        let before = self.branches[parent].place_before(first_ply);
        self.branches.push(Branch { parent, first_ply, before, nesting, moves: Vec::new() });
        self.branches.len() - 1
    }
}

impl Branch {
    /// The ply of its next move.
    pub(super) fn end_ply(&self) -> usize {
        self.first_ply + self.moves.len()
    }

    pub(super) fn push(&mut self, written: WrittenMove, comment: String, line: u64) {
        let place = self.place_before(self.end_ply()).then(written.step);
        self.moves.push(DraftMove { written, comment, line, place });
    }

    /// The number of the turn that its next move is likely to be in.
    pub(super) fn next_turn(&self) -> usize {
        self.place_before(self.end_ply()).skip(1).turn()
    }

    /// The ply at which one of its turns begins, counting its first as 0. That one may have begun before it.
    pub(super) fn first_ply_of_turn(&self, count: usize) -> usize {
        let turn = self.moves.first().map_or(self.next_turn(), |first| first.place.turn()) + count;
        let index = self.moves.partition_point(|listed| listed.place.turn() < turn);
        let next = self.place_before(self.end_ply()).skip(1);
        let place = self.moves.get(index).map_or(next, |listed| listed.place);
        (self.first_ply + index + 2 * turn.saturating_sub(place.turn())).saturating_sub(place.index)
    }

    /// A variation may be written before the move that it replaces, so this ply may be past its end.
    fn place_before(&self, ply: usize) -> Place {
        let known = &self.moves[..ply.saturating_sub(self.first_ply).min(self.moves.len())];
        let place = known.last().map_or(self.before, |listed| listed.place);
        if ply > self.end_ply() { place.skip(ply - self.end_ply()) } else { place }
    }
}

pub(super) fn append(text: &mut String, separator: &str, more: &str) {
    let more = more.trim();
    if !text.is_empty() && !more.is_empty() {
        text.push_str(separator);
    }
    text.push_str(more);
}
