//! Hands each line to the reader of its format, and gives the drafts in order.

use std::collections::VecDeque;
use std::fmt::Display;
use std::sync::Arc;

use super::bologna::BolognaLog;
use super::draft::Draft;
use super::epd;
use super::json::JsonStream;
use super::lines::Lines;
use super::parser::Parser;
use super::problem::ProblemKind;
use super::result_line::ResultLine;
use super::spreadsheet::{Row, Spreadsheet};
use super::wrapping::{LooseLine, Wrapping};
use crate::notation::moves::UNREADABLE;
use crate::rules::Rules;

/// The most text in one game.
const MAX_MEBIBYTES: usize = 8;
/// A run of lines with no turn numbers is judged by this many.
const MAX_LINES_AHEAD: usize = 1000;
/// The most blank lines between the lines of one such game.
const MAX_GAP: usize = 3;
/// A game with blank lines in it has a line among this many that cannot begin one.
const MAX_DOUBTFUL_LINES: usize = 16;

/// How the text is to be taken.
#[derive(Clone, Debug)]
pub(super) struct Habits {
    /// Those that a record with no tags may be under, with the default first.
    pub rules: Arc<[Rules]>,
    /// Whether bare moves and FENs are games, and not positions.
    pub takes_games: bool,
    /// Whether the writer may be waiting for the answer to a position before it sends more.
    pub is_prompt: bool,
}

/// The lines are apart from it, so that a clone can read ahead.
#[derive(Clone, Debug)]
pub(super) struct Drafter {
    pub habits: Habits,
    parser: Parser,
    spreadsheet: Spreadsheet,
    json: JsonStream,
    log: Option<BolognaLog>,
    /// How the present run of loose lines is read, once that has been judged.
    wrapping: Option<Wrapping>,
    /// The last line of the latest such run that is one game in spite of blank lines.
    end_of_spaced_game: u64,
    /// Lines that have been looked at and not yet taken, or why there are no more.
    ahead: VecDeque<Result<String, String>>,
    has_ended: bool,
    /// The first line with bytes that are not text.
    pub damaged_line: Option<u64>,
}

impl Drafter {
    pub(super) fn new(habits: Habits) -> Self {
        let (parser, spreadsheet, json, ahead) = Default::default();
        Self {
            habits,
            parser,
            spreadsheet,
            json,
            log: None,
            wrapping: None,
            end_of_spaced_game: 0,
            ahead,
            has_ended: false,
            damaged_line: None,
        }
    }

    pub(super) fn next(&mut self, lines: &mut Lines) -> Option<Draft> {
        self.peek(lines, |_, _| false)?;
        self.parser.drafts.pop_front()
    }

    /// Reads on until a game is complete. `takes` is first offered each line between games, with its number.
    pub(super) fn peek(
        &mut self,
        lines: &mut Lines,
        mut takes: impl FnMut(&str, u64) -> bool,
    ) -> Option<&Draft> {
        while self.parser.drafts.is_empty() && !self.has_ended {
            self.parser.line += 1;
            match self.ahead.pop_front().or_else(|| read_line(lines)) {
                Some(Ok(line)) if self.is_idle() && takes(&line, self.parser.line) => {}
                Some(Ok(line)) => self.add_line(&line, lines),
                Some(Err(cause)) => self.give_up(cause),
                None => self.finish(),
            }
            let pending =
                [self.parser.pending_bytes(), self.spreadsheet.pending_bytes(), self.json.pending_bytes()];
            if pending.into_iter().any(|bytes| bytes > MAX_MEBIBYTES << 20) {
                self.refuse_size();
            }
        }
        self.parser.drafts.front()
    }

    /// Gives nothing more, not even what it has read.
    pub(super) fn stop(&mut self) {
        self.parser.drafts.clear();
        self.has_ended = true;
    }

    fn is_idle(&self) -> bool {
        self.parser.is_idle() && !self.spreadsheet.is_open() && !self.json.is_open() && self.log.is_none()
    }

    fn add_line(&mut self, line: &str, lines: &mut Lines) {
        if line.contains(UNREADABLE) {
            self.damaged_line.get_or_insert(self.parser.line);
        }
        let wrapping = self.wrapping.take();
        if self.spreadsheet.is_open() {
            self.add_row(line);
        } else if !self.add_json(line) && !self.add_log(line) {
            self.add_text(line, wrapping, lines);
        }
    }

