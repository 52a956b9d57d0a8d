//! Slats sweep across the screen, and hide a change behind them.

use kineo::prelude::*;

use super::widgets::{HEIGHT, INK, WIDTH, WIPE, block};

const SLATS: u32 = 9;
const SWEEP: f32 = 0.16;
/// The seconds between the start of one slat and that of the next.
const STAGGER: f32 = 0.012;

pub fn across(world: &mut World, mut change: impl FnMut(&mut World) -> kineo::Result + Clone + Send + 'static) {
    let (width, height) = (WIDTH as f32, (HEIGHT / SLATS) as f32);
    let covered = SWEEP + STAGGER * SLATS as f32;
    for row in (0..SLATS).map(|row| row as f32) {
        let slat = world.spawn(block(INK, Rect { x: -width, y: row * height, width, height }, WIPE));
        let sweep = |ease| Action::by("x", width, SWEEP).eased(ease).after(row * STAGGER);
        let cover = sweep(Ease::OutQuad).and(Action::wait(covered + 0.04));
        world.attach(slat, cover.then(sweep(Ease::InQuad)).then(Action::despawn()));
    }
    world.attach(Id::WORLD, Action::call(move |_, world| _ = world.attempt(&mut change)).after(covered));
}
