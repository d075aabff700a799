use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::symmetry::Symmetry;
use super::*;
use crate::board::{Bitboard, Side, Square};
use crate::cpu::{Baseline, CpuLevel, InstructionSet, WithInstructionSet};
use crate::files::{Format, push_frame};
use crate::rules::{Game, Setup, Timeline, samples, with_timeline};

fn random_network(rules: &Rules, width: usize) -> Network {
    let mut random = StdRng::seed_from_u64(3);
    let length = Layout::new(rules.spec()).rows() * width / Units::COUNT;
    let units = |_| Units(random.random::<[i8; Units::COUNT]>().map(|weight| (weight / 2).into()));
    Network::new(rules, &(0..length).map(units).collect::<Vec<_>>())
}

fn fresh<B: Bitboard>(network: &Network, position: &crate::rules::Position<B>) -> i32 {
    Accumulators::new(Baseline, network, position, &mut Vec::new(), 0).evaluate(Baseline, position, 0)
}

/// Follows every move of a position, and counts those that capture.
struct FollowMoves<'a, B: Bitboard>(&'a Network, &'a Timeline<B>);

impl<B: Bitboard> WithInstructionSet for FollowMoves<'_, B> {
    type Output = usize;

    fn run<I: InstructionSet>(self, set: I) -> usize {
        let (Self(network, timeline), mut sums, mut captures) = (self, Vec::new(), 0);
        let root = timeline.position();
        let mut accumulators = Accumulators::new(set, network, root, &mut sums, 2);
        for slide in timeline.slides() {
            let child = root.play(timeline.masks(), slide);
            accumulators.follow_move(set, root, 0, slide, &child);
            accumulators.follow_pass(1);
            if child.has_king() {
                assert_eq!(accumulators.evaluate(set, &child, 1), fresh(network, &child));
                assert_eq!(accumulators.evaluate(set, &child.pass(), 2), fresh(network, &child.pass()));
                captures += usize::from(child.quiet_plies() == 0);
            }
        }
        captures
    }
}

#[test]
fn the_score_kept_move_by_move_is_the_fresh_one_on_every_cpu_level() {
    let mut captures = 0;
    for game in samples::games(11, 24).filter(|game| game.rules().size() <= 13).take(90) {
        let network = random_network(game.rules(), 160);
        for level in CpuLevel::ALL {
            captures += with_timeline!(game.timeline(), |timeline| level
                .dispatch::<true, _>(FollowMoves(&network, timeline)));
        }
    }
    assert!(captures > 30, "{captures}");
}

#[test]
fn the_sums_kept_for_the_kings_squares_stay_right_through_games() {
    let rules: Rules = "brandubh".parse().unwrap();
    let (network, mut random) = (random_network(&rules, 160), StdRng::seed_from_u64(4));
    // Each game finds the memory as the last one left it.
    let (mut sums, mut returns) = (Vec::new(), 0);
    with_timeline!(Game::new(&rules).timeline(), |start| for _ in 0..20 {
        let (masks, mut position, mut visited) = (start.masks(), *start.position(), Vec::new());
        let mut accumulators = Accumulators::new(Baseline, &network, &position, &mut sums, 80);
        for ply in 0..80 {
            let Some(slide) = position.slides(masks).choose(&mut random) else { break };
            let child = position.play(masks, slide);
            if child.board_win(masks).is_some() {
                break;
            }
            accumulators.follow_move(Baseline, &position, ply, slide, &child);
            assert_eq!(accumulators.evaluate(Baseline, &child, ply + 1), fresh(&network, &child));
            visited.push(position.king());
            returns += usize::from(child.king() != position.king() && visited.contains(&child.king()));
            position = child;
        }
    });
    assert!(returns > 20, "{returns}");
}

