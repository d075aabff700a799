//! Finds the rules of the games that name none, from all of them together.
//!
//! A clue rules presets out, and clues that leave none are a conflict. A hint only chooses among those that are
//! left, and the choice is then an assumption.

use super::basis::{RulesBasis, assumed_preset};
use super::draft::{Draft, Title};
use super::fen_chain::{FenChain, lone_fen};
use super::problem::{Problem, ProblemKind};
use super::replay::{Entry, first_position, play_while_legal, replay};
use super::rulebook::Rulebook;
use super::tags::{self, EVENT, RESULT, RULES_NOTE};
use crate::notation::preset_names::presets_in_title;
use crate::notation::prose;
use crate::rules::{Reason, Rules, Setup};

/// Where nothing else decides: the default, and then the rules of most games that are played online.
const USUAL_PRESETS: [&str; 2] = ["hnefatafl", "copenhagen"];

/// A preset's name.
type Name = &'static str;

struct Clue {
    fits: Vec<Name>,
    /// Such as `the moves`.
    kind: &'static str,
    line: u64,
}

pub(super) struct Survey {
    /// Whether bare moves and FENs are games. Those of a position may stop anywhere.
    takes_games: bool,
    candidates: Vec<Name>,
    /// Those that it takes to leave just the candidates.
    clues: Vec<Clue>,
    conflict: Option<Problem>,
    /// For each preset, how many hints there are and the kind of the first.
    hints: Vec<(Name, usize, &'static str)>,
    /// The latest FENs as a game, under each preset that joins them all.
    chains: Vec<FenChain>,
    /// The preset under which the first game that fits none goes furthest.
    nearest: Option<Name>,
    /// The preset to assume before any other that is left, and why.
    expected: Option<(Name, &'static str)>,
    /// What messages call the user's way to name the rules.
    option: &'static str,
}

impl Survey {
    pub(super) fn new(
        takes_games: bool,
        expected: Option<(&'static Rules, &'static str)>,
        option: &'static str,
    ) -> Self {
        let (candidates, (clues, hints, chains)) =
            (Rules::presets().map(name_of).collect(), Default::default());
        let expected = expected.map(|(rules, reason)| (name_of(rules), reason));
        Self {
            takes_games,
            candidates,
            clues,
            conflict: None,
            hints,
            chains,
            nearest: None,
            expected,
            option,
        }
    }

    pub(super) fn has_conflict(&self) -> bool {
        self.conflict.is_some()
    }

    pub(super) fn add(&mut self, draft: &Draft) {
        if draft.error.is_some() || Rulebook::statement_in(draft).is_some() {
            return self.end_chains();
        }
        self.add_titles(draft);
        let position = lone_fen(draft);
        if position.as_ref().is_some_and(|position| self.add_next_fen(position, draft.line)) {
            return;
        }
        self.end_chains();
        let fits: Vec<_> = Rules::presets().filter_map(|rules| replay(draft, rules).ok()).collect();
        if fits.is_empty() {
            self.nearest.get_or_insert_with(|| nearest_to(draft));
        } else if draft.has_moves() {
            self.add_game(fits);
        } else if draft.tag(tags::FEN).or(draft.tag(tags::POSITION)).is_some() {
            self.add_position(fits[0].record.game.first_setup(), draft.line);
            self.chains = fits.into_iter().filter(|_| position.is_some()).map(FenChain::new).collect();
        }
    }

    /// False if no move leads there from the last FEN.
    fn add_next_fen(&mut self, position: &Setup, line: u64) -> bool {
        let joins: Vec<_> = self.chains.iter_mut().map(|chain| chain.add(position, line)).collect();
        let (is_joined, mut joins) = (joins.contains(&true), joins.into_iter());
        self.chains.retain(|_| joins.next() == Some(is_joined));
        is_joined
    }

    /// The rules and why, or else why they cannot be told. The first game that needs them begins on `line`.
    pub(super) fn conclusion(mut self, line: u64) -> Result<(Rules, RulesBasis), Problem> {
        self.end_chains();
        if let Some(conflict) = self.conflict {
            return Err(conflict);
        }
        let (name, basis) = self.choose().ok_or_else(|| {
            let (evidence, names) = (self.evidence_with_lines(), prose::alternatives(&self.candidates));
            ProblemKind::Rules.at(
                line,
                format_args!("by {evidence} the rules may be {names}: name them with {}", self.option),
            )
        })?;
        Ok((
            Rules::presets().find(|rules| name_of(rules) == name).expect("it is a preset's name").clone(),
            basis,
        ))
    }

    fn choose(&self) -> Option<(Name, RulesBasis)> {
        if let [name] = self.candidates[..] {
            return Some((name, RulesBasis::Inferred(self.evidence())));
        }
        if let Some((name, reason)) = self.expected.filter(|(name, _)| self.candidates.contains(name)) {
            return Some((name, RulesBasis::Assumed(reason.to_owned())));
        }
        // An error is best told under the rules that the game was most likely played under.
        if let Some(name) = self.nearest.filter(|_| self.clues.is_empty()) {
            return Some((name, RulesBasis::Assumed("no preset fits a game better".to_owned())));
        }
        let hint = |name| self.hints.iter().find(|hint| hint.0 == name);
        let count = |name| hint(name).map_or(0, |hint| hint.1);
        let most = self.candidates.iter().map(|&name| count(name)).max()?;
        let favoured: Vec<_> = self.candidates.iter().copied().filter(|&name| count(name) == most).collect();
        let name = USUAL_PRESETS
            .into_iter()
            .find(|name| favoured.contains(name))
            .or((favoured.len() == 1).then(|| favoured[0]))?;
        let others: Vec<_> = self.candidates.iter().filter(|&&other| other != name).collect();
        let ground = match hint(name) {
            Some((.., kind)) => format!("it is suggested by {kind}"),
            None if name == USUAL_PRESETS[0] => "it is the default".to_owned(),
            None => format!("it fits {}", self.evidence()),
        };
        let others =
            if self.clues.is_empty() { "any other".to_owned() } else { prose::alternatives(&others) };
        Some((name, RulesBasis::Assumed(format!("{ground}, though nothing rules out {others}"))))
    }

    /// This goes into records, where the lines of the file that they came from would mean nothing.
    fn evidence(&self) -> String {
        let mut kinds: Vec<_> = self.clues.iter().map(|clue| clue.kind).collect();
        kinds.dedup();
        prose::list(&kinds)
    }

    fn evidence_with_lines(&self) -> String {
        let sources = self.clues.iter().map(|Clue { kind, line, .. }| format!("{kind} on line {line}"));
        prose::list(&sources.collect::<Vec<_>>())
    }

    fn add_titles(&mut self, draft: &Draft) {
        let event = draft.tag(EVENT).map(|tag| Title::new(presets_in_title(&tag.value), tag.line));
        for Title { presets, line, kind } in
            event.iter().chain(&draft.title).filter(|title| !title.presets.is_empty())
        {
            self.add_clue(presets.iter().map(|rules| name_of(rules)).collect(), kind, *line);
            self.add_hint(name_of(presets[0]), kind);
        }
        if let Some(note) = draft.tag(RULES_NOTE)
            && let Some(name) =
                Rules::presets().map(name_of).find(|&name| Some(name) == assumed_preset(&note.value))
        {
            self.add_hint(name, "an earlier note");
        }
    }

    /// A soldier on a corner is more likely a slip than a sign of rules with no corners, so only the size and the
    /// presets' own starts count.
    fn add_position(&mut self, position: &Setup, line: u64) {
        let presets = |fits: &dyn Fn(&Rules) -> bool| {
            Vec::from_iter(Rules::presets().filter(|rules| fits(rules)).map(name_of))
        };
        self.add_clue(presets(&|rules| rules.size() == position.size), "the board", line);
        self.add_clue(presets(&|rules| position.is_start_of(rules.spec())), "the set-up", line);
    }

    /// `fits` has the game under each preset that allows its moves and makes the captures that it lists.
    fn add_game(&mut self, mut fits: Vec<Entry>) {
        let line = fits[0].line;
        let names =
            |fits: &[Entry], test: &dyn Fn(&Entry) -> bool| {
                let presets = fits.iter().filter(|fit| test(fit)).map(|fit| fit.record.game.rules());
                Vec::from_iter(presets.filter_map(|rules| {
                    Rules::presets().map(name_of).find(|&name| name == rules.spec().name)
                }))
            };
        self.add_clue(names(&fits, &|_| true), "the moves", line);

        // Hosts differ on repetitions, so play past one says nothing.
        let doubts = |fit: &Entry| fit.warnings.len() - usize::from(fit.has_passed_repetition);
        let fewest = fits.iter().map(doubts).min();
        fits.retain(|fit| Some(doubts(fit)) == fewest);
        self.add_clue(names(&fits, &|_| true), "the captures and the result", line);

        let ended = names(&fits, &is_decided_on_the_board);
        if self.takes_games || !fits[0].is_bare {
            self.add_clue(ended.clone(), "a game's ending", line);
        }
        let hinted = if ended.is_empty() { names(&fits, &is_ended_as_stated) } else { ended };
        if hinted.len() < fits.len() {
            hinted.into_iter().for_each(|name| self.add_hint(name, "a game's ending"));
        }
    }

    fn end_chains(&mut self) {
        let games = self.chains.drain(..).map(FenChain::finish);
        let fits: Vec<_> = games.filter(|fit| !fit.record.game.moves().is_empty()).collect();
        if !fits.is_empty() {
            self.add_game(fits);
        }
    }

    /// What fits no preset is no clue.
    fn add_clue(&mut self, fits: Vec<Name>, kind: &'static str, line: u64) {
        if fits.is_empty() || self.has_conflict() || self.candidates.iter().all(|name| fits.contains(name)) {
            return;
        }
        if !self.candidates.iter().any(|name| fits.contains(name)) {
            let (before, now) = (prose::alternatives(&self.candidates), prose::alternatives(&fits));
            let evidence = self.evidence_with_lines();
            let clash =
                format!("by {evidence} the rules are {before}, but by {kind} on line {line} they are {now}");
            let message = format_args!("{clash}: name them with {}", self.option);
            self.conflict = Some(ProblemKind::Rules.at(line, message));
            return;
        }
        self.candidates.retain(|name| fits.contains(name));
        self.clues.retain(|earlier| !fits.iter().all(|name| earlier.fits.contains(name)));
        self.clues.push(Clue { fits, kind, line });
    }

    fn add_hint(&mut self, name: Name, kind: &'static str) {
        match self.hints.iter_mut().find(|hint| hint.0 == name) {
            Some(hint) => hint.1 += 1,
            None => self.hints.push((name, 1, kind)),
        }
    }
}

fn name_of(rules: &'static Rules) -> Name {
    &rules.spec().name
}

/// From a set position, a king on the edge or between two attackers is no sign that the game is over.
fn is_decided_on_the_board(fit: &Entry) -> bool {
    let game = &fit.record.game;
    game.outcome().is_some_and(|outcome| match outcome.reason {
        Reason::Repetition | Reason::MoveLimit => false,
        Reason::KingEscaped | Reason::KingCaptured => game.first_setup().is_start_of(game.rules().spec()),
        _ => true,
    })
}

/// Whether it stops at its first repetition that these rules count, with the result that they give.
fn is_ended_as_stated(fit: &Entry) -> bool {
    let stated = fit.record.tag(RESULT).and_then(tags::winner_of);
    let outcome = fit.record.game.outcome().filter(|outcome| outcome.reason == Reason::Repetition);
    !fit.has_passed_repetition && outcome.is_some_and(|outcome| stated == Some(outcome.winner))
}

fn nearest_to(draft: &Draft) -> Name {
    let reach =
        |rules| first_position(draft, rules).ok().map(|mut game| play_while_legal(&mut game, draft.steps()));
    let furthest = Rules::presets().map(reach).max().flatten();
    Rules::presets().find(|rules| reach(rules) == furthest).map_or(USUAL_PRESETS[0], name_of)
}
