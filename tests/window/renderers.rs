//! The GPU renderer against the software one, and against the window.

use std::process::Stdio;

use kineo::prelude::*;
use kineo::{DrawList, Picture, Renderer, RendererKind};
use macroquad::texture::{Texture2D, draw_texture};
use macroquad::window::{clear_background, next_frame};

use crate::inside::{INSIDE, in_window, in_window_with, this_test};
use crate::screen::Screen;
use crate::{fixtures, maps};

/// Xvfb's OpenGL is emulated, so the automatic choice would compare the software renderer with itself.
pub fn gpu() -> Renderer {
    Renderer::of_kind(RendererKind::Gpu).unwrap()
}

pub fn software() -> Renderer {
    Renderer::of_kind(RendererKind::Software).unwrap()
}

/// A sheet of random pixels and a random pivot.
fn noise(random: &mut fastrand::Rng, alphas: &[u8]) -> SpriteSheet {
    let (width, height) = (random.u32(1..40), random.u32(1..40));
    let picture =
        Picture::from_fn(width, height, |_, _| Color::hex(random.u32(..)).with_alpha(*random.choice(alphas).unwrap()));
    let descriptor = format!(r#"{{"pivot": {{"x": {}, "y": {}}}}}"#, random.u8(..40) as f32 / 2.0, random.u8(..40));
    fixtures::load(&[
        ("a.json", descriptor.as_bytes()),
        ("a.png", &fixtures::encode(&picture, image::ImageFormat::Png)),
    ])
    .unwrap()
}

/// Draws 40 random scenes with both renderers, and gives the largest share of pixels that differ by over `tolerance`.
async fn disagreement(alphas: &[u8], tolerance: u8, change: fn(&mut GameObject2D, &mut fastrand::Rng)) -> f32 {
    let (mut renderer, mut list, mut worst) = (gpu(), DrawList::new(), 0.0f32);
    for seed in 0..40 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let mut world = World::new(200 + seed as u32 % 2, 150);
        world.view.position = vec2(random.f32(), random.f32()) * 20.0;
        for _ in 0..40 {
            let mut object = GameObject2D::new(noise(random, alphas)).with_z_index(random.i32(-3..3));
            object.position = vec2(random.f32() * 240.0, random.f32() * 190.0);
            (object.flip_x, object.flip_y) = (random.bool(), random.bool());
            object.scale =
                Vec2::from([(); 2].map(|()| random.choice([1.0, 1.0, 1.0, 2.0, 3.0, 0.5, 1.5, 0.73]).unwrap()));
            change(&mut object, random);
            world.spawn(object);
        }
        world.spawn(GameObject2D::text("Both renderers").at(30.0, 30.0).with_z_index(-9));
        list.build(&world, 1.0);
        renderer.draw(&list);
        let (gpu, software) = (renderer.to_picture(&list), list.to_picture());
        assert!(gpu.pixels().len() == software.pixels().len() && list.quads().len() > 20);
        let is_off = |(a, b): &(&Color, &Color)| {
            [(a.r, b.r), (a.g, b.g), (a.b, b.b), (a.a, b.a)].iter().any(|(a, b)| a.abs_diff(*b) > tolerance)
        };
        worst = worst
            .max(gpu.pixels().iter().zip(software.pixels()).filter(is_off).count() as f32 / gpu.pixels().len() as f32);
        next_frame().await;
    }
    worst
}

#[test]
#[ignore = "needs Xvfb"]
fn opaque_unrotated_sprites_are_exactly_equal_at_any_scale_and_flip() {
    in_window(400, 300, async { assert_eq!(disagreement(&[0, 255, 255], 0, |_, _| {}).await, 0.0) });
}

#[test]
#[ignore = "needs Xvfb"]
fn tinted_and_translucent_sprites_are_within_three_levels() {
    let tint = |object: &mut GameObject2D, random: &mut fastrand::Rng| {
        object.tint = Color::hex(random.u32(..)).with_alpha(random.u8(..));
    };
    in_window(400, 300, async move { assert_eq!(disagreement(&[0, 40, 128, 200, 255], 3, tint).await, 0.0) });
}

