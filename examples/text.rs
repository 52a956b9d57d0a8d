//! Fonts, wrapping, markup, a text that reveals itself, and two languages. Jump changes the language.

use kineo::Text;
use kineo::prelude::*;

const STORY: &str = "Once,[pause=300/] in a meadow by the sea, there lived a fox who could not swim. \
    Every word of this is in its place before it shows, so none jumps to the next line.";

fn main() -> kineo::Result {
    App::new("Text", 320, 180).with_flags().run(|world| {
        world.view.background = Color::hex(0x2b3050);
        let title = GameObject2D::text(Text::translated("level-meadow")).with_font(&world.font("heading")?);
        world.spawn(title.anchored(0.5, 0.0).at(160.0, 4.0).outlined(Color::BLACK).with_shadow(Color::BLACK, 1.0, 1.0));

        let lines = [
            Text::markup("[color=red]Colours[/color], a [wave]gentle wave[/wave] and a [shake]nasty shake[/shake]"),
            Text::markup("Press [button=jump/] for another language [sprite=hud:clock/]"),
            Text::markup("A name stays text: {$name}").with("name", "[color=red]Zoë[/color]"),
            Text::of("Żółć, žluťoučký, tűzőgép, ışığı, țară, þú, ħobż"),
        ];
        for (row, line) in lines.into_iter().enumerate() {
            world.spawn(GameObject2D::text(line).anchored(0.5, 0.5).at(160.0, 38.0 + 15.0 * row as f32));
        }

        let coins = world.spawn(GameObject2D::text("").anchored(0.5, 0.5).at(160.0, 100.0));
        world.each_step(coins, |me, world, _| {
            let count = world.time().as_secs() % 4;
            world[me].set_text(Text::translated("result-coins").with("value", count));
            if world.input.pressed("jump") {
                world.set_language(if world.language() == "en" { "fr" } else { "en" });
            }
        });

        let story = GameObject2D::text(Text::markup(STORY)).wrapped(200.0).revealing(40.0);
        let size = story.size() + 12.0;
        let back = GameObject2D::rectangle(size.x, size.y).anchored(0.0, 0.0).tinted(Color::hex(0x1d2033));
        world.spawn(back.at(54.0, 114.0));
        world.spawn(story.at(60.0, 120.0).with_shadow(Color::BLACK, 1.0, 1.0));
        Ok(())
    })
}
