use anyhow::{Result, ensure};

use crate::notation::Excerpt;

/// The server's own limits.
const MAX_NAME_BYTES: usize = 16;
const MAX_PASSWORD_BYTES: usize = 32;

/// It has no `Debug`, so that nothing can print the password by accident.
pub(crate) struct Account {
    pub(super) name: String,
    password: String,
    /// The first login creates it.
    pub(super) is_new: bool,
}

impl Account {
    pub(crate) fn new(name: &str, password: &str, is_new: bool) -> Result<Self> {
        let is_in_name = |character: char| character.is_alphanumeric() || "-_".contains(character);
        ensure!(
            (1..=MAX_NAME_BYTES).contains(&name.len()) && name.chars().all(is_in_name),
            "the name {} is not 1 to {MAX_NAME_BYTES} bytes of letters, digits, - and _",
            Excerpt::of(name)
        );
        let password = password.trim();
        ensure!(
            (1..=MAX_PASSWORD_BYTES).contains(&password.len()) && !password.contains(char::is_control),
            "the password is not one line of 1 to {MAX_PASSWORD_BYTES} bytes"
        );
        Ok(Self { name: name.to_owned(), password: password.to_owned(), is_new })
    }

    pub(super) fn password(&self) -> &str {
        &self.password
    }

    /// A line that may echo the login, as it may be shown. To hide the password wherever it occurs would give
    /// away one that is part of a known word.
    pub(super) fn conceal(&self, line: &str) -> String {
        line.replace(&format!("{} {}", self.name, self.password), &format!("{} ***", self.name))
    }
}
