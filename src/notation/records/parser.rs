//! Gathers lines into games. No format marks where a game ends, so that is most of its work.

use std::collections::VecDeque;

use super::draft::{Draft, Problem};
use super::json;
use super::layout::{self, Context};
use super::movetext::Movetext;
use super::row::Row;
use super::tags::{self, FEN, RULES, Tag};
use super::tokens::{Enclosure, Token, tokens};

#[derive(Debug, Default)]
pub(super) struct Parser {
    /// The games that are complete, oldest first.
    pub drafts: VecDeque<Draft>,
    /// The number of the line being read.
    pub line: u64,
    game: Option<OpenGame>,
    follows_blank: bool,
    /// Of the last row of a spreadsheet.
    columns: Option<usize>,
}

#[derive(Debug)]
struct OpenGame {
    text: Movetext,
    bytes: usize,
    /// `None` if it has no tags.
    has_pgn_tags: Option<bool>,
    /// How many of its tags stand before the last blank line.
    tags_before_blank: usize,
    /// Whether words of an ending have followed its moves.
    is_over: bool,
    /// Whether those had a line of their own, and so are only a remark if the game goes on.
    may_go_on: bool,
    unclosed: Option<Unclosed>,
}

/// A comment or a tag that runs over several lines.
#[derive(Debug)]
struct Unclosed {
    enclosure: Enclosure,
    line: u64,
    text: String,
}

impl OpenGame {
    /// False for a stray comment or turn number.
    fn has_substance(&self) -> bool {
        let draft = &self.text.draft;
        draft.has_moves() || draft.is_bare || draft.error.is_some() || self.has_pgn_tags.is_some()
    }

    fn refuse_unclosed(&mut self) {
        if let Some(Unclosed { enclosure, line, .. }) = self.unclosed.take() {
            let message = format!("a comment or a tag has no closing '{}'", enclosure.closer());
            self.text.draft.fail(line, message);
        }
    }
}

impl Parser {
    /// The size of the game being read.
    pub(super) fn pending_bytes(&self) -> usize {
        self.game.as_ref().map_or(0, |game| game.bytes)
    }

    /// Whether every line so far is accounted for, so that the next can be read by itself.
    pub(super) fn is_idle(&self) -> bool {
        self.game.is_none() && self.drafts.is_empty()
    }

    pub(super) fn add_line(&mut self, line: &str) {
        self.line += 1;
        if let Some(game) = &mut self.game {
            game.bytes += line.len() + 1;
        }
        let Some(rest) = self.after_enclosure(line) else { return };
        if line.trim().is_empty() {
            self.follows_blank = true;
            if let Some(game) = &mut self.game {
                game.tags_before_blank = game.text.draft.tags.len();
            }
            return;
        }
        // A comment on PGN's first position begins a line with a brace too.
        let awaits_pgn = |game: &OpenGame| game.has_pgn_tags == Some(true) && !game.text.draft.has_moves();
        if rest.len() == line.len() && json::is_object(line) && !self.game.as_ref().is_some_and(awaits_pgn) {
            self.end_game();
            self.drafts.push_back(json::read(line, self.line));
        } else {
            self.add_text(rest);
        }
        self.follows_blank = false;
    }

    pub(super) fn end_game(&mut self) {
        if let Some(mut game) = self.game.take() {
            game.refuse_unclosed();
            game.text.refuse_open_variation();
            self.drafts.extend(game.has_substance().then_some(game.text.draft));
        }
    }

    /// Ends the game being read with this error, since the rest of it will not come.
    pub(super) fn abandon(&mut self, error: Problem) {
        self.game().text.draft.error = Some(error);
        self.end_game();
    }

