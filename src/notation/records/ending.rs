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
    Win,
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
        "won" | "win" | "wins" | "beat" | "beats" => Meaning::Win,
        "result" | "result:" | "ongoing" | "*" => Meaning::Neutral,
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
    /// By a score or a verb. `Some(None)` for a draw.
    stated_winner: Option<Option<Side>>,
    /// It counts only by itself, since the winner is not named last in "White won against Black".
    last_named: Option<Side>,
    pub termination: Option<&'static str>,
}

impl Ending {
    /// False if the word is none of an ending's.
    pub(super) fn add(&mut self, word: &str) -> bool {
        let Some(meaning) = meaning(word) else { return false };
        match (meaning, self.last) {
            (Meaning::Side(side), _) if names_side(word) => self.last_named = Some(side),
            (Meaning::Side(winner), _) | (Meaning::Win, Some(Meaning::Side(winner))) => {
                self.stated_winner = Some(Some(winner));
            }
            (Meaning::Loss(_), Some(Meaning::Side(loser))) => self.stated_winner = Some(Some(!loser)),
            (Meaning::Draw, _) => self.stated_winner = Some(None),
            _ => {}
        }
        if let Meaning::Loss(cause) = meaning {
            self.termination = cause.or(self.termination);
        }
        // A score is no verb's subject.
        self.last = Some(if names_side(word) { meaning } else { Meaning::Neutral });
        true
    }

    /// `Some(None)` for a draw.
    pub(super) fn named_winner(&self) -> Option<Option<Side>> {
        self.stated_winner.or(self.last_named.map(Some))
    }

    pub(super) fn has_begun(&self) -> bool {
        self.last.is_some()
    }

    /// `Some(None)` for a draw. A bare `resigned` stands where the loser's move would.
    pub(super) fn winner(&self, side_to_move: Side) -> Option<Option<Side>> {
        self.named_winner().or(self.termination.map(|_| Some(!side_to_move)))
    }
}
