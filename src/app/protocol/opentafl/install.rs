use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::app::files;
use crate::engine::Level;
use crate::notation::Excerpt;

/// An entry in OpenTafl's list of engines. Each level has its own, so that a player can choose.
#[derive(Debug)]
pub(crate) struct Installation {
    pub program: PathBuf,
    pub arguments: Vec<String>,
    pub level: Level,
}

impl Installation {
    /// Writes the `.ini` file into OpenTafl's folder, and returns its path.
    pub(crate) fn write(&self, folder: &Path, may_overwrite: bool) -> Result<PathBuf> {
        let engines = folder.join("engines");
        ensure!(engines.is_dir(), "{folder:?} is not OpenTafl's folder: it has no folder named engines");
        let (name, file) = match self.level {
            Level::Max => ("Hnefi".to_owned(), "hnefi.ini".to_owned()),
            level => (format!("Hnefi ({level})"), format!("hnefi-{level}.ini")),
        };
        let (text, path) = (self.text(&name, &file)?, engines.join(file));
        match fs::read(&path) {
            Ok(old) if old == text.as_bytes() => return Ok(path),
            Ok(old) if !is_ours(&old, &text) => {
                bail!("{path:?} is not as Hnefi wrote it; move it away first")
            }
            Ok(_) if may_overwrite => {}
            Ok(_) => bail!("{path:?} has other settings; --overwrite replaces it"),
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => bail!("cannot read {path:?}: {error}"),
        }
        files::overwrite(&path, text.as_bytes())?;
        Ok(path)
    }

    /// OpenTafl only checks that `filename` exists under `engines`, so the file names itself.
    fn text(&self, name: &str, file: &str) -> Result<String> {
        let program = self.program.to_str().filter(|path| !path.contains(char::is_control));
        let program =
            program.with_context(|| format!("an .ini file cannot hold the path {:?}", self.program))?;
        for argument in &self.arguments {
            ensure!(
                !argument.contains(|character: char| character.is_whitespace() || character.is_control()),
                "OpenTafl would split {} at its white space",
                Excerpt::of(argument)
            );
        }
        let arguments = self.arguments.join(" ");
        Ok(format!(
            "[engine]\nname={name}\ndirectory=.\nfilename={file}\ncommand={program}\narguments={arguments}\n"
        ))
    }
}

/// Whether a file differs from the entry that is to replace it only in the program's path and its settings.
fn is_ours(file: &[u8], entry: &str) -> bool {
    fn outline(text: &str) -> impl Iterator<Item = &str> {
        let variable = ["command=", "arguments=host opentafl --level="];
        text.lines().map(move |line| variable.into_iter().find(|&key| line.starts_with(key)).unwrap_or(line))
    }
    str::from_utf8(file).is_ok_and(|text| outline(text).eq(outline(entry)))
}
