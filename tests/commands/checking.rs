//! `kineo check` finds in sounds, settings and particles what a game would find, and copes with a large folder.

use crate::command::Folder;
use crate::fixtures::png;

const MP3: &[u8] = include_bytes!("../support/sounds/tagged.mp3");
const LEAVES: &str = "assets/particles/leaves.json";
/// The title screen of the bundled game has falling leaves.
const PLAY: &str = "play --headless --ticks 2";

#[test]
fn mp3_and_flac_files_are_checked_and_are_of_a_known_kind() {
    let flac = include_bytes!("../support/sounds/16-bit.flac");
    let game = Folder::new(&[("assets/sounds/a.mp3", MP3), ("assets/sounds/b.FLAC", flac)]);
    let outcome = game.ok("check");
    assert_eq!((&*outcome.stdout, &*outcome.stderr), ("checked 2 sounds: 0 errors, 0 warnings\n", ""));
    game.write("assets/sounds/a.mp3", &MP3[..200]);
    game.fails("check", 1, "a.mp3");
}

#[test]
fn the_controllers_settings_are_checked_however_their_keys_are_spelt() {
    for (text, status, summary) in [
        (r#"{"Jump_Height": 60}"#, 0, "0 errors, 0 warnings"),
        (r#"{"Jump_Height": "high"}"#, 1, "1 error, 0 warnings"),
        (r#"{"jumpHeight": 60}"#, 0, "0 errors, 1 warning"),
    ] {
        let game = Folder::new(&[("assets/hero.settings.json", text.as_bytes())]);
        let checked = game.run("check");
        assert_eq!((checked.status, checked.stdout), (Some(status), format!("checked 1 settings file: {summary}\n")));
        assert!(game.run(PLAY).stderr.contains(checked.stderr.lines().next().unwrap_or_default()), "{text}");
    }
}

#[test]
fn art_that_particles_lack_is_an_error_in_their_file() {
    for (text, missing) in [
        (r#"{"rate": 5, "sheet": "sparkles"}"#, "`sparkles`"),
        (r#"{"rate": 5, "sheet": "dot", "animation": "twinkle"}"#, "`twinkle`"),
        (r#"{"rate": 5, "animation": "twinkle"}"#, "needs a `sheet`"),
    ] {
        let game = Folder::new(&[(LEAVES, text.as_bytes()), ("sprites/dot.png", &png("a"))]);
        for outcome in [game.run("check"), game.run(PLAY)] {
            assert_eq!(outcome.status, Some(1), "{text}");
            assert!(outcome.stderr.contains("leaves.json") && outcome.stderr.contains(missing), "{}", outcome.stderr);
        }
    }
}

#[test]
fn particles_that_are_too_much_to_draw_get_a_warning_in_their_file() {
    for (text, is_too_much) in [
        (r##"{"burst": 1000000, "limit": 1000000, "size": 300, "colors": "#ffffff80"}"##, true),
        (r#"{"rate": 1000, "lifetime": 10, "size": 50, "scales": 4}"#, true),
        (r#"{"rate": 1000, "lifetime": 10, "size": 50, "scales": 4, "limit": 100}"#, false),
        (r#"{"burst": 1000000, "limit": 1000000}"#, false),
    ] {
        let game = Folder::new(&[(LEAVES, text.as_bytes())]);
        for said in [game.ok("check").stderr, game.ok(PLAY).stderr] {
            assert_eq!(
                said.contains("too much to draw") && said.contains("leaves.json"),
                is_too_much,
                "{text}: {said}"
            );
        }
    }
}

#[test]
fn the_numbers_in_a_list_may_be_quoted() {
    let game = Folder::new(&[(LEAVES, br#"{"rate": "3", "lifetime": ["1", "2"], "gravity": [0, "-9.5"]}"#)]);
    assert_eq!(game.ok("check").stdout, "checked 1 settings file: 0 errors, 0 warnings\n");
    game.write(LEAVES, r#"{"lifetime": ["1", "-2"]}"#);
    game.fails("check", 1, "it must not be negative");
}

/// To list the folder again for each sheet would allocate for each of its files.
#[test]
fn ten_times_the_sheets_in_a_folder_are_ten_times_the_work_to_check_and_to_pack() {
    use kineo::tools::{AssetKind, PackOptions, pack};

    let allocations = |count: usize| {
        let game = Folder::new(&[]);
        for number in 0..count {
            game.write(&format!("sprites/{number}th.png"), png("a"));
            game.write(&format!("sprites/{number}th.json"), r#"{"grid": {"width": 1, "height": 1}}"#);
        }
        let paths = [game.path("sprites")];
        let check = || {
            let assets = kineo::Assets::default();
            let found = AssetKind::find_all(&assets, &paths);
            let checked = found.iter().flat_map(|(kind, files)| kind.check_each(&assets, files, &Default::default()));
            assert_eq!(checked.count(), count);
        };
        let pack = || assert_eq!(pack(&paths, &PackOptions::default(), |_, _| {}).unwrap().frames().len(), count);
        [allocation_counter::measure(check), allocation_counter::measure(pack)].map(|it| it.count_total)
    };
    let [few, many] = [30, 300].map(allocations);
    assert!(many[0] < 12 * few[0] && many[1] < 12 * few[1], "{few:?} and {many:?}");
}
