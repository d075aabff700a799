use serde::{Deserialize, Serialize};

use crate::board::Side;
use crate::engine::Level;
use crate::records::{Record, tags};
use crate::rules::{Game, Reason};

/// The sides that people play. The engine has the other, if there is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Humans {
    Attackers,
    Defenders,
    Both,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Conclusion {
    ByRule { winner: Option<Side>, reason: Reason },
    Resignation { winner: Side },
}

impl Conclusion {
    pub(super) fn winner(self) -> Option<Side> {
        match self {
            Self::ByRule { winner, .. } => winner,
            Self::Resignation { winner } => Some(winner),
        }
    }

    /// As records and JSON give it.
    pub(super) fn reason(self) -> String {
        match self {
            Self::ByRule { reason, .. } => reason.to_string(),
            Self::Resignation { .. } => "resignation".to_owned(),
        }
    }
}

/// A game, and who plays it.
#[derive(Clone, Debug)]
pub(crate) struct Contest {
    pub game: Game,
    pub humans: Humans,
    pub level: Level,
    pub seed: Option<u64>,
    /// The side to move has given up.
    pub is_resigned: bool,
}

impl Contest {
    pub(super) fn engine_side(&self) -> Option<Side> {
        match self.humans {
            Humans::Attackers => Some(Side::Defenders),
            Humans::Defenders => Some(Side::Attackers),
            Humans::Both => None,
        }
    }

    pub(super) fn is_engine_to_move(&self) -> bool {
        self.ending().is_none() && self.engine_side() == Some(self.game.side_to_move())
    }

    pub(super) fn ending(&self) -> Option<Conclusion> {
        let by_rule = self
            .game
            .outcome()
            .map(|outcome| Conclusion::ByRule { winner: outcome.winner, reason: outcome.reason });
        by_rule.or(self.is_resigned.then(|| Conclusion::Resignation { winner: !self.game.side_to_move() }))
    }

    /// Takes back a resignation, or else a person's last move and any reply. False if there is neither.
    pub(super) fn undo(&mut self) -> bool {
        if std::mem::take(&mut self.is_resigned) {
            return true;
        }
        let mut earlier = self.game.clone();
        while earlier.undo().is_some() {
            if self.engine_side() != Some(earlier.side_to_move()) {
                self.game = earlier;
                return true;
            }
        }
        false
    }

    pub(super) fn record(&self, ending: Conclusion) -> Record {
        let player = |side| match self.engine_side() {
            Some(engine) if engine == side => format!("Hnefi ({})", self.level),
            _ => "Human".to_owned(),
        };
        let names = [("attackers", player(Side::Attackers)), ("defenders", player(Side::Defenders))];
        let result = [
            (tags::RESULT, tags::result_of(ending.winner()).to_owned()),
            (tags::TERMINATION, ending.reason()),
        ];
        let tags = names.into_iter().chain(result).map(|(name, value)| (name.to_owned(), value)).collect();
        Record { tags, game: self.game.clone(), notes: Vec::new() }
    }
}
