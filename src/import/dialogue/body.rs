//! Turns the lines of one node into instructions.

use super::command::Command;
use super::line;
use super::parser::Parser;
use crate::base::error::Diagnostic;
use crate::import::Outcome;
use crate::model::dialogue::{Branch, Condition, Instruction};

/// The most options and conditions that can lie inside each other.
const MAX_DEPTH: usize = 64;
const MAX_LINE_BYTES: usize = 16_384;
/// As in Yarn.
const TAB_WIDTH: usize = 8;

/// `lines` are those between `---` and `===`.
pub(super) fn compile<'a>(
    parser: &mut Parser<'a, '_, '_>,
    title: &str,
    lines: &[&'a str],
) -> Outcome<Vec<Instruction>> {
    if let Some(long) = lines.iter().find(|line| line.len() > MAX_LINE_BYTES) {
        return Err(parser.error(long, "this line is over the limit of 16,384 bytes"));
    }
    let mut body = Body { parser, title, lines, instructions: Vec::new(), once_count: 0, depth: 0 };
    match body.block(None)? {
        None => Ok(body.instructions),
        Some(stray) => Err(body.parser.error(stray.whole, format!("this `{}` has no `if` or `once`", stray.keyword))),
    }
}

fn indent_of(line: &str) -> usize {
    line.chars().take_while(|it| it.is_whitespace()).map(|it| if it == '\t' { TAB_WIDTH } else { 1 }).sum()
}

fn is_empty(line: &str) -> bool {
    line.trim().is_empty() || line.trim_start().starts_with("//")
}

struct Body<'p, 'a, 'l, 's> {
    parser: &'p mut Parser<'a, 'l, 's>,
    title: &'p str,
    /// The lines that are yet to be read.
    lines: &'p [&'a str],
    instructions: Vec<Instruction>,
    once_count: usize,
    depth: usize,
}

