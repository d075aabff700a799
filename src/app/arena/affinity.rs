//! Gives each court cores of its own.

use anyhow::{Result, ensure};

use super::players::Contestant;

/// The cores of each court, in turn.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Affinity(Vec<Vec<usize>>);

impl Affinity {
    /// Shares out the chosen cores, or if none are chosen, those that this process may use.
    pub(crate) fn new(chosen: &[usize], engines: &[Contestant], courts: usize) -> Result<Self> {
        let allowed = system::allowed()?;
        let stray = chosen.iter().find(|core| !allowed.contains(core));
        ensure!(stray.is_none(), "core {} is not one that this process may use", stray.unwrap_or(&0));
        let cores = allowed.into_iter().filter(|core| chosen.is_empty() || chosen.contains(core));
        Self::share(&cores.collect::<Vec<_>>(), engines, courts)
    }

    fn share(cores: &[usize], engines: &[Contestant], courts: usize) -> Result<Self> {
        // The two engines of a court take turns on its cores, unless one ponders.
        let thinkers = if engines.iter().any(|engine| engine.ponder) { 2 } else { 1 };
        let each = engines.iter().map(Contestant::threads).fold(1, usize::max).saturating_mul(thinkers);
        let (needed, count) = (each.saturating_mul(courts), cores.len());
        ensure!(
            needed <= count,
            "pinning needs {needed} cores, {each} for each game at once, and has {count}"
        );
        Ok(Self(cores.chunks(each).take(courts).map(<[_]>::to_vec).collect()))
    }

    /// Pins the calling thread, and so every engine that it then starts. Courts count from 1.
    pub(super) fn pin(&self, court: usize) -> Result<()> {
        system::pin(&self.0[court - 1])
    }
}

#[cfg(target_os = "linux")]
mod system {
    use anyhow::{Context, Result};
    use nix::sched::{CpuSet, sched_getaffinity, sched_setaffinity};
    use nix::unistd::Pid;

    const THIS_THREAD: Pid = Pid::from_raw(0);

    pub(super) fn allowed() -> Result<Vec<usize>> {
        let set = sched_getaffinity(THIS_THREAD).context("cannot list the cores")?;
        Ok((0..CpuSet::count()).filter(|&core| set.is_set(core) == Ok(true)).collect())
    }

    pub(super) fn pin(cores: &[usize]) -> Result<()> {
        let mut set = CpuSet::new();
        let pinned = cores.iter().try_for_each(|&core| set.set(core));
        let pinned = pinned.and_then(|()| sched_setaffinity(THIS_THREAD, &set));
        pinned.with_context(|| format!("cannot pin engines to cores {cores:?}"))
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use anyhow::{Result, bail};

    pub(super) fn allowed() -> Result<Vec<usize>> {
        bail!("engines can be pinned to cores only on Linux")
    }

    pub(super) fn pin(_: &[usize]) -> Result<()> {
        allowed().map(drop)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_gets_a_core_for_each_thread_that_runs_at_once() {
        let share = |setting: &str, courts| {
            let shared = ["cmd=x", "depth=1"].map(str::to_owned);
            let engines = Contestant::parse_all(&shared, &[vec![], vec![setting.to_owned()]]).unwrap();
            Affinity::share(&[1, 3, 4, 5, 8], &engines, courts).map(|affinity| affinity.0)
        };
        assert_eq!(share("name=a", 3).unwrap(), [[1], [3], [4]]);
        assert_eq!(share("option.threads=2", 2).unwrap(), [[1, 3], [4, 5]]);
        assert_eq!(share("ponder", 1).unwrap(), [[1, 3]]);
        assert!(share("ponder", 3).unwrap_err().to_string().contains("needs 6 cores"));
    }
}
