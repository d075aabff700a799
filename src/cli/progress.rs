//! The progress bar of the long-running subcommands.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// It draws itself only on a terminal, under its message. Open-ended work has no total.
pub(super) fn bar(noun: &str, done: u64, total: Option<u64>) -> ProgressBar {
    let bar = ProgressBar::no_length().with_position(done).with_finish(ProgressFinish::AndClear);
    set_total(&bar, noun, total);
    // Or the work of an earlier run would count as done just now.
    bar.reset_eta();
    bar
}

pub(super) fn set_total(bar: &ProgressBar, noun: &str, total: Option<u64>) {
    let template = match total {
        Some(_) => format!("{{msg}}\n{{bar:40}} {{pos}}/{{len}} {noun}, {{eta}} left"),
        None => format!("{{msg}}\n{{spinner}} {{pos}} {noun} in {{elapsed}}"),
    };
    bar.set_style(ProgressStyle::with_template(&template).expect("both templates are valid"));
    bar.set_length(total.unwrap_or(u64::MAX));
}
