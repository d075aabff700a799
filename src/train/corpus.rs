//! Games held in memory as moves, with a target for each position that is worth learning from.

use std::path::PathBuf;

use anyhow::{Context, Result};
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::Random;
use super::games::{self, PlayedGame};
use crate::board::{Bitboard, Slide};
use crate::eval::expected_share;
use crate::eval::network::{Layout, View};
use crate::rules::{Game, Masks, Position, Rules, Setup, Timeline, with_masks, with_timeline};

/// The part of a position's target that is the next position's; the rest is its own search's score. One game's
/// result says little of its early positions, and this way it reaches them through many scores.
const CARRIED: f32 = 0.75;
/// How much of a lead is kept for each ply that it is put off. Without it a won position is as good as any
/// other, and the winner shuffles.
const PATIENCE: f32 = 0.998;
/// One game in this many is kept from training, to measure the loss on.
pub(super) const HOLD_OUT_EVERY: usize = 50;
/// A draw takes each position of a game with this chance, so that few in a batch share a game.
const SAMPLED_SHARE: f64 = 0.125;

pub(super) struct Lesson {
    start: Setup,
    steps: Box<[Step]>,
}

impl Lesson {
    /// Visits about `share` of the positions that have a target, each with its move and that target.
    pub(super) fn sample<B: Bitboard>(
        &self,
        masks: &Masks<B>,
        share: f64,
        random: &mut Random,
        mut visit: impl FnMut(&Position<B>, Slide, f32, &mut Random),
    ) {
        let mut position = Position::new(&self.start);
        for &Step { slide, target } in &self.steps {
            if let Some(target) = target.filter(|_| random.random_bool(share)) {
                visit(&position, slide, target, random);
            }
            position.make(masks, slide);
        }
    }
}

struct Step {
    slide: Slide,
    /// The defenders' share of the point before the move, unless that position is left out.
    target: Option<f32>,
}

/// What a sample asks of the network's output.
#[derive(Clone, Copy, Debug)]
pub(super) enum Goal {
    /// To predict this share of the point for the defenders.
    Share(f32),
    /// To rise this keenly, whatever it is. A push comes with an opposite one on a [rival](super::rivals).
    Push(f32),
}

/// A position as the rows that it selects in its zone.
#[derive(Clone, Debug)]
pub(super) struct Sample {
    pub zone: u16,
    pub output_row: u16,
    /// Where its input rows are in [`Samples::rows`].
    pub rows: std::ops::Range<u32>,
    pub goal: Goal,
}

#[derive(Default)]
pub(super) struct Samples {
    pub list: Vec<Sample>,
    pub rows: Vec<u16>,
}

impl Samples {
    pub(super) fn add<B: Bitboard>(
        &mut self,
        layout: &Layout,
        view: View,
        position: &Position<B>,
        goal: Goal,
    ) {
        let first = self.rows.len() as u32;
        layout.soldier_rows(view, position, |row| self.rows.push(row as u16));
        self.rows.extend(layout.context_rows(view, position).map(|row| row as u16));
        let output_row = layout.output_row(position.side_to_move()) as u16;
        self.list.push(Sample { zone: view.zone, output_row, rows: first..self.rows.len() as u32, goal });
    }

    /// Puts some of the samples in the order that a model learns from.
    pub(super) fn sort(&mut self, batch: std::ops::Range<usize>) {
        self.list[batch].sort_unstable_by_key(|sample| (sample.zone, sample.rows.start));
    }

    #[inline(always)]
    pub(super) fn rows_of(&self, sample: &Sample) -> &[u16] {
        &self.rows[sample.rows.start as usize..sample.rows.end as usize]
    }
}

pub(crate) struct Corpus {
    /// The rules of the first file. The others' play like them.
    pub rules: Rules,
    training: Vec<Lesson>,
    held_out: Vec<Lesson>,
    pub positions: u64,
    /// Tells one set of games from another.
    pub(super) fingerprint: u32,
}

impl Corpus {
    pub(crate) fn read(paths: &[PathBuf]) -> Result<Self> {
        let mut corpus: Option<Self> = None;
        games::read_all(paths, |_, rules, game| {
            corpus.get_or_insert_with(|| Self::new(rules)).add(rules, game)
        })?;
        corpus.filter(|corpus| !corpus.held_out.is_empty()).with_context(|| {
            format!("training needs at least {HOLD_OUT_EVERY} games that have a quiet position")
        })
    }

