//! English for a terminal: counts, lists, tables and wrapped paragraphs.

use std::fmt::Display;

#[cfg(feature = "cli")]
use unicode_width::UnicodeWidthStr;

const LINE_WIDTH: usize = 79;

/// `1 square`, `2 squares`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `a1`, `a1 and b2`, `a1, b2 and c3`.
pub(crate) fn list(items: &[impl Display]) -> String {
    joined(items, "and")
}

/// `a1, b2 or c3`.
pub(crate) fn alternatives(items: &[impl Display]) -> String {
    joined(items, "or")
}

fn joined(items: &[impl Display], conjunction: &str) -> String {
    let words: Vec<_> = items.iter().map(ToString::to_string).collect();
    match words.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} {conjunction} {last}", others.join(", ")),
        _ => words.concat(),
    }
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(characters).collect()
}

/// Each row as a line, with two spaces between its columns.
#[cfg(feature = "cli")]
pub(crate) fn table<Row: AsRef<[String]>>(rows: &[Row], is_set_right: impl Fn(usize) -> bool) -> Vec<String> {
    let width = |column: usize| rows.iter().map(|row| row.as_ref()[column].width()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows.first().map_or(0, |row| row.as_ref().len())).map(width).collect();
    let pad = |(column, cell): (usize, &String)| {
        let spaces = " ".repeat(widths[column] - cell.width());
        if is_set_right(column) { spaces + cell } else { format!("{cell}{spaces}") }
    };
    rows.iter().map(|row| row.as_ref().iter().enumerate().map(pad).collect::<Vec<_>>().join("  ")).collect()
}

/// A heading, and under it a wrapped bullet for each point.
pub(super) fn section(heading: &str, points: &[String]) -> String {
    let mut lines = vec![heading.to_owned()];
    for point in points {
        let mut line = String::from("  -");
        for word in point.split(' ') {
            if line.len() + 1 + word.len() > LINE_WIDTH {
                lines.push(std::mem::replace(&mut line, String::from("   ")));
            }
            line.push(' ');
            line.push_str(word);
        }
        lines.push(line);
    }
    lines.join("\n")
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use super::*;

    #[test]
    fn columns_line_up_by_their_width_on_the_screen() {
        let rows = [["王", "1"], ["Þór", "20"]].map(|row| row.map(String::from));
        assert_eq!(table(&rows, |column| column == 1), ["王    1", "Þór  20"]);
    }
}
