//! Hides a change of screen or of level behind a fade or a wipe.

use super::outcome::{Outcome, callback};
use super::parts;
use super::screen::{self, TRANSITION_Z};
use crate::{Action, Color, Ease, GameObject2D, Id, World};

const SLATS: u32 = 9;
/// The part of a wipe's time for which each slat moves. Over the rest, one starts after the other.
const SWEEP_SHARE: f32 = 0.6;
/// The picture stays covered for this long, so that no part of it shows in the step of the change.
const COVERED_SECONDS: f32 = 0.05;

/// Covers the picture, makes a change, and uncovers it again. It also runs while the world is frozen.
///
/// ```
/// # use kineo::prelude::*;
/// use kineo::ui::Transition;
///
/// let mut world = World::new(320, 180);
/// Transition::wipe(0.25).play(&mut world, |world| world.enter(&world.level("assets/levels/glade.tmx")?));
/// world.play_inputs("20 -")?;
/// assert!(world.current_level().is_some());
/// # kineo::Result::Ok(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Transition {
    is_wipe: bool,
    seconds: f32,
    color: Color,
}

impl Transition {
    /// Fades to black in that many seconds, and back in as many.
    pub fn fade(seconds: f32) -> Self {
        Self { is_wipe: false, seconds, color: Color::BLACK }
    }

    /// Sweeps black slats in from the left in that many seconds, and out to the right in as many.
    pub fn wipe(seconds: f32) -> Self {
        Self { is_wipe: true, ..Self::fade(seconds) }
    }

    /// Covers the picture with another colour.
    #[must_use]
    pub fn with_color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Starts it. `change` is called once the picture is covered, and nothing gets any input until then.
    ///
    /// `change` may do anything, also replace the world with a snapshot.
    pub fn play<R: Outcome>(self, world: &mut World, change: impl Fn(&mut World) -> R + Send + Sync + 'static) {
        let change = callback(change);
        let cover = screen::open(world, TRANSITION_Z);
        self.animate(world, cover, true);
        let switch = Action::call(move |me, world| {
            world.despawn(me);
            change(world);
            let cover = world.spawn(GameObject2D::group().fixed_to_screen().with_z_index(TRANSITION_Z));
            self.animate(world, cover, false);
            world.attach(cover, Action::despawn().after(COVERED_SECONDS + self.seconds));
        });
        world.attach(cover, switch.after(self.seconds));
    }

    /// Gives a group the rectangles that cover or uncover the picture.
    fn animate(self, world: &mut World, group: Id, is_covering: bool) {
        let size = screen::area(world).size();
        let count = if self.is_wipe { SLATS } else { 1 };
        let height = (size.y / count as f32).ceil();
        for index in (0..count).map(|index| index as f32) {
            let mut slat = GameObject2D::rectangle(size.x, height).anchored(0.0, 0.0).tinted(self.color);
            slat.position.y = index * height;
            let action = if self.is_wipe {
                slat.position.x = if is_covering { -size.x } else { 0.0 };
                let sweep = Action::by("local_x", size.x, SWEEP_SHARE * self.seconds);
                let delay = (1.0 - SWEEP_SHARE) * self.seconds * index / count as f32;
                sweep.eased(if is_covering { Ease::OutQuad } else { Ease::InQuad }).after(delay)
            } else if is_covering {
                slat.tint.a = 0;
                Action::to("alpha", f32::from(self.color.a) / 255.0, self.seconds)
            } else {
                Action::to("alpha", 0.0, self.seconds)
            };
            let slat = parts::add(world, group, slat);
            world.attach(slat, action.after(if is_covering { 0.0 } else { COVERED_SECONDS }));
        }
    }
}
