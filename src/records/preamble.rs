//! What the prose above a game says of it: who played, who won, and under which rules.

use std::mem;

use super::draft::{Draft, Title};
use super::result_line::ResultLine;
use super::tags::standard_name;
use crate::board::Side;
use crate::notation::moves::split_move;
use crate::notation::preset_names::presets_in_title;

/// A longer line is no title and no player's name.
const MAX_LINE_BYTES: usize = 400;
/// A game may have both a result and a winner. More such lines are a list of something else.
const MAX_RESULTS: usize = 2;

#[derive(Clone, Debug, Default)]
pub(super) struct Preamble {
    title: Option<Title>,
    /// By [`Side`].
    players: [Option<String>; 2],
    /// Whether a blank line has come since the last game's moves.
    is_set_apart: bool,
    /// Whether a title or a player has come since that blank line, so that what follows is the next game's.
    has_heading: bool,
    results: Vec<ResultLine>,
}

impl Preamble {
    /// Whether a line is like `Black: Anne`.
    pub(super) fn names_player(line: &str) -> bool {
        !players_in(line).is_empty()
    }

    pub(super) fn has_named_players_of(draft: &Draft) -> bool {
        Side::ALL.iter().any(|side| draft.tag(&side.to_string()).is_some())
    }

    pub(super) fn add(&mut self, text: &str, line: u64, follows_blank: bool) {
        self.is_set_apart |= follows_blank;
        self.has_heading |=
            self.is_set_apart && self.results.is_empty() && !text.trim_end().ends_with(['.', '!', '?']);
        let split = Self::names_player(text).then(|| ResultLine::split_off(text, line)).flatten();
        let (text, result) = split.map_or((text, None), |(text, result)| (text, Some(result)));
        result.into_iter().for_each(|result| self.add_result(result, false));
        let players = players_in(text);
        self.has_heading |= self.is_set_apart && !players.is_empty();
        if players.is_empty() && text.len() <= MAX_LINE_BYTES {
            let presets = presets_in_title(text);
            if !presets.is_empty() {
                self.title = Some(Title::new(presets, line));
            }
        }
        for (side, name) in players {
            self.players[side as usize] = Some(name.to_owned());
        }
    }

    pub(super) fn add_result(&mut self, result: ResultLine, follows_blank: bool) {
        self.is_set_apart |= follows_blank;
        if self.results.len() == MAX_RESULTS {
            self.results.remove(0);
        }
        self.results.push(result);
    }

    pub(super) fn has_result(&self) -> bool {
        !self.results.is_empty()
    }

    pub(super) fn is_set_apart(&self) -> bool {
        self.is_set_apart
    }

    /// The results of the game above, unless they are the next one's: under a heading, or set apart in a file that
    /// puts results first.
    pub(super) fn take_closing_results(&mut self, puts_results_first: bool) -> Vec<ResultLine> {
        let heads_next = self.has_heading || self.is_set_apart && puts_results_first;
        if heads_next { Vec::new() } else { self.take_results() }
    }

    pub(super) fn take_results(&mut self) -> Vec<ResultLine> {
        mem::take(&mut self.results)
    }

    /// A game's own tags come first.
    pub(super) fn give_to(&mut self, draft: &mut Draft) {
        let Self { title, players, results, .. } = mem::take(self);
        draft.title = draft.title.take().or(title);
        add_players(draft, players);
        if !draft.ending.has_begun() {
            results.iter().for_each(|result| result.head(draft));
        }
    }

    pub(super) fn give_adjoining_players_to(&mut self, draft: &mut Draft) {
        if !self.is_set_apart && self.players != [None, None] && !Self::has_named_players_of(draft) {
            add_players(draft, mem::take(&mut self.players));
        }
    }
}

fn add_players(draft: &mut Draft, players: [Option<String>; 2]) {
    for (side, name) in Side::ALL.into_iter().zip(players) {
        if let Some(name) = name.filter(|_| draft.tag(&side.to_string()).is_none()) {
            draft.add_tag(&side.to_string(), name, draft.line);
        }
    }
}

/// Reads `Black: Anne`, `White (defenders): Bo`, or both on one line.
fn players_in(line: &str) -> Vec<(Side, &str)> {
    let first = line.split_once(':').filter(|_| line.len() <= MAX_LINE_BYTES);
    let Some((side, rest)) = first.and_then(|(label, rest)| Some((side_of(label)?, rest))) else {
        return Vec::new();
    };
    let second = rest.split_once(':').and_then(|(head, name)| {
        let starts = head.char_indices().filter(|(_, gap)| matches!(gap, ' ' | '\t' | ',' | ';'));
        let (end, _) = starts.rev().find(|&(index, _)| side_of(&head[index + 1..]) == Some(!side))?;
        Some([(side, &head[..end]), (!side, name)])
    });
    let players = second.map_or(vec![(side, rest)], Vec::from).into_iter();
    let is_padding = |character: char| character.is_whitespace() || ",;|*-".contains(character);
    players
        .map(|(side, name)| (side, name.trim_matches(is_padding)))
        .filter(|(_, name)| name.contains(char::is_alphabetic) && split_move(name).is_none())
        .collect()
}

fn side_of(label: &str) -> Option<Side> {
    let word = label.split_once('(').map_or(label, |(word, _)| word);
    let word = word.trim_matches(|character: char| character.is_whitespace() || character == '*');
    let name = word
        .starts_with(char::is_alphabetic)
        .then(|| standard_name(word).or(standard_name(&format!("{word}s"))))??;
    Side::ALL.into_iter().find(|side| side.to_string() == name)
}
