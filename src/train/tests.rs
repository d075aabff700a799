use std::path::{Path, PathBuf};

use rand::RngExt;

use super::corpus::{Goal, Samples, targets};
use super::factors::Factors;
use super::games::{PlayedGame, Ply};
use super::model::Model;
use super::*;
use crate::board::Side;
use crate::engine::Evaluation;
use crate::eval::SCORE_SCALE;
use crate::eval::network::Layout;
use crate::files::{NewFile, Shard};
use crate::rules::{Game, Rules, with_timeline};

fn rules() -> Rules {
    "brandubh".parse().unwrap()
}

fn self_play(directory: &Path, games: u32) -> PathBuf {
    let (path, evaluation) = (directory.join("games"), Evaluation::Handwritten);
    let series =
        SelfPlay { rules: rules(), evaluation, nodes: 100, random_moves: true, seed: 5, shard: Shard::WHOLE };
    series.fill(&path, games, |_| {}).unwrap();
    path
}

fn random_model(layout: &Layout, width: usize) -> Model {
    let (mut model, mut random) = (Model::zeroed(layout, width), random_for(1, 1));
    model.weights.iter_mut().for_each(|floats| floats.0.fill_with(|| random.random_range(-0.3..0.35)));
    model
}

#[test]
fn the_gradient_is_the_slope_of_the_loss() {
    const STEP: f32 = 0.001;
    let directory = tempfile::tempdir().unwrap();
    let (corpus, layout) =
        (Corpus::read(&[self_play(directory.path(), 60)]).unwrap(), Layout::new(rules().spec()));
    let mut samples = corpus.draw(&layout, 3, &mut random_for(0, 0));
    samples.list[0].goal = Goal::Push(0.3);
    samples.sort(0..3);
    let (mut model, mut gradient) = (random_model(&layout, 64), Model::zeroed(&layout, 64));
    model.learn(&samples, 0..3, &mut gradient);
    let (mut steep, mut wrong) = (0, 0);
    for (index, lane) in
        (0..model.weights.len()).flat_map(|index| (1..32).step_by(3).map(move |lane| (index, lane)))
    {
        let weight = model.weights[index].0[lane];
        let [above, below, here] = [STEP, -STEP, 0.0].map(|step| {
            model.weights[index].0[lane] = weight + step;
            3.0 * model.mean_loss(&samples) as f32
        });
        let claimed = gradient.weights[index].0[lane];
        steep += u32::from(claimed.abs() > 0.005);
        // A unit may saturate within a step, which bends the slope on that side.
        let slopes = [(above - here) / STEP, (here - below) / STEP];
        wrong += u32::from(slopes.iter().all(|slope| (slope - claimed).abs() > 0.002));
    }
    assert!(steep > 50 && wrong == 0, "{wrong} wrong, of {steep} steep");
}

#[test]
fn the_rounded_network_scores_as_the_model_does() {
    let directory = tempfile::tempdir().unwrap();
    let layout = Layout::new(rules().spec());
    let model = random_model(&layout, 64);
    let evaluation = Evaluation::Network(model.to_network(&rules()).into());
    let mut largest = 0.0_f32;
    let compare = |_: &_, rules: &Rules, played: &PlayedGame| {
        let mut game = Game::from_fen(rules, &played.fen)?;
        for ply in &played.plies {
            let mut samples = Samples::default();
            with_timeline!(game.timeline(), |timeline| {
                let position = timeline.position();
                samples.add(&layout, layout.view(position.king()), position, Goal::Share(0.5));
            });
            let sign = if game.side_to_move() == Side::Defenders { 1.0 } else { -1.0 };
            let exact = sign * SCORE_SCALE as f32 * model.log_odds(&samples, &samples.list[0]);
            assert!((exact - evaluation.score(&game) as f32).abs() < 20.0, "{}", game.fen());
            largest = largest.max(exact.abs());
            game.play(ply.step)?;
        }
        Ok(())
    };
    games::read_all(&[self_play(directory.path(), 10)], compare).unwrap();
    assert!(largest > 300.0);
}

#[test]
fn learning_from_rivals_alone_brings_the_network_to_the_moves_that_were_played() {
    let directory = tempfile::tempdir().unwrap();
    let (corpus, layout) =
        (Corpus::read(&[self_play(directory.path(), 60)]).unwrap(), Layout::new(rules().spec()));
    let (mut model, mut gradient) = (random_model(&layout, 32), Model::zeroed(&layout, 32));
    let mut factors = Factors::of(&layout, &model);
    let learn = |step| {
        let mut pairs = rivals::draw(&corpus, &model.to_network(&rules()), 500, &mut random_for(0, step));
        let count = pairs.list.len();
        pairs.sort(0..count);
        model.learn(&pairs, 0..count, &mut gradient);
        factors.descend(&mut gradient, 0.004, &mut model);
        count / 2
    };
    let disagreements: Vec<_> = (0..60).map(learn).collect();
    assert!(disagreements[59] + 50 < disagreements[0], "{disagreements:?}");
}

#[test]
fn a_network_splits_into_factors_that_add_up_to_it() {
    let layout = Layout::new(rules().spec());
    let (network, mut sum) = (random_model(&layout, 32).to_network(&rules()), Model::zeroed(&layout, 32));
    Factors::of(&layout, &Model::of(&network)).write_to(&mut sum);
    assert!(sum.to_network(&rules()).weights().eq(network.weights()));
}

#[test]
fn a_result_fades_with_distance_and_stops_at_a_random_move() {
    let ply = |score| Ply { step: "a2a3".parse().unwrap(), score };
    let plies = [Some(300), None, Some(0), Some(0)].map(ply).into();
    let targets = targets(&PlayedGame { fen: String::new(), plies, winner: Some(Side::Attackers) });
    let percents: Vec<_> = targets.iter().map(|target| target.map(|share| (100.0 * share).round())).collect();
    assert_eq!(percents, [Some(73.0), None, Some(22.0), Some(13.0)]);
}

#[test]
fn training_learns_and_a_resumed_run_ends_in_the_same_network() {
    let directory = tempfile::tempdir().unwrap();
    let corpus = Corpus::read(&[self_play(directory.path(), 200)]).unwrap();
    let epochs = (3 * training::ROUND as u64 / 2 / corpus.positions) as u32;
    let (plan, checkpoint) = (Plan { width: 32, epochs, seed: 1 }, directory.path().join("checkpoint"));
    let start = |plan| Training::start(&corpus, plan, None, &checkpoint);
    let finish = |mut training: Training<'_>, name| {
        let loss = training.run_round().unwrap();
        assert_eq!(training.rounds_done(), training.rounds());
        training.finish(NewFile::claim(&directory.path().join(name)).unwrap()).unwrap();
        (loss, std::fs::read(directory.path().join(name)).unwrap())
    };
    let mut straight = start(plan).unwrap();
    let first_loss = straight.run_round().unwrap();
    straight.save().unwrap();
    let error = start(Plan { seed: 2, ..plan }).err().unwrap();
    assert!(format!("{error:#}").contains("other settings"));
    let resumed = start(plan).unwrap();
    let (straight, resumed) = (finish(straight, "straight"), finish(resumed, "resumed"));
    assert!(straight == resumed && straight.0 < first_loss - 0.01 && !checkpoint.exists());
}
