//! Lazy SMP: every thread searches the same position, and the table turns their differences into depth.
//! This is the only place where the search uses threads.

use std::io;
use std::sync::atomic::Ordering::Relaxed;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::searcher::{Memory, Searcher, Shared};
use super::timer::Timer;
use super::{Limits, Report, Signals, Table};
use crate::board::{Bitboard, Move, Slide};
use crate::cpu::{self, CpuTier, InstructionSet, WithInstructionSet};
use crate::eval::Network;
use crate::rules::{Game, Timeline, with_timeline};

/// Enough for a helper's stack and its own tables.
const HELPER_BYTES: usize = 8 << 20;

/// How whoever asked for a search steers it and hears from it. Both callbacks run on that thread.
pub(crate) struct Caller<'a> {
    pub signals: &'a Signals,
    /// Called after each iteration.
    pub on_progress: &'a mut dyn FnMut(&Report),
    /// Called every few thousand nodes, just before the signals are read.
    pub on_poll: &'a dyn Fn(),
}

/// The caller's thread, which leads, and the helpers that wait in a pool between searches.
pub(crate) struct Team {
    leader: Memory,
    helpers: Vec<Memory>,
    pool: Option<ThreadPool>,
    tier: CpuTier,
}

impl Team {
    pub(crate) fn new(tier: CpuTier) -> Self {
        Self { leader: Memory::new(), helpers: Vec::new(), pool: None, tier }
    }

    /// Leaves the team as it was if the threads cannot be started.
    pub(crate) fn resize(&mut self, threads: usize) -> io::Result<()> {
        let helpers = threads - 1;
        if helpers == self.helpers.len() {
            return Ok(());
        }
        cpu::spare_address_space();
        // An allocation that fails aborts the process, so the room is asked for ahead.
        if !cpu::can_grow(self.helpers.len() * HELPER_BYTES, helpers.saturating_mul(HELPER_BYTES)) {
            return Err(io::Error::other("there is not enough memory"));
        }
        let builder =
            ThreadPoolBuilder::new().num_threads(helpers).thread_name(|index| format!("search-{index}"));
        self.pool = if helpers > 0 { Some(builder.build().map_err(io::Error::other)?) } else { None };
        self.helpers.resize_with(helpers, Memory::new);
        Ok(())
    }

    pub(crate) fn clear(&mut self) {
        for memory in self.helpers.iter_mut().chain([&mut self.leader]) {
            memory.history.clear();
        }
    }

    pub(crate) fn search(
        &mut self,
        game: &Game,
        table: &mut Table,
        network: Option<&Network>,
        limits: &Limits,
        Caller { signals, on_progress, on_poll }: Caller<'_>,
    ) -> Report {
        let timer = Timer::start(limits, signals, game);
        let limits = &timer.tighten(limits);
        table.begin_search(with_timeline!(game.timeline(), |timeline| timeline.is_repetition_near()));
        if game.outcome().is_some() {
            Report::default()
        } else {
            let leader = Leader { game, on_progress, on_poll };
            with_timeline!(game.timeline(), |timeline| self
                .search_timeline(timeline, table, network, limits, timer, leader))
        }
    }

    fn search_timeline<B: Bitboard>(
        &mut self,
        timeline: &Timeline<B>,
        table: &Table,
        network: Option<&Network>,
        limits: &Limits,
        timer: Timer<'_>,
        leader: Leader<'_>,
    ) -> Report {
        let candidates = &candidates(timeline, &limits.first_moves);
        let shared =
            &Shared { table, limits, network, timer, candidates, stop: false.into(), nodes: 0.into() };
        let tier = self.tier;
        let Leader { game, on_progress, on_poll } = leader;
        let mut lead = |memory| {
            let report = B::dispatch(
                tier,
                Part { timeline, shared, memory, leader: Some(Leader { game, on_progress, on_poll }) },
            );
            shared.stop.store(true, Relaxed);
            report
        };
        let report = match &self.pool {
            None => lead(&mut self.leader),
            Some(pool) => pool.in_place_scope(|scope| {
                for memory in &mut self.helpers {
                    scope.spawn(move |_| {
                        _ = B::dispatch(tier, Part { timeline, shared, memory, leader: None })
                    });
                }
                lead(&mut self.leader)
            }),
        };
        Report { nodes: shared.nodes.load(Relaxed), ..report }
    }
}

/// The legal first moves that the caller allows, with any that wins at once in front.
fn candidates<B: Bitboard>(timeline: &Timeline<B>, allowed: &[Move]) -> Vec<Slide> {
    let mut slides: Vec<_> =
        timeline.slides().filter(|slide| allowed.contains(&slide.to_move::<B>())).collect();
    if slides.is_empty() {
        slides.extend(timeline.slides());
    }
    let (masks, position) = (timeline.masks(), timeline.position());
    let wins = |&slide: &Slide| {
        position
            .play(masks, slide)
            .board_win(masks)
            .is_some_and(|outcome| outcome.winner == Some(position.side_to_move()))
    };
    if let Some(index) = slides.iter().position(wins) {
        slides.swap(0, index);
    }
    slides
}

/// What only the leading thread has.
struct Leader<'a> {
    game: &'a Game,
    on_progress: &'a mut dyn FnMut(&Report),
    on_poll: &'a dyn Fn(),
}

/// One thread's part in a search.
struct Part<'a, B: Bitboard> {
    timeline: &'a Timeline<B>,
    shared: &'a Shared<'a>,
    memory: &'a mut Memory,
    leader: Option<Leader<'a>>,
}

impl<B: Bitboard> WithInstructionSet for Part<'_, B> {
    type Output = Report;

    fn run<I: InstructionSet>(self, set: I) -> Report {
        let Some(Leader { game, on_progress, on_poll }) = self.leader else {
            if !self.shared.stop.load(Relaxed) {
                let mut searcher = Searcher::new(set, self.timeline, self.shared, self.memory);
                searcher.deepen(false, &mut |_| {});
                searcher.publish_nodes();
            }
            return Report::default();
        };
        let mut game = game.clone();
        let mut searcher = Searcher::new(set, self.timeline, self.shared, self.memory);
        searcher.on_poll = on_poll;
        searcher.deepen(true, &mut |searcher| on_progress(&searcher.report(&mut game)));
        searcher.report(&mut game)
    }
}
