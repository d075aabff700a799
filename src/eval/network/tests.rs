use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::board::{Bitboard, Side, Slide, Square, Symmetry};
use crate::cpu::{Baseline, CpuTier, InstructionSet, WithInstructionSet};
use crate::frames::{FileFormat, push_frame};
use crate::rules::{Game, Masks, Position, Setup, Timeline, samples, with_timeline};

fn random_network(rules: &Rules, width: usize) -> Network {
    random_network_of_form(rules, width, Form::Full)
}

fn random_network_of_form(rules: &Rules, width: usize, form: Form) -> Network {
    let mut random = StdRng::seed_from_u64(3);
    let length = Sharing::new(&Layout::new(rules.spec()), form).rows * width / Units::COUNT;
    let units = |_| Units(random.random::<[i8; Units::COUNT]>().map(|weight| (weight / 4).into()));
    Network::new(rules, width, form, (0..length).map(units).collect())
}

fn fresh<B: Bitboard>(network: &Network, masks: &Masks<B>, position: &Position<B>) -> i32 {
    Accumulators::new(Baseline, network, (masks, position), &mut Room::default(), 0)
        .evaluate(Baseline, position, 0)
}

/// Follows every move of a position, and counts those that capture.
struct FollowMoves<'a, B: Bitboard>(&'a Network, &'a Timeline<B>);

impl<B: Bitboard> WithInstructionSet for FollowMoves<'_, B> {
    type Output = usize;

    fn run<I: InstructionSet>(self, set: I) -> usize {
        let (Self(network, timeline), mut sums, mut captures) = (self, Room::default(), 0);
        let (masks, root) = (timeline.masks(), timeline.position());
        let mut accumulators = Accumulators::new(set, network, (masks, root), &mut sums, 2);
        for slide in timeline.slides() {
            let child = root.play(timeline.masks(), slide);
            accumulators.follow_move(set, root, 0, slide, &child);
            accumulators.follow_pass(1);
            if child.has_king() {
                assert_eq!(accumulators.evaluate(set, &child, 1), fresh(network, masks, &child));
                assert_eq!(
                    accumulators.evaluate(set, &child.pass(), 2),
                    fresh(network, masks, &child.pass())
                );
                captures += usize::from(child.quiet_plies() == 0);
            }
        }
        captures
    }
}

