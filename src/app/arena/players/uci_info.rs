//! What an engine's `info` lines say.

use crate::search::Score;

/// The last exact score that an engine has given its best line. A bound says only which way a score lies.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::app::arena) struct Thought {
    pub score: Option<Score>,
    pub depth: Option<u32>,
}

impl Thought {
    pub(in crate::app::arena) fn update<'a>(&mut self, mut words: impl Iterator<Item = &'a str>) {
        let mut said = Self::default();
        while let Some(word) = words.next() {
            match word {
                "string" => break,
                "lowerbound" | "upperbound" => return,
                "multipv" if words.next() != Some("1") => return,
                "depth" => said.depth = words.next().and_then(|depth| depth.parse().ok()),
                "score" => {
                    let number = |word: Option<&str>| word?.parse().ok();
                    said.score = match words.next() {
                        Some("cp") => number(words.next()).map(Score::Centipawns),
                        Some("mate") => number(words.next()).map(Score::Mate),
                        Some("lowerbound" | "upperbound") => return,
                        bare => number(bare).map(Score::Centipawns),
                    };
                }
                _ => {}
            }
        }
        if said.score.is_some() {
            *self = said;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_best_lines_exact_score_is_kept() {
        let mut thought = Thought::default();
        for (line, depth, score) in [
            ("depth 1 score 299 nodes 62 bestmove f8i8", 1, Score::Centipawns(299)),
            ("depth 2 multipv 1 score mate -3 pv a1a2", 2, Score::Mate(-3)),
            ("depth 2 multipv 2 score cp 5", 2, Score::Mate(-3)),
            ("depth 3 score cp 900 upperbound pv a1a2", 2, Score::Mate(-3)),
            ("depth 3 score mate 2 nodes 5 lowerbound", 2, Score::Mate(-3)),
            ("depth 3 score lowerbound cp 900", 2, Score::Mate(-3)),
            ("depth 3 score cp 900 pv a1a2 upperbound", 2, Score::Mate(-3)),
            ("string depth 9 score cp 1", 2, Score::Mate(-3)),
            ("depth 3 currmove a1a2", 2, Score::Mate(-3)),
        ] {
            thought.update(line.split(' '));
            assert_eq!(thought, Thought { score: Some(score), depth: Some(depth) }, "{line}");
        }
    }
}
