//! The command-line flags that every game has.

use std::ffi::OsString;
use std::path::PathBuf;

use lexopt::{Arg, Parser};

use super::RendererKind;
use super::run::TraceRequest;
use crate::base::error::{Diagnostic, Result, nearest};
use crate::time::Step;

/// Where it is false, asking it first also keeps the encoders out of the game's download.
pub(super) const CAN_SAVE: bool = !cfg!(web);

pub(super) const ALL: &[(&str, Option<&str>, &str)] = &[
    ("headless", None, "Run with no window, as fast as possible"),
    ("ticks", Some("N"), "Stop after N ticks (headless with no inputs: 60)"),
    ("step", Some("MODE"), "Spend time as `elapsed` (one tick a frame) or `fixed`"),
    ("hz", Some("N"), "The display rate that a headless run pretends to have (default 60)"),
    (
        "inputs",
        Some("FILE"),
        "Play a script, and stop at its end: lines such as `30 right+jump`, in sixtieths of a second",
    ),
    ("record", Some("FILE"), "Save every tick, to play it again exactly"),
    ("replay", Some("FILE"), "Play a recording, and stop at its end"),
    ("screenshot", Some("FILE.png"), "Save the last frame, at the game's own resolution"),
    ("gif", Some("FILE.gif"), "Save the whole run"),
    ("overlay", None, "Start with the debug overlay on, and draw it in saved pictures"),
    (
        "renderer",
        Some("KIND"),
        "Draw the window by `gpu` or `software`; `auto` takes software where OpenGL is emulated",
    ),
    ("mute", None, "Play no sound, and leave the sound device alone"),
    ("verbose", None, "Print every event, with its tick"),
];

#[derive(Clone, Debug, Default)]
pub(super) struct Flags {
    pub is_headless: bool,
    pub has_overlay: bool,
    pub muted: bool,
    pub is_verbose: bool,
    pub ticks: Option<u64>,
    is_fixed: Option<bool>,
    pub renderer: Option<RendererKind>,
    pub hz: Option<u32>,
    pub inputs: Option<PathBuf>,
    pub record: Option<PathBuf>,
    pub replay: Option<PathBuf>,
    pub screenshot: Option<PathBuf>,
    pub gif: Option<PathBuf>,
    pub trace: Option<TraceRequest>,
}

pub(super) fn help() -> String {
    let line = |&(name, value, help): &(&str, Option<&str>, &str)| {
        format!("  {:24}{help}", format!("--{name} {}", value.unwrap_or_default()))
    };
    format!("Flags:\n{}", ALL.iter().map(line).collect::<Vec<_>>().join("\n"))
}

impl Flags {
    /// The step to use in place of the game's own. A fixed one keeps the game's rate.
    pub fn step(&self, own: Step) -> Step {
        match (self.is_fixed, own) {
            (Some(false), _) => Step::Elapsed,
            (Some(true), Step::Elapsed) => Step::Fixed(60),
            _ => own,
        }
    }

    pub fn ends_by_itself(&self) -> bool {
        self.ticks.is_some() || self.inputs.is_some() || self.replay.is_some()
    }

    pub fn read(&mut self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Result {
        let mut parser = Parser::from_args(arguments);
        let misused = |error: lexopt::Error| Diagnostic::error(error.to_string()).with_help("`--help` lists the flags");
        while let Some(argument) = parser.next().map_err(misused)? {
            let Arg::Long(name) = argument else { return Err(misused(argument.unexpected()).into()) };
            let Some(&(name, value, _)) = ALL.iter().find(|(known, ..)| *known == name) else {
                let meant = nearest(name, ALL.iter().map(|&(name, ..)| name));
                let problem = misused(argument.unexpected());
                return Err(meant
                    .into_iter()
                    .fold(problem, |it, name| it.with_help(format!("did you mean `--{name}`?")))
                    .into());
            };
            if !CAN_SAVE && ["record", "screenshot", "gif"].contains(&name) {
                return Err(Diagnostic::error(format!("`--{name}` saves a file, which a web page cannot")).into());
            }
            let value = value.map(|_| parser.value()).transpose().map_err(misused)?.unwrap_or_default();
            self.set(name, &value).map_err(|wanted| {
                Diagnostic::error(format!("`--{name}` must be {wanted}, not `{}`", value.to_string_lossy()))
            })?;
        }
        let rivals =
            [("inputs", self.inputs.is_some()), ("record", self.record.is_some()), ("step", self.is_fixed.is_some())];
        match rivals.into_iter().find(|&(_, is_given)| is_given && self.replay.is_some()) {
            Some((rival, _)) => Err(Diagnostic::error(format!("`--replay` cannot go with `--{rival}`")).into()),
            None => Ok(()),
        }
    }

    /// Fails with what the value should have been.
    fn set(&mut self, name: &str, value: &OsString) -> std::result::Result<(), &'static str> {
        let (text, path) = (value.to_string_lossy().to_ascii_lowercase(), Some(PathBuf::from(value)));
        match name {
            "headless" => self.is_headless = true,
            "overlay" => self.has_overlay = true,
            "mute" => self.muted = true,
            "verbose" => self.is_verbose = true,
            "ticks" => self.ticks = Some(text.parse().map_err(|_| "a whole number")?),
            "hz" => self.hz = Some(text.parse().ok().filter(|hz| (1..=10_000).contains(hz)).ok_or("from 1 to 10000")?),
            "step" if text == "fixed" || text == "elapsed" => self.is_fixed = Some(text == "fixed"),
            "step" => return Err("`elapsed` or `fixed`"),
            "renderer" if text == "auto" => self.renderer = Some(RendererKind::Auto),
            "renderer" if text == "gpu" => self.renderer = Some(RendererKind::Gpu),
            "renderer" if text == "software" => self.renderer = Some(RendererKind::Software),
            "renderer" => return Err("`gpu`, `software` or `auto`"),
            "screenshot" if text.ends_with(".png") => self.screenshot = path,
            "screenshot" => return Err("a file that ends in `.png`"),
            "gif" if text.ends_with(".gif") => self.gif = path,
            "gif" => return Err("a file that ends in `.gif`"),
            "record" => self.record = path,
            "replay" => self.replay = path,
            _ => self.inputs = path,
        }
        Ok(())
    }
}
