//! kineo inside a macroquad game that keeps its own loop and its own drawing.

use kineo::prelude::*;
use kineo::{Controls, DrawList, Renderer, Speakers};
use macroquad::prelude as mq;

#[macroquad::main("Own loop")]
async fn main() -> kineo::Result {
    let mut world = World::new(200, 150);
    // So that macroquad's drawing shows through.
    world.view.background = Color::CLEAR;
    let hero = world.spawn(GameObject2D::new(world.sheet("hero")?).at(100.0, 110.0).playing("run"));

    let (mut clock, mut controls) = (Clock::new(), Controls::new());
    let (mut list, mut renderer) = (DrawList::new(), Renderer::new()?);
    let mut speakers = Speakers::new();
    world.play_music("meadow");
    while !mq::is_key_pressed(mq::KeyCode::Escape) {
        controls.poll(&world);
        for tick in clock.advance(Duration::from_secs_f32(mq::get_frame_time().max(0.0))) {
            world.step(&controls.fill(tick, &world.input));
            speakers.play(&world);
            world[hero].velocity.x = world.input.axis("left", "right") * 90.0;
        }

        mq::clear_background(mq::DARKBLUE);
        mq::draw_circle(mq::screen_width() / 2.0, mq::screen_height() * 0.6, 120.0, mq::GOLD);
        list.build(&world, clock.blend());
        renderer.draw(&list);
        mq::draw_text("macroquad draws behind and in front", 20.0, 40.0, 32.0, mq::WHITE);
        mq::next_frame().await;
    }
    Ok(())
}
