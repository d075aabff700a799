//! Reads a file of games or positions, one at a time.

use std::fmt;
use std::io::{self, Cursor, Read};

use super::basis::RulesBasis;
use super::draft::Draft;
use super::drafter::{Drafter, Habits};
use super::fen_chain::{FenChain, lone_fen};
use super::lines::Lines;
use super::problem::{Problem, ProblemKind};
use super::replay::{Entry, replay};
use super::rulebook::Rulebook;
use super::survey::Survey;
use crate::rules::Rules;

/// The most text that is read ahead to find the rules.
const MAX_SURVEYED_BYTES: usize = 256 << 20;
pub(crate) const NO_GAME: &str = "there is no game or position in it";
const RULES_ARGUMENT: &str = "the rules argument";
const DAMAGE: &str =
    "bytes that are not UTF-8 are read as \u{fffd}, here and further on; save the file as UTF-8";

/// Reads every game in a file's contents, as [`Reader::games`] does.
///
/// # Errors
/// The first game that cannot be read, or if there is none at all. A [`Reader`] goes on to the others.
pub fn read(bytes: impl Into<Vec<u8>>, rules: Option<Rules>) -> Result<Vec<Entry>, Problem> {
    let reader =
        Reader::games(Cursor::new(bytes.into()), rules).map_err(|error| ProblemKind::Input.at(1, error))?;
    let entries = reader.collect::<Result<Vec<_>, _>>()?;
    if entries.is_empty() { Err(ProblemKind::Empty.at(1, NO_GAME)) } else { Ok(entries) }
}

/// Reads any of the formats, which it tells apart by their content, and holds one game at a time.
///
/// Each item is a game, or what is wrong with one. Only input that is not text, is past the limit of size, or
/// leaves its rules in doubt ends the reading early.
pub struct Reader {
    lines: Lines,
    drafter: Drafter,
    rulebook: Rulebook,
    /// For the games that name no rules, once the first of them has been met.
    inferred: Option<(Rules, RulesBasis)>,
    /// The preset to assume where the evidence allows it, and why.
    expected: Option<(&'static Rules, &'static str)>,
    has_told_of_damage: bool,
}

impl Reader {
    /// Reads as `hnefi convert` does: moves alone on a line are a game, and so are FENs that each follow from the
    /// last by one move.
    ///
    /// `rules` come before a record's own if its game fits them. Without them, the rules of the records that name
    /// none are inferred from the whole input.
    ///
    /// # Errors
    /// If the first bytes cannot be read.
    pub fn games(input: impl Read + Send + 'static, rules: Option<Rules>) -> io::Result<Self> {
        Ok(Self::new(input, rules, true)?.naming_option(RULES_ARGUMENT))
    }

    /// Reads as `hnefi analyze` does: a FEN or moves alone on a line are a [position](Entry::is_bare), and all else
    /// is as for [`games`](Self::games).
    ///
    /// # Errors
    /// If the first bytes cannot be read.
    pub fn positions(input: impl Read + Send + 'static, rules: Option<Rules>) -> io::Result<Self> {
        Ok(Self::new(input, rules, false)?.naming_option(RULES_ARGUMENT))
    }

    /// Sets what messages call the user's way to give the rules, as in `name them with the rules argument`.
    #[must_use]
    pub fn naming_option(mut self, name: &'static str) -> Self {
        self.rulebook.option = name;
        self
    }

    /// Either of those, with messages that speak of `--variant`.
    pub(crate) fn new(
        input: impl Read + Send + 'static,
        variant: Option<Rules>,
        takes_games: bool,
    ) -> io::Result<Self> {
        let rules =
            variant.clone().map_or_else(|| Rules::presets().cloned().collect(), |rules| [rules].into());
        Ok(Self {
            lines: Lines::new(input)?,
            drafter: Drafter::new(Habits { rules, takes_games, is_prompt: false }),
            rulebook: Rulebook::new(variant),
            inferred: None,
            expected: None,
            has_told_of_damage: false,
        })
    }

    /// For a pipe whose writer may wait for the answer to each position. A position is then given without waiting
    /// for more text, and so is all the evidence for its own rules.
    pub(crate) fn prompt(mut self) -> Self {
        self.drafter.habits.is_prompt = !self.drafter.habits.takes_games;
        self
    }