    /// What is left of the line once a comment from the lines before has had its share.
    fn after_enclosure<'a>(&mut self, line: &'a str) -> Option<&'a str> {
        let Some(game) = &mut self.game else { return Some(line) };
        let Some(unclosed) = &mut game.unclosed else { return Some(line) };
        if begins_with_standard_tag(line) {
            // One forgotten bracket must not swallow the games after it.
            game.refuse_unclosed();
            return Some(line);
        }
        let (inside, rest) = line.split_once(unclosed.enclosure.closer()).unzip();
        unclosed.text.push('\n');
        unclosed.text.push_str(inside.unwrap_or(line).trim_end());
        let rest = rest?;
        let Unclosed { enclosure, text, .. } = game.unclosed.take()?;
        self.add_enclosed(enclosure, &text);
        Some(rest)
    }

    fn add_text(&mut self, text: &str) {
        if let Some(game) = self.game.as_mut().filter(|game| game.may_go_on)
            && layout::carries_on(&tokens(text, false), game.text.next_turn())
        {
            (game.is_over, game.may_go_on, game.text.draft.ending) = Default::default();
        }
        let is_in_play = self.game.as_ref().is_some_and(|game| !game.is_over);
        if !is_in_play && let Some(row) = Row::read(text, self.columns) {
            return self.add_row(row);
        }
        let is_pgn = self.game.as_ref().is_some_and(|game| game.has_pgn_tags == Some(true));
        let mut tokens = tokens(text, is_pgn);
        let follows_moves = self.game.as_ref().is_some_and(|game| game.text.draft.has_moves());
        let next_turn = self.game.as_ref().and_then(|game| game.text.next_turn());
        if layout::is_prose(&tokens, Context { follows_moves, follows_blank: self.follows_blank, next_turn })
        {
            self.game.iter_mut().for_each(|game| game.text.add_prose(text));
            return;
        }
        layout::mark_dotless_turn(&mut tokens);
        if follows_moves && self.begins_another_game(&tokens) {
            self.end_game();
        }
        let has_moves = layout::count_moves(&tokens) > 0;
        self.add_tokens(tokens);
        if let Some(game) = self.game.as_mut().filter(|game| game.is_over && is_in_play && !has_moves) {
            game.may_go_on = true;
            game.text.add_prose(text);
        }
        // With no tags or turn numbers to hold lines together, each stands alone.
        if let Some(game) = &mut self.game
            && game.has_pgn_tags.is_none()
            && game.unclosed.is_none()
            && game.text.next_turn().is_none()
            && game.has_substance()
        {
            game.text.draft.is_bare = !game.text.draft.ending.has_begun();
            self.end_game();
        }
    }

    fn add_row(&mut self, row: Row<'_>) {
        self.end_game();
        self.columns = Some(row.columns);
        let line = self.line;
        match row.tokens {
            Some(tokens) => self.add_tokens(tokens),
            None => self.game().text.draft.fail(line, "the row has no moves"),
        }
        let draft = &mut self.game().text.draft;
        draft.is_bare = !draft.has_moves();
        self.end_game();
    }

    fn add_tokens(&mut self, tokens: Vec<Token<'_>>) {
        let mut tokens = tokens.into_iter().peekable();
        while let Some(token) = tokens.next() {
            self.add_token(token, tokens.peek() == Some(&Token::Ellipsis));
        }
    }

    /// Whether a line that follows some moves is the start of another game, though it has no tag or `1.`.
    fn begins_another_game(&self, tokens: &[Token<'_>]) -> bool {
        let is_set_apart = |game: &OpenGame| {
            self.follows_blank && game.has_pgn_tags.is_none() && matches!(tokens[0], Token::Move(_))
        };
        layout::count_moves(tokens) > 0
            && self.game.as_ref().is_some_and(|game| game.is_over || is_set_apart(game))
    }

    fn add_token(&mut self, token: Token<'_>, precedes_dots: bool) {
        match token {
            Token::Move(written) => {
                let game = self.game();
                if game.is_over {
                    game.text.fail("a move follows the result");
                }
                game.text.add_move(written);
            }
            Token::Turn(number) => {
                let text = &self.game().text;
                if number == 1 && text.draft.has_moves() && !text.is_in_parentheses() {
                    self.end_game();
                }
                self.game().text.add_turn(number);
            }
            Token::Position(fen) => self.add_position(fen),
            Token::Word(word) => {
                let game = self.game();
                game.text.add_word(word);
                game.is_over = game.text.draft.has_moves() && game.text.draft.ending.has_begun();
            }
            Token::Address(address) => self.game().text.go_to(address, precedes_dots),
            Token::OpenVariation => self.game().text.open_variation(),
            Token::CloseVariation => self.game().text.close_variation(),
            Token::Mark(mark) => self.game.iter_mut().for_each(|game| game.text.add_mark(mark)),
            Token::Enclosed(enclosure, text) => self.add_enclosed(enclosure, text),
            Token::Unclosed(enclosure, text) => {
                let unclosed = Unclosed { enclosure, line: self.line, text: text.trim_end().to_owned() };
                self.game().unclosed = Some(unclosed);
            }
            Token::Number(_) | Token::Ellipsis => {}
        }
    }

    fn add_position(&mut self, fen: Option<String>) {
        let draft = &self.game().text.draft;
        if draft.has_moves() || draft.tag(FEN).is_some() {
            self.end_game();
        }
        let line = self.line;
        let game = self.game();
        game.text.draft.is_bare = game.has_pgn_tags.is_none();
        if let Some(fen) = fen {
            game.text.draft.add_tag(FEN, fen, line);
        }
    }

    fn add_enclosed(&mut self, enclosure: Enclosure, text: &str) {
        if enclosure == Enclosure::Braces {
            return self.game().text.add_comment(text);
        }
        match Tag::parse(text).filter(|tag| !self.is_comment(tag)) {
            Some(tag) => self.add_tag(tag),
            None => self.game().text.add_turn_comments(text),
        }
    }

    /// A comment such as `[Hint: look left]` has the shape of a tag.
    fn is_comment(&self, tag: &Tag<'_>) -> bool {
        let Some(game) = self.game.as_ref().filter(|game| game.text.draft.has_moves()) else { return false };
        let has_bar = tag.value.contains('|');
        if tag.is_pgn {
            return has_bar && game.has_pgn_tags == Some(false) && !self.follows_blank;
        }
        let is_set_apart =
            self.follows_blank && !tag.name.contains(|letter: char| letter.is_uppercase() || letter == ' ');
        has_bar || !(is_set_apart || tags::standard_name(tag.name).is_some())
    }

    fn add_tag(&mut self, tag: Tag<'_>) {
        let line = self.line;
        let game = self.game();
        let draft = &mut game.text.draft;
        let name = tags::own_name(tag.name);
        // Between games without moves, only a name that comes again shows that the next has begun.
        let split = match draft.tags.iter().position(|earlier| earlier.name == name) {
            _ if draft.has_moves() || draft.ending.has_begun() => Some(draft.tags.len()),
            Some(index) if index < game.tags_before_blank => Some(game.tags_before_blank),
            Some(_) if name == RULES => Some(draft.tags.len()),
            _ => None,
        };
        if let Some(split) = split {
            let later = draft.tags.split_off(split);
            self.end_game();
            let draft = &mut self.game().text.draft;
            draft.line = later.first().map_or(line, |first| first.line);
            draft.tags = later;
        }
        let game = self.game();
        game.has_pgn_tags = Some(tag.is_pgn);
        game.text.draft.add_tag(&name, tag.value, line);
    }

    /// The game being read, which begins here if there is none.
    fn game(&mut self) -> &mut OpenGame {
        let game = self.game.get_or_insert_with(|| OpenGame {
            text: Movetext::new(self.line),
            bytes: 0,
            has_pgn_tags: None,
            tags_before_blank: 0,
            is_over: false,
            may_go_on: false,
            unclosed: None,
        });
        game.text.line = self.line;
        game
    }
}

fn begins_with_standard_tag(line: &str) -> bool {
    let tag = line.strip_prefix('[').and_then(|rest| Tag::parse(rest.split_once(']')?.0));
    tag.is_some_and(|tag| tags::standard_name(tag.name).is_some())
}
