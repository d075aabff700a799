//! Which rules a record is under.

use super::basis::{RulesBasis, assumed_preset};
use super::draft::Draft;
use super::problem::{Problem, ProblemKind};
use super::replay::{Entry, replay};
use super::tags::{FEN, POSITION, RULES, RULES_NOTE, VARIANT};
use crate::notation::preset_names::preset_named;
use crate::notation::{Excerpt, prose};
use crate::rules::{Rules, Spec};

impl Entry {
    /// The rules' name and their basis: `copenhagen, inferred from the moves`.
    pub fn rules_note(&self) -> String {
        let name = &self.record.game.rules().spec().name;
        format!("{}, {}", if name.is_empty() { "custom rules" } else { name }, self.basis)
    }

    /// A guess is noted among the tags, in place of an earlier one.
    pub(super) fn with_basis(mut self, basis: RulesBasis) -> Self {
        self.basis = basis;
        self.record.tags.retain(|tag| tag.0 != RULES_NOTE);
        if matches!(self.basis, RulesBasis::Inferred(_) | RulesBasis::Assumed(_)) {
            self.record.put_tag(RULES_NOTE, &self.rules_note());
        }
        self
    }
}

/// Finds the rules that records and the user name.
pub(super) struct Rulebook {
    chosen: Option<Rules>,
    /// What messages call the user's way to choose them.
    pub option: &'static str,
    /// Compiling rules takes longer than reading a game, and a file's games mostly share theirs.
    latest: Option<(String, Rules)>,
}

impl Rulebook {
    pub(super) fn new(chosen: Option<Rules>) -> Self {
        Self { chosen, option: "--variant", latest: None }
    }

    /// The rules that a record states for a fact, as it spells them, and their line.
    pub(super) fn statement_in(draft: &Draft) -> Option<(&str, u64)> {
        let assumed = draft.tag(RULES_NOTE).and_then(|note| assumed_preset(&note.value));
        let is_assumed =
            |rules: &str| rules.split(' ').any(|word| Some(word.trim_start_matches("name:")) == assumed);
        let rules = draft.tag(RULES).filter(|tag| !is_assumed(&tag.value));
        let is_blank = |value: &str| matches!(value, "" | "?" | "-");
        [rules, draft.tag(VARIANT)]
            .into_iter()
            .flatten()
            .find(|tag| !is_blank(&tag.value))
            .map(|tag| (tag.value.as_str(), tag.line))
    }

    /// `None` if neither the record nor the user names the rules.
    pub(super) fn replay(&mut self, draft: &Draft) -> Option<Result<Entry, Problem>> {
        let statement = Self::statement_in(draft);
        let named = statement
            .map(|(text, line)| self.read(text).map_err(|message| ProblemKind::Rules.at(line, message)));
        let as_chosen =
            |rules| replay(draft, rules).map(|entry| entry.with_basis(RulesBasis::User(self.option)));
        Some(match (statement.zip(named), &self.chosen) {
            (None, None) => return None,
            (None, Some(chosen)) => as_chosen(chosen).map_err(|error| self.with_advice(error, draft)),
            (Some(((text, _), Ok(named))), None) if text.contains(':') => replay(draft, &named),
            // One name, such as Tablut, is used for several sets of rules.
            (Some((_, Ok(named))), None) => {
                replay(draft, &named).map_err(|error| self.with_advice(error, draft))
            }
            (Some((_, Ok(named))), Some(chosen)) if is_same_but_for_the_start(&named, chosen) => {
                replay(draft, &named)
            }
            (Some((statement, Ok(named))), Some(chosen)) => self.overrule(draft, statement, &named, chosen),
            // A name is a label for people, and may mean rules that are no preset's.
            (Some(((text, _), Err(error))), _) if text.contains(':') => Err(error),
            (Some(_), Some(chosen)) => as_chosen(chosen).map_err(|error| self.with_advice(error, draft)),
            (Some((_, Err(error))), None) => Err(self.with_advice(error, draft)),
        })
    }

    fn read(&mut self, text: &str) -> Result<Rules, String> {
        if let Some((_, rules)) = self.latest.as_ref().filter(|latest| latest.0 == text) {
            return Ok(rules.clone());
        }
        let rules = match text.parse::<Rules>() {
            Ok(rules) => rules,
            Err(error) if text.contains(':') => return Err(error.to_string()),
            Err(_) => preset_named(text).cloned().ok_or_else(|| {
                format!(
                    "{} is not a preset, so give the game's rules with {}",
                    Excerpt::of(text),
                    self.option
                )
            })?,
        };
        Ok(self.latest.insert((text.to_owned(), rules)).1.clone())
    }

    /// The user's rules hold against the record's, unless its game cannot be played under them.
    fn overrule(
        &self,
        draft: &Draft,
        (text, line): (&str, u64),
        named: &Rules,
        chosen: &Rules,
    ) -> Result<Entry, Problem> {
        let mut overruled = draft.clone();
        overruled.tags.retain(|tag| tag.name != VARIANT);
        if named.spec().start != chosen.spec().start && draft.tag(FEN).or(draft.tag(POSITION)).is_none() {
            overruled.add_tag(FEN, named.spec().start_setup().fen(), line);
        }
        let option = self.option;
        let (text, flag) = (Excerpt::of(text), Excerpt::of(&chosen.name_or_string()));
        let (mut entry, message) = match replay(&overruled, chosen) {
            Ok(entry) => (
                entry.with_basis(RulesBasis::User(self.option)),
                format!("{option} {flag} replaces the record's rules, {text}"),
            ),
            Err(_) => (
                replay(draft, named)?,
                format!("the game does not fit {option} {flag}, so it keeps its own rules, {text}"),
            ),
        };
        entry.warnings.insert(0, ProblemKind::Rules.at(line, message));
        Ok(entry)
    }

    /// For a game that does not fit the rules that it was given.
    pub(super) fn with_advice(&self, mut error: Problem, draft: &Draft) -> Problem {
        // A preset that makes other captures or another result than the record's is a worse guess.
        let fits =
            Rules::presets().filter_map(|rules| Some((replay(draft, rules).ok()?.warnings.len(), rules)));
        let fits: Vec<_> = fits.collect();
        let fewest = fits.iter().map(|fit| fit.0).min();
        let names: Vec<_> =
            fits.iter().filter(|fit| Some(fit.0) == fewest).map(|fit| &fit.1.spec().name).collect();
        if !names.is_empty() {
            error.message += &format!("; with {}, it fits {}", self.option, prose::list(&names));
        } else if draft.is_bare && (1..=2).contains(&draft.steps().count()) {
            error.message += "; if this line carries on a game, that needs turn numbers";
        }
        error
    }
}

/// OpenTafl's format keeps a game's first position, and the moves that are left from there, in its rules.
fn is_same_but_for_the_start(named: &Rules, chosen: &Rules) -> bool {
    let (named, chosen) = (named.spec(), chosen.spec());
    let mut spec = Spec { name: chosen.name.clone(), ..named.clone() };
    if named.start != chosen.start {
        (spec.start, spec.first_to_move) = (chosen.start.clone(), chosen.first_to_move);
        spec.move_limit = named.move_limit.and(chosen.move_limit);
    }
    spec == *chosen
}