    /// Assumes these rules, for this reason, for the games that name none. A preset yields to evidence against it.
    pub(crate) fn expecting(mut self, rules: &Rules, reason: &'static str) -> Self {
        match Rules::presets().find(|preset| preset.is_same_game(rules)) {
            Some(preset) => self.expected = Some((preset, reason)),
            None => {
                self.drafter.habits.rules =
                    self.drafter.habits.rules.iter().chain([rules]).cloned().collect();
                self.inferred = Some((rules.clone(), RulesBasis::Assumed(reason.to_owned())));
            }
        }
        self
    }

    fn check(&mut self, draft: &Draft) -> Result<Entry, Problem> {
        if let Some(error) = &draft.error {
            return Err(error.clone());
        }
        if let Some(entry) = self.rulebook.replay(draft) {
            return entry;
        }
        let (rules, basis) = self.infer_rules(draft)?;
        match replay(draft, &rules) {
            Ok(entry) => Ok(entry.with_basis(basis)),
            Err(mut error) => {
                error.message += &format!(" (under {}, {})", rules.spec().name, basis.kind());
                Err(self.rulebook.with_advice(error, draft))
            }
        }
    }

    fn infer_rules(&mut self, draft: &Draft) -> Result<(Rules, RulesBasis), Problem> {
        if let Some(inferred) = &self.inferred {
            return Ok(inferred.clone());
        }
        let option = self.rulebook.option;
        let mut survey = Survey::new(self.drafter.habits.takes_games, self.expected, option);
        survey.add(draft);
        if self.drafter.habits.is_prompt && draft.is_bare {
            return survey.conclusion(draft.line);
        }
        let conclusion = match self.read_ahead(&mut survey) {
            Ok(()) => survey.conclusion(draft.line),
            Err(error) => {
                let message =
                    format_args!("cannot read ahead to find the rules, so name them with {option}: {error}");
                Err(ProblemKind::Rules.at(draft.line, message))
            }
        };
        self.inferred = conclusion.as_ref().ok().cloned();
        conclusion.map_err(|error| {
            self.drafter.stop();
            Problem { message: error.message + "; the rest of the file is not read", ..error }
        })
    }

    fn read_ahead(&mut self, survey: &mut Survey) -> io::Result<()> {
        let mut scout = self.drafter.clone();
        self.lines.mark();
        while !survey.has_conflict()
            && self.lines.bytes_since_mark() < MAX_SURVEYED_BYTES
            && let Some(draft) = scout.next(&mut self.lines)
        {
            survey.add(&draft);
        }
        self.lines.rewind()
    }

    /// Takes the lone FENs that carry on the game.
    fn join_fens(&mut self, entry: Entry) -> Entry {
        let mut chain = FenChain::new(entry);
        // Most lines are nothing but the next FEN, and need not go through the parser.
        while let Some(draft) = self
            .drafter
            .peek(&mut self.lines, |text, line| text.parse().is_ok_and(|next| chain.add(&next, line)))
            && lone_fen(draft).is_some_and(|next| chain.add(&next, draft.line))
        {
            self.drafter.next(&mut self.lines);
        }
        chain.finish()
    }

    /// Says once that some text is lost, with the first game that is read after that has been seen.
    fn tell_of_damage(&mut self, entry: &mut Result<Entry, Problem>) {
        let Some(line) = self.drafter.damaged_line.filter(|_| !self.has_told_of_damage) else { return };
        match entry {
            Ok(entry) => entry.warnings.push(ProblemKind::Input.at(line, DAMAGE)),
            Err(error) if error.line == line => error.message += &format!("; {DAMAGE}"),
            Err(_) => return,
        }
        self.has_told_of_damage = true;
    }
}

impl fmt::Debug for Reader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}

impl Iterator for Reader {
    type Item = Result<Entry, Problem>;

    fn next(&mut self) -> Option<Self::Item> {
        let draft = self.drafter.next(&mut self.lines)?;
        let mut entry = self.check(&draft);
        if self.drafter.habits.takes_games && lone_fen(&draft).is_some() {
            entry = entry.map(|entry| self.join_fens(entry));
        }
        self.tell_of_damage(&mut entry);
        Some(entry)
    }
}
