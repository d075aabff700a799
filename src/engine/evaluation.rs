//! Which evaluation the engine uses, and what it says of a position.

use std::path::Path;
use std::sync::Arc;

use crate::board::{Piece, Side, Square};
use crate::cpu::Baseline;
use crate::eval::network::NetworkError;
use crate::eval::{Calibration, Evaluator, Formula, Network, Term, Workspace};
use crate::rules::{Game, Rules, Setup, with_timeline};

/// How an [`Engine`](crate::Engine) scores positions at full strength.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Evaluation {
    /// The built-in network for the rules, or else the hand-written evaluation.
    #[default]
    BuiltIn,
    /// The hand-written evaluation, which is far weaker than a network.
    Handwritten,
    /// This network. On boards of another size, the built-in choice stands in for it.
    Network(Arc<Network>),
}

impl Evaluation {
    /// The network in a file, which must be for the board of any rules given, or the hand-written evaluation for `none`.
    pub(crate) fn load(path: &Path, rules: Option<&Rules>) -> Result<Self, NetworkError> {
        if Self::means_handwritten(path) {
            return Ok(Self::Handwritten);
        }
        let network = Network::open(path)?;
        rules.map(|rules| network.check_board(rules)).transpose()?;
        Ok(network.into())
    }

    pub(crate) fn means_handwritten(path: &Path) -> bool {
        path.as_os_str().eq_ignore_ascii_case("none")
    }

    /// The network that is used under these rules, or `None` for the hand-written evaluation.
    pub fn network_for(&self, rules: &Rules) -> Option<Arc<Network>> {
        match self {
            Self::Handwritten => None,
            Self::Network(network) if network.check_board(rules).is_ok() => Some(Arc::clone(network)),
            Self::Network(_) | Self::BuiltIn => Network::built_in(rules),
        }
    }

    /// What is used under these rules, in words: `the built-in network copenhagen.net`.
    pub fn description(&self, rules: &Rules) -> String {
        match (self, self.network_for(rules), Network::built_in_file(rules)) {
            (Self::Network(own), Some(used), _) if Arc::ptr_eq(own, &used) => {
                format!("a network of your own, trained under {}", own.rules.name_or_string())
            }
            (_, Some(_), Some(file)) => format!("the built-in network {file}"),
            _ => "the hand-written formula".to_owned(),
        }
    }

    /// Whether this is a network that cannot play under these rules.
    pub(crate) fn misfit(&self, rules: &Rules) -> Option<NetworkError> {
        if let Self::Network(network) = self { network.check_board(rules).err() } else { None }
    }

    /// The rules that a network from a file was trained under.
    pub(crate) fn own_rules(&self) -> Option<&Rules> {
        if let Self::Network(network) = self { Some(&network.rules) } else { None }
    }

    /// The end of a sentence about a network that is used under these rules, if they do not play like its own.
    pub(crate) fn difference(&self, rules: &Rules) -> Option<String> {
        let Self::Network(network) = self else { return None };
        let own = Some(&network.rules).filter(|own| own.size() == rules.size() && !network.suits(rules))?;
        Some(format!("was trained under other rules ({}), and may play these badly", own.name_or_string()))
    }

    /// The static score for the side to move, in a game that is not over.
    pub(crate) fn score(&self, game: &Game) -> i32 {
        score(self.network_for(game.rules()).as_deref(), game)
    }

    /// What the static score is made of, for the side to move in a game that is not over.
    pub(crate) fn explain(&self, game: &Game) -> Explanation {
        let Some(network) = self.network_for(game.rules()) else {
            let sign = if game.side_to_move() == Side::Defenders { 1 } else { -1 };
            let terms = with_timeline!(game.timeline(), |timeline| Formula::new(timeline.masks())
                .explain(timeline.position()));
            return Explanation::Terms(terms.into_iter().map(|(term, value)| (term, sign * value)).collect());
        };
        let (setup, whole) = (game.setup(), score(Some(&network), game));
        let worth = |&(square, piece): &(Square, Piece)| {
            // The score does not depend on a chain, which might not be able to go on without this piece.
            let mut without = Setup { runner: None, ..setup.clone() };
            without.pieces.retain(|entry| entry.0 != square);
            let without = Game::from_setup(game.rules(), without).ok()?;
            Some((square, piece, whole - score(Some(&network), &without)))
        };
        Explanation::Soldiers(
            setup.pieces.iter().filter(|entry| entry.1 != Piece::King).filter_map(worth).collect(),
        )
    }
}

impl From<Network> for Evaluation {
    fn from(network: Network) -> Self {
        Self::Network(Arc::new(network))
    }
}

pub(crate) enum Explanation {
    /// The hand-written evaluation is the sum of these.
    Terms(Vec<(Term, i32)>),
    /// A network has no terms, but each soldier's absence would lower its score by this much.
    Soldiers(Vec<(Square, Piece, i32)>),
}

fn score(network: Option<&Network>, game: &Game) -> i32 {
    let mut workspace = Workspace::default();
    let score = with_timeline!(game.timeline(), |timeline| {
        let root = (timeline.masks(), timeline.position());
        Evaluator::new(Baseline, root, network, &mut workspace, 0).evaluate(Baseline, root.1, 0)
    });
    Calibration::of(network, game.rules()).apply(score)
}

#[cfg(all(test, feature = "networks"))]
mod tests {
    use super::*;

    #[test]
    fn every_soldier_is_explained_in_the_middle_of_a_chain() {
        let fen = "11/9a1/11/7k3/1ad8/11/11/11/1a1a7/11/11 a 1 d3";
        let game = Game::from_fen(&"berserk".parse().unwrap(), fen).unwrap();
        assert!(matches!(Evaluation::default().explain(&game), Explanation::Soldiers(all) if all.len() == 5));
    }
}
