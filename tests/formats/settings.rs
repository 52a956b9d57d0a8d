//! The settings of the controller and of particles.

use kineo::{Assets, Color, Particles, PlatformerSettings, Tunable, World};

use crate::{assert_is_too_new, changed, samples};

/// They must give no warning.
fn load<T: Tunable>(assets: Assets, name: &str) -> kineo::Result<T> {
    let world = World::new(1, 1).with_assets(assets);
    let settings = world.settings::<T>(name)?.get();
    assert_eq!(world.assets().warnings(), []);
    Ok(T::clone(&settings))
}

#[test]
fn each_key_of_the_controller_sets_its_field() {
    let mut wanted = PlatformerSettings::default();
    wanted.run_speed = 91.5;
    wanted.acceleration = 1001.0;
    wanted.overspeed_drag = 402.0;
    wanted.air_control = 0.75;
    wanted.jump_height = 33.0;
    wanted.time_to_apex = 0.375;
    wanted.jump_boost = 44.0;
    wanted.release_gravity = 2.5;
    wanted.apex_gravity = 0.625;
    wanted.fall_gravity = 1.25;
    wanted.max_fall_speed = 165.0;
    wanted.fast_fall_speed = 246.0;
    wanted.extra_jumps = 2;
    wanted.coyote_time = 0.125;
    wanted.jump_buffer = 0.0625;
    wanted.corner_correction = 5.0;
    wanted.drop_through = false;
    wanted.platform_inheritance = 0.5;
    wanted.climb_speed = 57.0;
    wanted.wall_slide_speed = 48.0;
    wanted.wall_jump_speed = 139.0;
    wanted.wall_jump_reach = 3.5;
    wanted.wall_jump_time = 0.1875;
    wanted.wall_jump_limit = Some(4);
    wanted.dashes = 3;
    wanted.dash_speed = 250.0;
    wanted.dash_time = 0.25;
    wanted.dash_cooldown = 0.3125;
    wanted.dash_momentum = 0.875;
    wanted.takes_input = false;
    wanted.states.idle = "stand".into();
    wanted.states.run = "trot".into();
    wanted.states.jump = "leap".into();
    wanted.states.fall = "drop".into();
    wanted.states.wall = "cling".into();
    wanted.states.climb = "clamber".into();
    wanted.states.dash = "dart".into();
    assert_eq!(load::<PlatformerSettings>(samples(&["hero.settings.json"]), "hero.settings.json").unwrap(), wanted);
}

#[test]
fn each_key_of_particles_does_what_its_method_does() {
    let births = Particles::new()
        .with_burst(12)
        .with_rate(7.5)
        .with_duration(2.0)
        .with_limit(300)
        .with_lifetime(0.25, 1.5)
        .with_area(8.0, 4.0);
    let flight = births
        .with_direction_degrees(45.0)
        .with_spread_degrees(30.0)
        .with_speed(10.0, 60.0)
        .with_gravity(-5.0, 98.0)
        .with_drag(0.125);
    let art = flight
        .with_spin_degrees(-90.0, 180.0)
        .with_bounce(0.5)
        .with_sheet("hero")
        .with_animation("spin")
        .with_size(3.0, 3.0);
    let wanted =
        art.with_scales([0.5, 2.0, 0.0]).with_colors([Color::hex(0xff8000), Color::rgba(0x10, 0x20, 0x30, 0x40)]);
    assert_eq!(load::<Particles>(samples(&["sparks.json"]), "sparks.json").unwrap(), wanted);
}

#[test]
fn the_version_may_be_left_out_and_a_later_one_is_refused() {
    let sparks = |version| load::<Particles>(changed("sparks.json", r#""version": 1,"#, version), "sparks.json");
    assert_eq!(sparks("").unwrap(), load(samples(&["sparks.json"]), "sparks.json").unwrap());
    assert_is_too_new(sparks(r#""version": 2,"#), "sparks.json:2:14", "settings file");
}
