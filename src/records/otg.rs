//! Writes OpenTafl's game records.

use std::fmt::Write;

use super::record::{Note, Record, without_controls};
use super::tags::{FEN, START_COMMENT};
use crate::board::{Move, Side};
use crate::notation::Place;
use crate::notation::moves::marked;
use crate::rules::{Game, Rules};

impl Record {
    /// The text of an `.otg` file.
    pub(crate) fn to_otg(&self) -> String {
        let mut text = String::new();
        for (name, value) in &self.tags {
            let value = if name == START_COMMENT { inert(value) } else { inert(value).replace('\n', " ") };
            // OpenTafl takes the first "1. " for the first turn, even in a tag.
            _ = writeln!(text, "[{name}:{}]", value.replace("1. ", "1.\u{a0}"));
        }
        let rules = match self.first_fen().map(|fen| (fen, rules_from_first_position(&self.game))) {
            None => self.game.rules().to_string(),
            Some((fen, rules))
                if rules.parse::<Rules>().is_ok() && self.game.first_setup().runner.is_none() =>
            {
                // OpenTafl needs rules even if they are assumed. Hnefi passes over those, and so over their set-up.
                if self.has_assumed_rules() {
                    _ = writeln!(text, "[{FEN}:{fen}]");
                }
                rules
            }
            // No set-up can lack its king or be in the middle of a chain, so only Hnefi will read this game rightly.
            Some((fen, _)) => {
                _ = writeln!(text, "[{FEN}:{fen}]");
                self.game.rules().to_string()
            }
        };
        _ = writeln!(text, "[rules:{}]\n", inert(&rules));
        write_line(
            &mut text,
            "",
            (&mut self.game.first_position(), Place::default()),
            self.game.moves(),
            &self.notes,
        );
        text
    }
}

/// Writes the main line, whose address is empty, or a variation. It follows the game's last move, which has this
/// place, and leaves the game at its own end. A row of dots stands for each earlier move of its first turn.
fn write_line(
    text: &mut String,
    address: &str,
    (game, before): (&mut Game, Place),
    moves: &[Move],
    notes: &[Note],
) {
    let places: Vec<_> = [before].into_iter().chain(before.along(moves)).collect();
    let (note, mut first) = (|index: usize| notes.get(index), 0);
    let number = |place: Place| place.turn() + 1 - places[1].turn();
    for turn in places[1..].chunk_by(|left, right| left.turn() == right.turn()) {
        let (indices, letter) = (first..first + turn.len(), if address.is_empty() { "" } else { "a" });
        let (mut variations, dots) = (String::new(), " .....".repeat(turn[0].index));
        _ = write!(text, "{address}{}{letter}.{dots}", number(turn[0]));
        for index in indices.clone() {
            // In the main line an address names the move that is replaced, and elsewhere the move before it.
            let named = places[index + usize::from(address.is_empty())];
            for (count, variation) in (1..).zip(note(index).iter().flat_map(|note| &note.variations)) {
                let letter = ('a'..='z').nth(named.index).unwrap_or('z');
                let address = format!("{address}{}{letter}.{count}.", number(named));
                write_line(
                    &mut variations,
                    &address,
                    (game, places[index]),
                    &variation.moves,
                    &variation.notes,
                );
                variation.moves.iter().for_each(|_| _ = game.undo());
            }
            // Captures are left out, since OpenTafl cannot read a move that lists more than four.
            _ = write!(text, " {}", marked(game, moves[index]));
            game.replay(moves[index]);
        }
        text.push('\n');
        let mut comments: Vec<_> =
            indices.map(|index| inert(note(index).map_or("", |note| &note.comment))).collect();
        if comments.iter().any(|comment| !comment.is_empty()) {
            // The bar is written even for a lone move: it tells a comment from the next game's first tag.
            comments.resize(comments.len().max(2), String::new());
            _ = writeln!(text, "[{}]", comments.join("|"));
        }
        text.push_str(&variations);
        first += turn.len();
    }
}

/// OpenTafl ignores its own `position` tag, so any other first position has to become the rules' set-up.
fn rules_from_first_position(game: &Game) -> String {
    let (spec, first) = (game.rules().spec(), game.first_setup());
    let mut text = game.rules().to_string();
    let is_replaced = |entry: &&str| ["atkf:", "plies:", "start:"].iter().any(|key| entry.starts_with(key));
    text = text.split(' ').filter(|entry| !is_replaced(entry)).collect::<Vec<_>>().join(" ");
    if first.side_to_move == Side::Defenders {
        text.push_str(" atkf:n");
    }
    if let Some(limit) = spec.move_limit {
        _ = write!(text, " plies:{}", limit.saturating_sub(first.ply).max(1));
    }
    format!("{text} start:{}", first.opentafl_rows())
}

/// The format has no escapes, so whatever would end a tag or a comment gives way to a look-alike.
fn inert(text: &str) -> String {
    without_controls(text).replace('[', "(").replace(']', ")").replace('|', "/")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn record(mut game: Game, moves: &[&str], tag: &str, comments: &[&str]) -> String {
        moves.iter().for_each(|step| game.play(step.parse().unwrap()).unwrap());
        let notes = comments.iter().map(ToString::to_string).map(Note::comment).collect();
        Record { tags: vec![("event".to_owned(), tag.to_owned())], game, notes }.to_otg()
    }

    #[test]
    fn turns_are_numbered_and_text_cannot_leave_its_tag_or_comment() {
        let rules: Rules = "brandubh".parse().unwrap();
        let text = record(Game::new(&rules), &["d1c1", "d3e3", "c1b1"], "a]\n[result:1", &["x|y", "z]"]);
        let moves = "1. d1-c1 d3-e3\n[x/y|z)]\n2. c1-b1\n";
        assert_eq!(text, format!("[event:a) (result:1]\n[rules:{rules}]\n\n{moves}"));
    }

    #[test]
    fn another_first_position_becomes_the_set_up() {
        let rules: Rules = "brandubh plies:50".parse().unwrap();
        let game = Game::from_fen(&rules, "7/1a5/7/3k3/7/5d1/2a4 d 20").unwrap();
        let text = record(game, &[], "", &[]);
        let written = text.lines().find_map(|line| line.strip_prefix("[rules:")?.strip_suffix(']')).unwrap();
        let read: Rules = written.parse().unwrap();
        assert_eq!(Game::new(&read).fen(), "7/1a5/7/3k3/7/5d1/2a4 d 0");
        assert_eq!(read.spec().move_limit, Some(30));
    }
}
