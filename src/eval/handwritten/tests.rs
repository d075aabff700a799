use super::{Formula, Term};
use crate::cpu::Baseline;
use crate::rules::{Game, samples, with_timeline};

fn game(variant: &str, fen: &str) -> Game {
    Game::from_fen(&variant.parse().unwrap(), fen).unwrap()
}

/// For the defenders.
fn score(game: &Game) -> i32 {
    with_timeline!(game.timeline(), |timeline| {
        Formula::new(timeline.masks()).explain(timeline.position()).iter().map(|term| term.1).sum()
    })
}

fn count(game: &Game, wanted: Term) -> Option<u32> {
    let mut found = None;
    with_timeline!(game.timeline(), |timeline| {
        Formula::new(timeline.masks()).count_terms(timeline.position(), |term, count| {
            found = if term == wanted { Some(count) } else { found };
        });
    });
    found
}

#[test]
fn the_attackers_want_to_close_a_cordon_and_draw_it_in() {
    for variant in ["hnefatafl", "hnefatafl esc:e"] {
        let [open, closed, tight] = [
            "11/2aaaaaaa2/1a7a1/1a7a1/1a3d3a1/1a2dkd2a1/1a3d3a1/1a7a1/1a7a1/3aaaaaa2/2a8 d",
            "11/2aaaaaaa2/1a7a1/1a7a1/1a3d3a1/1a2dkd2a1/1a3d3a1/1a7a1/1a7a1/2aaaaaaa2/11 d",
            "11/2a5a2/1a1aaaaa1a1/2a5a2/2a2d2a2/2a1dkd1a2/2a2d2a2/2a5a2/1a1aaaaa1a1/2a5a2/11 d",
        ]
        .map(|fen| score(&game(variant, fen)));
        assert!(open > closed && closed > tight, "{variant}: {open} {closed} {tight}");
    }
}

#[test]
fn every_defender_is_worth_taking_down_to_the_last() {
    for variant in ["hnefatafl", "tawlbwrdd"] {
        let with =
            |row| score(&game(variant, &format!("11/2a5a2/1a7a1/11/11/5k5/11/{row}/1a7a1/2a5a2/11 a")));
        let scores = ["3ddd5", "3dd6", "3d7", "11"].map(with);
        assert!(scores.is_sorted_by(|more, fewer| more > fewer), "{variant}: {scores:?}");
    }
}

#[test]
fn slow_pieces_reach_only_as_far_as_they_may_move() {
    let range = |variant, term| count(&game(variant, "7/7/7/3k3/7/7/1a5 d"), term);
    // Two steps reach a diamond of 13 squares, of which the king holds one.
    assert_eq!(range("brandubh spd:-1,1", Term::KingRange), Some(12));
    assert_eq!(range("brandubh spd:-1,1", Term::AttackerRange), Some(12));
    assert_eq!(range("brandubh spd:2,-1", Term::AttackerRange), Some(5));
}

#[test]
fn an_unarmed_king_threatens_no_capture() {
    let threats = |variant| count(&game(variant, "9/9/9/3da4/5k3/9/9/9/9 d"), Term::Threats);
    assert_eq!((threats("sea-battle"), threats("sea-battle ka:y")), (Some(0), Some(1)));
}

#[test]
fn the_score_kept_move_by_move_is_the_sum_of_the_terms() {
    let mut captures = 0;
    for game in samples::games(7, 24).take(300) {
        with_timeline!(game.timeline(), |timeline| {
            let (position, evaluator) = (timeline.position(), Formula::new(timeline.masks()));
            let placement = evaluator.placement(position);
            assert_eq!(evaluator.evaluate(Baseline, position, placement), score(&game));
            for slide in timeline.slides() {
                let next = position.play(timeline.masks(), slide);
                assert_eq!(
                    evaluator.placement_after(placement, position, slide, &next),
                    evaluator.placement(&next)
                );
                captures += u32::from(next.quiet_plies() == 0);
            }
        });
    }
    assert!(captures > 20);
}
