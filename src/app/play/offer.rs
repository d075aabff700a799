//! The question at the start: go on with an unfinished game, or begin another?

use std::io;

use super::saves::GameFolder;
use super::{Console, Contest, Saves, narration};

/// Older games can still be asked for by number.
const MOST_LISTED: usize = 5;

/// The game to play, which is `fresh` unless a saved one is chosen; `None` if the player leaves instead.
pub(crate) fn offer(
    saves: &Saves,
    fresh: Contest,
    console: &mut Console,
) -> io::Result<Option<(Contest, Option<GameFolder>)>> {
    let unfinished = match saves.unfinished() {
        Ok(numbers) => numbers,
        Err(error) => {
            console.say(format_args!("Warning: {error:#}."))?;
            Vec::new()
        }
    };
    let Some(newest) = list(saves, &unfinished, console)? else { return Ok(Some((fresh, None))) };
    loop {
        console.say(format_args!(
            "Continue game {newest}? Type yes, another game's number, or no for a new game."
        ))?;
        let Some(answer) = console.ask("continue")? else { return Ok(None) };
        let number = match answer.to_lowercase().as_str() {
            "" | "y" | "yes" => Some(newest),
            "n" | "no" | "new" => return Ok(Some((fresh, None))),
            "quit" | "exit" | "q" => return Ok(None),
            other => other.parse().ok(),
        };
        match number {
            Some(number) if unfinished.contains(&number) => {
                if let Some((contest, held)) = open(saves, number, console)? {
                    return Ok(Some((contest, Some(held))));
                }
            }
            Some(number) => console.say(format_args!("There is no unfinished game {number}."))?,
            None => {}
        }
    }
}

/// Describes the newest games that can be continued, and returns the first one's number.
fn list(saves: &Saves, unfinished: &[u32], console: &mut Console) -> io::Result<Option<u32>> {
    let mut listed = Vec::new();
    for (seen, &number) in unfinished.iter().enumerate() {
        if listed.len() == MOST_LISTED {
            console.say(format_args!("Older unfinished games: {}.", unfinished.len() - seen))?;
            break;
        }
        if let Some((contest, _)) = open(saves, number, console)? {
            console.say(format_args!("Game {number} is unfinished: {}.", narration::summary(&contest)))?;
            listed.push(number);
        }
    }
    Ok(listed.first().copied())
}

/// Tells the player why, if the game cannot be had.
fn open(saves: &Saves, number: u32, console: &mut Console) -> io::Result<Option<(Contest, GameFolder)>> {
    match saves.open(number) {
        Ok(Some(game)) => return Ok(Some(game)),
        Ok(None) => console.say(format_args!("Game {number} is being played in another window."))?,
        Err(error) => console.say(format_args!("Warning: game {number} is left as it is: {error:#}."))?,
    }
    Ok(None)
}
