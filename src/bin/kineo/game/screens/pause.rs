//! The pause menu.

use kineo::prelude::*;

use super::widgets::{CREAM, GOLD, MIDDLE, heading, is_confirmed, label, panel};
use crate::game::progress::{Phase, progress};
use crate::game::{flow, sounds};

const TAG: &str = "pause";
const ROWS: [Row; 5] = [Row::Resume, Row::Retry, Row::Music, Row::Effects, Row::Quit];
const VOLUME_STEPS: f32 = 10.0;

#[derive(Clone, Copy, PartialEq)]
enum Row {
    Resume,
    Retry,
    Music,
    Effects,
    Quit,
}

#[derive(Clone, Default)]
struct Pause {
    /// The text object of each row. It is empty while the menu is closed.
    labels: Vec<Id>,
    chosen: usize,
}

pub fn spawn(world: &mut World) {
    world.input.rebind("pause", [Key::Escape, Key::P]);
    world.input.bind("pause", PadButton::Start);
    let owner = world.spawn(GameObject2D::empty().fixed_to_screen());
    world.attach(owner, Pause::default());
}

impl Row {
    fn volume(self, world: &mut World) -> Option<&mut f32> {
        match self {
            Self::Music => Some(&mut world.audio.music_volume),
            Self::Effects => Some(&mut world.audio.effects_volume),
            _ => None,
        }
    }

    fn text(self, world: &mut World) -> String {
        let volume = self.volume(world).map(|volume| (*volume * VOLUME_STEPS).round()).unwrap_or_default();
        match self {
            Self::Resume => "Resume".into(),
            Self::Retry => "Back to the last flag".into(),
            Self::Music => format!("Music  ← {volume} →"),
            Self::Effects => format!("Sounds  ← {volume} →"),
            Self::Quit => "Quit".into(),
        }
    }
}

impl Pause {
    fn open(&mut self, world: &mut World) {
        let panel = panel(world, vec2(140.0, 108.0), TAG);
        heading(world, "Paused", panel, TAG);
        let place = |row| vec2(MIDDLE, panel.y + 42.0 + 13.0 * row as f32);
        self.labels = (0..ROWS.len()).map(|row| label(world, "", place(row), 0.5, TAG)).collect();
        self.chosen = 0;
        world.frozen = true;
        sounds::play_cue(world, "pause");
    }

    fn close(&mut self, world: &mut World) {
        for part in world.tagged(TAG) {
            world.despawn(part);
        }
        self.labels = Vec::new();
        world.frozen = false;
    }

    fn handle_input(&mut self, world: &mut World) {
        let push = |back, on| i8::from(world.input.pressed(on)) - i8::from(world.input.pressed(back));
        let (across, down) = (push("left", "right"), push("up", "down"));
        self.chosen = (self.chosen + ROWS.len()).saturating_add_signed(down.into()) % ROWS.len();
        if let Some(volume) = ROWS[self.chosen].volume(world) {
            *volume = (*volume + f32::from(across) / VOLUME_STEPS).clamp(0.0, 1.0);
        }
        if (across, down) != (0, 0) {
            sounds::play_cue(world, "select");
        }
        match ROWS[self.chosen] {
            _ if world.input.pressed("pause") => self.close(world),
            _ if !is_confirmed(world) => {}
            Row::Resume => self.close(world),
            Row::Retry => {
                self.close(world);
                flow::respawn(world);
            }
            Row::Quit => world.quit(),
            Row::Music | Row::Effects => {}
        }
    }
}

impl Behavior for Pause {
    fn update(&mut self, _: Id, world: &mut World, _: &Tick) {
        if !self.labels.is_empty() {
            self.handle_input(world);
        } else if world.input.pressed("pause") && progress(world).phase == Phase::Playing {
            self.open(world);
        }
        for (index, (&label, row)) in self.labels.iter().zip(ROWS).enumerate() {
            let text = row.text(world);
            let is_chosen = index == self.chosen;
            world[label].set_text(if is_chosen { format!(">  {text}  <") } else { text });
            world[label].tint = if is_chosen { GOLD } else { CREAM };
        }
    }
}
