//! Learning from the moves as well as from the scores: the move that a search chose should lead to a better
//! position than the other quiet moves do.
//!
//! The loss is the cross-entropy of that move under a softmax of the network's scores after each. Its gradient
//! is, on average, that of one rival drawn from the softmax less that of the chosen move.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Random;
use super::corpus::{Corpus, Goal, Samples, is_calm};
use crate::board::{Bitboard, Side, Slide};
use crate::cpu::{CpuLevel, InstructionSet, WithInstructionSet};
use crate::eval::{Evaluator, Network, Workspace};
use crate::rules::{Masks, Position, with_masks};

/// How hard a chosen move and its rival are pushed apart. At ten times this the scores lose their meaning.
const PUSH: f32 = 0.04;
/// A move that scores this much less than another is `e` times less likely to be drawn.
const TEMPERATURE: f32 = 20.0;
/// In a game that is all but over, any move will do.
const IN_DOUBT: std::ops::Range<f32> = 0.02..0.98;
/// Each position of a game is drawn with this chance. Scoring its moves costs far more than replaying the game.
const SAMPLED_SHARE: f64 = 1.0 / 64.0;

/// Pairs of samples, from those of `count` random positions at which the network's pick is not the search's.
pub(super) fn draw(corpus: &Corpus, network: &Network, count: usize, random: &mut Random) -> Samples {
    with_masks!(&corpus.rules, |masks| Draw { corpus, masks, network, count, random }.dispatch())
}

struct Draw<'a, B: Bitboard> {
    corpus: &'a Corpus,
    masks: &'a Masks<B>,
    network: &'a Network,
    count: usize,
    random: &'a mut Random,
}

impl<B: Bitboard> Draw<'_, B> {
    fn dispatch(self) -> Samples {
        B::dispatch(CpuLevel::active(), self)
    }

    /// Adds the positions after the chosen move and after its rival.
    fn add_pair(&mut self, samples: &mut Samples, mover: Side, chosen: &Position<B>, rival: &Position<B>) {
        let layout = self.network.layout();
        let push = if mover == Side::Defenders { PUSH } else { -PUSH };
        // Seen alike, the two differ in a few rows, and the rest cancel.
        let turn = self.random.random::<u8>().into();
        for (position, push) in [(chosen, push), (rival, -push)] {
            let views: Vec<_> = layout.views(position).collect();
            let view = views.iter().cycle().nth(turn).expect("every square has a view");
            samples.add(layout, *view, position, Goal::Push(push));
        }
    }
}

impl<B: Bitboard> WithInstructionSet for Draw<'_, B> {
    type Output = Samples;

    fn run<I: InstructionSet>(mut self, set: I) -> Samples {
        let (masks, mut positions) = (self.masks, Vec::new());
        while positions.len() < self.count {
            let lesson = self.corpus.lesson(self.random);
            lesson.sample(masks, SAMPLED_SHARE, self.random, |position, slide, target, _| {
                positions.push((*position, slide, target));
            });
        }
        let (mut samples, mut workspace) = (Samples::default(), Workspace::default());
        for &(position, slide, target) in &positions[..self.count] {
            let chosen = position.play(masks, slide);
            if !IN_DOUBT.contains(&target) || !is_calm(masks, &chosen) {
                continue;
            }
            let evaluator = Evaluator::new(set, (masks, &position), Some(self.network), &mut workspace, 1);
            let rival =
                position.play(masks, pick(&quiet_moves(set, masks, &position, evaluator), self.random));
            if rival.key() != chosen.key() && is_calm(masks, &rival) {
                self.add_pair(&mut samples, position.side_to_move(), &chosen, &rival);
            }
        }
        samples
    }
}

/// The moves that neither capture nor leave the king a way out, each with its maker's score after it.
fn quiet_moves<B: Bitboard>(
    set: impl InstructionSet,
    masks: &Masks<B>,
    position: &Position<B>,
    mut evaluator: Evaluator<'_, B>,
) -> Vec<(Slide, i32)> {
    let mut moves: Vec<_> = position.slides(masks).map(|slide| (slide, 0)).collect();
    let eventful = position.eventful_squares(masks, position.side_to_move());
    set.enter(
        #[inline(always)]
        || {
            let mut kept = 0;
            for index in 0..moves.len() {
                let (mut child, (slide, _)) = (*position, moves[index]);
                child.make_knowing(masks, position.side_to_move(), slide, eventful);
                if child.quiet_plies() > 0 && child.escape_lanes(masks).is_empty() {
                    evaluator.follow_move(set, position, 0, slide, &child);
                    moves[kept] = (slide, -evaluator.evaluate(set, &child, 1));
                    kept += 1;
                }
            }
            moves.truncate(kept);
        },
    );
    moves
}

/// One of the moves, of which there is at least one, by the softmax of their scores.
fn pick(moves: &[(Slide, i32)], random: &mut Random) -> Slide {
    let best = moves.iter().map(|&(_, score)| score).max().unwrap_or(0);
    let weight = |&(_, score): &(Slide, i32)| ((score - best) as f32 / TEMPERATURE).exp();
    moves.choose_weighted(random, weight).expect("the chosen move is among them").0
}
