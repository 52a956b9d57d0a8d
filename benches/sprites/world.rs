//! The scene in kineo, through its public API: ordinary objects and the whole `step`.

use std::io::Cursor;

use kineo::prelude::*;

use crate::scene::{self, CELL, FRAME_TIME, HEIGHT, WIDTH};

fn assets(sheets: usize) -> Assets {
    let (strip, mut png) = (scene::strip(), Cursor::new(Vec::new()));
    let (bytes, kind) = (bytemuck::cast_slice(strip.pixels()), image::ColorType::Rgba8);
    image::write_buffer_with_format(&mut png, bytes, strip.width(), CELL, kind, image::ImageFormat::Png).unwrap();
    let descriptor = serde_json::json!({
        "grid": { "width": CELL, "height": CELL },
        "pivot": { "x": 0, "y": 0 },
        "duration_ms": FRAME_TIME.as_millis(),
    });
    (0..sheets).fold(Assets::in_memory(), |assets, number| {
        let assets = assets.with_file(format!("sprites/disc{number}.png"), png.get_ref().clone());
        assets.with_file(format!("sprites/disc{number}.json"), descriptor.to_string().into_bytes())
    })
}

/// With the objects taking that many sheets in turn.
pub fn new(count: usize, sheets: usize) -> World {
    let mut world = World::new(WIDTH, HEIGHT).with_assets(assets(sheets));
    world.view.background = Color::BLACK;
    let sheets = Vec::from_iter((0..sheets).map(|number| world.sheet(&format!("disc{number}")).unwrap()));
    for (start, sheet) in scene::starts(count).zip(sheets.iter().cycle()) {
        let mut object = GameObject2D::new(sheet).with_z_index(start.z);
        (object.position, object.velocity) = (start.position, start.velocity);
        object.playhead_mut().unwrap().seek(start.time);
        world.spawn(object);
    }
    world.each_step(Id::WORLD, |_, world, _| {
        let frame = world.ticks() as u32;
        for (index, object) in (0..).zip(world.objects_mut()) {
            scene::think(index, frame, object.position, &mut object.velocity, &mut object.z_index);
        }
    });
    world
}
