//! What depends on the processor: its instruction sets, its caches and its memory pages.

#[cfg(target_arch = "x86_64")]
mod fills;
mod lanes;
mod level;
mod memory;
mod units;

pub(crate) use lanes::Keys;
pub(crate) use level::{Baseline, CpuLevel, InstructionSet, Way, WithInstructionSet};
pub(crate) use memory::{can_allocate, prefetch, zeroed_table};
pub(crate) use units::{Sums, UNIT_ONE, Units};
