use std::path::{Path, PathBuf};

use rand::RngExt;

use super::draw::{Order, draw};
use super::factors::{Factors, Pace};
use super::games::{PlayedGame, Ply};
use super::gradient::Gradient;
use super::model::Model;
use super::samples::{Gauged, Goal, Samples};
use super::targets::targets;
use super::*;
use crate::app::files::Shard;
use crate::board::Side;
use crate::cpu::Baseline;
use crate::engine::Evaluation;
use crate::eval::network::{Gauges, Layout, Tense};
use crate::eval::{Evaluator, SCORE_SCALE, Workspace};
use crate::rules::{Game, Rules, with_timeline};

fn rules() -> Rules {
    "brandubh".parse().unwrap()
}

fn self_play(directory: &Path, games: u32) -> PathBuf {
    let (path, evaluation) = (directory.join("games"), Evaluation::Handwritten);
    let series = SelfPlay {
        rules: rules(),
        evaluation,
        starts: Starts::default(),
        nodes: 100,
        random_moves: true,
        seed: 5,
        shard: Shard::WHOLE,
    };
    series.fill(&path, games, |_| Ok(())).unwrap();
    path
}

fn random_model(layout: &Layout, width: usize) -> Model {
    let (mut model, mut random) = (Model::zeroed(layout, width), random_for(1, 1));
    model.weights.iter_mut().for_each(|floats| floats.0.fill_with(|| random.random_range(-0.2..0.23)));
    model
}

#[test]
fn the_gradient_is_the_slope_of_the_loss() {
    const STEP: f32 = 0.001;
    let directory = tempfile::tempdir().unwrap();
    let (corpus, layout) =
        (Corpus::read(&[self_play(directory.path(), 60)]).unwrap(), Layout::new(rules().spec()));
    let mut samples =
        draw(&corpus, &layout, Order::Scores { count: 12, hands: 1 }, &mut random_for(0, 0)).remove(0);
    samples.list.retain(|sample| sample.gauged.past.is_some());
    samples.list.truncate(3);
    samples.list[0].goal = Goal::Push(0.3);
    let (samples, mut model, mut gradient) =
        (Samples::batch([&samples]), random_model(&layout, 64), Gradient::zeroed(&layout, 64));
    gradient.add(&model, &samples);
    // A forecast's target is the score as it stands, which a change of the weights must not move.
    let share = |log_odds: f32| 1.0 / (1.0 + (-log_odds).exp());
    let score = |sample: &samples::Sample| {
        share(model.log_odds(&samples, sample, sample.gauged.present, Tense::Present))
    };
    let scores: Vec<_> = samples.list.iter().map(score).collect();
    let loss = |model: &Model| {
        let forecast_loss = |(sample, &score): (&samples::Sample, &f32)| {
            let log_odds = model.log_odds(&samples, sample, sample.gauged.past.unwrap(), Tense::Past);
            let push = if let Goal::Push(push) = sample.goal { push } else { 0.0 };
            gradient::FORECAST_SHARE * (log_odds.exp().ln_1p() - (score + push) * log_odds)
        };
        3.0 * model.mean_loss(&samples) as f32
            + samples.list.iter().zip(&scores).map(forecast_loss).sum::<f32>()
    };
    let (mut steep, mut wrong) = (0, 0);
    for (index, lane) in
        (0..model.weights.len()).flat_map(|index| (1..32).step_by(5).map(move |lane| (index, lane)))
    {
        let weight = model.weights[index].0[lane];
        let [above, below, here] = [STEP, -STEP, 0.0].map(|step| {
            model.weights[index].0[lane] = weight + step;
            loss(&model)
        });
        let claimed = gradient.slopes.weights[index].0[lane];
        steep += u32::from(claimed.abs() > 0.005);
        // A unit may saturate within a step, which bends the slope on that side.
        let slopes = [(above - here) / STEP, (here - below) / STEP];
        wrong += u32::from(slopes.iter().all(|slope| (slope - claimed).abs() > 0.002));
    }
    assert!(steep > 50 && wrong == 0, "{wrong} wrong, of {steep} steep");
}

