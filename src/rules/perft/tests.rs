use super::{LeafMode, Tally};
use crate::rules::{Game, Reason, Repetition, samples};

/// Larger counts take too long without optimisation.
const MOST_LEAVES: u64 = 10_000_000;

fn total(game: &Game, depth: u32, mode: LeafMode) -> Tally {
    game.tallies(depth, mode, &|| false).into_iter().fold(Tally::default(), |sum, (_, tally)| sum + tally)
}

/// Counts through the referee, and calls `on_ending` with each ending that cuts a sequence short.
fn naive(game: &mut Game, depth: u32, on_ending: &mut impl FnMut(Reason)) -> Tally {
    if depth == 0 {
        return Tally { leaves: 1, key_sum: game.key() };
    }
    game.outcome().inspect(|outcome| on_ending(outcome.reason));
    game.legal_moves().into_iter().fold(Tally::default(), |sum, step| {
        game.play(step).unwrap();
        let tally = naive(game, depth - 1, on_ending);
        game.undo();
        sum + tally
    })
}

#[test]
fn known_counts_hold_in_bulk_and_with_every_move_made() {
    for line in include_str!("../../../tests/data/perft.txt").lines().filter(|line| !line.starts_with('#')) {
        let [variant, fen, counts] = line.split(" | ").collect::<Vec<_>>()[..] else { panic!("{line}") };
        let rules = variant.parse().unwrap();
        let game = if fen == "startpos" { Game::new(&rules) } else { Game::from_fen(&rules, fen).unwrap() };
        let counts = counts.split(' ').map(|count| count.parse::<u64>().unwrap());
        for (depth, count) in (1..).zip(counts.filter(|&count| count <= MOST_LEAVES)) {
            for mode in [LeafMode::Bulk, LeafMode::Make] {
                assert_eq!(total(&game, depth, mode).leaves, count, "{line}: depth {depth}, {mode:?}");
            }
        }
    }
}

#[test]
fn counts_and_key_sums_match_the_referee_under_mixed_rules() {
    let (mut endings, mut banning_games) = (Vec::new(), 0);
    for mut game in samples::games(1, 12).take(300) {
        let context = format!("{} | {} | {:?}", game.rules(), game.first_setup().fen(), game.moves());
        let mut expected = Tally::default();
        // Sparse positions go deep enough for a repetition to lie wholly inside the count.
        for depth in 1..=10 {
            if expected.leaves > 1000 {
                break;
            }
            expected = naive(&mut game, depth, &mut |reason| endings.push(reason));
            assert_eq!(total(&game, depth, LeafMode::Make), expected, "{context}: depth {depth}");
            assert_eq!(
                total(&game, depth, LeafMode::Bulk).leaves,
                expected.leaves,
                "{context}: depth {depth}"
            );
        }
        banning_games += usize::from(game.rules().spec().repetition == Repetition::Ban && game.ply() > 1);
    }
    for reason in [Reason::KingCaptured, Reason::KingEscaped, Reason::Repetition, Reason::MoveLimit] {
        assert!(endings.contains(&reason), "no {reason}");
    }
    assert!(banning_games >= 10, "{banning_games}");
}

#[test]
fn each_repetition_rule_cuts_its_own_sequences() {
    let counts = ["tfr:i", "tfr:d", "rep:ban", "rep:draw2"].map(|rule| {
        let rules = format!("dim:5 spd:1 {rule} start:/1t3/5/5/5/2K2/").parse().unwrap();
        let mut game = Game::new(&rules);
        let expected = naive(&mut game, 10, &mut |_| ());
        assert_eq!(total(&game, 10, LeafMode::Make), expected, "{rule}");
        assert_eq!(total(&game, 10, LeafMode::Bulk).leaves, expected.leaves, "{rule}");
        expected.leaves
    });
    assert!(counts.is_sorted_by(|more, fewer| more > fewer), "{counts:?}");
}

#[test]
fn a_count_that_is_stopped_ends_early() {
    let game = Game::new(&"copenhagen".parse().unwrap());
    assert!(game.tallies(12, LeafMode::Bulk, &|| true).iter().all(|(_, tally)| tally.leaves == 0));
}
