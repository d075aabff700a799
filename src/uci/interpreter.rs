//! What each command does, once its turn has come.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::command::{Command, Debts, Dialect, HELP};
use super::error::CommandError;
use super::go::Go;
use super::job::{Job, NO_MOVE, Work};
use super::options::{self, Setting};
use super::output::Output;
use super::position;
use super::query::{NO_ANSWER, Query};
use crate::cpu::CpuTier;
use crate::engine::{Engine, Evaluation, Explanation};
use crate::notation::{Excerpt, Transcript};
use crate::rules::{Game, Rules};
use crate::search::Signals;
use crate::sync::lock;

pub(super) struct Interpreter {
    /// A running job holds the lock, so only commands that wait for jobs may take it.
    engine: Arc<Mutex<Engine>>,
    output: Arc<Output>,
    /// That of the last greeting.
    dialect: Dialect,
    rules_at_launch: Rules,
    /// The value of the `Variant` option, to which an empty `Rules` goes back.
    variant: Rules,
    rules: Rules,
    /// `None` after a refused `position`, so that a stale one is never searched.
    game: Option<Game>,
    threads: usize,
    lines: usize,
    names_ponder_move: bool,
    shows_chances: bool,
    overhead: Duration,
    /// What the last search was said to score positions with.
    named_evaluation: String,
}

impl Interpreter {
    pub(super) fn new(rules: Rules, output: Arc<Output>) -> Self {
        Self {
            engine: Arc::default(),
            output,
            dialect: Dialect::Uci,
            rules_at_launch: rules.clone(),
            variant: rules.clone(),
            game: Some(Game::new(&rules)),
            rules,
            threads: options::THREADS.default,
            lines: options::MULTI_PV.default,
            names_ponder_move: false,
            shows_chances: false,
            overhead: Duration::from_millis(options::MOVE_OVERHEAD.default as u64),
            named_evaluation: String::new(),
        }
    }

    pub(super) fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Obeys a command, or returns the job that will.
    pub(super) fn obey(&mut self, command: Command) -> Result<Option<Job>, CommandError> {
        match command {
            Command::Greet(dialect) => self.greet(dialect),
            Command::IsReady => {
                // The network is read now, off the clock. A search that holds the engine has done so.
                if let Ok(engine) = self.engine.try_lock() {
                    engine.playing_evaluation().network_for(&self.rules);
                }
                self.output.send("readyok");
            }
            Command::NewGame => lock(&self.engine).new_game(),
            Command::SetOption(text) => self.set(Setting::parse(&text)?)?,
            Command::Position(text) => {
                self.game = None;
                self.game = Some(position::parse(&self.rules, &text?)?);
            }
            Command::Go(go) => match go.and_then(|go| self.search(*go)) {
                Ok(Some(job)) => return Ok(Some(job)),
                Ok(None) => self.output.send(NO_MOVE),
                Err(cause) => {
                    self.output.send_error(cause);
                    self.output.send(NO_MOVE);
                }
            },
            Command::Perft(depth, signals) => {
                let work = Work::Perft { game: self.game()?.clone(), depth, threads: self.threads };
                return Ok(Some(self.job(work, signals)));
            }
            Command::Bench(depth, signals) => {
                return Ok(Some(self.job(Work::Bench { rules: self.rules.clone(), depth }, signals)));
            }
            Command::Query(query) => self.respond(query),
            Command::Undo => {
                self.game
                    .as_mut()
                    .ok_or(CommandError::NoPosition)?
                    .undo()
                    .ok_or(CommandError::NothingToUndo)?;
            }
            Command::Draw => self.draw()?,
            Command::Eval => self.explain()?,
            Command::Help => self.output.send_lines(HELP),
            Command::Refused(error) => return Err(error),
            Command::TurnedAway(debts) => self.pay(debts),
            // The scheduler acts on these as they arrive.
            Command::Stop | Command::PonderHit | Command::Quit | Command::Nothing => {}
        }
        Ok(None)
    }

    fn job(&self, work: Work, signals: Signals) -> Job {
        Job { work, signals, engine: Arc::clone(&self.engine), output: Arc::clone(&self.output) }
    }

    fn game(&self) -> Result<&Game, CommandError> {
        self.game.as_ref().ok_or(CommandError::NoPosition)
    }

    fn greet(&mut self, dialect: Dialect) {
        self.dialect = dialect;
        self.output.send(format_args!("id name Hnefi {}", env!("CARGO_PKG_VERSION")));
        self.output.send("id author the Hnefi developers");
        options::announcements(&self.rules_at_launch).for_each(|line| self.output.send(line));
        self.output.send(format_args!("info string cpu {}", CpuTier::active()));
        self.output.send(if dialect == Dialect::Ugi { "ugiok" } else { "uciok" });
    }

    fn respond(&self, query: Result<Query, CommandError>) {
        let fallback = query.as_ref().map_or(NO_ANSWER, |query| query.fallback());
        match query.and_then(|query| query.answer(self.game()?)) {
            Ok(answer) => self.output.send(format!("response {answer}").trim_end()),
            Err(cause) => {
                self.output.send_error(cause);
                self.release_host(fallback);
            }
        }
    }

