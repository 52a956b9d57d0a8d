//! Reads a crate's tree of modules, and resolves each path in its code to the file that defines the name.
//!
//! It knows no types, so it cannot see a call of a method whose `impl` block is in another file.

use std::collections::{BTreeMap, BTreeSet};

use crate::tokens::Token::{self, Group, PathSeparator, Symbol, Text, Word};
use crate::tokens::tokenize;

/// The text of each file, by its path.
pub type Sources = BTreeMap<String, String>;

/// For each file, the other files that it uses, and the names that it takes from each.
pub type Imports = BTreeMap<String, BTreeMap<String, BTreeSet<String>>>;

/// The keywords that are followed by the name of a new item.
const ITEM_KEYWORDS: [&str; 8] = ["struct", "enum", "union", "trait", "type", "fn", "const", "static"];

/// The imports of every file of the crate whose root is that file. Unit tests are left out.
pub fn imports_of_crate(sources: &Sources, root: &str) -> Imports {
    let mut tree = Tree { sources, modules: Vec::new() };
    tree.add_module(None, root, folder_of(root), &tokenize(&sources[root]));
    let mut imports = Imports::new();
    for (id, module) in tree.modules.iter().enumerate() {
        let used = imports.entry(module.file.clone()).or_default();
        for target in module.paths.iter().flat_map(|path| tree.resolve(id, path, &[])) {
            if let Target::Item { file, name } = target
                && file != module.file
            {
                used.entry(file.into()).or_default().insert(name.into());
            }
        }
    }
    imports
}

type ModuleId = usize;
type Path = Vec<String>;

#[derive(Default)]
struct Module {
    file: String,
    /// Where the files of its children are.
    folder: String,
    parent: Option<ModuleId>,
    /// A name comes once for each of the files that `#[cfg_attr(.., path = ..)]` chooses among.
    children: Vec<(String, ModuleId)>,
    items: BTreeSet<String>,
    /// Each name that a `use` brings in, or `*`, and the path to it.
    uses: Vec<(String, Path)>,
    /// The paths in its code and in its private `use`s. A re-export is not among them.
    paths: BTreeSet<Path>,
}

enum Target<'a> {
    Module(ModuleId),
    Item { file: &'a str, name: &'a str },
    OtherCrate,
}

struct Tree<'a> {
    sources: &'a Sources,
    modules: Vec<Module>,
}

impl Tree<'_> {
    fn add_module(&mut self, parent: Option<ModuleId>, file: &str, folder: &str, tokens: &[Token]) -> ModuleId {
        let id = self.modules.len();
        self.modules.push(Module { file: file.into(), folder: folder.into(), parent, ..Module::default() });
        self.read(id, tokens, true);
        id
    }

    /// Notes the modules, items, `use`s and paths in a module's body, or in a bracket inside it.
    fn read(&mut self, id: ModuleId, tokens: &[Token], is_top_level: bool) {
        let mut path_attributes = Vec::new();
        let mut at = 0;
        while at < tokens.len() {
            let (before, rest) = tokens.split_at(at);
            at += match rest {
                [Symbol('#'), Group('[', attribute), ..] if is_for_tests(attribute) => {
                    length_up_to(rest, |it| matches!(it, Symbol(';') | Group('{', _))) + 1
                }
                [Symbol('#'), Group('[', attribute), ..] => {
                    path_attributes.extend(path_in(attribute));
                    2
                }
                [Word(keyword), Word(name), body, ..] if keyword == "mod" => {
                    self.add_children(id, name, body, &std::mem::take(&mut path_attributes));
                    3
                }
                [Word(keyword), after @ ..] if keyword == "use" && after.first() != Some(&Symbol('<')) => {
                    let length = length_up_to(after, |it| *it == Symbol(';'));
                    self.add_use(id, Vec::new(), &after[..length], ends_with_pub(before));
                    length + 1
                }
                [Word(keyword), Symbol('!'), Word(name), ..] if keyword == "macro_rules" => {
                    self.modules[id].items.insert(name.clone());
                    3
                }
                [Word(keyword), Word(name), ..] if ITEM_KEYWORDS.contains(&&**keyword) && name != "fn" => {
                    if is_top_level {
                        self.modules[id].items.insert(name.clone());
                    }
                    2
                }
                [Word(_), after @ ..] if begins_path(before, after) => {
                    self.modules[id].paths.insert(leading_path(rest));
                    1
                }
                [Group(_, inner), ..] => {
                    self.read(id, inner, false);
                    1
                }
                _ => 1,
            };
        }
    }

    /// Follows `mod name`, which ends with a body in braces or with a semicolon.
    fn add_children(&mut self, parent: ModuleId, name: &str, body: &Token, path_attributes: &[&str]) {
        let parent_file = self.modules[parent].file.clone();
        let folder = format!("{}/{name}", self.modules[parent].folder);
        let mut children = Vec::new();
        if let Group(_, tokens) = body {
            children.push(self.add_module(Some(parent), &parent_file, &folder, tokens));
        } else {
            let mut files = vec![(format!("{folder}.rs"), folder.clone()), (format!("{folder}/mod.rs"), folder)];
            for path in path_attributes {
                let file = join(folder_of(&parent_file), path);
                files.push((file.clone(), folder_of(&file).into()));
            }
            for (file, folder) in files {
                if let Some(source) = self.sources.get(&file) {
                    children.push(self.add_module(Some(parent), &file, &folder, &tokenize(source)));
                }
            }
        }
        self.modules[parent].children.extend(children.into_iter().map(|child| (name.into(), child)));
    }

    /// Notes each name in a tree such as `a::{b as c, d::*}`, which comes after `path`.
    fn add_use(&mut self, id: ModuleId, mut path: Path, tree: &[Token], is_reexport: bool) {
        path.extend(leading_path(tree));
        if path.len() > 1 && path.last().is_some_and(|last| last == "self") {
            path.pop();
        }
        let name = match tree {
            [.., Group(_, branches)] => {
                for branch in branches.split(|it| *it == Symbol(',')) {
                    self.add_use(id, path.clone(), branch, is_reexport);
                }
                return;
            }
            [.., Symbol('*')] => "*",
            [.., Word(keyword), Word(alias)] if keyword == "as" => alias,
            [.., Word(_)] if !path.is_empty() => &path[path.len() - 1],
            _ => return,
        };
        self.modules[id].uses.push((name.into(), path.clone()));
        if !is_reexport {
            self.modules[id].paths.insert(path);
        }
    }

    /// What a path means in a module. `pending` has the look-ups in progress, since `use`s can lead in a circle.
    fn resolve<'a>(&'a self, id: ModuleId, path: &'a [String], pending: &[(ModuleId, &str)]) -> Vec<Target<'a>> {
        let mut targets = vec![Target::Module(id)];
        for (index, name) in path.iter().enumerate() {
            // A function may have the name of a module. Only the module can have a path into it.
            let modules = modules_among(&targets);
            if modules.is_empty() {
                break;
            }
            targets.clear();
            for module in modules {
                let found = self.look_up(module, name, pending);
                if found.is_empty() && index > 0 && !pending.contains(&(module, name)) {
                    // The code compiles, so a macro in that module defines the name.
                    targets.push(Target::Item { file: &self.modules[module].file, name });
                }
                targets.extend(found);
            }
        }
        targets
    }

    fn look_up<'a>(&'a self, id: ModuleId, name: &'a str, pending: &[(ModuleId, &str)]) -> Vec<Target<'a>> {
        let module = &self.modules[id];
        match name {
            "crate" => return vec![Target::Module(0)],
            "self" => return vec![Target::Module(id)],
            "super" => return Vec::from_iter(module.parent.map(Target::Module)),
            _ => {}
        }
        let children = module.children.iter().filter(|(child, _)| child == name);
        let mut found = Vec::from_iter(children.map(|&(_, child)| Target::Module(child)));
        if module.items.contains(name) {
            found.push(Target::Item { file: &module.file, name });
        }
        if pending.contains(&(id, name)) {
            return found;
        }
        let pending = [pending, &[(id, name)]].concat();
        for (_, path) in module.uses.iter().filter(|(used, _)| used == name) {
            let targets = self.resolve(id, path, &pending);
            found.extend(if targets.is_empty() { vec![Target::OtherCrate] } else { targets });
        }
        if found.is_empty() && !pending.contains(&(id, "*")) {
            for (_, path) in module.uses.iter().filter(|(used, _)| used == "*") {
                for source in modules_among(&self.resolve(id, path, &[&pending[..], &[(id, "*")]].concat())) {
                    found.extend(self.look_up(source, name, &pending));
                }
            }
        }
        found
    }
}

