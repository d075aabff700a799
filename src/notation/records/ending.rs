//! The words after the last move: `resigned`, `Black won.`, `1-0`.

use crate::board::Side;
use crate::notation::moves::DASHES;

/// OpenTafl's sign for resigning, written in place of a move.
pub(super) const RESIGNATION_SIGN: &str = "---";
/// Words that may stand inside an ending, but begin none.
const LINKS: [&str; 11] =
    ["has", "have", "is", "by", "on", "ran", "out", "of", "agreed", "agreement", "repetition"];
const TIMEOUT: &str = "timeout";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Meaning {
    Side(Side),
    /// With the winner, unless it is a draw's.
    Score(Option<Side>),
    Draw,
    Win,
    /// With the cause, if the word gives one.
    Loss(Option<&'static str>),
    /// A loss in "on time", but not in "time trouble".
    Time,
    /// A word that belongs to an ending and decides nothing.
    Neutral,
}

fn plain(word: &str) -> String {
    word.trim_end_matches(['.', '!']).replace(DASHES, "-").to_lowercase()
}

fn meaning(word: &str) -> Option<Meaning> {
    Some(match plain(word).as_str() {
        "black" | "attacker" | "attackers" => Meaning::Side(Side::Attackers),
        "white" | "defender" | "defenders" => Meaning::Side(Side::Defenders),
        "0-1" => Meaning::Score(Some(Side::Attackers)),
        "1-0" => Meaning::Score(Some(Side::Defenders)),
        "1/2-1/2" | "½-½" | "0.5-0.5" => Meaning::Score(None),
        "draw" | "drawn" => Meaning::Draw,
        "resign" | "resigns" | "resigned" | "resignation" | RESIGNATION_SIGN => {
            Meaning::Loss(Some("resignation"))
        }
        "timeout" | "timed" => Meaning::Loss(Some(TIMEOUT)),
        "time" => Meaning::Time,
        "lost" | "lose" | "loses" => Meaning::Loss(None),
        "won" | "win" | "wins" | "beat" | "beats" => Meaning::Win,
        "result" | "result:" | "ongoing" | "*" => Meaning::Neutral,
        _ => return None,
    })
}

pub(super) fn is_ending_word(word: &str) -> bool {
    meaning(word).is_some()
}

pub(super) fn is_link(word: &str) -> bool {
    LINKS.contains(&plain(word).as_str())
}

/// `Black`, but not `0-1`.
pub(super) fn names_side(word: &str) -> bool {
    matches!(meaning(word), Some(Meaning::Side(_)))
}

/// What the words so far say. A winner is `Some(None)` for a draw.
#[derive(Clone, Debug, Default)]
pub(super) struct Ending {
    has_begun: bool,
    /// The side that a verb would speak of.
    subject: Option<Side>,
    follows_link: bool,
    /// By the first score or verb, since the winner is not named last in "White won against Black".
    stated_winner: Option<Option<Side>>,
    stated_termination: Option<&'static str>,
    /// What single words say, which holds only while no unknown word can have changed their sense.
    hinted_winner: Option<Option<Side>>,
    hints_timeout: bool,
    has_unknown_word: bool,
}

impl Ending {
    /// False if the word is none of an ending's.
    pub(super) fn add(&mut self, word: &str) -> bool {
        let Some(meaning) = meaning(word) else {
            self.follows_link = self.has_begun && is_link(word);
            self.has_unknown_word |= self.has_begun && !self.follows_link;
            return self.follows_link;
        };
        let (subject, follows_link) = (self.subject.take(), std::mem::take(&mut self.follows_link));
        let mut stated = None;
        match meaning {
            Meaning::Side(side) => {
                self.subject = Some(side);
                self.hinted_winner = self.hinted_winner.filter(Option::is_none).or(Some(Some(side)));
            }
            Meaning::Draw => self.hinted_winner = Some(None),
            Meaning::Score(winner) => stated = Some(winner),
            // As in "Black almost won".
            Meaning::Win | Meaning::Loss(None) if self.has_unknown_word => {}
            Meaning::Win => stated = subject.map(Some),
            Meaning::Time if !follows_link => {
                self.hints_timeout = true;
                self.hinted_winner = subject.map(|loser| Some(!loser)).or(self.hinted_winner);
            }
            Meaning::Time | Meaning::Loss(_) => {
                let cause = if let Meaning::Loss(cause) = meaning { cause } else { Some(TIMEOUT) };
                self.stated_termination = cause.or(self.stated_termination);
                stated = subject.map(|loser| Some(!loser));
            }
            Meaning::Neutral => {}
        }
        (self.stated_winner, self.has_begun) = (self.stated_winner.or(stated), true);
        true
    }

    pub(super) fn named_winner(&self) -> Option<Option<Side>> {
        self.stated_winner.or(self.hinted_winner.filter(|_| !self.has_unknown_word))
    }

    pub(super) fn termination(&self) -> Option<&'static str> {
        self.stated_termination.or((self.hints_timeout && !self.has_unknown_word).then_some(TIMEOUT))
    }

    pub(super) fn has_begun(&self) -> bool {
        self.has_begun
    }

    pub(super) fn has_unknown_word(&self) -> bool {
        self.has_unknown_word
    }

    /// A bare `resigned` stands where the loser's move would.
    pub(super) fn winner(&self, side_to_move: Side) -> Option<Option<Side>> {
        self.named_winner().or(self.termination().map(|_| Some(!side_to_move)))
    }
}