impl<'a> Body<'_, 'a, '_, '_> {
    /// The index of the next line that is no comment and not blank.
    fn next_index(&self) -> Option<usize> {
        self.lines.iter().position(|line| !is_empty(line))
    }

    /// Reads statements for as long as they are indented further than `option_indent`. It stops after a command that ends
    /// a block, and returns that.
    fn block(&mut self, option_indent: Option<usize>) -> Outcome<Option<Command<'a>>> {
        while let Some(index) = self.next_index().filter(|&it| Some(indent_of(self.lines[it])) > option_indent) {
            self.lines = &self.lines[index..];
            let text = self.lines[0].trim();
            if self.depth >= MAX_DEPTH {
                return Err(self
                    .parser
                    .error(text, "options and conditions are over the limit of 64 inside each other"));
            } else if text.starts_with("->") || text.starts_with("=>") {
                self.group(&text[..2])?;
                continue;
            }
            self.lines = &self.lines[1..];
            if !text.starts_with("<<") {
                let outcome = self.speech(text);
                self.parser.loader.recover(outcome)?;
                continue;
            }
            let (command, after) = Command::split(self.parser, text)?;
            if !is_empty(after) && !after.trim_start().starts_with('#') {
                let problem = self.parser.error(after.trim(), "this cannot follow a command");
                self.parser.loader.recover::<()>(Err(problem.with_help("put it on a line of its own")))?;
            }
            match command.keyword {
                "elseif" | "else" | "endif" | "endonce" => return Ok(Some(command)),
                "if" | "once" => self.conditional(command)?,
                _ => {
                    let outcome = command.to_instruction(self.parser);
                    self.instructions.extend(self.parser.loader.recover(outcome)?.flatten());
                }
            }
        }
        Ok(None)
    }

    fn nested_block(&mut self, option_indent: Option<usize>) -> Outcome<Option<Command<'a>>> {
        self.depth += 1;
        let end = self.block(option_indent);
        self.depth -= 1;
        end
    }

    /// `id` is that of the line that the command is on. It keeps a `once` remembered when other lines are added.
    fn condition(&mut self, command: Option<Command<'a>>, id: Option<&str>) -> Outcome<Condition> {
        let Some(command) = command else { return Ok(Condition::default()) };
        let test = command.test(self.parser);
        let is_once = command.keyword == "once";
        self.once_count += usize::from(is_once && id.is_none());
        let name = || id.map_or_else(|| format!("{}#{}", self.title, self.once_count), |id| format!("line:{id}"));
        Ok(Condition { once: is_once.then(|| name().into()), test: self.parser.loader.recover(test)?.flatten() })
    }

    fn speech(&mut self, text: &'a str) -> Outcome<()> {
        let (line, command) = line::parse(self.parser, text)?;
        if command.is_some() {
            let condition = self.condition(command, line.id())?;
            self.instructions.push(Instruction::If { condition, otherwise: self.instructions.len() + 2 });
        }
        self.instructions.push(Instruction::Say(line));
        Ok(())
    }

    /// Keeps a place for an instruction that must know an index that is yet to come.
    fn reserve(&mut self) -> usize {
        self.instructions.push(Instruction::Stop);
        self.instructions.len() - 1
    }

    fn point_to_here(&mut self, exits: Vec<usize>) {
        for exit in exits {
            self.instructions[exit] = Instruction::GoTo(self.instructions.len());
        }
    }

    /// Reads from after an `<<if>>` or a `<<once>>` to its end.
    fn conditional(&mut self, opening: Command<'a>) -> Outcome<()> {
        let closing = if opening.keyword == "if" { "endif" } else { "endonce" };
        let mut exits = Vec::new();
        let mut clause = opening;
        while clause.keyword != closing {
            let is_else = clause.keyword == "else";
            if is_else && !clause.rest.is_empty() {
                let problem = self.parser.error(clause.rest, "nothing can follow `else`");
                return Err(problem.with_help("for another condition, write `<<elseif …>>`"));
            }
            let condition = self.condition(Some(clause).filter(|_| !is_else), None)?;
            let test = self.reserve();
            let next = self.nested_block(None)?;
            exits.push(self.reserve());
            self.instructions[test] = Instruction::If { condition, otherwise: self.instructions.len() };
            clause = next
                .filter(|next| next.keyword == closing || !is_else && next.keyword.starts_with("else"))
                .ok_or_else(|| {
                    self.parser.error(opening.whole, format!("this `{}` has no `<<{closing}>>`", opening.keyword))
                })?;
        }
        self.point_to_here(exits);
        Ok(())
    }

    /// Warns if speech at that index stands between two choices, with the same indent as those.
    fn warn_of_flat_answer(&mut self, index: usize, indent: usize) {
        let is_choice = |line: &&str| line.trim().starts_with("->");
        let mut rest =
            self.lines[index..].iter().copied().take(8).take_while(|it| !is_empty(it) && indent_of(it) == indent);
        if let Some(answer) = rest.next().filter(|it| !is_choice(it) && !it.trim().starts_with(['<', '=']))
            && rest.any(|line| is_choice(&line))
        {
            self.parser.loader.warn(&self.parser.document.place_of(answer.trim()), || {
                let warning = Diagnostic::warning("this line ends the choices, so only the one above it is offered");
                warning.with_help("indent what follows from a choice, or put an empty line above this one")
            });
        }
    }

    /// Reads a run of lines that start with the same arrow, each with the statements that are indented under it.
    fn group(&mut self, arrow: &str) -> Outcome<()> {
        let indent = indent_of(self.lines[0]);
        let head = self.reserve();
        let mut branches = Vec::new();
        let mut exits = Vec::new();
        loop {
            let outcome = line::parse(self.parser, self.lines[0].trim()[2..].trim_start());
            self.lines = &self.lines[1..];
            if let Some((line, command)) = self.parser.loader.recover(outcome)? {
                let condition = self.condition(command, line.id())?;
                branches.push(Branch { line, condition, start: self.instructions.len() });
            }
            if let Some(stray) = self.nested_block(Some(indent))? {
                let problem = self.parser.error(stray.whole, format!("this `{}` has no `if` or `once`", stray.keyword));
                return Err(
                    problem.with_help("it is indented under an option, so it cannot end what began outside that")
                );
            }
            exits.push(self.reserve());
            // As in Yarn, an empty line ends the group.
            let Some(index) = self.next_index() else { break };
            let is_parted = self.lines[..index].iter().any(|line| line.trim().is_empty() && indent_of(line) <= indent);
            let has_no_body = branches.last().is_some_and(|it| it.start + 1 == self.instructions.len());
            if has_no_body && branches.len() == 1 && !is_parted {
                self.warn_of_flat_answer(index, indent);
            }
            if is_parted || indent_of(self.lines[index]) != indent || !self.lines[index].trim().starts_with(arrow) {
                break;
            }
            self.lines = &self.lines[index..];
        }
        self.point_to_here(exits);
        let end = self.instructions.len();
        self.instructions[head] =
            if arrow == "->" { Instruction::Offer { branches, end } } else { Instruction::PickOne { branches, end } };
        Ok(())
    }
}
