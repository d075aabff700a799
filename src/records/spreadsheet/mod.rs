//! Games and positions in the rows of a spreadsheet. A header says what the columns are, and without one their
//! content does.

mod cells;
mod header;
mod row;

use cells::{Cells, Splitter};
use header::Header;

use super::draft::Draft;

const DELIMITERS: [char; 3] = ['\t', ';', ','];
/// What follows one of these may hold a delimiter that parts no columns.
const OPENERS: [char; 3] = ['[', '{', '#'];

#[derive(Clone, Debug, Default)]
pub(super) struct Spreadsheet {
    splitter: Splitter,
    header: Option<Header>,
    /// Of the last row.
    columns: Option<usize>,
    /// A row with a quoted cell that goes on past the end of a line.
    unclosed: Option<Unclosed>,
}

#[derive(Clone, Debug)]
struct Unclosed {
    text: String,
    line: u64,
}

/// What a line of a spreadsheet gives.
pub(super) enum Row {
    Game(Box<Draft>),
    /// A header, an empty row, or part of a row.
    Nothing,
}

impl Spreadsheet {
    pub(super) fn has_header(&self) -> bool {
        self.header.is_some()
    }

    pub(super) fn is_open(&self) -> bool {
        self.unclosed.is_some()
    }

    pub(super) fn pending_bytes(&self) -> usize {
        self.unclosed.as_ref().map_or(0, |unclosed| unclosed.text.len())
    }

    /// `None` if the line is not a spreadsheet's.
    pub(super) fn add_line(&mut self, text: &str, line: u64) -> Option<Row> {
        let Some(mut unclosed) = self.unclosed.take() else { return self.read(text, line) };
        unclosed.text.push('\n');
        unclosed.text.push_str(text);
        if text.matches('"').count().is_multiple_of(2) {
            self.unclosed = Some(unclosed);
            return Some(Row::Nothing);
        }
        let row = self.read(&unclosed.text, unclosed.line);
        Some(row.unwrap_or_else(|| Row::refused(unclosed.line, "the row has no moves")))
    }

    /// Gives an error if a cell is still open.
    pub(super) fn finish(&mut self) -> Option<Draft> {
        Some(Draft::refused(self.unclosed.take()?.line, "a quoted cell has no closing quote"))
    }

    /// Whether a line would be a row, were it added.
    pub(super) fn takes(&mut self, text: &str) -> bool {
        let mut splits = self.splits(text).into_iter();
        splits.any(|cells| {
            self.header.as_ref().is_some_and(|header| header.delimiter == cells.delimiter)
                || row::read(&cells.texts, self.columns, 0).is_some()
        })
    }

    fn read(&mut self, text: &str, line: u64) -> Option<Row> {
        let splits = self.splits(text);
        if let Some(header) = splits.iter().find_map(Header::read) {
            self.header = Some(header);
            return Some(Row::Nothing);
        }
        let by_header = self.header.as_ref().and_then(|header| {
            let cells = splits.iter().find(|cells| cells.delimiter == header.delimiter)?;
            Some((cells, if cells.is_open { Row::Nothing } else { header.read_row(&cells.texts, line)? }))
        });
        let by_content = || {
            splits.iter().find_map(|cells| {
                Some((cells, Row::Game(Box::new(row::read(&cells.texts, self.columns, line)?))))
            })
        };
        let (cells, row) = by_header.or_else(by_content).or_else(|| {
            // The moves may be yet to come.
            splits
                .iter()
                .find(|cells| cells.is_open && self.columns.is_some())
                .map(|cells| (cells, Row::Nothing))
        })?;
        if cells.is_open {
            self.unclosed = Some(Unclosed { text: text.to_owned(), line });
            return Some(Row::Nothing);
        }
        self.columns = Some(cells.texts.len());
        Some(row)
    }

    /// The line as each delimiter would part it, with the most cells first.
    fn splits(&mut self, text: &str) -> Vec<Cells> {
        // Under a header, `#7` is a game's number.
        let number = text.strip_prefix('#').filter(|_| self.has_header());
        let is_numbered =
            number.is_some_and(|number| number.starts_with(|first: char| first.is_ascii_digit()));
        let is_remark = text.trim_start().starts_with(OPENERS) && !is_numbered;
        let is_used =
            |delimiter: char| self.header.as_ref().is_some_and(|header| header.delimiter == delimiter);
        let delimiters = DELIMITERS.into_iter().filter(|&delimiter| {
            !is_remark && (text.contains(delimiter) || is_used(delimiter) && text.starts_with('"'))
        });
        let mut splits: Vec<_> = delimiters.map(|delimiter| self.splitter.split(text, delimiter)).collect();
        splits.retain(|cells| cells.texts.len() > 1 || cells.is_open);
        splits.sort_by_key(|cells| usize::MAX - cells.texts.len());
        splits
    }
}

impl Row {
    fn refused(line: u64, message: impl std::fmt::Display) -> Self {
        Self::Game(Box::new(Draft::refused(line, message)))
    }
}
