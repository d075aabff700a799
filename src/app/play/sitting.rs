//! What each command does, and the engine's turns in between.

use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::board_view::{self, Highlights};
use super::command::{HELP, PlayCommand};
use super::narration;
use super::saves::GameFolder;
use super::{Console, Contest, Opponent, Saves};
use crate::board::{Move, Square};
use crate::engine::Level;
use crate::notation::{dashed, prose};
use crate::rules::MoveError;

pub(crate) struct Sitting {
    contest: Contest,
    opponent: Opponent,
    console: Console,
    saves: Saves,
    /// A new game has none until its first move.
    held: Option<GameFolder>,
    /// The last attempt to save failed.
    is_unsaved: bool,
    /// The piece whose moves are on show.
    selected: Option<Square>,
}

impl Sitting {
    pub(crate) fn new(
        (contest, held): (Contest, Option<GameFolder>),
        opponent: Opponent,
        console: Console,
        saves: Saves,
    ) -> Self {
        Self { contest, opponent, console, saves, held, is_unsaved: false, selected: None }
    }

    /// Plays until the player leaves, and returns the game as it then stands.
    pub(crate) fn run(mut self) -> Result<Contest> {
        self.console.say(format_args!("Playing {}.", narration::summary(&self.contest)))?;
        self.console
            .say("Type a piece's square to see its moves, two squares to move, or rules, or help.")?;
        if self.contest.ending().is_some() { self.save_and_show() } else { self.show() }?;
        loop {
            if self.contest.is_engine_to_move() {
                self.let_engine_move()?;
                continue;
            }
            let prompt = match self.contest.ending() {
                Some(_) => "undo or quit".to_owned(),
                None => self.contest.game.side_to_move().to_string(),
            };
            let Some(line) = self.console.ask(prompt)? else { break };
            match PlayCommand::parse(&line) {
                Ok(Some(PlayCommand::Quit)) => break,
                Ok(Some(command)) => self.obey(command)?,
                Ok(None) => {}
                Err(error) => self.console.say(format_args!("{error}."))?,
            }
        }
        self.leave()
    }

    fn let_engine_move(&mut self) -> Result<()> {
        if self.contest.level == Level::Max {
            self.console.say("The engine is thinking...")?;
        }
        let step = self.opponent.reply(&self.contest).context("the engine has no move")?;
        self.contest.game.play(step).context("the engine cannot move")?;
        Ok(self.save_and_show()?)
    }

    fn obey(&mut self, command: PlayCommand) -> io::Result<()> {
        match command {
            PlayCommand::Move(_)
            | PlayCommand::Square(_)
            | PlayCommand::Stop
            | PlayCommand::Hint
            | PlayCommand::Resign
                if self.contest.ending().is_some() =>
            {
                self.console.say("The game is over.")
            }
            PlayCommand::Move(step) => self.play(step),
            PlayCommand::Square(square) => self.point_at(square),
            PlayCommand::Stop => match self.contest.game.runner() {
                Some(runner) => self.play(Move { from: runner, to: runner }),
                None => {
                    self.console.say("There is no chain of captures to stop. To leave the game, type quit.")
                }
            },
            PlayCommand::Undo if self.contest.undo() => {
                self.console.say("Taken back.")?;
                self.save_and_show()
            }
            PlayCommand::Undo => self.console.say("You have no move to take back."),
            PlayCommand::Hint => self.hint(),
            PlayCommand::Rules => self.console.say(self.contest.game.rules().explanation_text()),
            PlayCommand::Board => self.show(),
            PlayCommand::Moves => self.console.say(narration::history(&self.contest.game)),
            PlayCommand::Level(level) => self.set_level(level),
            PlayCommand::Resign => {
                self.contest.is_resigned = true;
                self.save_and_show()
            }
            PlayCommand::Help => self.console.say(HELP),
            // The loop acts on it.
            PlayCommand::Quit => Ok(()),
        }
    }

    fn play(&mut self, step: Move) -> io::Result<()> {
        match self.contest.game.play(step) {
            Ok(()) => self.save_and_show(),
            Err(error) => self.console.say(format_args!("{} is not allowed: {error}.", dashed(step))),
        }
    }

    /// A lone square chooses one of the mover's pieces, or else is where the chosen piece, or that of a chain, goes.
    fn point_at(&mut self, square: Square) -> io::Result<()> {
        let game = &self.contest.game;
        let fault = match (game.piece_on(square), game.runner().or(self.selected)) {
            (Some(piece), _) if piece.side() == game.side_to_move() => return self.select(square),
            (_, Some(from)) => return self.play(Move { from, to: square }),
            (Some(piece), None) => MoveError::WrongSide(square, piece.side()),
            (None, None) if square.is_on_board(game.rules().size()) => MoveError::NoPiece(square),
            (None, None) => MoveError::OffBoard(square),
        };
        self.console.say(format_args!("Choose one of your pieces: {fault}."))
    }

