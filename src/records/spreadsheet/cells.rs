//! Parts a row into its cells.

use std::io::{Cursor, SeekFrom};

use csv::{Position, ReaderBuilder, StringRecord};

#[derive(Debug)]
pub(super) struct Cells {
    pub delimiter: char,
    /// Without their quotes or the space around them.
    pub texts: Vec<String>,
    /// Whether the last lacks its closing quote.
    pub is_open: bool,
}

/// A file may mix rows with other formats, so each row is given to the CSV reader by itself. Building a reader
/// takes longer than reading a game, so one is kept for each delimiter.
#[derive(Debug, Default)]
pub(super) struct Splitter(Vec<(char, csv::Reader<Cursor<String>>)>);

/// It remembers nothing from one row to the next.
impl Clone for Splitter {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Splitter {
    pub(super) fn split(&mut self, row: &str, delimiter: char) -> Cells {
        let index = self.0.iter().position(|kept| kept.0 == delimiter).unwrap_or_else(|| {
            let mut builder = ReaderBuilder::new();
            builder.delimiter(delimiter as u8).has_headers(false).flexible(true);
            self.0.push((delimiter, builder.from_reader(Cursor::default())));
            self.0.len() - 1
        });
        let (reader, mut record) = (&mut self.0[index].1, StringRecord::new());
        *reader.get_mut() = Cursor::new(format!("{row}\n\n"));
        let read = reader
            .seek_raw(SeekFrom::Start(0), Position::new())
            .and_then(|()| reader.read_record(&mut record));
        read.expect("text in memory can be read");
        // A closed row ends at the first of the two line ends.
        let is_open = reader.position().byte() > row.len() as u64 + 1;
        Cells { delimiter, texts: record.iter().map(|cell| cell.trim().to_owned()).collect(), is_open }
    }
}
