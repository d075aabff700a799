//! `HNEFI_CPU`, and that the instruction set changes nothing but speed.

use std::process::Output;

use serde_json::Value;

use crate::host::hnefi;

/// Slowest first. A processor that has a tier has those before it.
const TIERS: [&str; 3] = ["baseline", "avx2", "avx512"];

fn bench(tier: &str, variant: &str) -> Output {
    hnefi(&["bench", "--depth", "6", "--json", "--variant", variant]).env("HNEFI_CPU", tier).output().unwrap()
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
fn every_tier_that_the_processor_has_counts_the_same_nodes() {
    for variant in ["hnefatafl", "tablut-ashton", "copenhagen-13"] {
        let best = total(bench("", variant));
        let (present, absent) =
            TIERS.split_at(TIERS.iter().position(|&tier| best["cpu"] == tier).unwrap() + 1);
        for &tier in present {
            let forced = total(bench(tier, variant));
            assert_eq!((&forced["cpu"], &forced["nodes"]), (&tier.into(), &best["nodes"]), "{variant}");
        }
        for tier in absent {
            assert_refused(bench(tier, variant), "this processor lacks");
        }
    }
}

#[test]
fn an_unknown_tier_is_refused() {
    assert_refused(bench("sse9", "hnefatafl"), "HNEFI_CPU is \"sse9\"");
}
