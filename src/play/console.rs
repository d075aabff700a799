use std::fmt::Display;
use std::io::{self, BufRead, Write};

use crate::files::line_reader::read_line;

/// The keyboard and the screen. The screen drops the colours that it cannot show.
pub(crate) struct Console {
    input: Box<dyn BufRead>,
    output: Box<dyn Write>,
    /// A terminal shows what is typed, and so ends the prompt's line.
    is_input_echoed: bool,
}

impl Console {
    pub(crate) fn new(input: Box<dyn BufRead>, output: Box<dyn Write>, is_input_echoed: bool) -> Self {
        Self { input, output, is_input_echoed }
    }

    pub(super) fn say(&mut self, text: impl Display) -> io::Result<()> {
        writeln!(self.output, "{text}")?;
        self.output.flush()
    }

    /// The next line that can be read, or `None` at the end of input.
    pub(super) fn ask(&mut self, prompt: impl Display) -> io::Result<Option<String>> {
        loop {
            write!(self.output, "{prompt}> ")?;
            self.output.flush()?;
            let line = read_line(&mut self.input);
            if line.is_none() || !self.is_input_echoed {
                self.say("")?;
            }
            let Some(line) = line else { return Ok(None) };
            match line.fault {
                Some(fault) => self.say(format_args!("That cannot be read: {fault}."))?,
                None => return Ok(Some(line.text.trim().to_owned())),
            }
        }
    }
}
