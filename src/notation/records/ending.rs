//! The words after the last move: `resigned`, `Black won.`, `1-0`.

use crate::board::Side;
use crate::notation::moves::DASHES;

/// OpenTafl's sign for resigning, written in place of a move.
pub(super) const RESIGNATION_SIGN: &str = "---";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Meaning {
    /// The winner, unless a word of losing follows.
    Side(Side),
    Draw,
    /// With the cause, if the word gives one.
    Loss(Option<&'static str>),
    /// A word that belongs to an ending and decides nothing.
    Neutral,
}

fn meaning(word: &str) -> Option<Meaning> {
    Some(match word.trim_end_matches(['.', '!']).replace(DASHES, "-").to_lowercase().as_str() {
        "black" | "attacker" | "attackers" | "0-1" => Meaning::Side(Side::Attackers),
        "white" | "defender" | "defenders" | "1-0" => Meaning::Side(Side::Defenders),
        "draw" | "drawn" | "1/2-1/2" | "½-½" | "0.5-0.5" => Meaning::Draw,
        "resign" | "resigns" | "resigned" | "resignation" | RESIGNATION_SIGN => {
            Meaning::Loss(Some("resignation"))
        }
        "timeout" | "timed" | "time" => Meaning::Loss(Some("timeout")),
        "lost" | "lose" | "loses" => Meaning::Loss(None),
        "won" | "win" | "wins" | "result" | "result:" | "ongoing" | "*" => Meaning::Neutral,
        _ => return None,
    })
}

pub(super) fn is_ending_word(word: &str) -> bool {
    meaning(word).is_some()
}

/// `Black`, but not `0-1`.
pub(super) fn names_side(word: &str) -> bool {
    matches!(meaning(word), Some(Meaning::Side(_))) && word.starts_with(char::is_alphabetic)
}

/// What the words so far say.
#[derive(Clone, Debug, Default)]
pub(super) struct Ending {
    last: Option<Meaning>,
    /// `Some(None)` for a draw.
    named_winner: Option<Option<Side>>,
    pub termination: Option<&'static str>,
}

impl Ending {
    /// False if the word is none of an ending's.
    pub(super) fn add(&mut self, word: &str) -> bool {
        let Some(meaning) = meaning(word) else { return false };
        match meaning {
            Meaning::Side(side) => self.named_winner = Some(Some(side)),
            Meaning::Draw => self.named_winner = Some(None),
            Meaning::Loss(cause) => {
                self.termination = cause.or(self.termination);
                if let Some(Meaning::Side(loser)) = self.last {
                    self.named_winner = Some(Some(!loser));
                }
            }
            Meaning::Neutral => {}
        }
        // A score names the winner, whatever follows it.
        self.last = Some(if names_side(word) { meaning } else { Meaning::Neutral });
        true
    }

    pub(super) fn has_begun(&self) -> bool {
        self.last.is_some()
    }

    /// `Some(None)` for a draw. A bare `resigned` stands where the loser's move would.
    pub(super) fn winner(&self, side_to_move: Side) -> Option<Option<Side>> {
        self.named_winner.or(self.termination.map(|_| Some(!side_to_move)))
    }
}
