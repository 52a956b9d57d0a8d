//! Runs the `kineo` program in a scratch folder.
#![allow(dead_code, reason = "each test program uses its own part")]

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

pub struct Folder(tempfile::TempDir);

#[derive(Debug)]
pub struct Outcome {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new(files: &[(&str, &[u8])]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, bytes)| folder.write(name, bytes));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Every file at any depth, by its path from here.
    pub fn files(&self) -> BTreeMap<String, Vec<u8>> {
        let (mut files, mut waiting) = (BTreeMap::new(), vec![self.path("")]);
        while let Some(folder) = waiting.pop() {
            for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
                if entry.file_type().unwrap().is_dir() {
                    waiting.push(entry.path());
                } else if let Ok(bytes) = fs::read(entry.path()) {
                    let name = entry.path().strip_prefix(self.0.path()).unwrap().to_string_lossy().replace('\\', "/");
                    files.insert(name, bytes);
                }
            }
        }
        files
    }

    /// Runs a command that must end with status 1, say `cause`, and leave every file as it was.
    #[track_caller]
    pub fn refuses(&self, arguments: &str, cause: &str) {
        let before = self.files();
        self.fails(arguments, 1, cause);
        assert!(self.files() == before, "`{arguments}` changed something: {:?}", self.files().keys());
    }

    /// The same as [`command`](Self::command), under a limit such as `-v 65536`.
    #[cfg(unix)]
    pub fn limited(&self, limit: &str, arguments: &str) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", &format!("ulimit {limit} && exec \"$0\" {arguments}"), env!("CARGO_BIN_EXE_kineo")]);
        command.current_dir(&self.0);
        command
    }

    pub fn picture(&self, name: &str) -> kineo::Picture {
        kineo::Picture::load(self.path(name)).unwrap()
    }

    /// `kineo` with those words as arguments, here, with no display.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_kineo"));
        command
            .args(arguments.split_whitespace())
            .current_dir(&self.0)
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        Outcome::of(&mut self.command(arguments))
    }

    /// Runs a command that must succeed.
    #[track_caller]
    pub fn ok(&self, arguments: &str) -> Outcome {
        let outcome = self.run(arguments);
        assert_eq!(outcome.status, Some(0), "{outcome:?}");
        outcome
    }

    /// Runs a command that must end with `status` and say `cause`.
    #[track_caller]
    pub fn fails(&self, arguments: &str, status: i32, cause: &str) {
        let outcome = self.run(arguments);
        assert!(outcome.status == Some(status) && outcome.stderr.contains(cause), "`{arguments}`: {outcome:?}");
    }
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), stdout, stderr }
    }
}
