use super::players::uci_info::Thought;
use super::players::uci_options::Offer;
use super::{ResultsLine, merge};
use crate::app::files::fuzz::on_disk;

pub(crate) fn engine_lines(text: &str) {
    for line in text.lines() {
        Offer::parse(line);
        Thought::default().update(line.split_whitespace());
    }
}

pub(crate) fn results(bytes: &[u8]) {
    if let Ok((_, summary)) = merge(&[on_disk(bytes).path().to_owned()], None) {
        ResultsLine::Summary(&summary).to_json();
    }
}