fn modules_among(targets: &[Target]) -> BTreeSet<ModuleId> {
    targets.iter().filter_map(|target| if let Target::Module(id) = target { Some(*id) } else { None }).collect()
}

/// The words of `a::b::c` at the start of the tokens.
fn leading_path(tokens: &[Token]) -> Path {
    match tokens {
        [Word(first), PathSeparator, rest @ ..] => [vec![first.clone()], leading_path(rest)].concat(),
        [Word(last), ..] => vec![last.clone()],
        _ => Vec::new(),
    }
}

/// Whether the word between these tokens begins a path, and is not a field, a method or a parameter.
fn begins_path(before: &[Token], after: &[Token]) -> bool {
    let follows_range = before.ends_with(&[Symbol('.'), Symbol('.')]);
    let is_member = matches!(before.last(), Some(Symbol('.') | PathSeparator)) && !follows_range;
    !is_member && after.first() != Some(&Symbol(':'))
}

fn ends_with_pub(tokens: &[Token]) -> bool {
    matches!(tokens, [.., Word(word)] | [.., Word(word), Group('(', _)] if word == "pub")
}

fn length_up_to(tokens: &[Token], is_end: impl Fn(&Token) -> bool) -> usize {
    tokens.iter().position(is_end).unwrap_or(tokens.len())
}

/// Whether an attribute is `cfg(test)`, or `cfg(all(..))` with `test` in it.
fn is_for_tests(attribute: &[Token]) -> bool {
    match attribute {
        [Word(name), Group(_, inner)] if name == "cfg" || name == "all" => {
            inner.split(|it| *it == Symbol(',')).any(is_for_tests)
        }
        [only] => only.word() == Some("test"),
        _ => false,
    }
}

/// The file in `path = "file"` or in `cfg_attr(condition, path = "file")`.
fn path_in(attribute: &[Token]) -> Option<&str> {
    match attribute {
        [.., Word(key), Symbol('='), Text(path)] if key == "path" => Some(path),
        [Word(name), Group(_, inner)] if name == "cfg_attr" => path_in(inner),
        _ => None,
    }
}

fn folder_of(file: &str) -> &str {
    file.rsplit_once('/').map_or("", |(folder, _)| folder)
}

fn join(folder: &str, path: &str) -> String {
    match path.strip_prefix("../") {
        Some(rest) => join(folder_of(folder), rest),
        None => format!("{folder}/{path}"),
    }
}