#[test]
fn the_rounded_network_scores_and_forecasts_as_the_model_does() {
    let directory = tempfile::tempdir().unwrap();
    let layout = Layout::new(rules().spec());
    let model = random_model(&layout, 64);
    let (network, mut workspace) = (model.to_network(&rules()), Workspace::default());
    let (mut largest, mut forecasts) = (0.0_f32, 0);
    let compare = |_: &_, rules: &Rules, played: &PlayedGame| {
        let mut game = Game::from_fen(rules, &played.fen)?;
        for ply in &played.plies {
            with_timeline!(game.timeline(), |timeline| {
                let (masks, position) = (timeline.masks(), timeline.position());
                let (readings, slide) = (
                    Gauges::new(masks).read(Baseline, position),
                    position.slide_of(masks, ply.step).unwrap(),
                );
                let sign = if game.side_to_move() == Side::Defenders { 1.0 } else { -1.0 };
                let mut compare = |position: &_, tense, rounded: i32| {
                    let (mut samples, gauged) =
                        (Samples::default(), Gauged { present: readings, past: None });
                    samples.add(
                        (&layout, layout.view(timeline.position().king())),
                        position,
                        gauged,
                        Goal::Share(0.5),
                    );
                    let exact = sign
                        * SCORE_SCALE as f32
                        * model.log_odds(&samples, &samples.list[0], readings, tense);
                    assert!((exact - rounded as f32).abs() < 30.0, "{exact} {rounded} {}", game.fen());
                    largest = largest.max(exact.abs());
                };
                let mut evaluator =
                    Evaluator::new(Baseline, (masks, position), Some(&network), &mut workspace, 0);
                compare(position, Tense::Present, evaluator.evaluate(Baseline, position, 0));
                let child = position.play(masks, slide);
                if corpus::is_forecast(position, &child) {
                    compare(
                        &child,
                        Tense::Past,
                        evaluator.forecast(Baseline, position, 0, &[slide], &mut [0]).sum(),
                    );
                    forecasts += 1;
                }
            });
            game.play(ply.step)?;
        }
        Ok(())
    };
    games::read_all(&[self_play(directory.path(), 10)], compare).unwrap();
    assert!(largest > 150.0 && forecasts > 30, "{largest} {forecasts}");
}

#[test]
fn learning_from_rivals_alone_brings_the_network_to_the_moves_that_were_played() {
    let directory = tempfile::tempdir().unwrap();
    let (corpus, layout) =
        (Corpus::read(&[self_play(directory.path(), 60)]).unwrap(), Layout::new(rules().spec()));
    let (mut model, mut gradient) = (random_model(&layout, 32), Gradient::zeroed(&layout, 32));
    let mut factors = Factors::of(&layout, &model);
    let learn = |step| {
        let order = Order::Rivals { count: 500, network: &model.to_network(&rules()) };
        let pairs = Samples::batch(&draw(&corpus, &layout, order, &mut random_for(0, step)));
        gradient.add(&model, &pairs);
        factors.descend(&mut gradient.slopes, Pace { rate: 0.004, decay: 10.0 }, &mut model);
        pairs.list.len() / 2
    };
    let disagreements: Vec<_> = (0..60).map(learn).collect();
    assert!(disagreements[59] + 50 < disagreements[0], "{disagreements:?}");
}

#[test]
fn a_network_splits_into_factors_that_add_up_to_it() {
    let layout = Layout::new(rules().spec());
    let (network, mut sum) = (random_model(&layout, 32).to_network(&rules()), Model::zeroed(&layout, 32));
    Factors::of(&layout, &Model::of(&network, 32, &mut random_for(0, 0))).write_to(&mut sum);
    assert!(sum.to_network(&rules()).weights().eq(network.weights()));
}

#[test]
fn a_widened_network_scores_as_before() {
    let (network, game) =
        (random_model(&Layout::new(rules().spec()), 32).to_network(&rules()), Game::new(&rules()));
    let wider = Model::of(&network, 160, &mut random_for(0, 0)).to_network(&rules());
    assert_eq!(wider.width(), 160);
    let [before, after] = [network, wider].map(|network| Evaluation::Network(network.into()).score(&game));
    assert!(before == after && before != 0);
}

#[test]
fn a_result_fades_with_distance_and_stops_at_a_random_move() {
    let ply = |score| Ply { step: "a2a3".parse().unwrap(), score };
    let plies = [Some(300), None, Some(0), Some(0)].map(ply).into();
    let targets = targets(&PlayedGame { fen: String::new(), plies, winner: Some(Side::Attackers) });
    let percents: Vec<_> = targets.iter().map(|target| target.map(|share| (100.0 * share).round())).collect();
    assert_eq!(percents, [Some(73.0), None, Some(14.0), Some(8.0)]);
}

#[test]
fn training_learns_and_a_resumed_run_ends_in_the_same_network() {
    let directory = tempfile::tempdir().unwrap();
    let corpus = Corpus::read(&[self_play(directory.path(), 200)]).unwrap();
    let epochs = 1.5 * training::ROUND as f64 / corpus.positions as f64;
    let (plan, checkpoint) =
        (Plan { width: 32, epochs, seed: 1, rate: None }, directory.path().join("checkpoint"));
    let start = |plan| Training::start(&corpus, plan, None, &checkpoint);
    let finish = |mut training: Training<'_>| {
        let loss = training.run_round().unwrap();
        assert_eq!(training.rounds_done(), training.rounds());
        (loss, training.network().to_bytes())
    };
    let mut straight = start(plan).unwrap();
    let first_loss = straight.run_round().unwrap();
    straight.save().unwrap();
    let error = start(Plan { seed: 2, ..plan }).err().unwrap();
    assert!(format!("{error:#}").contains("other settings"));
    let resumed = start(plan).unwrap();
    let (straight, resumed) = (finish(straight), finish(resumed));
    assert!(straight == resumed && straight.0 < first_loss - 0.01);
}