    /// False if the line is not JSON.
    fn add_json(&mut self, line: &str) -> bool {
        if self.json.is_open() && self.json.is_interrupted_by(line) {
            self.json.finish().into_iter().for_each(|draft| self.parser.add_draft(draft));
        }
        let is_json = self.json.is_open()
            || !self.parser.expects_comment() && JsonStream::begins(line, self.parser.is_between_games());
        if is_json {
            self.parser.end_game();
            self.json
                .add_line(line, self.parser.line)
                .into_iter()
                .for_each(|draft| self.parser.add_draft(draft));
        }
        is_json
    }

    /// False if the line is not in a log.
    fn add_log(&mut self, line: &str) -> bool {
        if self.log.is_none() && !self.parser.expects_comment() && BolognaLog::begins(line) {
            self.parser.end_game();
            self.log = Some(BolognaLog::default());
        }
        let finished = match &mut self.log {
            Some(log) if BolognaLog::goes_on_with(line) => log.add_line(line, self.parser.line),
            _ => self.log.take().and_then(|mut log| log.finish()),
        };
        finished.into_iter().for_each(|draft| self.parser.add_draft(draft));
        self.log.is_some()
    }

    /// False if the line is no row.
    fn add_row(&mut self, line: &str) -> bool {
        match self.spreadsheet.add_line(line, self.parser.line) {
            Some(Row::Game(draft)) => self.parser.add_draft(*draft),
            Some(Row::Nothing) => self.parser.end_game(),
            None => return false,
        }
        true
    }

    /// `wrapping` is that of the line before.
    fn add_text(&mut self, line: &str, wrapping: Option<Wrapping>, lines: &mut Lines) {
        if line.len() > MAX_MEBIBYTES << 20 {
            return self.refuse_size();
        }
        if self.parser.line < self.end_of_spaced_game && line.trim().is_empty() {
            self.wrapping = wrapping;
            return;
        }
        let first_to_move = self.habits.rules[0].spec().first_to_move;
        let fen = self.parser.is_between_games().then(|| epd::fen_of(line, first_to_move)).flatten();
        let line = fen.as_deref().unwrap_or(line);
        let may_be_row = !self.parser.is_in_play() && !self.parser.is_resumed_by(line);
        if may_be_row && self.spreadsheet.has_header() && self.add_row(line) {
            return;
        }
        let unlabelled = self.parser.without_label(line);
        if may_be_row && self.add_row(unlabelled) {
            return;
        }
        let is_loose = wrapping.is_some() || self.parser.is_between_games();
        match is_loose.then(|| LooseLine::read(unlabelled)).flatten() {
            Some(loose) if wrapping.is_some() && loose.may_carry_on() && unlabelled.len() == line.len() => {
                self.wrapping =
                    wrapping.filter(|&wrapping| !loose.has_result || wrapping != Wrapping::OneGame);
                self.parser.add_line(line);
            }
            Some(loose) => self.begin_run(unlabelled, loose, lines),
            None => self.parser.add_line(unlabelled),
        }
    }

    fn begin_run(&mut self, line: &str, first: LooseLine, lines: &mut Lines) {
        let mut run = vec![first];
        self.extend_run(&mut run, 0, lines, |_| true);
        if run.len() == 1 {
            if let Some(length) = self.length_of_spaced_game(&mut run, lines) {
                self.end_of_spaced_game = self.parser.line + length as u64;
                self.wrapping = Some(Wrapping::OneGame);
                self.parser.begin_wrapped_game();
                return self.parser.add_line(line);
            }
            let is_completed = matches!(self.ahead.front(), Some(Ok(next)) if run[0].is_completed_by(next, &self.habits.rules));
            if is_completed || run[0].may_carry_on() && self.is_result_ahead(lines) {
                self.parser.begin_wrapped_game();
            } else {
                self.parser.end_game();
            }
            return self.parser.add_line(line);
        }
        let wrapping = Wrapping::of(&run, &self.habits.rules);
        let (first, last) = (self.parser.line, self.parser.line + run.len() as u64 - 1);
        let doubt = |outcome| {
            let message = format_args!(
                "lines {first} to {last} are legal both as one game and each by itself{outcome}: number the turns \
                 if they are one game, or else put a blank line between them"
            );
            (wrapping == Wrapping::Either).then(|| ProblemKind::Syntax.at(first, message))
        };
        // A list of positions or openings is the usual thing, and nothing is written from it that would last.
        let is_one_game =
            wrapping == Wrapping::OneGame || wrapping == Wrapping::Either && self.habits.takes_games;
        if is_one_game {
            self.parser.begin_wrapped_game().error = doubt("");
            self.parser.add_line(line);
        } else {
            self.parser.end_game();
            self.parser.add_line(line);
            if let Some(draft) = self.parser.drafts.back_mut() {
                draft.warnings.extend(doubt(", and are read each by itself"));
            }
        }
        self.wrapping = Some(if is_one_game { Wrapping::OneGame } else { Wrapping::GameOnEachLine });
    }

