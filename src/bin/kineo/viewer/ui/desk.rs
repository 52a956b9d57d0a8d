//! What the panels share that is in no file: the tool in hand, what is picked, and how things are shown.

use kineo::tools::{Detail, Grid};

use kineo::{CSpriteFrame, Name, SpriteSheet};

use super::art::Art;
use super::camera::Camera;
use crate::viewer::model::{Change, Drag, Mark, Player, Reach};

/// Something to be done to the model.
pub enum Command {
    /// With what to pick if it succeeds.
    Change(Change, Option<Mark>),
    /// With the mark before and after.
    Rename(Change, Mark, Mark),
    AddAnimation(Change, Name),
    Refuse(kineo::Error),
    Undo,
    Redo,
    Save,
    Overwrite,
    TakeFromDisk,
    /// Another of the shelf's sheets.
    Show(usize),
    Close,
    SaveAndClose,
    Discard,
    StayOpen,
}

/// How the last command went.
pub enum Notice {
    Done(String),
    Refusal(kineo::Error),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tab {
    Animation,
    Source,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Select,
    Box,
    Point,
    Pivot,
}

pub struct Desk {
    pub commands: Vec<Command>,
    pub notice: Option<Notice>,
    pub player: Player,
    pub art: Art,
    pub tab: Tab,
    pub shows_shortcuts: bool,
    pub filter: String,

    pub tool: Tool,
    pub reach: Reach,
    pub picked: Option<Mark>,
    /// A new mark, whose name is to be typed as soon as it shows.
    pub to_name: Option<Mark>,
    pub copied: Option<(Mark, Detail)>,
    pub drag: Option<Drag>,
    /// The pixel under the mouse.
    pub hovered: Option<[i32; 2]>,

    pub stage_camera: Camera,
    pub has_onion_skin: bool,
    pub is_flipped: bool,
    pub shows_marks: bool,
    pub is_light: bool,

    pub source_camera: Camera,
    /// As the sheet has it, and as the fields do.
    pub grid: Option<(Grid, Grid)>,
    /// Frames for a new animation, in the order picked.
    pub cells: Vec<usize>,
    pub new_name: String,
}

impl Desk {
    pub fn new() -> Self {
        Self {
            commands: Vec::new(),
            notice: None,
            player: Player::new(),
            art: Art::default(),
            tab: Tab::Animation,
            shows_shortcuts: false,
            filter: String::new(),
            tool: Tool::Select,
            reach: Reach::Frame,
            picked: None,
            to_name: None,
            copied: None,
            drag: None,
            hovered: None,
            stage_camera: Camera::default(),
            has_onion_skin: false,
            is_flipped: false,
            shows_marks: true,
            is_light: false,
            source_camera: Camera::default(),
            grid: None,
            cells: Vec::new(),
            new_name: String::new(),
        }
    }

    /// Turns to another sheet.
    pub fn begin(&mut self, sheet: &SpriteSheet) {
        self.player.start(sheet);
        self.notice = None;
        (self.picked, self.to_name, self.drag, self.grid) = Default::default();
        (self.stage_camera, self.source_camera, self.cells) = Default::default();
    }

    /// Goes on with a new version of the same sheet.
    pub fn adopt(&mut self, sheet: &SpriteSheet, grid: Option<Grid>) {
        self.player.adopt(sheet);
        self.art = Art::default();
        if self.grid.map(|(stated, _)| stated) != grid {
            self.grid = grid.map(|grid| (grid, grid));
            self.cells.clear();
        }
        self.cells.retain(|&index| index < sheet.frames().len());
    }

    pub fn choose(&mut self, sheet: &SpriteSheet, animation: usize) {
        self.player.choose(sheet, animation);
        self.stage_camera.release();
        self.drag = None;
    }

    /// Plays an animation that has just been made.
    pub fn welcome(&mut self, sheet: &SpriteSheet, name: &str) {
        self.choose(sheet, sheet.animations().iter().position(|it| it.name() == name).unwrap_or(0));
        (self.player.is_playing, self.cells, self.new_name) = (true, Vec::new(), String::new());
    }

    /// Pauses too, unless the tool only selects: a mark is made on the frame that shows.
    pub fn take_up(&mut self, tool: Tool) {
        (self.tool, self.tab, self.shows_marks) = (tool, Tab::Animation, true);
        self.player.is_playing &= tool == Tool::Select;
    }

    /// What is picked, if that frame has it.
    pub fn picked_on(&self, frame: &CSpriteFrame) -> Option<Mark> {
        self.picked.clone().filter(|it| *it == Mark::Pivot || Mark::all_on(frame).contains(it))
    }

    pub fn change(&mut self, change: Change) {
        self.commands.push(Command::Change(change, None));
    }

    /// Makes a mark, picks it, and asks for its name.
    pub fn create(&mut self, change: Change, mark: Mark) {
        (self.to_name, self.tool, self.shows_marks) = (Some(mark.clone()), Tool::Select, true);
        self.commands.push(Command::Change(change, Some(mark)));
    }

    pub fn refuse(&mut self, why: &str) {
        self.commands.push(Command::Refuse(kineo::Error::new(why)));
    }
}
