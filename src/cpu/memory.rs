//! Large tables: allocation that may fail, huge pages and prefetching.
#![allow(unsafe_code)]

use std::hint::black_box;

/// Enough for what cannot be refused: the built-in networks, a search's own tables and the growth of the stack.
const HEADROOM: usize = 96 << 20;

/// Whether something can grow from one size in bytes to another, and leave the headroom.
pub(crate) fn can_grow(from: usize, to: usize) -> bool {
    to <= from || can_allocate((to - from).saturating_add(HEADROOM))
}

/// Whether this many more bytes can be both allocated and used.
pub(crate) fn can_allocate(bytes: usize) -> bool {
    // With overcommit an allocation succeeds, and touching its pages gets the process killed.
    available_bytes().is_none_or(|available| bytes as u64 <= available)
        // Unseen, the allocation could be optimised away.
        && black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes).is_ok()
}

/// glibc takes 64 MB of address space for each thread, at a moment of its own choosing, and under a limit no measure
/// of the room would hold. So there the threads that start after this call share the arenas that exist.
pub(crate) fn spare_address_space() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: libc::RLIM_INFINITY };
        // SAFETY: the first call writes only `limit`, and the second sets a number under the allocator's lock.
        unsafe {
            libc::getrlimit(libc::RLIMIT_AS, &raw mut limit);
            if limit.rlim_cur != libc::RLIM_INFINITY {
                libc::mallopt(libc::M_ARENA_MAX, 1);
            }
        }
    }
}

/// A table of `length` default values, or `None` if the allocator refuses. Ask [`can_allocate`] first.
pub(crate) fn zeroed_table<T: Default>(length: usize) -> Option<Vec<T>> {
    let mut table = Vec::new();
    table.try_reserve_exact(length).ok()?;
    #[cfg(target_os = "linux")]
    advise_huge_pages(table.spare_capacity_mut());
    table.resize_with(length, T::default);
    Some(table)
}

/// Asks for the value's cache line ahead of its use.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is part of every x86-64 processor, and a prefetch changes no memory.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(
            std::ptr::from_ref(value).cast(),
        );
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

/// Random probes of a large table miss the TLB nearly every time on 4 KiB pages.
#[cfg(target_os = "linux")]
fn advise_huge_pages<T>(memory: &mut [T]) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = memory.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let length = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: the range lies inside `memory`, and this advice leaves its contents alone. A refusal
        // only means small pages.
        unsafe { libc::madvise(start.add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
    }
}

/// How much more memory this process can touch, where the system says.
fn available_bytes() -> Option<u64> {
    if !cfg!(target_os = "linux") {
        return None;
    }
    let read = |path: &str| std::fs::read_to_string(path).ok();
    let field = |text: &str, name: &str| -> Option<u64> {
        text.lines().find_map(|line| line.strip_prefix(name))?.split_whitespace().next()?.parse().ok()
    };
    let machine = read("/proc/meminfo").and_then(|text| field(&text, "MemAvailable:")).map(|kib| kib << 10);
    // A container's or a service's limit may be set on any control group above the process.
    let groups = read("/proc/self/cgroup").unwrap_or_default();
    let own_group = groups.lines().find_map(|line| line.strip_prefix("0::")).unwrap_or("/");
    let group_room = std::path::Path::new(own_group).ancestors().filter_map(|group| {
        let file = |name: &str| read(&format!("/sys/fs/cgroup{}/{name}", group.display()));
        let limit: u64 = file("memory.max")?.trim().parse().ok()?;
        Some(limit.saturating_sub(field(&file("memory.stat")?, "anon ")?))
    });
    group_room.chain(machine).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_too_large_for_any_machine_is_refused() {
        assert!(!can_grow(0, usize::MAX / 2) && !can_grow(0, usize::MAX));
        assert!(zeroed_table::<u64>(usize::MAX / 16).is_none());
        assert!(zeroed_table::<u64>(usize::MAX).is_none());
    }

    #[test]
    fn a_table_spanning_huge_pages_is_zeroed() {
        let table = zeroed_table::<u64>(1 << 20).unwrap();
        assert_eq!(table.len(), 1 << 20);
        assert!(table.iter().all(|&word| word == 0));
    }
}
