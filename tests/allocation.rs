//! The search allocates for each report and never for a node.
//!
//! This is a binary of its own with one test, because an allocator counts for the whole process.
#![expect(unsafe_code, reason = "an allocator can only be supplied through an unsafe trait")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use hnefi::{Engine, Game, Limits, Signals};

/// Generous for a search's set-up or for one report, and tiny beside the number of nodes.
const ALLOCATIONS_PER_REPORT: u64 = 50;
const NODES: u64 = 100_000;

static ALLOCATIONS: AtomicU64 = AtomicU64::new(0);

struct CountingAllocator;

// SAFETY: every request goes unchanged to the system's allocator, which keeps the trait's promises.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Relaxed);
        // SAFETY: the caller has met this same method's conditions.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: `alloc` took this block from `System` with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

#[test]
fn allocations_do_not_grow_with_nodes() {
    for (variant, threads) in
        [("copenhagen", 1), ("tablut safe:n rep:ban", 1), ("copenhagen-13", 1), ("fetlar", 2)]
    {
        let (game, mut engine) = (Game::new(&variant.parse().unwrap()), Engine::new());
        engine.set_threads(threads).unwrap();
        let (before, mut reports) = (ALLOCATIONS.load(Relaxed), 0);
        let last =
            engine.search_with(&game, &Limits::default().nodes(NODES), &Signals::new(), |_| reports += 1);
        let allocations = ALLOCATIONS.load(Relaxed) - before;
        assert!(last.nodes >= NODES, "{variant}: {last:?}");
        assert!(
            (1..=ALLOCATIONS_PER_REPORT * (reports + 2)).contains(&allocations),
            "{variant}: {allocations} allocations for {reports} reports"
        );
    }
}
