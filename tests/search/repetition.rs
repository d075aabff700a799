//! Each rule of repetition, in games that have been going round in circles, against the solver.

use hnefi::{Game, Limits, Move, Score, Side};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::solver::Solver;
use crate::{commands, engine, position, scenes};

const RULES: [&str; 7] = ["tfr:i", "tfr:d", "tfr:w", "tfr:l", "rep:attackers", "rep:draw2", "rep:ban"];
const BOARDS: [&str; 3] = ["ks:w esc:e cor:", "ks:w", "ks:m spd:1"];
const GAMES: usize = 150;
/// Above every evaluation.
const DECISIVE: i32 = 15_000;

/// Which side a score says is winning: 1 for the mover, -1 for the other, 0 for neither.
fn verdict(score: Score) -> i32 {
    match score {
        Score::Mate(moves) => moves.signum(),
        Score::Centipawns(score) if score.abs() > DECISIVE => score.signum(),
        _ => 0,
    }
}

/// Whether the game was one that the solver could decide.
fn check(game: &Game) -> bool {
    let (mover, report) = (game.side_to_move(), engine(1).search(game, &Limits::default().depth(8)));
    let (score, mut next) = (report.lines[0].score, game.clone());
    next.play(report.best_move().unwrap()).unwrap();
    let context = format!("{:?} after\n{}", report.lines[0], commands(game));
    let is_won = Solver::new(game, mover).wins_within(3) == Some(true);
    let is_lost = |game, plies| Solver::new(game, !mover).wins_within(plies) == Some(true);
    if is_won {
        assert_eq!(verdict(score), 1, "{context}");
    } else if is_lost(game, 4) {
        assert_eq!(verdict(score), -1, "{context}");
    }
    assert!(!is_lost(&next, 0) || is_lost(game, 1), "it loses at once: {context}");
    assert!(!is_lost(&next, 3) || verdict(score) == -1, "it overlooks its loss: {context}");
    is_won || is_lost(game, 4)
}

#[test]
fn short_wins_and_losses_are_seen_under_every_rule() {
    let mut rng = StdRng::seed_from_u64(7);
    for rule in RULES {
        let mut decided = 0;
        for _ in 0..GAMES {
            let rules =
                format!("dim:5 start:/2t2/5/t1K1t/5/2t2/ {} {rule}", BOARDS.choose(&mut rng).unwrap());
            let mut game = scenes::scatter(&mut rng, &rules.parse().unwrap());
            for _ in 0..rng.random_range(3..12) {
                game.play(scenes::careless_move(&mut rng, &game)).unwrap();
                if game.outcome().is_some() {
                    game.undo();
                }
            }
            decided += usize::from(check(&game));
        }
        assert!(decided >= GAMES / 4, "{rule}: {decided}");
    }
}

#[test]
fn an_earlier_position_is_no_draw_where_repetition_ends_nothing() {
    let rules = "dim:5 esc:e cor: ks:w sw:w swf:n safe:n efe:n tfr:i plies:12 start:/2t2/5/tTK1t/5/2t2/";
    let mut game = position(rules, "5/1aa2/1k3/2d2/5 a 0");
    for step in "c4c5 b3b2 c5c4 b2b3 c4c5 b3b2 c5c4 b2b3".split(' ') {
        game.play(step.parse().unwrap()).unwrap();
    }
    assert_eq!(engine(1).search(&game, &Limits::default().depth(14)).lines[0].score, Score::Mate(-1));
}

#[test]
fn a_reply_that_ends_the_game_by_repetition_is_never_pruned() {
    let mut rng = StdRng::seed_from_u64(2);
    for rules in ["copenhagen", "tablut", "fetlar tfr:l"] {
        let (mut engine, mut traps) = (engine(1), 0);
        for _ in 0..30 {
            let mut game = Game::new(&rules.parse().unwrap());
            while game.moves().len() < 4 || game.side_to_move() != Side::Defenders {
                game.play(*game.legal_moves().choose(&mut rng).unwrap()).unwrap();
            }
            let [out, reply] = [(); 2].map(|()| {
                let step = *game.legal_moves().choose(&mut rng).unwrap();
                game.play(step).unwrap();
                step
            });
            let [back, reply_back] = [out, reply].map(|step| Move { from: step.to, to: step.from });
            let is_legal = [back, reply_back, out, reply].into_iter().all(|step| game.play(step).is_ok());
            let mut end = game.clone();
            let is_legal = is_legal && [back, reply_back].into_iter().all(|step| end.play(step).is_ok());
            if !is_legal || end.outcome().is_none() {
                continue;
            }
            for depth in [1, 2, 5] {
                let report = engine.search(&game, &Limits::default().depth(depth).first_moves([back]));
                assert_eq!(verdict(report.lines[0].score), -1, "depth {depth} after\n{}", commands(&game));
            }
            traps += 1;
        }
        assert!(traps > 10, "{rules}: {traps}");
    }
}

#[test]
fn a_draw_by_repetition_does_not_hide_a_win_in_two() {
    let mut game = position("dim:5 start:/2t2/5/t1K1t/5/2t2/ ks:w tfr:d", "5/4a/ak3/2a2/3a1 a 0");
    for step in "e4b4 b3b2 b4c4 b2b3 c4b4 b3b2 b4b5 b2b3".split(' ') {
        game.play(step.parse().unwrap()).unwrap();
    }
    assert_eq!(engine(1).search(&game, &Limits::default().depth(3)).lines[0].score, Score::Mate(2));
}
