//! The search's short cuts, against listing and making every move.

use super::{Masks, Position, samples, with_timeline};
use crate::board::{Bitboard, Side, Slide};

/// Runs a check on many positions, and on each with the other side to move. It returns whether it had
/// something to find, which must be so often enough.
macro_rules! check_samples {
    ($check:ident) => {
        let mut findings = 0;
        for game in samples::games(2, 24).filter(|game| game.runner().is_none()).take(600) {
            let context = format!("{} | {}", game.rules(), game.fen());
            with_timeline!(game.timeline(), |timeline| {
                for position in [*timeline.position(), timeline.position().pass()] {
                    findings += usize::from($check(&position, timeline.masks(), &context));
                }
            });
        }
        assert!(findings >= 20, "{findings}");
    };
}

#[test]
fn a_threat_to_the_king_is_found_exactly_when_a_move_takes_him() {
    fn check<B: Bitboard>(position: &Position<B>, masks: &Masks<B>, context: &str) -> bool {
        if position.side_to_move() == Side::Defenders {
            return false;
        }
        let wins: Vec<_> =
            position.slides(masks).filter(|&slide| !position.play(masks, slide).has_king()).collect();
        let found = position.king_capture(masks);
        assert!(found.map_or(wins.is_empty(), |slide| wins.contains(&slide)), "{context}");
        found.is_some()
    }
    check_samples!(check);
}

#[test]
fn the_moves_to_a_square_are_those_of_the_full_list() {
    fn check<B: Bitboard>(position: &Position<B>, masks: &Masks<B>, context: &str) -> bool {
        let (side, mut found) = (position.side_to_move(), Vec::new());
        for to in (masks.board & !position.occupied()).cells() {
            position.slides_to(masks, side, to, |slide| found.push(slide));
        }
        found.sort_by_key(|slide| slide.0);
        assert_eq!(found, position.slides(masks).collect::<Vec<_>>(), "{context}");
        let movers = crate::board::Strips::of(position.regular_soldiers(masks, side).cells());
        assert!(
            B::IS_SPECIAL || position.count_moves(masks, side, &movers) as usize == found.len(),
            "{context}"
        );
        assert_eq!(position.can_move(masks), !found.is_empty(), "{context}");
        !found.is_empty()
    }
    check_samples!(check);
}

#[test]
fn any_bits_from_a_table_are_allowed_only_if_they_are_a_move() {
    fn check<B: Bitboard>(position: &Position<B>, masks: &Masks<B>, context: &str) -> bool {
        let allowed: Vec<_> =
            (0..=u16::MAX).map(Slide).filter(|&slide| position.allows(masks, slide)).collect();
        assert_eq!(allowed, position.slides(masks).collect::<Vec<_>>(), "{context}");
        !allowed.is_empty()
    }
    check_samples!(check);
}

#[test]
fn a_soldier_captures_on_each_sandwich_square() {
    fn check<B: Bitboard>(position: &Position<B>, masks: &Masks<B>, context: &str) -> bool {
        let side = position.side_to_move();
        let (squares, victims) = (position.sandwich_squares(masks, side), position.soldiers(!side));
        let has_other_captures = masks.linnaean_capture || !masks.shieldwall_triggers.is_empty();
        let is_soldier =
            |slide: &Slide| (position.soldiers(side) & !position.officers()).contains(slide.from::<B>());
        for slide in position.slides(masks).filter(is_soldier) {
            let captures = position.play(masks, slide).soldiers(!side) != victims;
            let is_foreseen = squares.contains(slide.to::<B>());
            assert!(
                is_foreseen == captures || captures && has_other_captures,
                "{context}: {}",
                slide.to_move::<B>()
            );
        }
        !squares.is_empty()
    }
    check_samples!(check);
}

#[test]
fn a_move_captures_only_on_an_eventful_square_and_a_chain_is_foreseen() {
    fn check<B: Bitboard>(position: &Position<B>, masks: &Masks<B>, context: &str) -> bool {
        let (eventful, mut has_chain) = (position.eventful_squares(masks, position.side_to_move()), false);
        for slide in position.slides(masks) {
            let next = position.play(masks, slide);
            assert!(
                position.captured(slide, &next).is_empty() || eventful.contains(slide.to::<B>()),
                "{context}"
            );
            has_chain |= next.is_mid_turn();
        }
        assert!(!has_chain || position.may_begin_chain(masks), "{context}");
        has_chain
    }
    check_samples!(check);
}

#[test]
fn the_kings_runs_are_his_moves_that_open_a_way_out() {
    fn check<B: Bitboard>(position: &Position<B>, masks: &Masks<B>, context: &str) -> bool {
        let kings_moves = |position: &Position<B>| -> Vec<_> {
            position.slides(masks).filter(|slide| slide.from::<B>() == position.king()).collect()
        };
        let can_escape = |position: &Position<B>| {
            kings_moves(position).iter().any(|slide| masks.goals.contains(slide.to::<B>()))
        };
        // The search asks for runs only when the king cannot win at once.
        // With jumps they are only a guess.
        if position.side_to_move() == Side::Attackers || can_escape(position) || B::IS_SPECIAL {
            return false;
        }
        let mut runs = Vec::new();
        position.king_runs(masks, |slide| runs.push(slide));
        let moves = kings_moves(position);
        assert!(runs.iter().all(|run| moves.contains(run)), "{context}");
        for slide in moves {
            let next = position.play(masks, slide);
            // A capture changes the strips, and the search tries captures anyway.
            if position.captured(slide, &next).is_empty() {
                let step = slide.to_move::<B>();
                assert_eq!(runs.contains(&slide), can_escape(&next.pass()), "{context}: {step}");
            }
        }
        !runs.is_empty()
    }
    check_samples!(check);
}

#[test]
fn a_move_wins_only_on_a_finishing_square() {
    fn check<B: Bitboard>(position: &Position<B>, masks: &Masks<B>, context: &str) -> bool {
        let (side, squares) = (position.side_to_move(), position.finishing_squares(masks));
        let wins = |slide: &Slide| {
            let next = position.play(masks, *slide);
            !(next.has_king() && masks.goals.contains(next.king()))
                && next.board_win(masks).map_or(!next.can_move(masks), |outcome| outcome.winner == Some(side))
        };
        let wins: Vec<_> = position.slides(masks).filter(wins).collect();
        assert!(wins.iter().all(|slide| squares.contains(slide.to::<B>())), "{context}");
        !wins.is_empty()
    }
    check_samples!(check);
}
