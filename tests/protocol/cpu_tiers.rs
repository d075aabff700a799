//! The count of `hnefi bench`, and that the tier which `HNEFI_CPU` chooses changes nothing but speed.

use std::process::Output;

use serde_json::Value;

use crate::host::hnefi;
use crate::patience::output_of;

/// Slowest first. A processor that has a tier has those before it.
const TIERS: [&str; 3] = ["baseline", "avx2", "avx512"];
/// The count of a plain `hnefi bench`. A change that is meant to alter the search changes this file too.
const BENCH_NODES: &str = include_str!("../data/bench-nodes.txt");

fn bench(tier: &str, arguments: &[&str]) -> Output {
    output_of(hnefi(&["bench", "--json"]).args(arguments).env("HNEFI_CPU", tier))
}

/// The tiers that the processor has, and those that it lacks.
fn tiers() -> (&'static [&'static str], &'static [&'static str]) {
    let best = total(bench("", &["--depth", "1"]));
    TIERS.split_at(TIERS.iter().position(|&tier| best["cpu"] == tier).unwrap() + 1)
}

fn nodes(tier: &str, arguments: &[&str]) -> u64 {
    let total = total(bench(tier, arguments));
    assert_eq!(total["cpu"], tier);
    total["nodes"].as_u64().unwrap()
}

fn total(output: Output) -> Value {
    serde_json::from_str(String::from_utf8(output.stdout).unwrap().lines().last().unwrap()).unwrap()
}

#[track_caller]
fn assert_refused(output: Output, cause: &str) {
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(1) && stderr.contains(cause), "{stderr}");
}

#[test]
fn every_tier_gives_the_pinned_bench_count() {
    for tier in tiers().0 {
        assert_eq!(
            nodes(tier, &[]).to_string(),
            BENCH_NODES.trim(),
            "{tier}, against tests/data/bench-nodes.txt"
        );
    }
}

#[test]
fn the_faster_tiers_count_as_the_baseline_does_on_every_width_of_board() {
    for variant in ["copenhagen", "tablut-ashton", "copenhagen-13", "alea-evangelii"] {
        let arguments = ["--depth", "5", "--variant", variant];
        let baseline = nodes(TIERS[0], &arguments);
        assert!(baseline > 1000, "{variant}");
        for tier in &tiers().0[1..] {
            assert_eq!(nodes(tier, &arguments), baseline, "{variant} on {tier}");
        }
    }
}

#[test]
#[cfg(target_arch = "x86_64")]
fn a_processor_with_avx2_does_not_run_the_baseline() {
    use std::is_x86_feature_detected as has;

    let has_avx2 = has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt");
    assert_eq!(tiers().0.contains(&"avx2"), has_avx2);
}

#[test]
fn a_tier_that_is_unknown_or_lacking_is_refused() {
    assert_refused(bench("sse9", &[]), "HNEFI_CPU is \"sse9\"");
    for tier in tiers().1 {
        assert_refused(bench(tier, &[]), "this processor lacks");
    }
}
