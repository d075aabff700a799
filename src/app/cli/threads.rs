use anyhow::{Context, Result};
use clap::{Args, value_parser};
use rayon::ThreadPoolBuilder;

use crate::engine::MAX_THREADS;

/// For work that gives the same result on any number of them.
#[derive(Debug, Args)]
pub(super) struct Threads {
    /// How many threads to use; the result is the same for any number [default: all cores]
    #[arg(short = 'j', long, alias = "concurrency", global = true, value_parser = value_parser!(u16).range(1..=MAX_THREADS as i64))]
    threads: Option<u16>,
}

impl Threads {
    /// Does the work on a pool of that many.
    pub(super) fn install(&self, work: impl FnOnce() -> Result<()> + Send) -> Result<()> {
        let pool = ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into()).build();
        pool.context("the threads could not be started")?.install(work)
    }
}
