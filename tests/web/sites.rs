//! The games under test, each built once.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

use crate::command::Outcome;
use crate::host::{Files, files_in};
use crate::{effect_scenes, sample_games, tones};

const ENGINE: &str = env!("CARGO_MANIFEST_DIR");

/// The game from `kineo new`, with some private files among its own, and some that need others from outside.
pub static STARTER: LazyLock<Files> = LazyLock::new(|| {
    let game = new_game("<b>'Starter' & co");
    sample_games::copy("private-files", &game);
    sample_games::add_dot_file(&game);
    fs::remove_file(game.join("assets/game.tiled-project")).unwrap();
    sample_games::copy("outside-files", &game);
    build(&game, "starter")
});
pub static BUNDLED: LazyLock<Files> = LazyLock::new(|| build(Path::new(ENGINE), "bundled"));
/// `probe.rs`.
pub static PROBE: LazyLock<Files> = LazyLock::new(|| build(&PROBE_FOLDER, "probe"));

static PROBE_FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    let game = new_game("probe");
    let write = |path: &str, bytes: &[u8]| fs::write(game.join(path), bytes).unwrap();
    fs::remove_file(game.join("build.rs")).unwrap();
    write("src/lib.rs", b"");
    write("src/main.rs", include_bytes!("probe.rs"));
    write("src/a.aseprite", include_bytes!("../samples/aseprite-grey.aseprite"));
    write("sprites/jpeg.jpg", include_bytes!("../samples/bare-keyed.jpg"));
    write("sprites/webp.webp", include_bytes!("../samples/bare-film.webp"));
    write("sprites/bmp.bmp", include_bytes!("../samples/bare-keyed.bmp"));
    write("sprites/gif.gif", include_bytes!("../samples/bare-film.gif"));
    write("sprites/tga.tga", include_bytes!("../samples/bare-strip.tga"));
    write("sprites/cafe\u{301}.png", include_bytes!("../samples/bare-grid.png"));
    write("assets/sounds/low.wav", &tones::tone(200, 300));
    write("assets/sounds/high.wav", &tones::tone(500, 1000));
    write("assets/sounds/tones.ogg", tones::OGG);
    write("assets/sounds/loop.mp3", tones::MP3);
    write("assets/sounds/short.flac", tones::FLAC);
    write("assets/sounds/long.wav", &tones::long_tones());
    game
});

/// `replayer.rs`, with the winning run as this build of `kineo` records it.
pub fn replayer() -> Files {
    let game = new_game("replayer");
    for (from, to) in [("src/bin/kineo/game", "src/game"), ("sprites", "sprites"), ("assets", "assets")] {
        let _ = fs::remove_dir_all(game.join(to));
        run(Command::new("cp").arg("-r").arg(Path::new(ENGINE).join(from)).arg(game.join(to)));
    }
    fs::write(game.join("src/lib.rs"), "").unwrap();
    fs::write(game.join("src/main.rs"), include_bytes!("replayer.rs")).unwrap();
    let record = "play --headless --inputs assets/playthrough.inputs --record assets/win.replay";
    run(kineo().current_dir(&game).args(record.split(' ')));
    build(&game, "replayer")
}

/// `effects_game.rs`.
pub fn effects() -> Files {
    let game = new_game("effects");
    let write = |path: &str, text: &str| fs::write(game.join(path), text).unwrap();
    fs::create_dir_all(game.join("assets/shaders")).unwrap();
    write("src/lib.rs", "");
    write("src/main.rs", include_str!("effects_game.rs"));
    write("src/effect_scenes.rs", include_str!("../support/effect_scenes.rs"));
    let good = "uniform float first = 0.2;\nuniform vec2 rest = vec2(0.4, 0.8);\nvec4 effect(vec2 pixel) { return vec4(first, rest, 1.0); }";
    write("assets/shaders/good.glsl", good);
    write("assets/shaders/bad.glsl", "// The third line is wrong.\nvec4 effect(vec2 pixel) {\n    return nothing;\n}");
    write("sprites/ball.json", "{}");
    for (name, picture) in effect_scenes::sprites() {
        picture.save(game.join(format!("sprites/{name}.png"))).unwrap();
    }
    build(&game, "effects")
}

/// The scenes of `tests/support/examples.rs`, as a page that plays them all and shows their state hashes.
pub fn example_scenes() -> Files {
    let game = new_game("scenes");
    for folder in ["sprites", "examples"] {
        run(Command::new("cp").arg("-r").arg(Path::new(ENGINE).join(folder)).arg(&game));
    }
    let write = |path: &str, text: &str| fs::write(game.join(path), text).unwrap();
    let manifest = fs::read_to_string(game.join("Cargo.toml")).unwrap();
    write("Cargo.toml", &manifest.replace(r#"["window"]"#, r#"["window", "rigid-bodies"]"#));
    fs::create_dir(game.join("src/scenes")).unwrap();
    write("src/scenes/mod.rs", include_str!("../support/examples.rs"));
    write("src/lib.rs", "");
    write("src/main.rs", include_str!("scenes_game.rs"));
    build(&game, "scenes")
}

/// The probe, built while it lacks that file.
pub fn probe_without(file: &str) -> Files {
    LazyLock::force(&PROBE);
    let (path, away) = (PROBE_FOLDER.join(file), PROBE_FOLDER.join("away"));
    fs::rename(&path, &away).unwrap();
    let files = build(&PROBE_FOLDER, "lacking");
    fs::rename(away, path).unwrap();
    files
}

pub fn scratch() -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("web");
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// `kineo`, with a toolchain for the web. All games share one target folder, so the engine is compiled once.
pub fn kineo() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kineo"));
    command.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap());
    if let Some(tools) = env::var_os("KINEO_WEB_TOOLCHAIN") {
        let path = env::var_os("PATH").unwrap_or_default();
        command.env("PATH", env::join_paths([tools.into()].into_iter().chain(env::split_paths(&path))).unwrap());
        command.env_remove("CARGO").env_remove("RUSTC");
    }
    command
}

fn run(command: &mut Command) {
    let outcome = Outcome::of(command);
    assert_eq!(outcome.status, Some(0), "{}", outcome.stderr);
    assert!(!outcome.stderr.contains("warning"), "{}", outcome.stderr);
    print!("{}", outcome.stdout);
}

pub fn new_game(name: &str) -> PathBuf {
    let folder = scratch().join("games").join(name);
    let _ = fs::remove_dir_all(&folder);
    run(kineo().arg("new").arg(&folder));
    folder
}

/// One of the engine's examples.
pub fn example(name: &str) -> Files {
    build_with(Path::new(ENGINE), name, &["--example", name])
}

fn build(game: &Path, name: &str) -> Files {
    build_with(game, name, &[])
}

fn build_with(game: &Path, name: &str, flags: &[&str]) -> Files {
    let out = scratch().join(name);
    let _ = fs::remove_dir_all(&out);
    run(kineo().current_dir(game).args(["web", "--out"]).arg(&out).args(flags));
    files_in(&out)
}
