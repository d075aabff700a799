use std::iter;

use super::corpus::HOLD_OUT_EVERY;
use super::draw::{Order, draw};
use super::games::FORMAT;
use super::{Corpus, Outcomes, random_for};
use crate::app::files::fuzz::on_disk;
use crate::eval::network::Layout;
use crate::frames::fuzz::{framed, split};

pub(crate) fn games(bytes: &[u8]) {
    let (header, game) = split(bytes);
    let enough_games = iter::repeat_n(game, HOLD_OUT_EVERY);
    for file in [bytes, &framed(FORMAT, iter::once(header).chain(enough_games))] {
        let file = on_disk(file);
        let paths = [file.path().to_owned()];
        _ = Outcomes::read(&paths, None);
        if let Ok(corpus) = Corpus::read(&paths) {
            let (layout, order) =
                (Layout::new(corpus.rules().spec()), Order::Training { count: 2, hands: 1 });
            draw(&corpus, &layout, order, &mut random_for(0, 0));
        }
    }
}