#[test]
fn the_score_kept_move_by_move_is_the_fresh_one_on_every_cpu_tier() {
    let mut captures = 0;
    for game in samples::games(11, 24).filter(|game| game.rules().size() <= 13).take(90) {
        let network = random_network(game.rules(), 160);
        for tier in CpuTier::ALL {
            captures += with_timeline!(game.timeline(), |timeline| tier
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
    let (mut sums, mut returns) = (Room::default(), 0);
    with_timeline!(Game::new(&rules).timeline(), |start| for _ in 0..20 {
        let (masks, mut position, mut visited) = (start.masks(), *start.position(), Vec::new());
        let mut accumulators = Accumulators::new(Baseline, &network, (masks, &position), &mut sums, 80);
        for ply in 0..80 {
            let Some(slide) = position.slides(masks).choose(&mut random) else { break };
            let child = position.play(masks, slide);
            if child.board_win(masks).is_some() {
                break;
            }
            accumulators.follow_move(Baseline, &position, ply, slide, &child);
            assert_eq!(accumulators.evaluate(Baseline, &child, ply + 1), fresh(&network, masks, &child));
            visited.push(position.king());
            returns += usize::from(child.king() != position.king() && visited.contains(&child.king()));
            position = child;
        }
    });
    assert!(returns > 20, "{returns}");
}

#[test]
fn a_remembered_score_is_not_given_near_the_move_limit_or_to_another_network() {
    let rules: Rules = "brandubh plies:100".parse().unwrap();
    let (mut room, mut scores) = (Room::default(), Vec::new());
    let [early, late] =
        [0, 80].map(|ply| Game::from_fen(&rules, &format!("7/a6/7/3k3/7/7/3a3 a {ply}")).unwrap());
    for network in [random_network(&rules, 32), random_network(&rules, 64)] {
        with_timeline!(early.timeline(), |timeline| {
            let (masks, late) = (timeline.masks(), Position::new(&late.setup()));
            let mut accumulators = Accumulators::new(Baseline, &network, (masks, &late), &mut room, 1);
            for position in [timeline.position(), &late, &late, timeline.position()] {
                scores.push(accumulators.evaluate(Baseline, position, 0));
                assert_eq!(scores.last(), Some(&fresh(&network, masks, position)));
            }
        });
    }
    assert!(scores[0] != scores[1] && scores[3] != scores[4], "{scores:?}");
}

/// Compares the forecast of each soldier's quiet move with its score, and counts them.
struct Forecasts<'a, B: Bitboard>(&'a Network, &'a Timeline<B>);

impl<B: Bitboard> WithInstructionSet for Forecasts<'_, B> {
    type Output = usize;

    fn run<I: InstructionSet>(self, set: I) -> usize {
        let (Self(network, timeline), mut room) = (self, Room::default());
        let (masks, root) = (timeline.masks(), timeline.position());
        let is_quiet =
            |slide: &Slide| slide.from::<B>() != root.king() && root.play(masks, *slide).quiet_plies() > 0;
        let slides: Vec<_> = root.slides(masks).filter(is_quiet).collect();
        let (mut accumulators, mut forecasts) =
            (Accumulators::new(set, network, (masks, root), &mut room, 0), vec![7; slides.len()]);
        accumulators.evaluate(set, root, 0);
        accumulators.forecast(set, root, 0, &slides, &mut forecasts);
        let scores: Vec<_> =
            slides.iter().map(|&slide| fresh(network, masks, &root.play(masks, slide))).collect();
        assert_eq!(forecasts.into_iter().map(points).collect::<Vec<_>>(), scores);
        scores.len()
    }
}

#[test]
fn without_gauges_a_forecast_is_the_score_after_the_move() {
    let mut moves = 0;
    for game in samples::games(12, 24).filter(|game| game.rules().size() <= 13).take(30) {
        let network = random_network_of_form(game.rules(), 160, Form::Plain);
        for tier in CpuTier::ALL {
            moves += with_timeline!(game.timeline(), |timeline| tier
                .dispatch::<true, _>(Forecasts(&network, timeline)));
        }
    }
    assert!(moves > 1000, "{moves}");
}

#[test]
fn the_gauges_see_a_sealed_corner_a_ring_and_the_move_limit() {
    let read = |rules: &str, fen| {
        let game = Game::from_fen(&rules.parse().unwrap(), fen).unwrap();
        with_timeline!(game.timeline(), |timeline| Gauges::new(timeline.masks())
            .read(Baseline, timeline.position()))
        .0
    };
    let siege = |readings: [u8; 16]| [readings[3], readings[4], readings[15]];
    // The edges and the corners in the defenders' room, and how near the limit is.
    assert_eq!(siege(read("brandubh", "7/7/7/3k3/7/7/3a3 a")), [23, 4, 0]);
    assert_eq!(siege(read("brandubh", "7/7/7/3k3/7/a6/1a5 a")), [21, 3, 0]);
    assert_eq!(siege(read("brandubh plies:100", "7/7/3aa2/2ak1a1/3aa2/7/7 a 75")), [0, 0, 29]);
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
            with_timeline!(game(symmetry).timeline(), |timeline| fresh(
                &network,
                timeline.masks(),
                timeline.position()
            ))
        };
        let scores: Vec<_> = rules.spec().symmetries().into_iter().map(score).collect();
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
    let [rules, other] = ["brandubh", "brandubh ks:w"].map(|rules| rules.parse::<Rules>().unwrap());
    for form in [Form::Plain, Form::Full, Form::Lean] {
        let mut stored = random_network_of_form(&rules, 160, form).stored().to_vec();
        stored[9].0[..5].copy_from_slice(&[-128, 127, -129, 128, i16::MIN]);
        let mut network = Network::new(&rules, 160, form, stored);
        network.calibrate(&rules, Calibration { percent: 123, draws: 45 });
        network.calibrate(&other, Calibration { percent: 67, draws: 89 });
        let copy = Network::read(&network.to_bytes()[..]).unwrap();
        assert!(copy.stored() == network.stored() && copy.rules == rules);
        let own_percent = if form == Form::Plain { 67 } else { 123 };
        assert_eq!([&rules, &other].map(|rules| copy.calibration(rules).percent), [own_percent, 67]);
        assert_eq!((copy.width(), copy.form()), (160, form));
    }
}

#[test]
fn other_rules_get_the_nearest_calibration_and_their_own_scores() {
    let parse = |rules: &str| rules.parse::<Rules>().unwrap();
    let mut network = random_network(&parse("tablut"), 32);
    network.calibrate(&parse("sea-battle"), Calibration { percent: 67, draws: 89 });
    let percents =
        ["tablut safe:n", "sea-battle safe:n"].map(|rules| network.calibration(&parse(rules)).percent);
    assert_eq!(percents, [100, 67]);
    let score = |rules| {
        with_timeline!(Game::new(&parse(rules)).timeline(), |timeline| fresh(
            &network,
            timeline.masks(),
            timeline.position()
        ))
    };
    assert_ne!(score("tablut"), score("tablut linc:y"));
}

#[test]
fn a_lean_network_for_the_largest_board_is_small() {
    let layout = Layout::new("alea-evangelii".parse::<Rules>().unwrap().spec());
    assert!(Sharing::new(&layout, Form::Lean).rows * 10 < layout.rows());
}

#[test]
fn a_header_that_does_not_fit_the_weights_or_this_release_is_refused() {
    let network = random_network(&"brandubh".parse().unwrap(), 32);
    let (bytes, format) = (network.to_bytes(), FileFormat { kind: "network", version: 2 });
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
        (0..2).for_each(|_| push_frame(&mut changed, &frames.expect(usize::MAX).unwrap()));
        let error = Network::read(&changed[..]).err().unwrap().to_string();
        assert!(error.contains(cause), "{field}: {error}");
    }
}
