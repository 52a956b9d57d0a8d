//! What Cargo knows of a game: its program, its files, and the miniquad that it is built on.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::cargo;
use crate::commands::check;
use crate::commands::errors::failure;

const ENGINE: &str = "kineo";

/// What in a package the game is.
#[derive(Clone, Copy, PartialEq)]
pub enum TargetKind {
    Program,
    Example,
}

impl TargetKind {
    pub fn cargo_name(self) -> &'static str {
        if self == Self::Program { "bin" } else { "example" }
    }
}

pub struct Package {
    /// Cargo's unique id for the package.
    pub id: String,
    pub name: String,
    /// The page's title, until the running game gives its own.
    pub title: String,
    pub kind: TargetKind,
    pub program: String,
    /// Where its manifest is.
    pub folder: PathBuf,
    /// Where its `sprites/` and `assets/` are.
    pub home: PathBuf,
    /// Where miniquad's source is.
    pub miniquad: PathBuf,
    /// The folders of the packages whose files the compiler is given by absolute paths.
    pub source_folders: Vec<PathBuf>,
    /// Where it is built, and so where generated code is.
    pub target_folder: PathBuf,
}

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<ListedPackage>,
    resolve: Resolve,
    workspace_root: PathBuf,
    workspace_members: Vec<String>,
    target_directory: PathBuf,
}

#[derive(Deserialize)]
struct ListedPackage {
    id: String,
    name: String,
    manifest_path: PathBuf,
    default_run: Option<String>,
    targets: Vec<Target>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
}

#[derive(Deserialize)]
struct Resolve {
    /// `None` for a virtual workspace.
    root: Option<String>,
    nodes: Vec<Node>,
}

#[derive(Deserialize)]
struct Node {
    id: String,
    dependencies: Vec<String>,
}

impl Package {
    pub fn in_folder(folder: &Path, kind: TargetKind, wanted: Option<&str>) -> kineo::Result<Self> {
        let manifest = folder.join("Cargo.toml");
        if !manifest.is_file() {
            let cause = if folder.is_dir() { "this folder has no `Cargo.toml`" } else { "there is no such folder" };
            return Err(failure(folder, cause, "name the folder of a game, such as one from `kineo new`"));
        }
        let metadata: Metadata = serde_json::from_slice(&cargo::metadata(folder)?)
            .map_err(|error| failure(&manifest, format!("Cargo's answer cannot be read: {error}"), "update Rust"))?;
        let Some(package) = metadata.packages.iter().find(|it| Some(&it.id) == metadata.resolve.root.as_ref()) else {
            return Err(failure(&manifest, "this is a workspace, not a game", "name the folder of one of its members"));
        };
        let program = package.program(kind, wanted).map_err(|(cause, help)| failure(&manifest, cause, help))?;
        let engine = metadata.used_by(package, ENGINE);
        let Some(miniquad) = engine.and_then(|engine| metadata.used_by(engine, "miniquad")) else {
            let help = "add kineo to `[dependencies]`, with `features = [\"window\"]`";
            return Err(failure(&manifest, "the package does not use kineo's window", help));
        };

        let folder = package.folder();
        let has_files = |place: &&Path| !check::folders_in(place).is_empty();
        let title = match folder.file_name() {
            _ if kind == TargetKind::Example => program.into(),
            _ if package.name == ENGINE => crate::game::TITLE.into(),
            name => name.map_or(package.name.clone(), |name| name.to_string_lossy().into()),
        };
        // Cargo names the files of the workspace's own packages from its root.
        let is_relative = |it: &ListedPackage| {
            it.name != ENGINE
                && metadata.workspace_members.contains(&it.id)
                && it.folder().starts_with(&metadata.workspace_root)
        };
        let source_folders = metadata.packages.iter().filter(|it| !is_relative(it)).map(|it| it.folder().into());
        Ok(Self {
            id: package.id.clone(),
            name: package.name.clone(),
            title,
            kind,
            program: program.into(),
            folder: folder.into(),
            home: [folder, &metadata.workspace_root].into_iter().find(has_files).unwrap_or(folder).into(),
            miniquad: miniquad.folder().into(),
            source_folders: source_folders.collect(),
            target_folder: metadata.target_directory.clone(),
        })
    }

    pub fn is_bundled_game(&self) -> bool {
        self.name == ENGINE
    }
}

impl Metadata {
    /// The package of that name that `user` is, or depends on by any path.
    fn used_by(&self, user: &ListedPackage, name: &str) -> Option<&ListedPackage> {
        let mut waiting = vec![&user.id];
        let mut reached = HashSet::from([&user.id]);
        while let Some(id) = waiting.pop() {
            let needed = self.resolve.nodes.iter().filter(|node| node.id == *id).flat_map(|node| &node.dependencies);
            waiting.extend(needed.filter(|&id| reached.insert(id)));
        }
        self.packages.iter().find(|package| package.name == name && reached.contains(&package.id))
    }
}

impl ListedPackage {
    fn folder(&self) -> &Path {
        self.manifest_path.parent().unwrap_or(&self.manifest_path)
    }

    /// The wanted program, or else the one that `cargo run` would take. Fails with a message and a line of help.
    fn program<'a>(&'a self, kind: TargetKind, wanted: Option<&'a str>) -> Result<&'a str, (String, String)> {
        let programs = self.targets.iter().filter(|target| target.kind.iter().any(|it| it == kind.cargo_name()));
        let names: Vec<_> = programs.map(|target| target.name.as_str()).collect();
        let choose = || format!("give `--{}` one of `{}`", kind.cargo_name(), names.join("`, `"));
        match (wanted.or(self.default_run.as_deref()), &names[..]) {
            (_, []) if kind == TargetKind::Example => {
                Err(("the package has no example".into(), "put one in `examples/`".into()))
            }
            (_, []) => Err(("the package has no program".into(), "add a `src/main.rs` that runs an `App`".into())),
            (Some(name), _) if names.contains(&name) => Ok(name),
            (Some(name), _) => Err((format!("the package has no program `{name}`"), choose())),
            (None, [only]) => Ok(only),
            (None, _) => Err(("the package has several programs".into(), choose())),
        }
    }
}
