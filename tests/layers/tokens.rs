//! Splits Rust source into tokens, so that no comment or string is mistaken for code.

#[derive(Debug, PartialEq)]
pub enum Token {
    /// An identifier, a keyword or a number.
    Word(String),
    /// The text of a string literal.
    Text(String),
    /// `::`
    PathSeparator,
    Symbol(char),
    /// An opening bracket, and the tokens up to the bracket that closes it.
    Group(char, Vec<Token>),
}

impl Token {
    pub fn word(&self) -> Option<&str> {
        match self {
            Self::Word(word) => Some(word),
            _ => None,
        }
    }
}

pub fn tokenize(source: &str) -> Vec<Token> {
    Lexer { rest: source }.group()
}

struct Lexer<'a> {
    rest: &'a str,
}

impl<'a> Lexer<'a> {
    /// The tokens up to the next unmatched closing bracket, or to the end.
    fn group(&mut self) -> Vec<Token> {
        let mut tokens = Vec::new();
        while let Some(first) = self.rest.chars().next() {
            if is_in_word(first) {
                tokens.push(self.word_or_raw_string());
            } else if self.eat("//") {
                self.take_while(|it| it != '\n');
            } else if self.eat("/*") {
                self.skip_block_comment();
            } else if self.eat("::") {
                tokens.push(Token::PathSeparator);
            } else {
                self.next();
                match first {
                    '(' | '[' | '{' => tokens.push(Token::Group(first, self.group())),
                    ')' | ']' | '}' => break,
                    '"' => tokens.push(Token::Text(self.quoted('"'))),
                    '\'' if self.is_in_character_literal() => _ = self.quoted('\''),
                    '\'' => _ = self.take_while(is_in_word),
                    _ if first.is_whitespace() => {}
                    _ => tokens.push(Token::Symbol(first)),
                }
            }
        }
        tokens
    }

    fn word_or_raw_string(&mut self) -> Token {
        let word = self.take_while(is_in_word);
        if !matches!(word, "r" | "br" | "cr") || !self.rest.trim_start_matches('#').starts_with('"') {
            return Token::Word(word.into());
        }
        let end = format!("\"{}", self.take_while(|it| it == '#'));
        let (text, rest) = self.rest[1..].split_once(&end).expect("a raw string has no end");
        self.rest = rest;
        Token::Text(text.into())
    }

    /// Call it after a single quote, which may also begin a lifetime or a label.
    fn is_in_character_literal(&self) -> bool {
        self.rest.starts_with('\\') || self.rest.chars().nth(1) == Some('\'')
    }

    /// The text up to the closing quote, without its escapes.
    fn quoted(&mut self, quote: char) -> String {
        let mut text = String::new();
        while let Some(character) = self.next().filter(|&it| it != quote) {
            match character {
                '\\' => _ = self.next(),
                _ => text.push(character),
            }
        }
        text
    }

    fn skip_block_comment(&mut self) {
        while !self.rest.is_empty() && !self.eat("*/") {
            if self.eat("/*") {
                self.skip_block_comment();
            } else {
                self.next();
            }
        }
    }

    fn next(&mut self) -> Option<char> {
        let character = self.rest.chars().next()?;
        self.rest = &self.rest[character.len_utf8()..];
        Some(character)
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) = self.rest.split_at(self.rest.find(|it| !is_wanted(it)).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}
