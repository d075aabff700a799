//! The formats in which `hnefi analyze` writes a review. `docs/analysis.md` is the manual.

mod json;
mod page;
mod table;

use std::sync::Arc;

pub(crate) use page::page_start;

use crate::board::Side;
use crate::records::{Entry, Record, RulesBasis, tags};
use crate::review::{Review, wording};

/// Where a game or a position was read, and where its rules come from.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    /// Its place in the whole input, from 1.
    pub number: u64,
    pub file: Arc<str>,
    pub line: u64,
    pub basis: RulesBasis,
    /// The rules' name and their basis, in words.
    pub rules_note: String,
}

impl Origin {
    pub(crate) fn of(entry: &Entry, number: u64, file: Arc<str>) -> Self {
        Self { number, file, line: entry.line, basis: entry.basis.clone(), rules_note: entry.rules_note() }
    }
}

/// A record from the input, with the review of its game.
#[derive(Debug)]
pub(crate) struct Analysis {
    pub origin: Origin,
    pub record: Record,
    pub review: Review,
}

impl Analysis {
    pub(crate) fn to_record(&self) -> Record {
        let mut record = self.record.clone();
        self.review.annotate(&mut record).expect("the review is of this record");
        record
    }

    fn place(&self) -> String {
        format!("{}:{}", self.origin.file, self.origin.line)
    }

    fn rules(&self) -> String {
        format!("rules: {}", self.origin.rules_note)
    }

    fn player(&self, side: Side) -> Option<&str> {
        self.record.tag(&side.to_string())
    }

    /// The place in the input, and whatever the record says of the occasion and the result.
    fn particulars(&self) -> String {
        let result = self.record.winner().map(wording::result);
        let [event, date, termination] =
            ["event", "date", tags::TERMINATION].map(|name| self.record.tag(name));
        let place = self.place();
        let parts = [Some(place.as_str()), event, date, result.as_deref(), termination].into_iter().flatten();
        parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
    }
}
