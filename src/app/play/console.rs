use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};

use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};

use crate::notation::line_reader::{LineFault, read_line};

/// What was typed; `None` at the end of input.
type Typed = Option<Result<String, LineFault>>;

/// The keyboard and the screen. The screen drops the colours that it cannot show.
pub(crate) struct Console {
    /// For a person at a terminal: arrow keys, and the lines typed earlier.
    editor: Option<DefaultEditor>,
    output: Box<dyn Write>,
}

impl Console {
    pub(crate) fn new(output: Box<dyn Write>) -> rustyline::Result<Self> {
        // Pasted lines are so many commands, as they would be from a pipe.
        let config = Config::builder().auto_add_history(true).bracketed_paste(false).build();
        // The editor draws on standard output, which must stay clean if it is redirected.
        let is_interactive = io::stdin().is_terminal() && io::stdout().is_terminal();
        Ok(Self { editor: is_interactive.then(|| DefaultEditor::with_config(config)).transpose()?, output })
    }

    pub(super) fn say(&mut self, text: impl Display) -> io::Result<()> {
        writeln!(self.output, "{text}")?;
        self.output.flush()
    }

    /// The next line that can be read, or `None` at the end of input.
    pub(super) fn ask(&mut self, prompt: impl Display) -> io::Result<Option<String>> {
        let prompt = format!("{prompt}> ");
        loop {
            let typed = match &mut self.editor {
                Some(editor) => edit_line(editor, &prompt)?,
                None => self.read_plain_line(&prompt)?,
            };
            match typed.transpose() {
                Ok(line) => return Ok(line.map(|line| line.trim().to_owned())),
                Err(fault) => self.say(format_args!("That cannot be read: {fault}."))?,
            }
        }
    }

    fn read_plain_line(&mut self, prompt: &str) -> io::Result<Typed> {
        write!(self.output, "{prompt}")?;
        self.output.flush()?;
        let line = read_line(&mut io::stdin().lock());
        // A terminal shows what is typed, and so ends the prompt's line.
        if line.is_none() || !io::stdin().is_terminal() {
            self.say("")?;
        }
        Ok(line.map(|line| line.fault.map_or(Ok(line.text), Err)))
    }
}

fn edit_line(editor: &mut DefaultEditor, prompt: &str) -> io::Result<Typed> {
    match editor.readline(prompt) {
        Ok(line) => Ok(Some(Ok(line))),
        Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
        Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::InvalidData => {
            Ok(Some(Err(LineFault::NotText)))
        }
        Err(error) => Err(io::Error::other(error)),
    }
}
