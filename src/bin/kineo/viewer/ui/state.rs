//! The state that the panels share and that is never saved: the current tool, what is picked, and how things are shown.

use kineo::tools::{Detail, Grid};
use kineo::{CSpriteFrame, Name, SpriteSheet};

use super::camera::Camera;
use super::textures::Textures;
use crate::viewer::model::{Change, Drag, EditRange, Mark, Player};

/// Something to be done to the model.
pub enum Command {
    /// A change, and the mark to pick if it succeeds.
    Change(Change, Option<Mark>),
    /// A rename, with the mark before and after it.
    Rename(Change, Mark, Mark),
    AddAnimation(Change, Name),
    Fail(kineo::Error),
    Undo,
    Redo,
    Save,
    Overwrite,
    LoadFromDisk,
    /// Shows the sheet with that index in the list.
    Show(usize),
    Close,
    SaveAndClose,
    Discard,
    StayOpen,
}

/// How the last command went.
pub enum Notice {
    Done(String),
    Failure(kineo::Error),
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Animation,
    Source,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Select,
    Box,
    Point,
    Pivot,
}

#[derive(Default)]
pub struct UiState {
    pub commands: Vec<Command>,
    pub notice: Option<Notice>,
    pub player: Player,
    pub textures: Textures,
    pub tab: Tab,
    pub shows_shortcuts: bool,
    pub filter: String,

    pub tool: Tool,
    pub range: EditRange,
    pub picked: Option<Mark>,
    /// A new mark, whose name is to be typed as soon as it shows.
    pub mark_to_name: Option<Mark>,
    pub copied: Option<(Mark, Detail)>,
    pub drag: Option<Drag>,
    /// The pixel under the mouse.
    pub hovered: Option<[i32; 2]>,

    pub stage_camera: Camera,
    pub has_onion_skin: bool,
    pub is_flipped: bool,
    pub shows_marks: bool,
    pub has_light_background: bool,

    pub source_camera: Camera,
    /// The sheet's grid, and the draft in the grid's fields.
    pub grid: Option<(Grid, Grid)>,
    /// Frames for a new animation, in the order picked.
    pub cells: Vec<usize>,
    pub new_name: String,
}

impl UiState {
    pub fn new() -> Self {
        Self { player: Player::new(), shows_marks: true, ..Self::default() }
    }

    /// Resets what belonged to the previous sheet.
    pub fn show_new_sheet(&mut self, sheet: &SpriteSheet) {
        self.player.start(sheet);
        self.notice = None;
        self.picked = None;
        self.mark_to_name = None;
        self.drag = None;
        self.grid = None;
        self.stage_camera = Camera::default();
        self.source_camera = Camera::default();
        self.cells.clear();
    }

    /// Keeps what is still valid for a new version of the same sheet.
    pub fn after_reload(&mut self, sheet: &SpriteSheet, grid: Option<Grid>) {
        self.player.after_reload(sheet);
        self.textures = Textures::default();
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
    pub fn play_new_animation(&mut self, sheet: &SpriteSheet, name: &str) {
        self.choose(sheet, sheet.animations().iter().position(|it| it.name() == name).unwrap_or(0));
        self.player.is_playing = true;
        self.cells.clear();
        self.new_name.clear();
    }

    /// Any tool but `Select` also pauses playback, because it makes a mark on the frame that is shown.
    pub fn select_tool(&mut self, tool: Tool) {
        self.tool = tool;
        self.tab = Tab::Animation;
        self.shows_marks = true;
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
        self.mark_to_name = Some(mark.clone());
        self.tool = Tool::Select;
        self.shows_marks = true;
        self.commands.push(Command::Change(change, Some(mark)));
    }

    pub fn fail(&mut self, why: &str) {
        self.commands.push(Command::Fail(kineo::Error::new(why)));
    }
}
