//! The words after the last move: `resigned`, `Black won.`, `1-0`.

use crate::board::Side;
use crate::notation::moves::DASHES;

/// OpenTafl's sign for resigning, written in place of a move.
pub(super) const RESIGNATION_SIGN: &str = "---";
/// Words that may stand inside an ending, but begin none.
const LINKS: [&str; 11] =
    ["has", "have", "by", "on", "ran", "out", "of", "game", "agreed", "agreement", "repetition"];
/// Scores whose dash or halves were saved in an older encoding.
const UNREADABLE_SCORES: [(&str, &str); 4] = [
    ("1\u{fffd}0", "1-0"),
    ("0\u{fffd}1", "0-1"),
    ("\u{fffd}-\u{fffd}", "1/2-1/2"),
    ("\u{fffd}\u{fffd}\u{fffd}", "1/2-1/2"),
];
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

/// Such a score, if the text has nothing after it but a full stop.
pub(super) fn split_unreadable_score(text: &str) -> Option<(&'static str, &str)> {
    let split = |(written, score): (&str, &'static str)| Some((score, text.strip_prefix(written)?));
    UNREADABLE_SCORES
        .into_iter()
        .find_map(split)
        .filter(|(_, rest)| rest.trim_start_matches(['.', ' ']).is_empty())
}

fn plain(word: &str) -> String {
    let word = split_unreadable_score(word).map_or(word, |(score, _)| score);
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
        "result" | "result:" | "winner:" | "ongoing" | "*" => Meaning::Neutral,
        _ => return None,
    })
}

pub(super) fn is_ending_word(word: &str) -> bool {
    meaning(word).is_some()
}

pub(super) fn is_link(word: &str) -> bool {
    LINKS.contains(&plain(word).as_str()) || word.starts_with('(')
}

/// `Black`, but not `0-1`.
pub(super) fn names_side(word: &str) -> bool {
    matches!(meaning(word), Some(Meaning::Side(_)))
}

/// What the words so far say. A winner is `Some(None)` for a draw.
#[derive(Clone, Debug, Default)]
pub(super) struct ClosingWords {
    has_begun: bool,
    /// The side that a verb would speak of, and whether only known words have come since.
    subject: Option<(Side, bool)>,
    previous_word: String,
    /// By the first score or verb, since the winner is not named last in "White won against Black".
    stated_winner: Option<Option<Side>>,
    stated_termination: Option<&'static str>,
    /// What single words say, which holds only while no unknown word can have changed their sense.
    hinted_winner: Option<Option<Side>>,
    hints_timeout: bool,
    has_unknown_word: bool,
}

impl ClosingWords {
    /// False if the word is none of an ending's.
    pub(super) fn add(&mut self, word: &str) -> bool {
        let previous = std::mem::replace(&mut self.previous_word, plain(word));
        let stated = match meaning(word) {
            Some(meaning) => self.interpret(meaning, &previous),
            None if !self.has_begun => return false,
            // As in "Draw by threefold repetition" and "Black by capture".
            None if self.previous_word == "by" && is_ending_word(&previous) => self.named_winner(),
            None if is_link(word) => None,
            None => {
                (self.has_unknown_word, self.subject) = (true, self.subject.map(|(side, _)| (side, false)));
                return false;
            }
        };
        (self.stated_winner, self.has_begun) = (self.stated_winner.or(stated), true);
        true
    }

    /// Takes words that are no part of any sentence before or after them, as a column's are.
    pub(super) fn add_sentence(&mut self, text: &str) {
        let mut sentence = Self::default();
        text.split_whitespace().for_each(|word| _ = sentence.add(word));
        self.stated_winner = self.named_winner().or(sentence.named_winner());
        self.stated_termination = self.termination().or(sentence.termination());
        self.has_unknown_word |= sentence.has_unknown_word;
        self.has_begun |= sentence.has_begun;
    }

    /// The first winner that is stated holds.
    pub(super) fn state(&mut self, winner: Option<Side>) {
        (self.stated_winner, self.has_begun) = (self.named_winner().or(Some(winner)), true);
    }

    /// Gives the winner that the word states.
    fn interpret(&mut self, meaning: Meaning, previous: &str) -> Option<Option<Side>> {
        let subject = self.subject.take();
        let loser = subject.map(|(side, _)| side);
        // "Black almost won" states nothing.
        let near_subject = subject.filter(|&(_, is_near)| is_near).map(|(side, _)| side);
        match meaning {
            Meaning::Side(side) => {
                self.subject = Some((side, true));
                self.hinted_winner = self.hinted_winner.filter(Option::is_none).or(Some(Some(side)));
            }
            Meaning::Draw => self.hinted_winner = Some(None),
            Meaning::Score(winner) => return Some(winner),
            Meaning::Win => return near_subject.map(Some),
            Meaning::Loss(None) => return near_subject.map(|loser| Some(!loser)),
            Meaning::Loss(cause) => {
                self.stated_termination = cause;
                return loser.map(|loser| Some(!loser));
            }
            Meaning::Time if matches!(previous, "on" | "of" | "by") => {
                self.stated_termination = Some(TIMEOUT);
                return near_subject.map(|loser| Some(!loser));
            }
            Meaning::Time if is_link(previous) => self.has_unknown_word = true,
            Meaning::Time => {
                self.hints_timeout = true;
                self.hinted_winner = loser.map(|loser| Some(!loser)).or(self.hinted_winner);
            }
            Meaning::Neutral => {}
        }
        None
    }

    pub(super) fn named_winner(&self) -> Option<Option<Side>> {
        self.stated_winner.or(self.hinted_winner.filter(|_| !self.has_unknown_word))
    }

    pub(super) fn termination(&self) -> Option<&'static str> {
        self.stated_termination.or((self.hints_timeout && !self.has_unknown_word).then_some(TIMEOUT))
    }

    pub(super) fn is_bare_timeout(&self) -> bool {
        self.named_winner().is_none() && self.termination() == Some(TIMEOUT)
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
