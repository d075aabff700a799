//! Gathers lines into games. No format marks where a game ends, so that is most of its work.

use std::collections::VecDeque;
use std::mem;

use super::draft::Draft;
use super::layout::{self, Context};
use super::movetext::Movetext;
use super::preamble::Preamble;
use super::problem::Problem;
use super::result_line::ResultLine;
use super::tags::{self, FEN, RESULT, RULES, Tag};
use super::tokens::{Enclosure, Token, tokens};

#[derive(Clone, Debug, Default)]
pub(super) struct Parser {
    /// The games that are complete, oldest first.
    pub drafts: VecDeque<Draft>,
    /// The number of the line being read.
    pub line: u64,
    game: Option<OpenGame>,
    follows_blank: bool,
    preamble: Preamble,
    has_ended_game: bool,
    /// Whether a game has had its result on a line above its moves.
    puts_results_first: bool,
}

#[derive(Clone, Debug)]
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
    /// Whether it runs over several lines with no turn numbers.
    is_wrapped: bool,
    unclosed: Option<Unclosed>,
}

/// A comment or a tag that runs over several lines.
#[derive(Clone, Debug)]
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
    /// The game whose moves are in one cell of a spreadsheet or one string of JSON.
    pub(super) fn read_field(tokens: Vec<Token<'_>>, line: u64) -> Draft {
        let mut parser = Self { line, ..Self::default() };
        parser.add_tokens(tokens);
        parser.end_game();
        let mut draft = parser.drafts.pop_front().unwrap_or_else(|| Draft::new(line));
        if !parser.drafts.is_empty() {
            draft.fail(line, "the moves are those of more than one game");
        }
        draft.is_bare = false;
        draft
    }

    /// The size of the game being read.
    pub(super) fn pending_bytes(&self) -> usize {
        self.game.as_ref().map_or(0, |game| game.bytes)
    }

    /// Whether every line so far is accounted for, so that the next can be read by itself.
    pub(super) fn is_idle(&self) -> bool {
        self.game.is_none() && self.drafts.is_empty()
    }

    /// Whether the next line belongs to a game, unless it shows that another has begun.
    pub(super) fn is_in_play(&self) -> bool {
        self.game.as_ref().is_some_and(|game| !game.is_over || game.unclosed.is_some())
    }

    /// Whether a line of moves with no turn number would begin a game.
    pub(super) fn is_between_games(&self) -> bool {
        let is_set_apart = |game: &OpenGame| {
            self.follows_blank
                && game.has_pgn_tags.is_none()
                && game.unclosed.is_none()
                && game.text.draft.has_moves()
        };
        !self.is_in_play() || self.game.as_ref().is_some_and(is_set_apart)
    }

    /// Whether the next line is in a comment, or may begin PGN's on the first position.
    pub(super) fn expects_comment(&self) -> bool {
        let awaits_pgn = |game: &OpenGame| game.has_pgn_tags == Some(true) && !game.text.draft.has_moves();
        self.game.as_ref().is_some_and(|game| game.unclosed.is_some() || awaits_pgn(game))
    }

    /// Whether a line takes up a game that words on a line of their own had seemed to end.
    pub(super) fn is_resumed_by(&self, text: &str) -> bool {
        let game = self.game.as_ref().filter(|game| game.may_go_on);
        game.is_some_and(|game| layout::carries_on(&tokens(text, false), game.text.next_turn()))
    }

    pub(super) fn add_line(&mut self, line: &str) {
        if let Some(game) = &mut self.game {
            game.bytes += line.len() + 1;
        }
        let Some(rest) = self.after_enclosure(line) else { return };
        if line.trim().is_empty() {
            self.end_paragraph();
            self.follows_blank = true;
            if let Some(game) = &mut self.game {
                game.tags_before_blank = game.text.draft.tags.len();
            }
            return;
        }
        self.add_text(rest);
        self.follows_blank = false;
    }

    /// Begins a game that the next lines of moves carry on, though they have no turn numbers.
    pub(super) fn begin_wrapped_game(&mut self) -> &mut Draft {
        self.end_game();
        let game = self.game();
        game.is_wrapped = true;
        &mut game.text.draft
    }

    /// Takes a game that another reader has made of its lines.
    pub(super) fn add_draft(&mut self, mut draft: Draft) {
        self.end_game();
        self.preamble.give_to(&mut draft);
        self.drafts.push_back(draft);
        self.has_ended_game = true;
    }

    /// Passes over the label that stands before a game on its line, as in `Game 1: 1. d2-e2`.
    pub(super) fn without_label<'a>(&mut self, line: &'a str) -> &'a str {
        let is_free = self.game.as_ref().is_none_or(|game| game.unclosed.is_none());
        let split = is_free.then(|| layout::split_label(line, self.is_between_games())).flatten();
        let Some((label, rest)) = split else { return line };
        if self.game.as_ref().is_some_and(|game| game.text.draft.has_moves()) {
            self.end_game();
        }
        self.preamble.add(label, self.line, true);
        rest
    }

    /// At the end of the text.
    pub(super) fn finish(&mut self) {
        self.end_paragraph();
        if let Some(game) = &mut self.game {
            self.preamble.take_results().iter().for_each(|result| result.close(&mut game.text.draft));
        }
        self.end_game();
    }

    /// Players who are named right under a game's moves, with no other game right under them, are its own. So,
    /// mostly, is a result.
    fn end_paragraph(&mut self) {
        if !self.follows_game() {
            return;
        }
        let results = self.preamble.take_closing_results(self.puts_results_first);
        if let Some(game) = &mut self.game {
            self.preamble.give_adjoining_players_to(&mut game.text.draft);
            results.iter().for_each(|result| result.close(&mut game.text.draft));
        }
    }

    /// Whether there has been a game, and the next has yet to begin.
    fn follows_game(&self) -> bool {
        self.game.as_ref().map_or(self.has_ended_game, |game| game.text.draft.has_moves())
    }

    pub(super) fn end_game(&mut self) {
        if let Some(mut game) = self.game.take() {
            game.refuse_unclosed();
            game.text.refuse_open_variation();
            self.has_ended_game |= game.has_substance();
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
        if self.is_resumed_by(text) {
            let game = self.game();
            (game.is_over, game.may_go_on, game.text.draft.ending) = Default::default();
        }
        let is_in_play = self.is_in_play();
        let is_pgn = self.game.as_ref().is_some_and(|game| game.has_pgn_tags == Some(true));
        let mut tokens = tokens(text, is_pgn);
        let follows_moves = self.game.as_ref().is_some_and(|game| game.text.draft.has_moves());
        let next_turn = self.game.as_ref().and_then(|game| game.text.next_turn());
        let context = Context { follows_moves, follows_blank: self.follows_blank, next_turn };
        let may_be_heading = !self.follows_game()
            || self.follows_blank
            || self.preamble.is_set_apart()
            || self.puts_results_first;
        if may_be_heading && let Some(result) = ResultLine::read(text, self.line) {
            return self.hold_result(result, text);
        }
        let is_prose = Preamble::names_player(text) || layout::is_prose(&tokens, context);
        if is_prose || tokens.is_empty() {
            // No turn number could show that such a game goes on below a heading.
            if self.follows_blank && follows_moves && self.game().is_wrapped {
                self.end_game();
            }
            self.preamble.add(text, self.line, self.follows_blank);
        }
        if is_prose && !tokens.is_empty() {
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
            && !game.is_wrapped
            && game.has_substance()
        {
            let draft = &mut game.text.draft;
            let has_result = draft.ending.has_begun() || draft.has_moves() && draft.tag(RESULT).is_some();
            draft.is_bare = !has_result && !Preamble::has_named_players_of(draft);
            self.end_game();
        }
    }

    /// Only what follows can show whether it ends the last game or heads the next.
    fn hold_result(&mut self, result: ResultLine, text: &str) {
        self.preamble.add_result(result, self.follows_blank);
        if let Some(game) = self.game.as_mut().filter(|game| game.text.draft.has_moves() && !game.is_over) {
            (game.is_over, game.may_go_on) = (true, true);
            game.text.add_prose(text);
        }
    }

    fn add_tokens(&mut self, tokens: Vec<Token<'_>>) {
        let mut tokens = tokens.into_iter().peekable();
        while let Some(token) = tokens.next() {
            let dots = std::iter::from_fn(|| tokens.next_if_eq(&Token::Ellipsis)).count();
            self.add_token(token, dots);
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

    /// `dots` counts the ellipses after it.
    fn add_token(&mut self, token: Token<'_>, dots: usize) {
        match token {
            Token::Move(written) => {
                self.end_preamble();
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
            Token::Address(address) => self.game().text.go_to(address, dots),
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

    /// Prose before a game's first move or position is its heading, and any later is only a remark.
    fn end_preamble(&mut self) {
        let mut preamble = mem::take(&mut self.preamble);
        let draft = &mut self.game().text.draft;
        if !draft.has_moves() {
            let has_result = preamble.has_result();
            preamble.give_to(draft);
            self.puts_results_first |= has_result;
        }
    }

    fn add_position(&mut self, fen: Option<String>) {
        let draft = &self.game().text.draft;
        if draft.has_moves() || draft.tag(FEN).is_some() {
            self.end_game();
        }
        self.end_preamble();
        let line = self.line;
        let game = self.game();
        game.text.draft.is_bare = game.has_pgn_tags.is_none() && !game.is_wrapped;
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
            is_wrapped: false,
            unclosed: None,
        });
        game.text.line = self.line;
        game
    }
}

pub(super) fn begins_with_standard_tag(line: &str) -> bool {
    let tag = line.strip_prefix('[').and_then(|rest| Tag::parse(rest.split_once(']')?.0));
    tag.is_some_and(|tag| tags::standard_name(tag.name).is_some())
}