#[test]
#[ignore = "needs Xvfb"]
fn rotated_sprites_differ_in_under_one_pixel_in_a_hundred() {
    in_window(400, 300, async {
        let share = disagreement(&[0, 255, 255], 0, |object, random| object.rotation = random.f32() * 7.0).await;
        assert!(share < 0.01, "{share}");
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn green_tiles_beside_magenta_on_the_sheet_show_no_magenta_and_no_seam_in_an_odd_window() {
    in_window(1001, 701, async {
        let (green, magenta) = (Color::hex(0x00ff00), Color::hex(0xff00ff));
        let tiles = Picture::from_fn(24, 8, |x, _| if x / 8 == 1 { green } else { magenta });
        let descriptor = br#"{"grid": {"width": 8, "height": 8}}"#;
        let sheet =
            fixtures::load(&[("a.json", descriptor), ("a.png", &fixtures::encode(&tiles, image::ImageFormat::Png))])
                .unwrap();
        let mut world = World::new(320, 180);
        // The magenta tiles are drawn too, out of sight, so that they lie beside the green one in the atlas.
        world.spawn(GameObject2D::new(sheet.animation("0").unwrap()).at(-99.0, 0.0));
        for index in 0..46 * 28 {
            world.spawn(
                GameObject2D::new(sheet.animation("1").unwrap()).at((index % 46 * 8) as f32, (index / 46 * 8) as f32),
            );
        }
        world.spawn(GameObject2D::new(sheet.animation("2").unwrap()).at(-99.0, 0.0));

        let (mut renderer, mut list) = (gpu(), DrawList::new());
        for frame in 0..20 {
            world.view.position = vec2(0.37, 0.21) * frame as f32;
            list.build(&world, 1.0);
            renderer.draw(&list);
            let window = macroquad::texture::get_screen_data();
            for (index, &[r, g, b, _]) in window.get_image_data().iter().enumerate() {
                let is_game = (20..980).contains(&(index % 1001)) && (80..620).contains(&(700 - index / 1001));
                assert_eq!(
                    Color::rgb(r, g, b),
                    if is_game { green } else { Color::BLACK },
                    "frame {frame}, pixel {index}"
                );
            }
            next_frame().await;
        }
    });
}

/// The game's part of a window of 1001×701, where it is three times its size of 320×180.
pub fn window_picture() -> Picture {
    let window = macroquad::texture::get_screen_data();
    Picture::from_fn(960, 540, |x, y| {
        let [r, g, b, _] = window.get_image_data()[((700 - 80 - y) * 1001 + 20 + x) as usize];
        Color::rgb(r, g, b)
    })
}

fn in_level(layers: &[String]) -> World {
    let mut world = maps::world(&[&maps::map((200, 120), "", layers)]);
    world.view = View::new(320, 180);
    maps::enter(&mut world, "a.tmx");
    world
}

#[test]
#[ignore = "needs Xvfb"]
fn a_levels_tiles_show_no_neighbour_and_no_seam_as_an_odd_window_pans_and_zooms() {
    in_window(1001, 701, async {
        // The tiles on both sides of `b` on the sheet are beneath it, so they are beside it in the atlas too.
        let rows = |pair: &str| vec![pair.repeat(100); 120].join(" ");
        let mut world = in_level(&[maps::layer("under", &rows("ac"), ""), maps::layer("over", &rows("bb"), "")]);
        let (mut renderer, mut list) = (gpu(), DrawList::new());
        for frame in 0..24 {
            world.view.position = vec2(0.37, 0.21) * frame as f32 + 400.0;
            world.view.zoom = [1.0, 1.0, 1.37, 0.61][frame / 6];
            list.build(&world, 1.0);
            renderer.draw(&list);
            assert!(window_picture().pixels().iter().all(|&color| color == fixtures::ink('b')), "frame {frame}");
            next_frame().await;
        }
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn the_window_equals_the_software_picture_with_gliding_parallax_a_minimap_and_a_hud() {
    in_window(1001, 701, async {
        let random = &mut fastrand::Rng::with_seed(3);
        let mut rows = |letters: &str| {
            let mut row = |_| (0..200).map(|_| random.choice(letters.chars().collect::<Vec<_>>()).unwrap()).collect();
            (0..120).map(&mut row).collect::<Vec<String>>().join(" ")
        };
        let far = maps::layer("far", &rows("ab."), "").replace("<layer", r#"<layer parallaxx="0.4" parallaxy="0.7""#);
        let mut world = in_level(&[far, maps::layer("near", &rows("cde..."), "")]);
        let hero = world.spawn(GameObject2D::new(noise(random, &[0, 255])).at(600.0, 400.0).moving(47.0, -13.0));
        world.spawn(GameObject2D::text("Score").at(250.0, 10.0).fixed_to_screen());
        world.view.follow = Some(Follow::new(hero).with_lag(0.1));
        world.more_views.push(world.view.placed(240, 4, 70, 40));
        world.more_views[0].zoom = 1.0 / 3.0;

        let (mut renderers, mut list) = ([gpu(), software()], DrawList::new());
        for frame in 0..12 {
            world.step(&Tick::hz(60));
            list.build(&world, 1.0);
            for renderer in &mut renderers {
                clear_background(macroquad::color::PINK);
                renderer.draw(&list);
                assert!(window_picture() == list.to_enlarged_picture(3), "frame {frame}, {:?}", renderer.kind());
            }
            next_frame().await;
        }
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn both_renderers_keep_macroquads_drawing_behind_and_in_front_as_the_games_size_changes() {
    in_window(401, 301, async {
        let (random, mut list) = (&mut fastrand::Rng::with_seed(5), DrawList::new());
        let (mut renderers, badge) = ([gpu(), software()], Texture2D::from_rgba8(1, 1, &[9, 200, 9, 255]));
        for frame in 0..8 {
            let mut world = World::new(100 + frame / 4 * 31, 70);
            world.view.background = if frame % 4 < 2 { Color::CLEAR } else { Color::hex(0x102030) };
            world.spawn(GameObject2D::new(noise(random, &[0, 255])).at(50.0, 40.0));
            list.build(&world, 1.0);
            let mut windows = Vec::new();
            for renderer in &mut renderers {
                clear_background(macroquad::color::PINK);
                draw_texture(&badge, 200.0, 100.0, macroquad::color::WHITE);
                renderer.draw(&list);
                draw_texture(&badge, 210.0, 100.0, macroquad::color::WHITE);
                windows.push(macroquad::texture::get_screen_data().bytes);
                // Until the frame ends, `get_screen_data` leaves miniquad wrong about which texture is bound.
                next_frame().await;
            }
            assert!(windows[0] == windows[1], "frame {frame}");
        }
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn a_steady_software_frame_allocates_nothing() {
    in_window(400, 300, async {
        let (random, mut world) = (&mut fastrand::Rng::with_seed(2), World::new(100, 70));
        let sheet = noise(random, &[0, 128, 255]);
        for _ in 0..2000 {
            world.spawn(GameObject2D::new(&sheet).at(random.f32() * 100.0, random.f32() * 70.0));
        }
        world.spawn(GameObject2D::text("Score").at(50.0, 10.0).with_z_index(-1).fixed_to_screen());
        let (mut renderer, mut list) = (software(), DrawList::new());
        for frame in 0..10 {
            world.view.position = Vec2::splat(0.1 + 0.03 * frame as f32);
            list.build(&world, 1.0);
            let allocations = allocation_counter::measure(|| renderer.draw(&list)).count_total;
            assert_eq!(allocations > 0, frame == 0, "frame {frame}: {allocations}");
            next_frame().await;
        }
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn emulated_gl_gets_the_software_renderer_unless_the_game_or_its_flag_says_otherwise() {
    if let Ok(words) = std::env::var(INSIDE) {
        let (setting, flags) = words.split_once(':').unwrap();
        let app = App::new("", 64, 64).with_flags_from(flags.split_whitespace()).unwrap();
        let app = if setting == "gpu" { app.with_renderer(RendererKind::Gpu) } else { app };
        return app.run(|_| Ok(())).unwrap();
    }
    let screen = Screen::start();
    let automatic = if cfg!(unoptimised) { "gpu" } else { "software" };
    for (words, expected) in [
        (":", automatic),
        (":--renderer gpu", "gpu"),
        ("gpu:", "gpu"),
        ("gpu:--renderer software", "software"),
        ("gpu:--renderer auto", automatic),
    ] {
        let mut again = this_test();
        again.arg("--nocapture").env(INSIDE, format!("{words} --verbose --mute --ticks 2")).stderr(Stdio::piped());
        let mut game = screen.launch(&mut again);
        let told = std::io::read_to_string(game.0.stderr.take().unwrap()).unwrap();
        assert!(game.0.wait().unwrap().success() && told.contains(&format!("renderer: {expected}")), "{words} {told}");
    }
}

/// A sprite on a background, in a game that is three times as large in a window of 1001×701.
fn small_scene() -> World {
    let mut world = World::new(320, 180);
    world.spawn(GameObject2D::new(noise(&mut fastrand::Rng::with_seed(4), &[0, 255])).at(160.0, 90.0));
    world
}

#[test]
#[ignore = "needs Xvfb"]
fn a_zoomed_out_view_shows_where_the_driver_uses_the_names_of_freed_textures_again() {
    in_window_with(&[("force_gl_names_reuse", "true")], 1001, 701, async {
        let (mut world, mut list) = (small_scene(), DrawList::new());
        world.more_views.push(world.view.placed(0, 0, 200, 100));
        world.more_views[0].zoom = 1.0 / 3.0;
        list.build(&world, 1.0);
        gpu().draw(&list);
        assert!(window_picture() == list.to_enlarged_picture(3));
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn opengl_2_gets_the_software_renderer() {
    in_window_with(&[("MESA_GL_VERSION_OVERRIDE", "2.1")], 1001, 701, async {
        let (mut renderer, mut list) = (Renderer::new().unwrap(), DrawList::new());
        list.build(&small_scene(), 1.0);
        renderer.draw(&list);
        assert!(renderer.kind() == RendererKind::Software && window_picture() == list.to_enlarged_picture(3));
        assert!(Renderer::of_kind(RendererKind::Gpu).is_err_and(|error| error.to_string().contains("OpenGL 3")));
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn a_view_too_wide_for_a_texture_still_shows() {
    in_window(512, 64, async {
        // With its margin, that is two pixels more than Mesa takes.
        let (mut world, mut renderer, mut list) = (World::new(16_384, 64), gpu(), DrawList::new());
        world.view.background = Color::rgb(9, 200, 9);
        list.build(&world, 1.0);
        renderer.draw(&list);
        assert_eq!(macroquad::texture::get_screen_data().get_image_data()[32 * 512 + 256], [9, 200, 9, 255]);
        assert!(renderer.to_picture(&list) == list.to_picture());
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn a_window_of_one_pixel_as_a_minimised_one_is_on_windows_shows_the_background() {
    in_window(1, 1, async {
        let (mut world, mut list) = (World::new(320, 180), DrawList::new());
        world.view.background = Color::rgb(9, 200, 9);
        list.build(&world, 1.0);
        for mut renderer in [gpu(), software()] {
            renderer.draw(&list);
            assert_eq!(macroquad::texture::get_screen_data().bytes[..3], [9, 200, 9], "{:?}", renderer.kind());
            next_frame().await;
        }
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn a_picture_that_is_fitted_to_the_window_has_even_sharp_pixels_in_both_renderers() {
    in_window(250, 125, async {
        let mut world = World::new(100, 50);
        world.window.scaling = kineo::Scaling::Fit;
        world.view.background = Color::BLACK;
        // At 2.5 times the size, these would by turns be 2 and 3 pixels wide if the nearest pixel were picked.
        for x in (0..100).step_by(3) {
            world.spawn(GameObject2D::rectangle(1.0, 50.0).anchored(0.0, 0.0).at(x as f32, 0.0));
        }
        let mut list = DrawList::new();
        list.build(&world, 1.0);
        for mut renderer in [gpu(), software()] {
            next_frame().await;
            renderer.draw(&list);
            let screen = macroquad::texture::get_screen_data();
            let row = Vec::from_iter((0..250).map(|x| screen.get_pixel(x, 60).r));
            let stripes = Vec::from_iter(row.split(|&level| level < 0.02).filter(|stripe| !stripe.is_empty()));
            assert_eq!(stripes.len(), 34);
            for stripe in stripes {
                let blended = stripe.iter().filter(|&&level| level < 0.98).count();
                assert!((stripe.iter().sum::<f32>() - 2.5).abs() < 0.05 && blended <= 1, "{stripe:?}");
            }
        }
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn skeletons_cloth_water_flocks_and_rigid_bodies_look_the_same_in_both() {
    in_window(480, 272, async {
        let (mut renderer, mut list) = (gpu(), DrawList::new());
        for (name, mut world) in crate::examples::worlds(&Assets::in_folder(env!("CARGO_MANIFEST_DIR"))) {
            for tick in crate::examples::ticks() {
                world.step(&tick);
                if world.ticks() % 30 == 0 {
                    list.build(&world, 0.5);
                    renderer.draw(&list);
                    let (gpu, software) = (renderer.to_picture(&list), list.to_picture());
                    let is_off =
                        |(a, b): &(&Color, &Color)| a.r.abs_diff(b.r).max(a.g.abs_diff(b.g)).max(a.b.abs_diff(b.b)) > 3;
                    let count = gpu.pixels().iter().zip(software.pixels()).filter(is_off).count();
                    assert!(count < 40, "`{name}` differs in {count} pixels at tick {}", world.ticks());
                    next_frame().await;
                }
            }
        }
    });
}
