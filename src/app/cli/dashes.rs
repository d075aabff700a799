//! Long flags with one dash, as fastchess and cutechess take them.

use clap::error::ErrorKind;
use clap::{Command, Error};

use crate::notation::{Excerpt, prose};

/// The error of a command line, unless it has such a flag. Of `-engine`, clap would say only that there is no `-e`.
pub(super) fn explain(error: Error, mut program: Command, arguments: &[String]) -> Error {
    program.build();
    let arguments = arguments.iter().take_while(|&word| word != "--");
    let command =
        arguments.clone().fold(&program, |command, word| command.find_subcommand(word).unwrap_or(command));
    let mut names: Vec<_> = arguments.filter_map(|word| name_after_one_dash(word)).collect();
    let Some(&first) = names.first() else { return error };
    names.sort_unstable();
    names.dedup();
    let is_flag = |name: &&str| {
        command.get_arguments().any(|flag| {
            flag.get_long() == Some(name)
                || flag.get_all_aliases().is_some_and(|aliases| aliases.contains(name))
        })
    };
    let (flags, others): (Vec<_>, Vec<_>) = names.into_iter().partition(is_flag);
    let mut message = format!("unexpected argument {}\n", Excerpt::of(&format!("-{first}")));
    if !flags.is_empty() {
        let flags: Vec<_> = flags.iter().map(|name| format!("--{name}")).collect();
        message += &format!("\n  tip: flags take two dashes: write {}", prose::list(&flags));
    }
    if let Some(other) = others.first() {
        message += &format!("\n  tip: there is no flag {}", Excerpt::of(&format!("--{other}")));
    }
    command.clone().error(ErrorKind::UnknownArgument, message.trim_end())
}

/// `-help` is left alone, since it does what was meant.
fn name_after_one_dash(word: &str) -> Option<&str> {
    let name = word.strip_prefix('-')?.split('=').next()?;
    let is_name = name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-');
    (is_name && name.len() > 1 && !name.starts_with('-') && name != "help").then_some(name)
}