    /// A UGI host knows nothing of errors, and waits for ever for a `response`.
    fn release_host(&self, answer: &str) {
        if self.dialect == Dialect::Ugi {
            self.output.send(format_args!("response {answer}"));
        }
    }

    fn pay(&mut self, debts: Debts) {
        self.game.take_if(|_| debts.forgets_position);
        (0..debts.best_moves).for_each(|_| self.output.send(NO_MOVE));
        (0..debts.responses).for_each(|_| self.release_host(NO_ANSWER));
    }

    fn set(&mut self, setting: Setting<'_>) -> Result<(), CommandError> {
        match setting {
            Setting::Hash(megabytes) => lock(&self.engine).set_hash_size(megabytes)?,
            Setting::ClearHash => lock(&self.engine).new_game(),
            Setting::Threads(threads) => {
                lock(&self.engine).set_threads(threads)?;
                self.threads = threads;
            }
            Setting::MultiPv(lines) => self.lines = lines,
            Setting::Ponder(is_on) => self.names_ponder_move = is_on,
            Setting::ShowWdl(is_on) => self.shows_chances = is_on,
            Setting::MoveOverhead(overhead) => self.overhead = overhead,
            Setting::Level(level) => lock(&self.engine).set_level(level),
            Setting::Seed(seed) => lock(&self.engine).set_seed(seed),
            Setting::Variant(rules) => {
                self.variant = rules.clone();
                self.set_rules(rules);
            }
            Setting::Rules(rules) => self.set_rules(rules.unwrap_or_else(|| self.variant.clone())),
            Setting::EvalFile(path) => {
                let load = |path: &str| {
                    Evaluation::load(path.as_ref(), Some(&self.rules))
                        .map_err(|cause| CommandError::Network(Excerpt::of(path), cause))
                };
                lock(&self.engine).set_evaluation(path.map(load).transpose()?.unwrap_or_default());
                self.remark_on_network();
            }
            #[cfg(feature = "tune")]
            Setting::Tunable(tunable, value) => tunable.set(value),
            Setting::LogFile(path) => {
                let open = |path| {
                    Transcript::open(Path::new(path))
                        .map_err(|cause| CommandError::Log(Excerpt::of(path), cause))
                };
                self.output.set_log(path.map(open).transpose()?);
            }
        }
        Ok(())
    }

    fn set_rules(&mut self, rules: Rules) {
        self.game = Some(Game::new(&rules));
        self.rules = rules;
        self.remark_on_network();
    }

    fn remark_on_network(&self) {
        let evaluation = lock(&self.engine).evaluation().clone();
        if let Some(misfit) = evaluation.misfit(&self.rules) {
            self.output.send(format_args!("info string EvalFile is not used: {misfit}"));
        } else if let Some(difference) = evaluation.difference(&self.rules) {
            self.output.send(format_args!("info string EvalFile {difference}"));
        }
    }

    /// `None` if there is no position, for which the error has been given.
    fn search(&mut self, go: Go) -> Result<Option<Job>, CommandError> {
        let Some(game) = self.game.clone() else { return Ok(None) };
        let limits = go.limits(&game)?.lines(self.lines).overhead(self.overhead);
        if game.outcome().is_none() {
            self.name_evaluation(go.is_analysis);
        }
        let work = Work::Search {
            game,
            limits,
            is_analysis: go.is_analysis,
            names_ponder_move: self.names_ponder_move,
            shows_chances: self.shows_chances,
        };
        Ok(Some(self.job(work, go.signals)))
    }

    /// Before the first search, and before each that has another than the last.
    fn name_evaluation(&mut self, is_analysis: bool) {
        let engine = lock(&self.engine);
        let name = if is_analysis { engine.evaluation() } else { engine.playing_evaluation() }
            .description(&self.rules);
        if name != self.named_evaluation {
            self.output.send(format_args!("info string evaluation by {name}"));
            self.named_evaluation = name;
        }
    }

    fn draw(&self) -> Result<(), CommandError> {
        let game = self.game()?;
        self.output.send_lines(&game.diagram());
        self.output.send(format_args!("To move: {}", game.side_to_move()));
        for (label, query) in [("Status", Query::Status), ("Call", Query::Call), ("FEN", Query::Fen)] {
            self.output.send(format_args!("{label}: {}", query.answer(game)?));
        }
        Ok(())
    }

    fn explain(&self) -> Result<(), CommandError> {
        let (game, engine) = (self.game()?, lock(&self.engine));
        let score = engine.evaluate(game).ok_or(CommandError::NothingToEvaluate)?;
        match engine.evaluation().explain(game) {
            Explanation::Terms(terms) => {
                for (term, value) in terms.into_iter().filter(|&(_, value)| value != 0) {
                    self.output.send(format_args!("{value:+6}  {}", term.description()));
                }
            }
            Explanation::Soldiers(soldiers) => {
                for (square, piece, value) in soldiers {
                    self.output.send(format_args!("{value:+6}  the {piece} on {square}"));
                }
            }
        }
        self.output.send(format_args!("Evaluation: {score:+} for the {}", game.side_to_move()));
        Ok(())
    }
}
