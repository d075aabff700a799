//! Games held in memory as moves, with a target for each position that is worth learning from.

use std::any::Any;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rand::RngExt;

use super::Random;
use super::games::{PlayedGame, Sources};
use super::targets::targets;
use crate::board::{Bitboard, Medium, Slide, Wide};
use crate::rules::{
    AnyMasks, Game, Masks, Position, Rules, Setup, Switches, Timeline, with_masks, with_timeline,
};

/// One game in this many is kept from training, to measure the loss on.
pub(super) const HOLD_OUT_EVERY: usize = 50;

pub(super) struct Lesson {
    /// Its place among the corpus's rule sets.
    pub rule_set: usize,
    pub start: Setup,
    pub steps: Box<[Step]>,
}

/// Four bytes, so that hundreds of millions fit in memory.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub slide: Slide,
    /// The defenders' share of the point before the move, in parts of [`Step::WHOLE`], or [`Step::LEFT_OUT`].
    target: u16,
}

impl Step {
    const LEFT_OUT: u16 = u16::MAX;
    const WHOLE: f32 = (Self::LEFT_OUT - 1) as f32;

    #[inline(always)]
    pub(super) fn target(self) -> Option<f32> {
        (self.target != Self::LEFT_OUT).then(|| f32::from(self.target) / Self::WHOLE)
    }
}

#[derive(Default)]
pub(crate) struct Corpus {
    sources: Sources,
    rule_sets: Vec<Rules>,
    training: Vec<Lesson>,
    pub(super) held_out: Vec<Lesson>,
    pub positions: u64,
    /// Tells one set of games from another.
    pub(super) fingerprint: u32,
    /// The later a game was read, the more often it is drawn.
    pub(super) favours_recent: bool,
}

impl Corpus {
    pub(crate) fn read(paths: &[PathBuf]) -> Result<Self> {
        let mut corpus = Self::default();
        corpus.sources.expect(paths);
        paths.iter().try_for_each(|path| corpus.add_file(path))?;
        corpus.check_size()?;
        Ok(corpus)
    }

    /// Adds all of a file's games, or after an error none.
    pub(super) fn add_file(&mut self, path: &Path) -> Result<()> {
        let mut lessons = Vec::new();
        self.sources.read(path, |_, rules, played| {
            let game = Game::from_fen(rules, &played.fen)?;
            let steps = with_timeline!(game.timeline(), |timeline| steps_of(rules, timeline, played))?;
            // A file's own rule sets are the likeliest, and were added last.
            let rule_set = self.rule_sets.iter().rposition(|known| known == rules).unwrap_or_else(|| {
                self.rule_sets.push(rules.clone());
                self.rule_sets.len() - 1
            });
            lessons.push(Lesson { rule_set, start: game.first_setup().clone(), steps });
            Ok(())
        })?;
        lessons.into_iter().for_each(|lesson| self.add(lesson));
        Ok(())
    }

    pub(super) fn check_size(&self) -> Result<()> {
        ensure!(
            !self.held_out.is_empty(),
            "training needs at least {HOLD_OUT_EVERY} games that have a quiet position"
        );
        Ok(())
    }

    /// Those of the first file.
    pub(crate) fn rules(&self) -> &Rules {
        self.sources.rules().expect("a corpus that is in use has games")
    }

    /// Whether its games were played under rules that do not all play alike.
    pub(crate) fn is_varied(&self) -> bool {
        self.sources.are_varied()
    }

    /// Those of its games, in the order that they first came.
    pub(crate) fn rule_sets(&self) -> &[Rules] {
        &self.rule_sets
    }

    /// The masks of one of the rule sets, and the switches that a network must learn for it.
    pub(super) fn rule_set<B: Bitboard>(&self, index: usize) -> (&Masks<B>, Switches) {
        let masks = with_masks!(self.rule_sets[index], |masks| &**masks as &dyn Any);
        let masks: &Masks<B> = masks.downcast_ref().expect("all its games are on one board");
        (masks, if self.is_varied() { masks.switches ^ self.rules().switches() } else { Switches::default() })
    }

    pub(crate) fn games(&self) -> usize {
        self.training.len() + self.held_out.len()
    }

    fn add(&mut self, lesson: Lesson) {
        let positions = lesson.steps.iter().filter(|step| step.target != Step::LEFT_OUT).count();
        if positions == 0 {
            return;
        }
        self.positions += positions as u64;
        let mut hasher = crc32fast::Hasher::new_with_initial(self.fingerprint);
        // Checkpoints hold this number, so every board above 11x11 is numbered as the largest.
        let is_medium = matches!(self.rules().masks, AnyMasks::Medium(_));
        let number =
            |slide: Slide| if is_medium { Slide::of::<Wide>(slide.to_move::<Medium>()) } else { slide }.0;
        hasher.update(
            &lesson.steps.iter().flat_map(|step| number(step.slide).to_le_bytes()).collect::<Vec<_>>(),
        );
        self.fingerprint = hasher.finalize();
        let is_held_out = (self.games() + 1).is_multiple_of(HOLD_OUT_EVERY);
        if is_held_out { &mut self.held_out } else { &mut self.training }.push(lesson);
    }

    /// A random training game.
    pub(super) fn lesson(&self, random: &mut Random) -> &Lesson {
        let draw = random.random::<f64>();
        let age = if self.favours_recent { draw * draw.sqrt() } else { draw };
        &self.training[self.training.len() - 1 - (age * self.training.len() as f64) as usize]
    }
}

fn steps_of<B: Bitboard>(rules: &Rules, start: &Timeline<B>, played: &PlayedGame) -> Result<Box<[Step]>> {
    let (masks, mut position) = (start.masks(), *start.position());
    let mut steps = Vec::with_capacity(played.plies.len());
    for (ply, target) in played.plies.iter().zip(targets(rules, played)) {
        let slide =
            position.slide_of(masks, ply.step).with_context(|| format!("{} is not legal", ply.step))?;
        let was_calm = is_calm(masks, &position);
        position.make(masks, slide);
        // The search trusts the evaluation only where nothing hangs.
        let target = target.filter(|_| was_calm && position.quiet_plies() > 0);
        steps.push(Step {
            slide,
            target: target.map_or(Step::LEFT_OUT, |share| (share * Step::WHOLE).round() as u16),
        });
    }
    Ok(steps.into())
}

/// Whether a turn begins, in which the king can neither escape nor be taken at once.
#[inline(always)]
fn is_calm<B: Bitboard>(masks: &Masks<B>, position: &Position<B>) -> bool {
    !position.is_mid_turn()
        && position.escape_lanes(masks).is_empty()
        && position.king_capture(masks).is_none()
}
