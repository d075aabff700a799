//! Hnefi plays a game against itself: `cargo run --release --example self_play -- tablut`.

use std::error::Error;
use std::process::ExitCode;

use hnefi::{Engine, Game, Limits, Rules};

fn main() -> ExitCode {
    let Err(error) = play() else { return ExitCode::SUCCESS };
    eprintln!("error: {error}");
    ExitCode::FAILURE
}

fn play() -> Result<(), Box<dyn Error>> {
    // A preset's name, or any rules string. The move limit ends a game that nobody wins.
    let variant = std::env::args().nth(1).unwrap_or_else(|| "brandubh".to_owned());
    let rules: Rules = format!("{variant} plies:200").parse()?;
    let (mut game, mut engine) = (Game::new(&rules), Engine::new());
    let limits = Limits::default().nodes(10_000);

    loop {
        if let Some(outcome) = game.outcome() {
            println!("{outcome} in {}", game.fen());
            return Ok(());
        }
        let report = engine.search(&game, &limits);
        let step = report.best_move().expect("a game that is not over has a move");
        let captures: String = game.captures(step)?.iter().map(|square| format!("x{square}")).collect();
        println!("{}: {step}{captures} ({})", game.side_to_move(), report.lines[0].score);
        game.play(step)?;
    }
}
