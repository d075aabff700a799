//! What depends on the processor: its instruction sets, its caches and its memory pages.

mod comparisons;
mod dispatch;
#[cfg(target_arch = "x86_64")]
mod fills;
mod memory;
mod units;

pub(crate) use comparisons::Keys;
pub(crate) use dispatch::{Baseline, CpuTier, InstructionSet, Ways, WithInstructionSet};
pub(crate) use memory::{can_allocate, can_grow, prefetch, spare_address_space, zeroed_table};
pub(crate) use units::{Sums, UNIT_ONE, Units};
