use super::error::CommandError;
use crate::notation::split_word;
use crate::rules::{Game, Rules};

const USAGE: CommandError = CommandError::Usage("position startpos|fen FEN [moves MOVE...]");

/// The game that the arguments of a `position` command describe.
pub(super) fn parse(rules: &Rules, text: &str) -> Result<Game, CommandError> {
    let (kind, rest) = split_word(text);
    let is_moves = |word: &&str| word.eq_ignore_ascii_case("moves");
    let mut words = rest.split_whitespace();
    let fen = words.by_ref().take_while(|word| !is_moves(word)).collect::<Vec<_>>().join(" ");
    let mut game = match kind.to_ascii_lowercase().as_str() {
        "startpos" if fen.is_empty() => Game::new(rules),
        "fen" if fen.eq_ignore_ascii_case("startpos") => Game::new(rules),
        "fen" => Game::from_fen(rules, &fen)?,
        _ => return Err(USAGE),
    };
    for (number, word) in (1..).zip(words.filter(|word| !is_moves(word))) {
        let step = word.parse()?;
        game.play_past_repetition(step)
            .map_err(|cause| CommandError::IllegalListedMove(number, step, cause))?;
    }
    Ok(game)
}
