//! A board as rows between slashes, with numbers for runs of empty squares.

use std::fmt::Write;

use thiserror::Error;

use crate::board::{MAX_SIZE, MIN_SIZE, Piece, Square};

/// The letters for an attacker, a defender, the king, a commander and a knight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Alphabet {
    /// `a`, `d`, `k`, `c`, `n`, read in either case.
    Fen,
    /// OpenTafl's `t`, `T`, `K`, `c`, `N`.
    OpenTafl,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RowOrder {
    TopFirst,
    BottomFirst,
}

#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub(super) enum RowsError {
    #[error("a board has {MIN_SIZE} to {MAX_SIZE} rows, not {0}")]
    Count(usize),
    #[error("there are {size} rows, but rank {rank} has {found} squares")]
    Length { rank: u8, found: usize, size: u8 },
    #[error("rank {0} has a run of empty squares that is not from 1 to {MAX_SIZE}")]
    Run(u8),
    #[error("{0:?} is not a piece; the pieces are {1}")]
    Letter(char, &'static str),
    #[error("{0:?} is a {1}, a piece that Hnefi does not play")]
    Unplayed(char, &'static str),
}

impl Alphabet {
    pub(super) fn letter(self, piece: Piece) -> char {
        match self {
            Self::Fen => ['a', 'd', 'k', 'c', 'n'][piece as usize],
            Self::OpenTafl => ['t', 'T', 'K', 'c', 'N'][piece as usize],
        }
    }

    fn piece(self, letter: char) -> Result<Piece, RowsError> {
        let wanted = if self == Self::Fen { letter.to_ascii_lowercase() } else { letter };
        let piece = Piece::ALL.into_iter().find(|&piece| self.letter(piece) == wanted);
        piece.ok_or(match (self, letter.to_ascii_lowercase()) {
            (Self::Fen, _) => RowsError::Letter(letter, "a, d and k, and in Berserk c and n"),
            (_, 'c') => RowsError::Unplayed(letter, "commander of the defenders"),
            (_, 'n') => RowsError::Unplayed(letter, "knight of the attackers"),
            (_, 'm') => RowsError::Unplayed(letter, "mercenary"),
            (_, 'g') => RowsError::Unplayed(letter, "guard"),
            _ => RowsError::Letter(letter, "t, T and K, and in Berserk c and N"),
        })
    }
}

/// The size of a square board and its pieces. Slashes before and after the rows are optional.
pub(super) fn read(
    text: &str,
    alphabet: Alphabet,
    order: RowOrder,
) -> Result<(u8, Vec<(Square, Piece)>), RowsError> {
    let rows = text.trim_matches('/').split('/');
    let count = rows.clone().count();
    let size = u8::try_from(count).ok().filter(|size| (MIN_SIZE..=MAX_SIZE).contains(size));
    let size = size.ok_or(RowsError::Count(count))?;
    let mut pieces = Vec::new();
    for (index, mut row) in (0..).zip(rows) {
        let rank = if order == RowOrder::BottomFirst { index } else { size - 1 - index };
        let mut file = 0;
        while let Some(first) = row.chars().next() {
            let digits = row.bytes().take_while(u8::is_ascii_digit).count();
            if digits > 0 {
                let run = row[..digits].parse::<u8>().ok().filter(|run| (1..=MAX_SIZE).contains(run));
                file += usize::from(run.ok_or(RowsError::Run(rank + 1))?);
            } else {
                let piece = alphabet.piece(first)?;
                if file < usize::from(size) {
                    pieces.push((Square::at(file as u8, rank), piece));
                }
                file += 1;
            }
            row = &row[digits.max(1)..];
        }
        if file != usize::from(size) {
            return Err(RowsError::Length { rank: rank + 1, found: file, size });
        }
    }
    Ok((size, pieces))
}

/// The rows with slashes between them, and none before or after.
pub(super) fn write(size: u8, pieces: &[(Square, Piece)], alphabet: Alphabet, order: RowOrder) -> String {
    let mut grid = vec![vec![None; size.into()]; size.into()];
    for &(square, piece) in pieces {
        grid[usize::from(square.rank())][usize::from(square.file())] = Some(piece);
    }
    if order == RowOrder::TopFirst {
        grid.reverse();
    }
    let mut text = String::new();
    for row in grid {
        for run in row.chunk_by(|left, right| left.is_none() && right.is_none()) {
            match run[0] {
                Some(piece) => text.push(alphabet.letter(piece)),
                None => _ = write!(text, "{}", run.len()),
            }
        }
        text.push('/');
    }
    text.pop();
    text
}
