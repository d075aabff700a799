//! Turns random positions of a corpus into samples.

use std::marker::PhantomData;

use rand::RngExt;

use super::Random;
use super::corpus::{Corpus, HOLD_OUT_EVERY, Lesson};
use super::samples::{Gauged, Samples};
use crate::board::Bitboard;
use crate::cpu::{CpuTier, InstructionSet, WithInstructionSet};
use crate::eval::network::{Gauges, Layout};
use crate::rules::{Masks, Position, with_masks};

/// A draw takes one position in this many of a game. Fewer would spend the time on replaying it.
const SPACING: usize = 8;

/// What to draw.
#[derive(Clone, Copy)]
pub(super) enum Order {
    /// At least so many positions of random training games, dealt in turn to so many hands. No hand then has many
    /// from one game.
    Training { count: usize, hands: usize },
    /// About so many positions of the games that training never sees, or all of them.
    HeldOut { count: usize },
}

/// One set of samples, or one for each hand.
pub(super) fn draw(corpus: &Corpus, layout: &Layout, order: Order, random: &mut Random) -> Vec<Samples> {
    with_masks!(corpus.rules(), |masks| Draw { corpus, layout, order, random, width: PhantomData }
        .dispatch(masks))
}

struct Draw<'a, B> {
    corpus: &'a Corpus,
    layout: &'a Layout,
    order: Order,
    random: &'a mut Random,
    width: PhantomData<B>,
}

impl<B: Bitboard> Draw<'_, B> {
    /// The masks only say which width of bitboard the games have.
    fn dispatch(self, _: &Masks<B>) -> Vec<Samples> {
        B::dispatch(CpuTier::active(), self)
    }

    /// Deals about one in `spacing` of a game's positions that have a target to the hands, counting them in `dealt`.
    fn deal(
        &mut self,
        set: impl InstructionSet,
        lesson: &Lesson,
        spacing: usize,
        hands: &mut [Samples],
        dealt: &mut usize,
    ) {
        let (masks, switches) = self.corpus.rule_set::<B>(lesson.rule_set);
        let (layout, gauges) = (self.layout, Gauges::new(masks));
        set.enter(
            #[inline(always)]
            || {
                let (mut position, mut made) = (Position::new(&lesson.start), 0);
                for first in (0..lesson.steps.len()).step_by(spacing) {
                    let index = first + self.random.random_range(0..spacing);
                    let Some(target) = lesson.steps.get(index).and_then(|step| step.target()) else {
                        continue;
                    };
                    let mut before = None;
                    while made < index {
                        before = (made + 1 == index).then_some(position);
                        position.make(masks, lesson.steps[made].slide);
                        made += 1;
                    }
                    let mut gauged = Gauged { present: gauges.read(set, &position), past: None };
                    if let Some(before) = before.filter(|before| is_forecast(before, &position)) {
                        gauged.past = Some(gauges.read(set, &before));
                    }
                    let view = layout.any_view(position.king(), self.random.random());
                    hands[*dealt % hands.len()].add((layout, view, switches), &position, gauged, target);
                    *dealt += 1;
                }
            },
        );
    }
}

impl<B: Bitboard> WithInstructionSet for Draw<'_, B> {
    type Output = Vec<Samples>;

    fn run<I: InstructionSet>(mut self, set: I) -> Vec<Samples> {
        let (corpus, mut samples, mut dealt) = (self.corpus, vec![Samples::default()], 0);
        match self.order {
            Order::Training { count, hands } => {
                samples.resize_with(hands, Samples::default);
                while dealt < count {
                    let lesson = corpus.lesson(self.random);
                    self.deal(set, lesson, SPACING, &mut samples, &mut dealt);
                }
            }
            Order::HeldOut { count } => {
                let spacing = (corpus.positions as usize).div_ceil(count * HOLD_OUT_EVERY);
                for lesson in &corpus.held_out {
                    self.deal(set, lesson, spacing, &mut samples, &mut dealt);
                }
            }
        }
        samples
    }
}

/// Whether the move between two positions is of the kind that the search forecasts.
#[inline(always)]
pub(super) fn is_forecast<B: Bitboard>(before: &Position<B>, after: &Position<B>) -> bool {
    before.king() == after.king() && after.quiet_plies() > 0 && !before.is_mid_turn()
}
