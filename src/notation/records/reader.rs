//! Reads a file of games or positions, one at a time.

use std::io::{self, Read};

use super::draft::{Draft, MAIN, Problem};
use super::fen_chain::FenChain;
use super::json;
use super::parser::Parser;
use super::replay::{Entry, replay};
use super::tags::{FEN, RULES, VARIANT};
use crate::notation::text_file::Lines;
use crate::notation::{Excerpt, prose};
use crate::rules::{Rules, Setup};

/// The most text in one game, and so in one line.
const MAX_MEBIBYTES: usize = 8;

/// Each item is a game, or what is wrong with one. Only input that is not text, or is past the limit of
/// size, ends the reading early.
pub(crate) struct Reader {
    /// `None` once there are no more.
    lines: Option<Lines>,
    parser: Parser,
    rulebook: Rulebook,
    joins_fens: bool,
}

impl Reader {
    /// `variant` is for the records that name no rules. With `joins_fens`, FENs that each follow from the last
    /// by one move are one game.
    pub(crate) fn new(
        input: impl Read + Send + 'static,
        variant: Option<Rules>,
        joins_fens: bool,
    ) -> io::Result<Self> {
        let rulebook =
            Rulebook { is_chosen: variant.is_some(), fallback: variant.unwrap_or_default(), latest: None };
        let lines = Some(Lines::new(input, MAX_MEBIBYTES)?);
        Ok(Self { lines, parser: Parser::default(), rulebook, joins_fens })
    }

    /// Reads on until a game is complete. `takes` is first offered each line between games, with its number.
    fn peek_draft(&mut self, mut takes: impl FnMut(&str, u64) -> bool) -> Option<&Draft> {
        while self.parser.drafts.is_empty() {
            match self.lines.as_mut()?.next_line() {
                Ok(Some(line)) if self.parser.line == 0 && json::is_document(&line) => {
                    self.give_up(1, "JSON is read with one game on each line, as `jq -c` writes it");
                }
                Ok(Some(line)) if self.parser.is_idle() && takes(&line, self.parser.line + 1) => {
                    self.parser.line += 1;
                }
                Ok(Some(line)) => self.parser.add_line(&line),
                Ok(None) => {
                    self.parser.end_game();
                    self.lines = None;
                }
                Err(error) => self.give_up(self.parser.line + 1, &error.to_string()),
            }
            if self.parser.pending_bytes() > MAX_MEBIBYTES << 20 {
                self.give_up(self.parser.line, &format!("the game is over the limit of {MAX_MEBIBYTES} MiB"));
            }
        }
        self.parser.drafts.front()
    }

    fn give_up(&mut self, line: u64, cause: &str) {
        self.parser.abandon(Problem::new(line, format_args!("{cause}; the rest of the file is not read")));
        self.lines = None;
    }

    fn check(&mut self, mut draft: Draft) -> Result<Entry, Problem> {
        if let Some(error) = draft.error.take() {
            return Err(error);
        }
        match self.rulebook.named_by(&draft)? {
            Some(rules) => replay(&draft, &rules),
            None => replay(&draft, &self.rulebook.fallback).map_err(|error| with_advice(error, &draft)),
        }
    }

    /// Takes the lone FENs that carry on the game.
    fn join_fens(&mut self, entry: &mut Entry) {
        let mut chain = FenChain::new(entry);
        // Most lines are nothing but the next FEN, and need not go through the parser.
        while let Some((line, next)) = self
            .peek_draft(|text, line| text.parse().is_ok_and(|next| chain.add(next, line)))
            .and_then(lone_fen)
            && chain.add(next, line)
        {
            self.parser.drafts.pop_front();
        }
        chain.finish();
    }
}

impl Iterator for Reader {
    type Item = Result<Entry, Problem>;

    fn next(&mut self) -> Option<Self::Item> {
        self.peek_draft(|_, _| false)?;
        let draft = self.parser.drafts.pop_front()?;
        let may_go_on = self.joins_fens && lone_fen(&draft).is_some();
        let mut entry = self.check(draft);
        if may_go_on && let Ok(entry) = &mut entry {
            self.join_fens(entry);
        }
        Some(entry)
    }
}

/// Finds the rules that records name.
struct Rulebook {
    fallback: Rules,
    /// Whether the user has asked for the fallback.
    is_chosen: bool,
    /// Compiling rules takes longer than reading a game, and a file's games mostly share theirs.
    latest: Option<(String, Rules)>,
}

impl Rulebook {
    fn named_by(&mut self, draft: &Draft) -> Result<Option<Rules>, Problem> {
        let Some(tag) = draft.tag(RULES).or(draft.tag(VARIANT)) else { return Ok(None) };
        if let Some((_, rules)) = self.latest.as_ref().filter(|(text, _)| *text == tag.value) {
            return Ok(Some(rules.clone()));
        }
        // A name is a label for people, who write "Sea Battle", and may mean rules that are no preset's.
        let is_name = !tag.value.contains(':');
        let text = if is_name { tag.value.replace([' ', '_'], "-") } else { tag.value.clone() };
        match text.parse::<Rules>() {
            Ok(rules) => Ok(Some(self.latest.insert((tag.value.clone(), rules)).1.clone())),
            Err(_) if is_name && self.is_chosen => Ok(None),
            Err(_) if is_name => {
                let name = Excerpt::of(&tag.value);
                let message = format_args!("{name} is not a preset, so give the game's rules with --variant");
                Err(with_advice(Problem::new(tag.line, message), draft))
            }
            Err(error) => Err(Problem::new(tag.line, error)),
        }
    }
}

/// For a record that does not say what its rules are.
fn with_advice(mut error: Problem, draft: &Draft) -> Problem {
    // A preset that makes other captures or another result than the record's is a worse guess.
    let fits = Rules::presets().filter_map(|rules| Some((replay(draft, rules).ok()?.warnings.len(), rules)));
    let fits: Vec<_> = fits.collect();
    let fewest = fits.iter().map(|fit| fit.0).min();
    let names: Vec<_> =
        fits.iter().filter(|fit| Some(fit.0) == fewest).map(|fit| &fit.1.spec().name).collect();
    if !names.is_empty() {
        error.message += &format!("; with --variant, it fits {}", prose::list(&names));
    } else if draft.is_bare && (1..=2).contains(&draft.branches[MAIN].moves.len()) {
        error.message += "; a game needs turn numbers to go on over several lines";
    }
    error
}

/// The line and the position.
fn lone_fen(draft: &Draft) -> Option<(u64, Setup)> {
    let is_lone = draft.is_bare && !draft.has_moves() && draft.error.is_none();
    Some((draft.line, draft.tag(FEN).filter(|_| is_lone)?.value.parse().ok()?))
}
