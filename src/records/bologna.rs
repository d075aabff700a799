//! The game log of the Bologna competition's server. It gives the board, with rank 1 first, and then each move
//! and the board after it, among time stamps and remarks in the language of the machine that ran it.

use std::mem;

use super::draft::{Draft, MAIN, Title};
use super::tags::{FEN, TERMINATION};
use crate::board::{Move, Piece, Side, Square};
use crate::notation::ParseMoveError;
use crate::notation::moves::WrittenMove;
use crate::rules::{Rules, Setup};

const SIZE: u8 = 9;
const PRESET: &str = "tablut-ashton";
/// Every time stamp is followed by the name of a Java class in this package.
const PACKAGE: &str = "it.unibo.ai.";
const BOARD_HEADING: &str = "Stato:";
const PLAYERS_HEADING: &str = "Players:";
const TURNS: [(&str, Side); 2] = [("W", Side::Defenders), ("B", Side::Attackers)];
const RESULTS: [(&str, Option<Side>); 3] =
    [("WW", Some(Side::Defenders)), ("BW", Some(Side::Attackers)), ("D", None)];

#[derive(Clone, Debug, Default)]
pub(super) struct BolognaLog {
    game: Option<Draft>,
    /// The pieces on the last whole board, if the game has had one.
    board: Option<Vec<(Square, Piece)>>,
    rows: Vec<String>,
    /// A move is logged before the server has judged it.
    offered: Option<(Move, u64)>,
}

impl BolognaLog {
    pub(super) fn begins(line: &str) -> bool {
        let is_heading = |message: &str| message == BOARD_HEADING || players_in(message).is_some();
        let is_stamp = line.contains(PACKAGE) && !line.contains(['[', '{']);
        is_stamp || line.trim() == BOARD_HEADING || message_of(line).is_some_and(is_heading)
    }

    /// Whether a line may be the next of a log.
    pub(super) fn goes_on_with(line: &str) -> bool {
        let line = line.trim();
        let is_board = line.len() <= usize::from(SIZE) + 1
            && line.chars().all(|letter| letter.is_ascii_uppercase() || letter == '-');
        is_board || message_of(line).is_some() || move_in(line).is_some() || Self::begins(line)
    }

    /// Gives the game before, if this line begins another.
    pub(super) fn add_line(&mut self, line: &str, number: u64) -> Option<Draft> {
        let line = line.trim();
        if let Some((white, black)) = message_of(line).and_then(players_in) {
            let finished = self.finish();
            self.game(number).add_tag("attackers", black.to_owned(), number);
            self.game(number).add_tag("defenders", white.to_owned(), number);
            return finished;
        }
        if let Some((from, to)) = move_in(line) {
            self.add_offered(&[]);
            match format!("{from}-{to}").parse() {
                Ok(step) => self.offered = Some((step, number)),
                Err(_) => self.game(number).fail(number, ParseMoveError::of(line)),
            }
        } else if line.ends_with(BOARD_HEADING) {
            self.rows.clear();
        } else if line.len() > 2 && line.chars().all(|letter| letter.is_ascii_uppercase()) {
            self.rows.truncate(SIZE.into());
            self.rows.push(line.to_owned());
        } else if TURNS.iter().any(|turn| turn.0 == line) || RESULTS.iter().any(|result| result.0 == line) {
            return self.add_board(line, number);
        }
        None
    }

    pub(super) fn finish(&mut self) -> Option<Draft> {
        self.add_offered(&[]);
        mem::take(self).game
    }

    fn add_board(&mut self, turn: &str, line: u64) -> Option<Draft> {
        let Some(pieces) = read_board(&mem::take(&mut self.rows)) else {
            self.game(line).fail(line, "the board above is not nine rows of O, W, B, K and T");
            return None;
        };
        let side_to_move = TURNS.iter().find(|known| known.0 == turn).map(|known| known.1);
        let is_unexplained = self.board.is_some() && self.offered.is_none();
        let is_start =
            |side_to_move| Setup::new(SIZE, pieces.clone(), side_to_move).is_start_of(preset().spec());
        let finished =
            if is_unexplained && side_to_move.is_some_and(is_start) { self.finish() } else { None };
        match (self.board.replace(pieces.clone()), side_to_move) {
            (None, Some(side_to_move)) => {
                let first = Setup::new(SIZE, pieces, side_to_move);
                self.game(line).add_tag(FEN, first.fen(), line);
            }
            (Some(before), _) if before != pieces && is_unexplained => {
                self.game(line).fail(line, "the log has no move that leads to the board above");
            }
            (Some(before), _) if before != pieces => {
                let is_emptied = |square: &Square| pieces.iter().all(|placed| placed.0 != *square);
                let emptied: Vec<_> = before.iter().map(|placed| placed.0).filter(is_emptied).collect();
                self.add_offered(&emptied);
            }
            _ => {
                if let Some((step, _)) = self.offered.take() {
                    self.game(line).add_tag(TERMINATION, format!("illegal move {step}"), line);
                }
            }
        }
        if let Some(&(_, winner)) = RESULTS.iter().find(|result| result.0 == turn) {
            self.game(line).ending.state(winner);
        }
        finished
    }

    /// The squares that the move has emptied show its captures.
    fn add_offered(&mut self, emptied: &[Square]) {
        let Some((step, line)) = self.offered.take() else { return };
        let captures = emptied.iter().copied().filter(|&square| square != step.from).collect();
        let written = WrittenMove { step, captures, mark: None };
        self.game(line).branches[MAIN].push(written, String::new(), line);
    }

    /// The game being read, which begins here if there is none.
    fn game(&mut self, line: u64) -> &mut Draft {
        self.game.get_or_insert_with(|| Draft {
            title: Some(Title { presets: vec![preset()], line, kind: "the server's log" }),
            ..Draft::new(line)
        })
    }
}

fn preset() -> &'static Rules {
    Rules::presets().find(|rules| rules.spec().name == PRESET).expect("it is a preset's name")
}

/// What follows the level, such as `FINE:` or `BUONO:`.
fn message_of(line: &str) -> Option<&str> {
    let (level, message) = line.split_once(':').filter(|(_, rest)| rest.starts_with(char::is_whitespace))?;
    level
        .trim()
        .chars()
        .all(|letter| letter.is_alphabetic() && !letter.is_lowercase())
        .then_some(message.trim())
}

/// White and Black.
fn players_in(message: &str) -> Option<(&str, &str)> {
    let names = message.strip_prefix(PLAYERS_HEADING)?;
    let (white, black) = names.split_once("\tvs\t").or(names.split_once(" vs "))?;
    Some((white.trim(), black.trim()))
}

fn move_in(line: &str) -> Option<(&str, &str)> {
    let mut words = line.split_whitespace().skip_while(|&word| word != "Pawn").skip(1);
    match [words.next()?, words.next()?, words.next()?, words.next()?] {
        ["from", from, "to", to] => Some((from, to)),
        _ => None,
    }
}

fn read_board(rows: &[String]) -> Option<Vec<(Square, Piece)>> {
    if rows.len() != usize::from(SIZE) || rows.iter().any(|row| row.len() != usize::from(SIZE)) {
        return None;
    }
    let mut pieces = Vec::new();
    for square in Square::all(SIZE) {
        match rows[usize::from(square.rank())].as_bytes()[usize::from(square.file())] {
            b'B' => pieces.push((square, Piece::Attacker)),
            b'W' => pieces.push((square, Piece::Defender)),
            b'K' => pieces.push((square, Piece::King)),
            b'O' | b'T' => {}
            _ => return None,
        }
    }
    Some(pieces)
}
