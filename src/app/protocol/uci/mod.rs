//! UCI and UGI, as `protocol.md` describes them.
//!
//! One thread reads commands and answers those that take no time. Another runs the long ones.

mod command;
mod error;
#[cfg(any(test, fuzzing))]
pub(crate) mod fuzz;
mod go;
mod job;
mod options;
mod position;
mod query;
mod schedule;
mod session;
#[cfg(feature = "tune")]
mod tuning;

use std::io;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::output::Output;
use crate::app::files::line_reader::read_line;
use crate::engine::Engine;
use crate::rules::Rules;
use schedule::Schedule;
use session::Session;

/// Speaks the protocol on standard input and output, until `quit` or the end of input.
pub(crate) fn serve(rules: Rules) -> io::Result<()> {
    let (output, engine) = (Output::default(), Mutex::new(Engine::new()));
    let schedule = Mutex::new(Schedule::new(Session::new(rules, &engine, &output), &output));
    let (job_ready, room_made) = (Condvar::new(), Condvar::new());
    let run_jobs = || {
        loop {
            let waited = job_ready
                .wait_while(lock(&schedule), |schedule| !schedule.has_job() && !schedule.is_closed());
            let Some(job) = waited.unwrap_or_else(PoisonError::into_inner).take_job() else { break };
            let last_line = job.run(&mut lock(&engine), &output);
            lock(&schedule).finish_job(last_line);
            room_made.notify_one();
        }
    };
    std::thread::scope(|scope| {
        std::thread::Builder::new().name("search".into()).spawn_scoped(scope, run_jobs)?;
        let mut input = io::stdin().lock();
        loop {
            let line = read_line(&mut input);
            let waited = room_made.wait_while(lock(&schedule), |schedule| schedule.must_pause_input());
            let mut schedule = waited.unwrap_or_else(PoisonError::into_inner);
            match line {
                Some(line) => schedule.receive(line),
                None => schedule.close(),
            }
            let (has_job, is_closed) = (schedule.has_job(), schedule.is_closed());
            drop(schedule);
            if has_job || is_closed {
                job_ready.notify_one();
            }
            if is_closed {
                return Ok(());
            }
        }
    })
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
