//! What the prose above a game says of it: who played, and under which rules.

use std::mem;

use super::draft::{Draft, Title};
use super::tags::standard_name;
use crate::board::Side;
use crate::notation::moves::split_move;
use crate::notation::preset_names::presets_in_title;

/// A longer line is no title and no player's name.
const MAX_LINE_BYTES: usize = 400;

#[derive(Clone, Debug, Default)]
pub(super) struct Preamble {
    title: Option<Title>,
    /// By [`Side`].
    players: [Option<String>; 2],
    /// Whether a blank line has come since the last game's moves.
    is_set_apart: bool,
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
        let players = players_in(text);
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

    /// A game's own tags come first.
    pub(super) fn give_to(&mut self, draft: &mut Draft) {
        let Self { title, players, .. } = mem::take(self);
        draft.title = draft.title.take().or(title);
        add_players(draft, players);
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
