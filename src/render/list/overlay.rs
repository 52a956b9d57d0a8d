//! What a developer sees on top of the game: boxes, pivots, states, figures and errors.

use std::collections::BTreeSet;

use glam::{Vec2, vec2};

use super::draw_list::DrawList;
use super::pen::{MARGIN, SHADE};
use super::shot::Shot;
use crate::base::color::Color;
use crate::base::geometry::{Rect, snap};
use crate::model::font;
use crate::model::sprite::BoundingBox;
use crate::model::text::wrap_plain;
use crate::render::quad::Pose;
use crate::time::Clock;
use crate::world::{GameObject2D, Id, World};

/// A sheet's box names take these in turn.
const BOX_COLORS: [u32; 6] = [0x4dff88, 0xff4d6d, 0x4dd2ff, 0xffd24d, 0xd94dff, 0xff914d];
const ERROR_BACKGROUND: Color = Color::rgba(96, 8, 24, 232);
const TASK_LINES: usize = 5;
/// A view that is zoomed out further than this, as a minimap is, gets no marks.
const MIN_ZOOM: f32 = 0.5;

/// A line for each owner of behaviours, with those that would read the same counted together.
fn task_lines(world: &World) -> Vec<String> {
    let mut lines: Vec<(String, usize)> = Vec::new();
    let mut others = 0;
    for owner in [Id::WORLD].into_iter().chain(world.objects().map(GameObject2D::id)) {
        let listed = world
            .behaviors(owner)
            .map(|(id, name)| format!("{name}{}", if world.is_suspended(id) { " (suspended)" } else { "" }));
        let names = listed.collect::<Vec<_>>().join(", ");
        let is_named = world.get(owner).is_none_or(|object| !object.name().is_empty());
        let line = match names.is_empty() {
            true => continue,
            false if is_named => format!("{}: {names}", world.label(owner)),
            false => names,
        };
        match lines.iter().position(|(known, _)| *known == line) {
            Some(at) => lines[at].1 += 1,
            None if lines.len() < TASK_LINES => lines.push((line, 1)),
            None => others += 1,
        }
    }
    let counted = lines.into_iter().map(|(line, count)| if count == 1 { line } else { format!("{count} × {line}") });
    counted.chain((others > 0).then(|| format!("and {others} more"))).collect()
}

impl DrawList {
    /// Adds the outlines of all objects' boxes, and a cross on each pivot. Call it after [`build`](Self::build).
    pub fn add_boxes(&mut self, world: &World) {
        self.mark_views(world, Self::add_boxes_in);
    }

    /// Adds the outlines of all bodies and solid tiles, with their contacts. Call it after [`build`](Self::build).
    pub fn add_bodies(&mut self, world: &World) {
        self.mark_views(world, Self::add_bodies_in);
    }

