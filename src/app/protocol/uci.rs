//! UCI on standard input and output.
//!
//! One thread reads commands and answers those that take no time. Another runs the long ones.

use std::io;
use std::sync::{Condvar, Mutex, PoisonError};

use super::output;
use crate::notation::line_reader::read_line;
use crate::rules::Rules;
use crate::sync::lock;
use crate::uci::Scheduler;

/// Speaks the protocol on standard input and output, until `quit` or the end of input.
pub(crate) fn serve(rules: Rules) -> io::Result<()> {
    let scheduler = Mutex::new(Scheduler::new(rules, |line| output::send(line)));
    let (job_ready, room_made) = (Condvar::new(), Condvar::new());
    let run_jobs = || {
        loop {
            let waited = job_ready
                .wait_while(lock(&scheduler), |scheduler| !scheduler.has_job() && !scheduler.is_closed());
            let Some(job) = waited.unwrap_or_else(PoisonError::into_inner).take_job() else { break };
            let last_line = job.run(&|| {});
            lock(&scheduler).finish_job(last_line);
            room_made.notify_one();
        }
    };
    std::thread::scope(|scope| {
        std::thread::Builder::new().name("search".into()).spawn_scoped(scope, run_jobs)?;
        let mut input = io::stdin().lock();
        loop {
            let line = read_line(&mut input);
            let waited = room_made.wait_while(lock(&scheduler), |scheduler| scheduler.must_pause_input());
            let mut scheduler = waited.unwrap_or_else(PoisonError::into_inner);
            match line {
                Some(line) => scheduler.receive(line),
                None => scheduler.close(),
            }
            let (has_job, is_closed) = (scheduler.has_job(), scheduler.is_closed());
            drop(scheduler);
            if has_job || is_closed {
                job_ready.notify_one();
            }
            if is_closed {
                return Ok(());
            }
        }
    })
}
