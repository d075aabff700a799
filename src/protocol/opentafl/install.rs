use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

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
            Ok(old) if may_overwrite || old == text.as_bytes() => {}
            Ok(_) => bail!("{path:?} has other settings; --overwrite replaces it"),
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => bail!("cannot read {path:?}: {error}"),
        }
        fs::write(&path, text).with_context(|| format!("cannot write {path:?}"))?;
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
