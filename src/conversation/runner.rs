//! Runs the instructions of a script, from one thing that the player must see to the next.

use std::hash::{Hash, Hasher};
use std::sync::Arc;
use std::time::Duration;

use super::line::{Command, Line};
use super::relocate::relocate;
use crate::base::error::{Diagnostic, Result, suggest};
use crate::base::name::Name;
use crate::model::dialogue::{Branch, Condition, Evaluator, Expression, Instruction, Script, ScriptLine, StoryValue};
use crate::time::Tick;
use crate::world::{Event, Id, World};

/// The most instructions that run with nothing shown, so that no loop can hang the game.
const MAX_SILENT_INSTRUCTIONS: u32 = 10_000;
const MAX_DETOURS: usize = 128;

type Outcome<T> = std::result::Result<T, Diagnostic>;

/// One run through a game's dialogue, for a game that shows it in its own way. Most want [`ui::Dialogue`](crate::ui::Dialogue).
///
/// ```
/// # use kineo::prelude::*;
/// use kineo::Conversation;
///
/// let yarn = "title: Door\n---\nGuard: Who goes there?\n-> A friend\n    <<set $let_in = true>>\n-> Nobody\n===";
/// let mut world = World::new(320, 180).with_assets(Assets::in_memory().with_file("assets/dialogue/a.yarn", yarn.as_bytes()));
///
/// let mut talk = Conversation::start(&mut world, "Door", Id::WORLD)?;
/// assert_eq!(world.words(talk.line().unwrap().text.clone()), "Who goes there?");
/// talk.choose(&mut world, 0);
/// assert!(talk.is_over() && world.story.flag("let_in"));
/// # kineo::Result::Ok(())
/// ```
#[derive(Clone, Debug)]
pub struct Conversation {
    script: Arc<Script>,
    owner: Id,
    /// The node that is playing, after those that it is a detour from. It is empty once all is over.
    stack: Vec<Position>,
    waits_for: Wait,
    line: Option<Line>,
    choices: Vec<Line>,
    /// The index of each choice among its instruction's branches.
    open_branches: Vec<usize>,
}

#[derive(Clone, Debug)]
struct Position {
    node: Name,
    /// The index of the next instruction.
    next: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Wait {
    Player,
    Choice,
    Time(Duration),
}

impl Conversation {
    /// Begins the node with that title in `assets/dialogue/`, and runs up to its first line.
    ///
    /// The events of its [commands](Command) are about `owner`, which may be [`Id::WORLD`].
    pub fn start(world: &mut World, title: &str, owner: Id) -> Result<Self> {
        let mut conversation = Self {
            script: world.assets().by_name("")?,
            owner,
            stack: Vec::new(),
            waits_for: Wait::Player,
            line: None,
            choices: Vec::new(),
            open_branches: Vec::new(),
        };
        conversation.enter(title).map_err(|problem| problem.in_file("assets/dialogue"))?;
        conversation.run(world);
        Ok(conversation)
    }

    /// The line that is being said. It stays while the choices that follow it are offered, and is `None` in a `<<wait>>`.
    pub fn line(&self) -> Option<&Line> {
        self.line.as_ref()
    }

    /// What the player is to [choose](Self::choose) among now, if anything.
    pub fn choices(&self) -> &[Line] {
        &self.choices
    }

    /// Whether it waits for [`advance`](Self::advance).
    pub fn can_advance(&self) -> bool {
        !self.is_over() && self.waits_for == Wait::Player
    }

    /// Whether it has ended.
    pub fn is_over(&self) -> bool {
        self.stack.is_empty()
    }

    /// Goes on from a line, or cuts a `<<wait>>` short. At a choice this does nothing.
    pub fn advance(&mut self, world: &mut World) {
        if self.waits_for != Wait::Choice {
            self.run(world);
        }
    }

    /// Takes the one of the [`choices`](Self::choices) that has that index. For any other index this does nothing.
    pub fn choose(&mut self, world: &mut World, index: usize) {
        let script = self.script.clone();
        if let (Some(&open), Some(Instruction::Offer { branches, .. })) =
            (self.open_branches.get(index), self.last(&script))
        {
            self.line = None;
            self.take(world, &branches[open]);
            self.run(world);
        }
    }

    /// Call this in each step. It goes on after a command or a `<<wait>>`, and follows the files when they are saved.
    pub fn update(&mut self, world: &mut World, tick: &Tick) {
        if let Ok(latest) = world.assets().by_name::<Arc<Script>>("")
            && !Arc::ptr_eq(&latest, &self.script)
        {
            self.switch_to(world, latest);
        }
        if let Wait::Time(left) = self.waits_for {
            self.waits_for = Wait::Time(left.saturating_sub(tick.duration()));
            if left <= tick.duration() {
                self.run(world);
            }
        }
    }