    fn select(&mut self, square: Square) -> io::Result<()> {
        let mut possible = self.contest.game.legal_moves();
        possible.retain(|step| step.from == square);
        possible.sort_unstable();
        let targets: Vec<_> = possible.iter().map(|step| step.to).filter(|&to| to != square).collect();
        if targets.is_empty() {
            self.selected = None;
            return self.console.say(format_args!("The piece on {square} cannot move now."));
        }
        self.draw(&Highlights { possible, ..Highlights::default() })?;
        self.selected = Some(square);
        self.console
            .say(format_args!("The piece on {square} may go to {}. Type where.", prose::list(&targets)))
    }

    fn hint(&mut self) -> io::Result<()> {
        let Some(step) = self.opponent.hint(&self.contest.game) else { return Ok(()) };
        self.draw(&Highlights { possible: vec![step], ..Highlights::default() })?;
        let advice = if step.from == step.to { "stop".to_owned() } else { dashed(step) };
        self.console.say(format_args!("Try {advice}."))
    }

    fn set_level(&mut self, level: Option<Level>) -> io::Result<()> {
        if self.contest.engine_side().is_none() {
            return self.console.say("The engine does not play in this game.");
        }
        self.contest.level = level.unwrap_or(self.contest.level);
        self.console.say(format_args!("The level is {}.", self.contest.level))?;
        // A finished game's record keeps the level that it was played at.
        if level.is_some() && self.contest.ending().is_none() {
            let saved = self.save();
            self.tell_of(saved)?;
        }
        Ok(())
    }

    /// Saves first, so that a move which has been seen is never lost.
    fn save_and_show(&mut self) -> io::Result<()> {
        let saved = self.save();
        self.show()?;
        self.tell_of(saved)
    }

    /// The file that holds the game, which has none before its first move.
    fn save(&mut self) -> Result<Option<PathBuf>> {
        if self.held.is_none() && self.contest.game.moves().is_empty() {
            self.is_unsaved = false;
            return Ok(None);
        }
        self.is_unsaved = true;
        let path = self.saves.store(&mut self.held, &self.contest)?;
        self.is_unsaved = false;
        Ok(Some(path))
    }

    /// A failure does not stop the game, since a later save may succeed.
    fn tell_of(&mut self, saved: Result<Option<PathBuf>>) -> io::Result<()> {
        match saved {
            Ok(Some(path)) if self.contest.ending().is_some() => {
                self.console.say(format_args!("Its record is in {}", path.display()))
            }
            Ok(_) => Ok(()),
            Err(error) => self.console.say(format_args!("Warning: the game is not saved: {error:#}.")),
        }
    }

    /// The board with the last move, and then the call or the result.
    fn show(&mut self) -> io::Result<()> {
        let mut before = self.contest.game.clone();
        let played = before.undo();
        let captured = played.and_then(|step| before.captures(step).ok()).unwrap_or_default();
        let story = played.map(|step| narration::last_move(&self.contest, &before, step, &captured));
        let state = match self.contest.ending() {
            Some(ending) => Some(narration::result(&self.contest, ending)),
            None => self.contest.game.call().map(|call| call.announcement().to_owned()),
        };
        self.draw(&Highlights { played, captured, ..Highlights::default() })?;
        let is_waiting = self.contest.ending().is_none() && !self.contest.is_engine_to_move();
        let chain = narration::chain(&self.contest.game).filter(|_| is_waiting);
        story.into_iter().chain(state).chain(chain).try_for_each(|line| self.console.say(line))
    }

    /// A piece stays selected only while the board on show has its moves.
    fn draw(&mut self, highlights: &Highlights) -> io::Result<()> {
        self.selected = None;
        self.console.say(format_args!("\n{}", board_view::draw(&self.contest.game, highlights)))
    }

    fn leave(mut self) -> Result<Contest> {
        if self.is_unsaved
            && let Err(error) = self.save()
        {
            self.console.say(narration::history(&self.contest.game))?;
            return Err(error.context("the game is not saved, so its moves are listed above"));
        }
        if self.held.is_some() && self.contest.ending().is_none() {
            self.console.say("The game is saved, and will be offered at the next start.")?;
        }
        Ok(self.contest)
    }
}
