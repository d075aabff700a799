//! Reads a file of games or positions, one at a time.

use std::io::{self, Read};

use super::draft::{Draft, Problem};
use super::drafter::{Drafter, Habits};
use super::fen_chain::{FenChain, lone_fen};
use super::lines::Lines;
use super::replay::{Entry, replay};
use super::rulebook::{Rulebook, RulesBasis, with_advice};
use super::survey::Survey;
use crate::rules::Rules;

/// The most text that is read ahead to find the rules.
const MAX_SURVEYED_BYTES: usize = 256 << 20;
const DAMAGE: &str =
    "bytes that are not UTF-8 are read as \u{fffd}, here and further on; save the file as UTF-8";

/// Each item is a game, or what is wrong with one. Only input that is not text, is past the limit of size, or
/// leaves its rules in doubt ends the reading early.
pub(crate) struct Reader {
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
    /// Without a `variant`, the rules of the records that name none are inferred. With `takes_games`, moves alone
    /// on a line are a game and not a position, and so are FENs that each follow from the last by one move.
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
            Err(Problem { line, message }) => {
                let message = format_args!("{message} (under {}, {})", rules.spec().name, basis.kind());
                Err(with_advice(Problem::new(line, message), draft))
            }
        }
    }

    fn infer_rules(&mut self, draft: &Draft) -> Result<(Rules, RulesBasis), Problem> {
        if let Some(inferred) = &self.inferred {
            return Ok(inferred.clone());
        }
        let mut survey = Survey::new(self.drafter.habits.takes_games, self.expected);
        survey.add(draft);
        if self.drafter.habits.is_prompt && draft.is_bare {
            return survey.verdict(draft.line);
        }
        let verdict = match self.read_ahead(&mut survey) {
            Ok(()) => survey.verdict(draft.line),
            Err(error) => {
                let message =
                    format_args!("cannot read ahead to find the rules, so name them with --variant: {error}");
                Err(Problem::new(draft.line, message))
            }
        };
        self.inferred = verdict.as_ref().ok().cloned();
        verdict.map_err(|Problem { line, message }| {
            self.drafter.stop();
            Problem::new(line, format_args!("{message}; the rest of the file is not read"))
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
            Ok(entry) => entry.warnings.push(Problem::new(line, DAMAGE)),
            Err(error) if error.line == line => error.message += &format!("; {DAMAGE}"),
            Err(_) => return,
        }
        self.has_told_of_damage = true;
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
