//! The hero of `kineo play` among the slopes, ladders and tile objects of small Tiled maps.

use std::fs;
use std::path::Path;

use serde::Deserialize;

use crate::command::Folder;

/// A line of a trace.
#[derive(Debug, Deserialize)]
struct Moment {
    x: f32,
    y: f32,
    on_ground: bool,
    state: String,
}

/// A copy of the files in `movement/`.
fn folder() -> Folder {
    let folder = Folder::new(&[]);
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/commands/movement")).unwrap() {
        let entry = entry.unwrap();
        folder.write(entry.file_name().to_str().unwrap(), fs::read(entry.path()).unwrap());
    }
    folder
}

fn edit(folder: &Folder, file: &str, old: &str, new: &str) {
    let text = String::from_utf8(folder.read(file)).unwrap();
    assert!(text.contains(old), "{file} has no {old}");
    folder.write(file, text.replace(old, new));
}

/// The trace of a script whose lines are separated by commas.
fn play(folder: &Folder, arguments: &str, script: &str) -> Vec<Moment> {
    folder.write("run.inputs", script.replace(", ", "\n"));
    folder.ok(&format!("play {arguments} --headless --inputs run.inputs --trace t.jsonl"));
    String::from_utf8(folder.read("t.jsonl")).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn down_and_jump_drops_to_the_floor_from_a_ramp_of_one_way_tiles_that_rises_either_way() {
    for (is_mirrored, x) in [(false, 88), (false, 77), (true, 88), (true, 82)] {
        let folder = folder();
        edit(&folder, "oneway-slope.tmx", r#"x="88" y="60""#, &format!(r#"x="{x}" y="30""#));
        if is_mirrored {
            edit(&folder, "oneway-slope.tmx", "0,16 16,0 16,16", "0,0 16,16 0,16");
            let rows = ["0,0,0,0,0,0,1,0,0,0,", "0,0,0,0,0,1,0,0,0,0,", "0,0,0,0,1,0,0,0,0,0,"];
            let text = String::from_utf8(folder.read("oneway-slope.tmx")).unwrap();
            let swapped = text.replace(rows[0], "@").replace(rows[2], rows[0]).replace('@', rows[2]);
            folder.write("oneway-slope.tmx", swapped);
        }
        let trace = play(&folder, "oneway-slope.tmx", "30 -, 2 down, 2 down+jump, 56 -");
        assert!(trace[29].on_ground && trace[29].y < 90.0, "{:?}", trace[29]);
        assert_eq!(trace[89].y, 96.0, "from {x}");
    }
}

#[test]
fn a_ladder_that_an_expression_moves_carries_the_hero() {
    let trace = play(&folder(), "ladder-moving.tmx", "5 -, 45 up, 190 -");
    for (tick, y) in [(60, 251.5), (120, 221.5), (240, 161.5)] {
        assert!((trace[tick - 1].y - y).abs() < 0.01, "tick {tick}: {:?}", trace[tick - 1]);
    }
}

#[test]
fn a_hero_who_falls_onto_a_steep_face_first_stands_at_its_foot() {
    let trace = play(&folder(), "slope-steep.tmx", "60 -");
    assert_eq!(trace.iter().find(|moment| moment.on_ground).map(|moment| moment.y), Some(176.0));
}

#[test]
fn a_sloping_ceiling_is_no_wall_to_slide_down() {
    let trace = play(&folder(), "ceiling-slope.tmx", "20 right, 50 right+jump");
    assert!(trace.iter().all(|moment| moment.state != "wall"));
    let drops: Vec<_> = trace.windows(2).map(|pair| pair[1].y - pair[0].y).filter(|&drop| drop > 0.0).collect();
    // The first and the last are parts of a tick.
    let speeds_up = drops[1..drops.len() - 1].is_sorted_by(|a, b| *b > a - 0.001);
    assert!(speeds_up && drops[1] > 1.0 && trace[69].y == 112.0, "{drops:?}");
}

#[test]
fn a_tile_objects_shape_lies_on_its_art_when_its_tileset_has_an_offset() {
    for has_shape in [true, false] {
        for (x, y) in [(66, 112.0), (86, 56.0), (106, 56.0)] {
            let (folder, map) = (folder(), "tile-object-offset.tmx");
            edit(&folder, map, r#"x="86""#, &format!(r#"x="{x}""#));
            if !has_shape {
                edit(&folder, map, r#"<object id="1" x="0" y="0" width="32" height="16"/>"#, "");
                edit(&folder, map, r#"gid="1""#, r#"gid="1" type="solid""#);
            }
            let end = play(&folder, map, "60 -").pop().unwrap();
            assert_eq!((end.x, end.y), (x as f32, y));
        }
    }
}

#[test]
fn a_sheets_own_names_are_shown_for_the_moves_that_they_name() {
    let shown = |sheet: &str, script| {
        let trace = play(&folder(), &format!("state-names.tmx --sprite {sheet}"), script);
        let mut states: Vec<_> = trace.into_iter().map(|moment| moment.state).collect();
        states.dedup();
        states.join(" ")
    };
    let slide = shown("hero.json", "5 -, 30 right, 70 right+jump");
    assert!(slide.starts_with("idle walk jump wall-slide") && !slide.contains("wall-run"), "{slide}");
    assert_eq!(shown("fighter.json", "5 -, 1 dash, 24 -"), "idle roll idle");
}

#[test]
fn an_animation_that_tab_picks_runs_on_though_the_controller_has_a_use_for_it() {
    let pictures = [2, 15].map(|ticks| {
        let folder = folder();
        let script = format!("5 -, 1 browse, 1 -, 1 browse, {ticks} -");
        let trace = play(&folder, "state-names.tmx --sprite hero.json --screenshot s.png", &script);
        assert_eq!(trace[trace.len() - 1].state, "roll");
        folder.read("s.png")
    });
    assert!(pictures[0] != pictures[1]);
}
