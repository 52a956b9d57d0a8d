//! What a thing that an object shows must provide, and what it can draw on.

use glam::{BVec2, Vec2};

use crate::base::color::Color;
use crate::base::figure::Figure;
use crate::base::geometry::{PixelRect, Rect};
use crate::model::mesh::Mesh;
use crate::model::sprite::Look;

/// Something that an object can show.
pub(crate) trait Drawable {
    /// The rectangle that it covers, counted from the object's pivot, before scale and rotation.
    fn bounds(&self) -> Rect;

    /// Draws it. If the object has an outline or a flash, this is called again for each of those.
    fn draw(&self, canvas: &mut impl Canvas);

    fn placement(&self) -> Placement {
        Placement::Transformed
    }

    /// About how many bytes a clone of it allocates, if that can be much. Rewinding counts this towards its budget.
    fn heap_size(&self) -> usize {
        0
    }
}

/// How a [`Drawable`] follows its object.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Placement {
    /// It takes the object's position, flips, scale, rotation, outline and flash.
    Transformed,
    /// It takes the object's position, outline and flash. A cloth has taken in the rest as it moved.
    Unturned,
    /// It takes only the object's position, as tiles do.
    Upright,
    /// It stays behind in the world as the object moves, as particles do.
    InWorld,
}

/// The moment that is being drawn.
#[derive(Clone, Copy, Default)]
pub(crate) struct Moment {
    /// The world's time, in nanoseconds.
    pub nanos: u64,
    /// The same with the steps that were frozen. It is the time of what is fixed to the screen.
    pub screen_nanos: u64,
    /// The world's number of steps.
    pub ticks: u64,
    /// How far the picture is through the last step, from 0 to 1.
    pub blend: f32,
}

/// Where and how something with [`Placement::InWorld`] draws one piece of itself.
#[derive(Clone, Copy)]
pub(crate) struct WorldPose {
    /// A whole pixel nearby. Far out in the world, one `f32` would be too coarse for the sum of this and `offset`.
    pub origin: Vec2,
    pub offset: Vec2,
    pub scale: f32,
    pub rotation: f32,
    pub tint: Color,
}

/// Turns one object's art into quads. It applies the object's tint and z-index, and leaves out what is not in view.
pub(crate) trait Canvas {
    /// For an object that is fixed to the screen, its `nanos` are the screen's.
    fn moment(&self) -> Moment;

    /// The part of the world that is in view, counted from the object's pivot.
    fn visible_area(&self) -> Rect;

    /// Stretches an image over `area`, which counts from the pivot, and mirrors it there.
    fn draw(&mut self, image: &Look, area: Rect, flips: BVec2);

    /// The same for an image that may be replaced in each step. It takes over the place in the atlas of an earlier one.
    fn draw_changing(&mut self, image: &Look, area: Rect);

    /// The same for one of many tiles. It is faster, and takes no scale or rotation from the object.
    fn draw_tile(&mut self, image: &Look, area: Rect, flips: BVec2, alpha: u8);

    /// Draws an image with the middle of its canvas on a point that counts from the pivot, turned about that.
    fn draw_turned(&mut self, image: &Look, center: Vec2, rotation: f32);

    /// Stretches a part of an image over `area`.
    fn draw_part(&mut self, image: &Look, part: PixelRect, area: Rect);

    /// Stretches each image over its area, which is on whole pixels, and is fast for many. A colour takes the place of the
    /// object's own tint, but not of its opacity.
    fn draw_glyphs<'g>(&mut self, glyphs: impl Iterator<Item = (&'g Look, Rect, Option<Color>)>);

    /// Draws meshes from the back to the front, in whole pixels. `origin` is where their point 0, 0 is from the pivot.
    fn draw_meshes<'m>(&mut self, meshes: impl Iterator<Item = Mesh<'m>> + Clone, origin: Vec2);

    /// Fills a rectangle that counts from the pivot.
    fn fill(&mut self, area: Rect);

    /// Fills a figure whose points count from the pivot. Its pixels stay upright and whole, however the object is turned.
    fn fill_figure(&mut self, figure: &Figure);

    /// Draws an image at a place in the world. With no image, it draws a square that is `pose.scale` pixels wide.
    fn draw_in_world(&mut self, image: Option<&Look>, pose: WorldPose);
}
