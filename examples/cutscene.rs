//! One script directs two actors, the camera and the subtitles. Space skips to its end.

use kineo::prelude::*;

fn main() -> kineo::Result {
    App::new("Cutscene", 320, 180).with_flags().run(|world| {
        ["coin", "slime"].into_iter().for_each(|kind| world.set_factory(kind, |_, _| Ok(())));
        world.enter(&world.level("assets/levels/glade.tmx")?)?;
        world.view.look_at(vec2(160.0, 220.0));
        let fox = world.spawn(GameObject2D::new(world.sheet("hero")?).at(24.0, 240.0));
        let slime = world.spawn(GameObject2D::new(world.sheet("slime")?).at(140.0, 100.0));
        let words = GameObject2D::text("").anchored(0.5, 1.0).at(160.0, 172.0).outlined(Color::BLACK);
        let words = world.spawn(words.fixed_to_screen());

        let say = move |line: &'static str| Action::call(move |_, world| world[words].set_text(line));
        let pose = |state: &'static str| Action::call(move |me, world| world[me].play(state));
        let walk = |x, seconds| pose("run").then(Action::to("x", x, seconds)).then(pose("idle")).on(fox);
        let aim = |x, zoom| Action::to("camera.x", x, 0.6).and(Action::to("camera.zoom", zoom, 0.6));

        let script = Action::sequence([
            say("What a quiet morning.").and(walk(84.0, 1.0)),
            Action::to("y", 240.0, 0.4).eased(Ease::InQuad).on(slime),
            Action::call(|_, world| world.view.shake(3.0, 0.3)),
            say("Oh.").and(Action::play_to_end("land").then(pose("idle")).on(slime)),
            aim(112.0, 2.0).eased(Ease::InOutCubic),
            say("En garde!").and(walk(112.0, 0.4)),
            // The slime waits for the very frame on which the sword comes down.
            Action::play_to_end("attack").on(fox).and(Action::sequence([
                Action::wait_for("swing").on(fox),
                Action::play_to_end("die").then(Action::despawn()).on(slime),
            ])),
            say("As I was saying.")
                .and(Action::play_to_end("win").on(fox))
                .and(aim(160.0, 1.0).eased(Ease::InOutCubic)),
            pose("sit").on(fox),
        ]);
        let script = world.attach(Id::WORLD, script.named("cutscene"));
        world.attach(Id::WORLD, Action::wait_for("jump").then(Action::call(move |_, world| world.finish(script))));
        Ok(())
    })
}