    /// The instruction that it has stopped at.
    fn last<'a>(&self, script: &'a Script) -> Option<&'a Instruction> {
        let Position { node, next } = self.stack.last()?;
        script.nodes.get(node)?.instructions.get(next.checked_sub(1)?)
    }

    fn switch_to(&mut self, world: &mut World, new: Arc<Script>) {
        let old = std::mem::replace(&mut self.script, new.clone());
        let was_shown = matches!(self.last(&old), Some(Instruction::Say(_) | Instruction::Offer { .. }));
        if self.stack.iter().any(|position| !new.nodes.contains_key(&position.node)) {
            return self.end();
        }
        for Position { node, next } in self.stack.iter_mut().filter(|position| position.next > 0) {
            *next = relocate(&old.nodes[node].instructions, *next - 1, &new.nodes[node].instructions) + 1;
        }
        if let Some(Position { node, next }) = self.stack.last_mut().filter(|_| was_shown) {
            // What is on the screen is shown afresh, with the line that leads to any choices.
            *next -= 1;
            let is_line = |index| matches!(new.nodes[node].instructions.get(index), Some(Instruction::Say(_)));
            *next -=
                usize::from(self.waits_for == Wait::Choice && self.line.is_some() && *next > 0 && is_line(*next - 1));
            self.run(world);
        }
    }

    fn end(&mut self) {
        self.stack.clear();
        self.line = None;
        self.choices.clear();
        self.open_branches.clear();
        self.waits_for = Wait::Player;
    }

    /// Runs up to the next thing to wait for. A mistake in the script is reported, and ends the conversation.
    fn run(&mut self, world: &mut World) {
        self.choices.clear();
        self.open_branches.clear();
        let script = self.script.clone();
        for count in 1.. {
            let Some(position) = self.stack.last_mut() else { return self.end() };
            let title = position.node.clone();
            let node = &script.nodes[&title];
            let instruction = node.instructions.get(position.next).unwrap_or(&Instruction::Return);
            position.next += 1;
            let outcome = match count {
                MAX_SILENT_INSTRUCTIONS.. => Err(Diagnostic::error("it goes round for ever with nothing said")),
                _ => self.execute(world, instruction),
            };
            match outcome {
                Ok(None) => {}
                Ok(Some(wait)) => return self.waits_for = wait,
                Err(problem) => {
                    world.report(problem.about(format_args!("in the node `{title}`")).in_file(&node.file));
                    return self.end();
                }
            }
        }
    }

    /// Returns what it is to wait for, if anything.
    fn execute(&mut self, world: &mut World, instruction: &Instruction) -> Outcome<Option<Wait>> {
        match instruction {
            Instruction::Say(line) => {
                self.line = Some(self.line_of(world, line)?);
                // A question is shown together with its answers.
                let script = self.script.clone();
                let following = self.stack.last().and_then(|it| script.nodes[&it.node].instructions.get(it.next));
                let Some(Instruction::Offer { branches, .. }) = following else { return Ok(Some(Wait::Player)) };
                if !self.offer(world, branches)? {
                    return Ok(Some(Wait::Player));
                }
                self.go_to(|next| next + 1);
                return Ok(Some(Wait::Choice));
            }
            Instruction::Offer { branches, .. } if self.offer(world, branches)? => return Ok(Some(Wait::Choice)),
            Instruction::Offer { end, .. } => self.go_to(|_| *end),
            Instruction::PickOne { branches, end } => {
                let open = self.open_among(world, branches)?;
                if open.is_empty() {
                    self.go_to(|_| *end);
                    return Ok(None);
                }
                let branch = &branches[open[world.story_and_random().1.u32(..open.len() as u32) as usize]];
                self.line = Some(self.line_of(world, &branch.line)?);
                self.take(world, branch);
                return Ok(Some(Wait::Player));
            }
            Instruction::If { condition, .. } if self.holds(world, condition)? => {
                world.story.seen.extend(condition.once.clone());
            }
            Instruction::If { otherwise: index, .. } | Instruction::GoTo(index) => self.go_to(|_| *index),
            Instruction::Set(name, value) => {
                let value = self.value(world, value)?;
                world.story.set(name, value);
            }
            Instruction::Jump(title) => {
                let title = self.value(world, title)?.to_string();
                self.leave(world, self.stack.len());
                self.enter(&title)?;
            }
            Instruction::Detour(title) => self.enter(&self.value(world, title)?.to_string())?,
            Instruction::Return => self.leave(world, 1),
            Instruction::Stop => self.leave(world, self.stack.len()),
            Instruction::Wait(seconds) => {
                self.line = None;
                let seconds = self.value(world, seconds)?.to_number();
                return Ok(Some(Wait::Time(Duration::try_from_secs_f64(seconds).unwrap_or_default())));
            }
            Instruction::Command(words) => {
                let mut join =
                    |word: &Vec<_>| word.iter().map(|part| Ok(self.value(world, part)?.to_string())).collect();
                let mut arguments = words.iter().map(&mut join).collect::<Outcome<Vec<String>>>()?;
                let name = arguments.remove(0);
                let value = arguments.iter().find_map(|word| word.parse().ok().filter(|it: &f32| it.is_finite()));
                world.emit(Event::game(self.owner, &name, value.unwrap_or(0.0)).with_data(Command { arguments }));
                // The game hears it before the next instruction, which may ask for a variable that the game then sets.
                return Ok(Some(Wait::Time(Duration::ZERO)));
            }
        }
        Ok(None)
    }

    fn enter(&mut self, title: &str) -> Outcome<()> {
        if !self.script.nodes.contains_key(title) {
            let help = suggest(title, self.script.nodes.keys().map(Name::as_str));
            return Err(Diagnostic::error(format!("there is no node `{title}`")).with_help(help));
        } else if self.stack.len() == MAX_DETOURS {
            return Err(Diagnostic::error("its detours are over the limit of 128 inside each other"));
        }
        self.stack.push(Position { node: title.into(), next: 0 });
        Ok(())
    }

    /// Leaves that many nodes, which then count as visited.
    fn leave(&mut self, world: &mut World, count: usize) {
        for Position { node, .. } in self.stack.drain(self.stack.len() - count..) {
            let visits = world.story.visits.entry(node).or_default();
            *visits = visits.saturating_add(1);
        }
    }

    fn go_to(&mut self, index: impl FnOnce(usize) -> usize) {
        if let Some(position) = self.stack.last_mut() {
            position.next = index(position.next);
        }
    }

    fn take(&mut self, world: &mut World, branch: &Branch) {
        world.story.seen.extend(branch.condition.once.clone());
        self.go_to(|_| branch.start);
    }

    /// Makes the choices of the branches that are open, and returns whether there are any.
    fn offer(&mut self, world: &mut World, branches: &[Branch]) -> Outcome<bool> {
        self.open_branches = self.open_among(world, branches)?;
        let lines = self.open_branches.iter().map(|&index| self.line_of(world, &branches[index].line));
        self.choices = lines.collect::<Outcome<_>>()?;
        Ok(!self.choices.is_empty())
    }

    fn open_among(&self, world: &mut World, branches: &[Branch]) -> Outcome<Vec<usize>> {
        let mut open = Vec::new();
        for (index, branch) in branches.iter().enumerate() {
            open.extend(self.holds(world, &branch.condition)?.then_some(index));
        }
        Ok(open)
    }

    fn holds(&self, world: &mut World, Condition { test, once }: &Condition) -> Outcome<bool> {
        if once.as_ref().is_some_and(|name| world.story.seen.contains(name)) {
            return Ok(false);
        }
        test.as_ref().map_or(Ok(true), |test| Ok(self.value(world, test)?.is_true()))
    }

    fn line_of(&self, world: &mut World, line: &ScriptLine) -> Outcome<Line> {
        let values = line.values.iter().map(|(_, expression)| self.value(world, expression));
        Ok(Line::new(line, &values.collect::<Outcome<Vec<_>>>()?))
    }

    fn value(&self, world: &mut World, expression: &Expression) -> Outcome<StoryValue> {
        let (story, random) = world.story_and_random();
        let value = Evaluator { story, declared: &self.script.declared, random }.value(expression);
        value.ok_or_else(|| Diagnostic::error("some variables are declared in terms of each other"))
    }
}

/// It hashes where it is, the same on every system, for [`Behavior::hash_state`](crate::Behavior::hash_state).
impl Hash for Conversation {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for Position { node, next } in &self.stack {
            hasher.write(node.as_bytes());
            hasher.write_u64(*next as u64);
        }
        if let Wait::Time(left) = self.waits_for {
            hasher.write_u64(left.as_nanos() as u64);
        }
    }
}