    fn mark_views(&mut self, world: &World, mark: fn(&mut Self, &World, &Shot<'_>)) {
        for view in world.screen_views() {
            let shot = self.shot(world, view);
            if shot.ground.zoom >= MIN_ZOOM {
                mark(self, world, &shot);
            }
        }
    }

    /// Goes to the plane of an object, and returns the whole pixel of it on which the object's pivot is drawn.
    pub(super) fn pivot_of(&mut self, world: &World, object: &GameObject2D, shot: &Shot<'_>) -> Vec2 {
        let (plane, pivot, _) = shot.place(world, object, &mut self.aligner);
        self.plane = plane;
        pivot
    }

    fn add_boxes_in(&mut self, world: &World, shot: &Shot<'_>) {
        for object in world.objects().filter(|object| object.playhead.is_some()) {
            let pivot = self.pivot_of(world, object, shot);
            for found in object.original_boxes() {
                let names = object.playhead().into_iter().flat_map(|playhead| playhead.box_names());
                let earlier: BTreeSet<_> = names.filter(|name| *name < found.name.as_str()).collect();
                let color = Color::hex(BOX_COLORS[earlier.len() % BOX_COLORS.len()]);
                self.outline_box(object, found, pivot, color.with_alpha(if object.collidable { 255 } else { 96 }));
            }
            self.fill(Rect::new(-2.0, -2.0, 3.0, 3.0), Pose::plain(pivot, Color::BLACK));
            self.fill(Rect::new(-2.0, -1.0, 3.0, 1.0), Pose::plain(pivot, Color::WHITE));
            self.fill(Rect::new(-1.0, -2.0, 1.0, 3.0), Pose::plain(pivot, Color::WHITE));
        }
    }

    /// Adds the debug overlay: [boxes](Self::add_boxes), bodies and their contacts, states, figures and tasks.
    pub fn add_overlay(&mut self, world: &World, clock: &Clock) {
        let quads = self.instances().len();
        let calls = self.draw_calls();
        self.add_boxes(world);
        self.add_bodies(world);
        self.mark_views(world, Self::add_states_in);
        self.plane = self.screen();
        let pace = match clock.time_scale() {
            _ if clock.is_paused() => "  paused".into(),
            1.0 => String::new(),
            scale => format!("  ×{scale}"),
        };
        let fps = clock.fps();
        let objects = world.object_count();
        let calls = if calls == 1 { "1 draw call".into() } else { format!("{calls} draw calls") };
        let figures = format!("{fps:.0} fps  {calls}  {objects} objects  {quads} quads{pace}");
        let width = self.size.x as f32;
        let tasks = task_lines(world);
        let lines = [&figures].into_iter().chain(&tasks).flat_map(|line| wrap_plain(line, width - 2.0 * MARGIN));
        for (row, line) in lines.enumerate() {
            self.panel(line, vec2(0.0, row as f32 * font::LINE_HEIGHT), SHADE);
        }
    }

    fn add_states_in(&mut self, world: &World, shot: &Shot<'_>) {
        for object in world.objects().filter(|it| !it.name().is_empty() || !it.original_boxes().is_empty()) {
            let pivot = self.pivot_of(world, object, shot);
            if let Some(playhead) = object.playhead().filter(|_| self.plane.area.contains(pivot)) {
                let label = format!("{} {}", playhead.state(), playhead.index());
                self.panel(&label, pivot + vec2(-(super::pen::width_of(&label) / 2.0).floor() - MARGIN, MARGIN), SHADE);
            }
        }
    }

    /// Adds a message along the bottom of the picture, wrapped to fit. A long one keeps its start.
    pub(crate) fn add_alarm(&mut self, message: &str) {
        self.plane = self.screen();
        let picture = self.size.as_vec2();
        let lines = message.lines().flat_map(|line| wrap_plain(line, picture.x - 2.0 * MARGIN));
        let lines: Vec<_> = lines.take((picture.y / 2.0 / font::LINE_HEIGHT) as usize + 1).collect();
        let top = picture.y - lines.len() as f32 * font::LINE_HEIGHT - MARGIN;
        self.fill(Rect::between(vec2(0.0, top), picture), Pose::plain(Vec2::ZERO, ERROR_BACKGROUND));
        self.write(&lines.join("\n"), vec2(MARGIN, top + 1.0));
    }

    fn outline_box(&mut self, object: &GameObject2D, found: &BoundingBox, pivot: Vec2, tint: Color) {
        if let Some(corners) = found.polygon() {
            let on_plane = |&corner: &Vec2| pivot + (object.to_world(corner) - object.position);
            return self.trace_corners(&Vec::from_iter(corners.iter().map(on_plane)), tint);
        }
        let on_canvas = found.rect;
        let origin = object.frame().map_or(Vec2::ZERO, |frame| frame.pivot());
        let corner = |corner: Vec2| -snap(-(corner - origin) * object.signed_scale());
        let area = Rect::between(corner(on_canvas.min()), corner(on_canvas.max()));
        self.stroke(area, Pose { rotation: object.rotation, ..Pose::plain(pivot, tint) });
    }
}
