//! Learning from the moves as well as from the scores: the move that a search chose should lead to a better
//! position than the other quiet moves do.
//!
//! The loss is the cross-entropy of that move under a softmax of the network's scores after each. Its gradient
//! is, on average, that of one rival drawn from the softmax less that of the chosen move.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Random;
use super::corpus::{Moment, is_calm, is_forecast};
use super::draw::Draw;
use super::samples::{Gauged, Goal, Samples};
use crate::board::{Bitboard, Role, Side, Slide, SlideList};
use crate::cpu::InstructionSet;
use crate::eval::network::Gauges;
use crate::eval::{Evaluator, Network, Workspace};
use crate::rules::{Masks, Position};

/// How hard a chosen move and its rival are pushed apart. At ten times this the scores lose their meaning.
const PUSH: f32 = 0.04;
/// A move that scores this much less than another is `e` times less likely to be drawn.
const TEMPERATURE: f32 = 20.0;
/// A move this far behind the best is never drawn.
const HOPELESS: i32 = 6 * TEMPERATURE as i32;
/// In a game that is all but over, any move will do.
const IN_DOUBT: std::ops::Range<f32> = 0.02..0.98;
/// One position in this many of a game is drawn.
const SPACING: usize = 32;

/// Adds pairs of samples, from those of `count` random positions at which the network's pick is not the search's.
pub(super) fn draw<B: Bitboard>(
    set: impl InstructionSet,
    draw: &mut Draw<'_, B>,
    network: &Network,
    count: usize,
    samples: &mut Samples,
) {
    let mut moments = Vec::new();
    while moments.len() < count {
        let lesson = draw.corpus.lesson(draw.random);
        let (masks, _) = draw.corpus.rule_set::<B>(lesson.rule_set);
        lesson.sample(masks, SPACING, draw.random, |moment, _| moments.push((lesson.rule_set, *moment)));
    }
    moments.truncate(count);
    moments.sort_by_key(|&(rule_set, _)| rule_set);
    let mut room =
        (Workspace::default(), Ranking { slides: SlideList::new(), forecasts: [0; _], moves: Vec::new() });
    for moments in moments.chunk_by(|left, right| left.0 == right.0) {
        add_pairs(set, draw, network, moments, &mut room, samples);
    }
}

/// The moments all have the same rule set.
fn add_pairs<B: Bitboard>(
    set: impl InstructionSet,
    draw: &mut Draw<'_, B>,
    network: &Network,
    moments: &[(usize, Moment<B>)],
    (workspace, ranking): &mut (Workspace, Ranking),
    samples: &mut Samples,
) {
    let (rule_set, first) = &moments[0];
    let (masks, switches) = draw.corpus.rule_set(*rule_set);
    let (layout, random, gauges) = (draw.layout, &mut *draw.random, Gauges::new(masks));
    let mut evaluator = Evaluator::new(set, (masks, &first.position), Some(network), workspace, 1);
    set.enter(
        #[inline(always)]
        || {
            for (_, Moment { position, slide, target, .. }) in moments {
                let chosen = position.play(masks, *slide);
                if !IN_DOUBT.contains(target) || !is_calm(masks, &chosen) {
                    continue;
                }
                ranking.rank(set, masks, position, &mut evaluator);
                let Some(rival) = ranking.pick(random).filter(|rival| rival != slide) else { continue };
                let rival = position.play(masks, rival);
                if rival.quiet_plies() == 0 || !is_calm(masks, &rival) {
                    continue;
                }
                let push = if position.side_to_move() == Side::Defenders { PUSH } else { -PUSH };
                // Seen alike, the two differ in a few rows, and the rest cancel.
                let (past, turn) = (gauges.read(set, position), random.random());
                let are_forecast = is_forecast(position, &chosen) && is_forecast(position, &rival);
                for (child, push) in [(&chosen, push), (&rival, -push)] {
                    let gauged =
                        Gauged { present: gauges.read(set, child), past: are_forecast.then_some(past) };
                    samples.add(
                        (layout, layout.any_view(child.king(), turn), switches),
                        child,
                        gauged,
                        Goal::Push(push),
                    );
                }
            }
        },
    );
}

struct Ranking {
    slides: SlideList,
    forecasts: [i32; SlideList::LIMIT],
    /// The quiet moves, each with its maker's score after it.
    moves: Vec<(Slide, i32)>,
}

impl Ranking {
    #[inline(always)]
    fn rank<B: Bitboard>(
        &mut self,
        set: impl InstructionSet,
        masks: &Masks<B>,
        position: &Position<B>,
        evaluator: &mut Evaluator<'_, B>,
    ) {
        let (side, king) = (position.side_to_move(), position.king());
        evaluator.restart(set, position, 0);
        evaluator.evaluate(set, position, 0);
        self.slides.clear();
        for from in position.soldiers(side).cells() {
            self.slides.add::<B>(from, position.lanes(masks, side.soldier(), from));
        }
        let (slides, captures) = (self.slides.as_slice(), position.sandwich_squares(masks, side).lookup());
        let forecasts = evaluator.forecast(set, position, 0, slides, &mut self.forecasts);
        self.moves.clear();
        let scored = slides.iter().copied().zip(forecasts);
        self.moves.extend(scored.filter(|(slide, _)| !captures(slide.to::<B>())));
        if side == Side::Defenders {
            for slide in position.lanes(masks, Role::King, king).slides::<B>(king) {
                let child = position.play(masks, slide);
                if child.quiet_plies() > 0 && child.escape_lanes(masks).is_empty() {
                    evaluator.follow_move(set, position, 0, slide, &child);
                    self.moves.push((slide, -evaluator.evaluate(set, &child, 1)));
                }
            }
        }
    }

    /// One of the moves, by the softmax of their scores.
    fn pick(&mut self, random: &mut Random) -> Option<Slide> {
        let best = self.moves.iter().map(|&(_, score)| score).max()?;
        self.moves.retain(|&(_, score)| score > best - HOPELESS);
        let weight = |&(_, score): &(Slide, i32)| ((score - best) as f32 / TEMPERATURE).exp();
        self.moves.choose_weighted(random, weight).ok().map(|&(slide, _)| slide)
    }
}
