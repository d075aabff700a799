use crate::board::Side;
use crate::rules::Game;

/// A game and what is written about it, whatever the file format.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    /// Names and values, in order. The rules and the first position are not among them: the game has those.
    pub tags: Vec<(String, String)>,
    pub game: Game,
    /// One for each move, from the first. Later moves may have none.
    pub comments: Vec<String>,
}

impl Record {
    /// The value of the `result` tag.
    pub(crate) fn result_tag(winner: Option<Side>) -> String {
        let points = match winner {
            Some(Side::Attackers) => 1,
            Some(Side::Defenders) => -1,
            None => 0,
        };
        points.to_string()
    }
}