fn inputs(fen: &str) -> Vec<Input> {
    let game = Game::from_fen(&"brandubh".parse().unwrap(), fen).unwrap();
    let layout = Layout::new(game.rules().spec());
    let mut rows = Vec::new();
    with_timeline!(game.timeline(), |timeline| {
        let (position, view) = (timeline.position(), layout.view(timeline.position().king()));
        layout.soldier_rows(view, position, |row| rows.push(row));
        rows.extend(layout.context_rows(view, position));
    });
    rows.sort_unstable();
    rows.into_iter().map(|row| layout.inputs().nth(row).unwrap()).collect()
}

#[test]
fn the_rows_stand_for_the_soldiers_the_turn_and_what_the_king_sees() {
    let soldier = |side, square: &str| Input::Soldier(side, square.parse().unwrap());
    let sight = |is_along_file, place, soldier| Input::Sight { is_along_file, place, soldier };
    let expected = [
        Input::Turn(Side::Defenders),
        soldier(Side::Attackers, "f2"),
        soldier(Side::Attackers, "c7"),
        soldier(Side::Defenders, "c5"),
        sight(false, 0, None),
        sight(true, 0, None),
        sight(false, 5, Some(Side::Attackers)),
        sight(true, 4, Some(Side::Defenders)),
    ];
    assert_eq!(inputs("2a4/7/2d4/7/7/2k2a1/7 d"), expected);
}

#[test]
fn a_turned_board_has_the_same_score() {
    for variant in ["tablut-ashton", "copenhagen-13"] {
        let rules: Rules = variant.parse().unwrap();
        let network = random_network(&rules, 32);
        let game = |symmetry: Symmetry| {
            let pieces = [(2, 1, 2), (6, 1, 0), (2, 6, 1), (1, 7, 0)].map(|(file, rank, piece)| {
                (symmetry.apply(rules.size(), Square::at(file, rank)), crate::Piece::ALL[piece])
            });
            let setup = Setup { pieces: pieces.into(), ..rules.spec().start_setup() };
            Game::from_setup(&rules, setup).unwrap()
        };
        let score = |symmetry| {
            with_timeline!(game(symmetry).timeline(), |timeline| fresh(&network, timeline.position()))
        };
        let scores: Vec<_> = Symmetry::all_of(rules.spec()).into_iter().map(score).collect();
        assert!(scores[0] != 0 && scores == [scores[0]; 8], "{variant}: {scores:?}");
    }
}

#[test]
fn only_the_symmetries_of_the_rules_fold_the_zones() {
    let zones = |rules: &str| Layout::new(rules.parse::<Rules>().unwrap().spec()).zones().len();
    assert_eq!(
        ["copenhagen", "brandubh", "brandubh cor:a1,g7", "brandubh cor:a2"].map(zones),
        [21, 10, 16, 49]
    );
}

#[test]
fn a_file_comes_back_whole() {
    let mut network = random_network(&"brandubh".parse().unwrap(), 160);
    network.calibration = Calibration { percent: 123, draws: 45 };
    let copy = Network::read(&network.to_bytes()[..]).unwrap();
    assert!(copy.weights().eq(network.weights()) && copy.rules == network.rules);
    assert_eq!((copy.width(), copy.calibration), (160, network.calibration));
}

#[test]
fn a_header_that_does_not_fit_the_weights_or_this_release_is_refused() {
    let network = random_network(&"brandubh".parse().unwrap(), 32);
    let (bytes, format) = (network.to_bytes(), Format { kind: "network", version: 1 });
    for (field, value, cause) in [
        ("/architecture/width", 64.into(), "damaged"),
        ("/architecture/width", 1_000_000.into(), "1000000 hidden units"),
        ("/architecture/activation", "ReLU".into(), "an architecture that this release does not know"),
        ("/calibration/percent", 0.into(), "calibration"),
        ("/rules", "dim:8".into(), "its rules are not valid"),
    ] {
        let (mut header, mut frames): (serde_json::Value, _) = format.open(&bytes[..]).unwrap();
        *header.pointer_mut(field).unwrap() = value;
        let mut changed = format.begin(&header);
        push_frame(&mut changed, &frames.expect(usize::MAX).unwrap());
        let error = Network::read(&changed[..]).err().unwrap().to_string();
        assert!(error.contains(cause), "{field}: {error}");
    }
}
