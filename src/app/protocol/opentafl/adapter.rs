use std::fmt::Write;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};

use super::wire::{Clocks, read_side, write_moves};
use crate::app::protocol::Bot;
use crate::app::protocol::mirror::Mirror;
use crate::board::{Move, Side};
use crate::notation::line_reader::InputLine;
use crate::notation::{Excerpt, split_word};
use crate::rules::{Game, Rules, Setup};
use crate::search::{Limits, Score, Signals};

/// OpenTafl's clock runs through the pauses of its Java machine.
const USUAL_OVERHEAD: Duration = Duration::from_millis(200);
/// A score must be a plain number. A proven win is this, less the moves that it takes.
const WIN: i32 = 100_000;
/// OpenTafl takes a line that does not come in one read for two. This many lines, at this length, fit.
const MAX_ANALYSIS_LINES: usize = 20;
const MAX_ANALYSIS_PLIES: usize = 16;

/// Answers the host's messages.
pub(super) struct Adapter {
    /// Or why the host's rules cannot be played.
    hosted: Result<HostedGame, String>,
}

/// One game, and what the host has said of it.
struct HostedGame {
    rules: Rules,
    mirror: Mirror,
    /// The last board since our move. It is not followed until `play`: a replay's boards arrive too.
    shown: Option<String>,
    /// The moves that came with it, which after a resumption are the whole game.
    moves: Vec<Move>,
    /// Whose turn it is in a position to analyse.
    side: Side,
    clocks: Option<Clocks>,
}

impl Adapter {
    pub(super) fn new(rules: Rules) -> Self {
        Self { hosted: Ok(HostedGame::new(rules)) }
    }

    /// Returns the replies.
    pub(super) fn obey(&mut self, line: &InputLine, bot: &mut Bot, signals: &Signals) -> Vec<String> {
        let (verb, rest) = split_word(&line.text);
        let text = line.fault.map_or(Ok(rest), Err);
        if verb == "rules" {
            let rules = text.map_err(anyhow::Error::from).and_then(|text| Ok(text.parse()?));
            self.hosted = rules.map(HostedGame::new).map_err(|error| error.to_string());
            return Vec::new();
        }
        let replies = match &mut self.hosted {
            Ok(hosted) => {
                let replies = text.map_err(Into::into).and_then(|text| hosted.obey(verb, text, bot, signals));
                replies.with_context(|| Excerpt::of(verb))
            }
            // OpenTafl cannot show a message while it sets a game up, so this waits for the first request.
            Err(cause) if matches!(verb, "play" | "analyze") => {
                Err(anyhow!("this variant cannot be played: {cause}"))
            }
            Err(_) => return Vec::new(),
        };
        match replies {
            // An answer that comes after the game's end would be taken for one in the next game.
            Ok(_) if signals.is_stopped() => Vec::new(),
            Ok(replies) => replies,
            // The other code, -1, would end the game as a win for the engine.
            Err(error) => vec![format!("error 0 Hnefi: {error:#}")],
        }
    }
}

impl HostedGame {
    fn new(rules: Rules) -> Self {
        let (mirror, side) = (Mirror::new(&rules), rules.spec().first_to_move);
        Self { rules, mirror, shown: None, moves: Vec::new(), side, clocks: None }
    }

    /// Returns the replies.
    fn obey(&mut self, verb: &str, text: &str, bot: &mut Bot, signals: &Signals) -> Result<Vec<String>> {
        match verb {
            "play" => return self.play(read_side(text)?, bot, signals),
            "analyze" => return self.analyse(text, bot, signals),
            "position" => self.shown = Some(text.to_owned()),
            "side" => self.side = read_side(text)?,
            "clock" => self.clocks = Some(text.parse()?),
            "opponent-move" => {
                // The board is the truth, so moves that cannot be read cost only the history.
                let (moves, board) = split_word(text);
                self.moves = moves.split('|').map_while(|step| step.parse().ok()).collect();
                self.shown = Some(board.to_owned());
            }
            "move" => {
                (self.shown, self.moves) = Default::default();
                self.mirror.confirm(self.position(Some(text), self.side)?)?;
            }
            // Play may start again from a replay's board.
            "finish" => (self.mirror, self.clocks) = (Mirror::new(&self.rules), None),
            // An `error` needs nothing: the `play` after it tells the mirror that its move was refused.
            _ => {}
        }
        Ok(Vec::new())
    }

    fn play(&mut self, side: Side, bot: &mut Bot, signals: &Signals) -> Result<Vec<String>> {
        let shown = self.position(self.shown.as_deref(), side)?;
        self.mirror.follow(shown, &self.moves)?;
        let limits = bot.limits(self.clocks.map(|clocks| clocks.of(side)), USUAL_OVERHEAD);
        let step = self.mirror.choose(&mut bot.engine, limits, signals);
        let step = step.with_context(|| format!("the {side} have no move left"))?;
        Ok(vec![format!("move {}", write_moves(&[step]))])
    }

    fn analyse(&self, text: &str, bot: &mut Bot, signals: &Signals) -> Result<Vec<String>> {
        let (lines, seconds) = split_word(text);
        let (Ok(lines), Ok(seconds)) = (lines.parse::<usize>(), seconds.parse()) else {
            bail!("{} is not a number of moves and a number of seconds", Excerpt::of(text));
        };
        let game = Game::from_setup(&self.rules, self.position(self.shown.as_deref(), self.side)?)?;
        if let Some(outcome) = game.outcome() {
            return Ok(vec![format!("status Hnefi: the game is over ({outcome})")]);
        }
        let limits = Limits::default().move_time(Duration::from_secs(seconds));
        let report = bot.engine.analyse_until(
            &game,
            &limits.lines(lines.min(MAX_ANALYSIS_LINES)),
            || signals.is_stopped(),
            |_| {},
        );
        let mut analysis = format!("analysis {}", report.lines.len());
        for line in &report.lines {
            let moves = write_moves(&line.moves[..line.moves.len().min(MAX_ANALYSIS_PLIES)]);
            _ = write!(analysis, " {moves} {}", attackers_score(line.score, self.side));
        }
        let depth = report.lines.first().map_or(0, |line| line.depth);
        Ok(vec![format!("status Hnefi at depth {depth}, with the attackers' scores:"), analysis])
    }

    /// The host's board, or ours if it has shown none.
    fn position(&self, board: Option<&str>, side_to_move: Side) -> Result<Setup> {
        let setup = match board {
            Some(board) => Game::from_fen(&self.rules, &format!("{board} a")).context("the board")?.setup(),
            None => self.mirror.game().setup(),
        };
        Ok(Setup { side_to_move, runner: None, ..setup })
    }
}

/// As OpenTafl's own engine gives it.
fn attackers_score(score: Score, mover: Side) -> i32 {
    let value = match score {
        Score::Centipawns(value) => value,
        Score::Mate(moves) => moves.signum() * WIN - moves,
    };
    if mover == Side::Attackers { value } else { -value }
}
