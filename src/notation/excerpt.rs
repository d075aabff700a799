use std::fmt;

const MAX_CHARACTERS: usize = 48;
const MAX_MESSAGE_CHARACTERS: usize = 200;

/// A user's text as an error message quotes it: short, on one line, and with nothing that a terminal obeys.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Excerpt(String);

impl Excerpt {
    pub(crate) fn of(text: &str) -> Self {
        Self::cut(text, MAX_CHARACTERS)
    }

    /// For another program's own account of an error, which is worth more room.
    pub(crate) fn of_message(text: &str) -> Self {
        Self::cut(text, MAX_MESSAGE_CHARACTERS)
    }

    fn cut(text: &str, length: usize) -> Self {
        let mut characters = text.chars();
        let mut shown: String = characters.by_ref().take(length).collect();
        if characters.next().is_some() {
            shown.push_str("...");
        }
        Self(shown)
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "'{}'", self.0.escape_debug())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_text_is_cut_and_control_characters_are_spelled_out() {
        assert_eq!(Excerpt::of("a\nb\u{1b}[2J").to_string(), r"'a\nb\u{1b}[2J'");
        assert_eq!(Excerpt::of(&"é".repeat(100)).to_string(), format!("'{}...'", "é".repeat(48)));
    }
}
