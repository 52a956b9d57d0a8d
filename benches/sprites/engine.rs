//! The scene in kineo, through its public API: ordinary objects and the whole `step`.

use std::io::Cursor;

use kineo::prelude::*;
use kineo::{DrawList, Renderer, RendererKind};

use crate::harness::Side;
use crate::scene::{self, CELL, FRAME_TIME, HEIGHT, TICK, WIDTH};

pub struct Engine {
    world: World,
    list: DrawList,
    renderer: Renderer,
}

fn assets() -> Assets {
    let (strip, mut png) = (scene::strip(), Cursor::new(Vec::new()));
    let (bytes, kind) = (bytemuck::cast_slice(strip.pixels()), image::ColorType::Rgba8);
    image::write_buffer_with_format(&mut png, bytes, strip.width(), CELL, kind, image::ImageFormat::Png).unwrap();
    let descriptor = serde_json::json!({
        "grid": { "width": CELL, "height": CELL },
        "pivot": { "x": 0, "y": 0 },
        "duration_ms": FRAME_TIME.as_millis(),
    });
    Assets::in_memory()
        .with_file("sprites/disc.png", png.into_inner())
        .with_file("sprites/disc.json", descriptor.to_string().into_bytes())
}

impl Engine {
    pub fn new(count: usize, kind: RendererKind) -> Self {
        let mut world = World::new(WIDTH, HEIGHT).with_assets(assets());
        world.view.background = Color::BLACK;
        let sheet = world.sheet("disc").unwrap();
        for start in scene::starts(count) {
            let mut object = GameObject2D::new(&sheet).z(start.z);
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
        Self { world, list: DrawList::new(), renderer: Renderer::of_kind(kind).unwrap() }
    }
}

impl Side for Engine {
    fn prepare(&mut self) {
        self.world.step(&Tick::new(TICK));
        self.list.build(&self.world, 1.0);
    }

    fn flush(&mut self) {
        self.renderer.draw(&self.list);
    }
}
