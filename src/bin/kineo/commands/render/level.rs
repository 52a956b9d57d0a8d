//! `kineo render` of a level: all of it at once, with no parallax.

use std::path::Path;

use kineo::math;
use kineo::prelude::*;
use kineo::tools::stage_png;
use kineo::{Diagnostic, DrawList, LevelShape, Picture};

use super::args::{Args, check_size};
use crate::commands::level_args;

const MARK: Color = Color::hex(0xffe94d);
const FRONT: i32 = i32::MIN;

pub fn run(args: &Args, path: &Path) -> kineo::Result {
    if args.animation.is_some() || args.flip || args.is_gif() {
        let problem = Diagnostic::error("this is a level, and `--animation`, `--flip` and GIFs are for sheets");
        return Err(problem.in_file(path).with_help("for a GIF of a level, use `kineo play LEVEL --gif FILE`").into());
    }
    let level = level_args::load(path, args.level.as_deref())?;
    let mut outputs = args.claim_output("level", level.files())?;
    stage_png(&mut outputs, &args.out, &picture(args, &level)?)?;
    outputs.commit()
}

fn picture(args: &Args, level: &Level) -> kineo::Result<Picture> {
    let bounds = level.bounds();
    let size = level.bounds().size() * args.scale as f32;
    check_size(size).map_err(|problem| problem.in_file(level.path()))?;
    let mut world = World::new(bounds.width as u32, bounds.height as u32);
    if let Some(time) = args.at {
        world.step(&Tick::new(time));
    }
    world.enter(level)?;
    world.view.position = bounds.min();
    for object in world.objects_mut() {
        object.set_parallax(Vec2::ONE);
    }
    if args.tiles_only {
        world.view.background = Color::CLEAR;
        world.view.is_lit = false;
        for object in world.objects_mut() {
            object.visible &= object.has_tag("layer");
        }
    } else {
        crate::commands::explore::sketch(&mut world, level);
        for mark in level.objects().filter(|object| object.visible).flat_map(marks) {
            world.spawn(mark.with_z_index(FRONT).glowing(1.0));
        }
    }
    let mut list = DrawList::new();
    list.build(&world, 1.0);
    if args.boxes {
        list.add_bodies(&world);
    }
    Ok(list.to_enlarged_picture(args.scale))
}

/// The outline and the name of an object that has no picture.
fn marks(object: &LevelObject) -> Vec<GameObject2D> {
    let area = object.bounds;
    let feet = object.feet();
    let turn = math::from_angle(object.rotation);
    let turned = |direction: Vec2| feet + turn.rotate(area.center() + direction * area.size() / 2.0 - feet);
    let around =
        |directions: &[Vec2]| directions.iter().chain(directions.first()).map(|&direction| turned(direction)).collect();
    let points: Vec<_> = match &object.shape {
        _ if object.tile.is_some() => return Vec::new(),
        LevelShape::Text(_) => return Vec::new(),
        LevelShape::Polyline(points) => points.clone(),
        LevelShape::Polygon(points) => points.iter().chain(points.first()).copied().collect(),
        LevelShape::Point => {
            [(-3.0, -4.0), (3.0, -4.0), (0.0, 0.0), (-3.0, -4.0)].map(|it| feet + Vec2::from(it)).into()
        }
        LevelShape::Ellipse => {
            around(&Vec::from_iter((0..24).map(|at| math::from_angle((at as f32 * 15.0).to_radians()))))
        }
        LevelShape::Capsule => {
            // Each half circle lies at its own end, so its directions are pushed out toward that.
            let radius = area.size().min_element() / area.size().max(Vec2::ONE);
            let round = (0..24).map(|at| math::from_angle((at as f32 * 15.0 + 7.5).to_radians()));
            around(&Vec::from_iter(round.map(|direction| direction * radius + direction.signum() * (1.0 - radius))))
        }
        _ => around(&[vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)]),
    };
    let lines = points.iter().zip(points.iter().skip(1)).map(|(from, to)| {
        let mut line = GameObject2D::rectangle(from.distance(*to), 1.0).anchored(0.0, 0.0).at(from.x, from.y);
        line.rotation = math::to_angle(*to - *from);
        line
    });
    let label = GameObject2D::text(if object.kind.is_empty() { &object.name } else { &object.kind });
    lines.chain([label.anchored(0.5, 1.0).at(feet.x, area.y - 4.0)]).map(|mark| mark.tinted(MARK)).collect()
}
