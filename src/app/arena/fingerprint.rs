//! Keys that tell whether two positions, or two games, are the same.

use crate::board::{Move, Symmetry};
use crate::rules::{Game, Setup};

/// What the engines made of a game: the position that they took over, however it was reached, and their moves.
pub(super) fn fingerprint(game: &Game, opening_plies: usize) -> String {
    let mut opening = game.clone();
    while opening.moves().len() > opening_plies {
        opening.undo();
    }
    format!("{:016x}", symmetric_key(&opening.setup(), &game.moves()[opening.moves().len()..]))
}

/// A key that the eight turnings and mirrorings of a position, with moves from it, share.
pub(crate) fn symmetric_key(setup: &Setup, moves: &[Move]) -> u64 {
    let key = |symmetry: Symmetry| {
        let turn = |square| {
            let turned = symmetry.apply(setup.size, square);
            [turned.file(), turned.rank()]
        };
        let mut pieces: Vec<_> =
            setup.pieces.iter().map(|&(square, piece)| (turn(square), piece as u8)).collect();
        pieces.sort_unstable();
        let pieces = pieces.into_iter().flat_map(|([file, rank], piece)| [file, rank, piece]);
        let moves = moves.iter().flat_map(|step| [step.from, step.to]).flat_map(turn);
        stable_hash(pieces.chain([setup.side_to_move as u8]).chain(moves))
    };
    Symmetry::ALL.into_iter().map(key).fold(u64::MAX, u64::min)
}

/// FNV-1a, which is the same on every machine and in every release.
pub(super) fn stable_hash(bytes: impl IntoIterator<Item = u8>) -> u64 {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, step)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn print(opening: &str, moves: &str) -> String {
        let mut game = Game::new(&"brandubh".parse().unwrap());
        for step in opening.split(' ').chain(moves.split(' ')) {
            game.play(step.parse().unwrap()).unwrap();
        }
        fingerprint(&game, opening.split(' ').count())
    }

    #[test]
    fn a_game_is_the_same_when_mirrored_or_reached_in_another_order() {
        let game = print("d1c1 d3e3 d7b7", "e3f3 c1b1");
        assert_eq!(print("d7b7 d3e3 d1c1", "e3f3 c1b1"), game);
        assert_eq!(print("d1e1 d3c3 d7f7", "c3b3 e1f1"), game);
        assert_ne!(print("d1c1 d3e3 d7b7", "e3f3 c1d1"), game);
        assert_ne!(print("d1c1 d3e3 d7c7", "e3f3 c1b1"), game);
    }
}