    fn new(rules: &Rules) -> Self {
        Self {
            rules: rules.clone(),
            training: Vec::new(),
            held_out: Vec::new(),
            positions: 0,
            fingerprint: 0,
        }
    }

    pub(crate) fn games(&self) -> usize {
        self.training.len() + self.held_out.len()
    }

    fn add(&mut self, rules: &Rules, played: &PlayedGame) -> Result<()> {
        let game = Game::from_fen(rules, &played.fen)?;
        let steps = with_timeline!(game.timeline(), |timeline| steps_of(timeline, played))?;
        let positions = steps.iter().filter(|step| step.target.is_some()).count();
        if positions == 0 {
            return Ok(());
        }
        self.positions += positions as u64;
        let mut hasher = crc32fast::Hasher::new_with_initial(self.fingerprint);
        steps.iter().for_each(|step| hasher.update(&step.slide.0.to_le_bytes()));
        self.fingerprint = hasher.finalize();
        let is_held_out = (self.games() + 1).is_multiple_of(HOLD_OUT_EVERY);
        let lessons = if is_held_out { &mut self.held_out } else { &mut self.training };
        lessons.push(Lesson { start: game.first_setup().clone(), steps });
        Ok(())
    }

    /// A random training game.
    pub(super) fn lesson(&self, random: &mut Random) -> &Lesson {
        self.training.choose(random).expect("a game is held out only after others")
    }

    /// `count` positions of random training games, of which those from one game lie together.
    pub(super) fn draw(&self, layout: &Layout, count: usize, random: &mut Random) -> Samples {
        let mut samples = Samples::default();
        while samples.list.len() < count {
            self.sample(self.lesson(random), layout, SAMPLED_SHARE, random, &mut samples);
        }
        samples.list.truncate(count);
        samples
    }

    /// About `most` positions of the games that training never sees, or all of them.
    pub(super) fn held_out(&self, layout: &Layout, most: usize, random: &mut Random) -> Samples {
        let share = (most * HOLD_OUT_EVERY) as f64 / self.positions as f64;
        let mut samples = Samples::default();
        self.held_out
            .iter()
            .for_each(|lesson| self.sample(lesson, layout, share.min(1.0), random, &mut samples));
        samples
    }

    fn sample(
        &self,
        lesson: &Lesson,
        layout: &Layout,
        share: f64,
        random: &mut Random,
        samples: &mut Samples,
    ) {
        with_masks!(&self.rules, |masks| {
            lesson.sample(masks, share, random, |position, _, target, random| {
                let view = layout.views(position).choose(random).expect("every square has a view");
                samples.add(layout, view, position, Goal::Share(target));
            });
        });
    }
}

fn steps_of<B: Bitboard>(start: &Timeline<B>, played: &PlayedGame) -> Result<Box<[Step]>> {
    let (masks, mut position) = (start.masks(), *start.position());
    let mut steps = Vec::with_capacity(played.plies.len());
    for (ply, target) in played.plies.iter().zip(targets(played)) {
        let slide =
            position.slide_of(masks, ply.step).with_context(|| format!("{} is not legal", ply.step))?;
        let next = position.play(masks, slide);
        // The search trusts the evaluation only where nothing hangs.
        let is_quiet = next.quiet_plies() > 0 && is_calm(masks, &position);
        steps.push(Step { slide, target: target.filter(|_| is_quiet) });
        position = next;
    }
    Ok(steps.into())
}

/// Whether the king can neither escape nor be taken at once.
pub(super) fn is_calm<B: Bitboard>(masks: &Masks<B>, position: &Position<B>) -> bool {
    position.escape_lanes(masks).is_empty() && position.king_capture(masks).is_none()
}

/// The defenders' expected share of the point before each searched move.
pub(super) fn targets(played: &PlayedGame) -> Vec<Option<f32>> {
    // What follows a random move says nothing of the positions before it.
    let mut later = Some(played.result());
    let mut targets = vec![None; played.plies.len()];
    for (ply, target) in played.plies.iter().zip(&mut targets).rev() {
        later = ply.score.map(|score| {
            let own = expected_share(score.into()) as f32;
            later.map_or(own, |later| own + CARRIED * (0.5 + PATIENCE * (later - 0.5) - own))
        });
        *target = later;
    }
    targets
}