    /// Text that is pasted from a page may have blank lines between its turns. If the run's one line begins such
    /// a game, this gives how many more lines that takes.
    fn length_of_spaced_game(&mut self, run: &mut Vec<LooseLine>, lines: &mut Lines) -> Option<usize> {
        let gap = (0..=MAX_GAP).find(|&index| !self.is_blank_ahead(index, lines)).filter(|&gap| gap > 0)?;
        let rules = Arc::clone(&self.habits.rules);
        self.extend_run(run, gap, lines, |run| {
            run.len() == 1 || run.len() < MAX_DOUBTFUL_LINES && Wrapping::of(run, &rules) == Wrapping::Either
        });
        (run.len() > 1 && Wrapping::of(run, &rules) == Wrapping::OneGame).then(|| {
            self.extend_run(run, gap, lines, |_| true);
            (run.len() - 1) * (gap + 1)
        })
    }

    /// Adds the loose lines that might carry on the run, each after `gap` blank ones, while it `needs_more`.
    fn extend_run(
        &mut self,
        run: &mut Vec<LooseLine>,
        gap: usize,
        lines: &mut Lines,
        needs_more: impl Fn(&[LooseLine]) -> bool,
    ) {
        let mut bytes = 0;
        while run.len() < MAX_LINES_AHEAD
            && bytes < MAX_MEBIBYTES << 20
            && !run[run.len() - 1].has_result
            && needs_more(run)
            && let index = run.len() * (gap + 1) - 1
            && (index - gap..index).all(|blank| self.is_blank_ahead(blank, lines))
            && let Some(text) = self.line_ahead(index, lines).map(str::to_owned)
            && let Some(loose) = LooseLine::read(&text).filter(LooseLine::may_carry_on)
            && !self.spreadsheet.takes(&text)
        {
            bytes += text.len();
            run.push(loose);
        }
    }

    /// Whether the next line that is not blank is like `Result: 1-0`.
    fn is_result_ahead(&mut self, lines: &mut Lines) -> bool {
        let next = (0..=MAX_GAP).find(|&index| !self.is_blank_ahead(index, lines));
        next.and_then(|index| ResultLine::read(self.line_ahead(index, lines)?, 0)).is_some()
    }

    fn is_blank_ahead(&mut self, index: usize, lines: &mut Lines) -> bool {
        self.line_ahead(index, lines).is_some_and(|text| text.trim().is_empty())
    }

    /// Those before it must have been looked at.
    fn line_ahead(&mut self, index: usize, lines: &mut Lines) -> Option<&str> {
        if self.ahead.len() == index && (!self.habits.is_prompt || lines.has_more_at_hand()) {
            self.ahead.extend(read_line(lines));
        }
        self.ahead.get(index)?.as_deref().ok()
    }

    fn finish(&mut self) {
        let log = self.log.take().and_then(|mut log| log.finish());
        self.parser.finish();
        self.parser.drafts.extend(self.json.finish().into_iter().chain(self.spreadsheet.finish()).chain(log));
        self.has_ended = true;
    }

    fn refuse_size(&mut self) {
        self.give_up(format_args!("the game is over the limit of {MAX_MEBIBYTES} MiB"));
    }

    fn give_up(&mut self, cause: impl Display) {
        self.parser.abandon(
            ProblemKind::Input
                .at(self.parser.line, format_args!("{cause}; the rest of the file is not read")),
        );
        self.has_ended = true;
    }
}

fn read_line(lines: &mut Lines) -> Option<Result<String, String>> {
    lines.next_line().map_err(|error| error.to_string()).transpose()
}
