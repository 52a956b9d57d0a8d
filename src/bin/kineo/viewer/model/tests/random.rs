//! Random edits on each kind of sheet, against a plain list of what each frame should have.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::num::NonZeroU32;
use std::time::Duration;

use fastrand::Rng;
use kineo::tools::{Detail, Edit, Scope};
use kineo::{CSpriteFrame, Color, Direction, Name, Picture, Rect, SpriteSheet, Vec2, vec2};

use super::Folder;
use crate::viewer::model::{Change, Cursor, EditRange, FramePosition, Mark, listed, listed_count};

const SEEDS: u64 = 8;
const STEPS: usize = 30;
const NAMES: [&str; 6] = ["hurt", "sword", "hand", "step", "7", "a \"b\" <&> é\\ //"];

#[derive(Clone, Debug, PartialEq)]
struct Animation {
    name: String,
    direction: Direction,
    repeat: Option<u32>,
    frames: Vec<Frame>,
}

#[derive(Clone, Debug, PartialEq)]
struct Frame {
    picture: Picture,
    opaque: Option<Rect>,
    duration: Duration,
    pivot: Vec2,
    boxes: BTreeMap<Name, Vec<Rect>>,
    points: BTreeMap<Name, Vec2>,
    events: BTreeSet<Name>,
    note: Option<String>,
}

fn frame_facts(frame: &CSpriteFrame) -> Frame {
    let mut boxes = BTreeMap::<_, Vec<_>>::new();
    for found in frame.boxes() {
        boxes.entry(found.name.clone()).or_default().push(found.rect);
    }
    Frame {
        picture: frame.picture(),
        opaque: frame.opaque_bounds(),
        duration: frame.duration(),
        pivot: frame.pivot(),
        boxes,
        points: frame.points().iter().cloned().collect(),
        events: frame.events().iter().cloned().collect(),
        note: frame.data("note").map(String::from),
    }
}

fn facts(sheet: &SpriteSheet) -> Vec<Animation> {
    let animation = |it: &kineo::CSprite| Animation {
        name: it.name().into(),
        direction: it.direction(),
        repeat: it.repeat(),
        frames: listed(it).into_iter().map(frame_facts).collect(),
    };
    sheet.animations().iter().map(animation).collect()
}

fn expect(facts: &mut [Animation], edit: &Edit) {
    match edit {
        Edit::Direction(index, direction) => facts[*index].direction = *direction,
        Edit::Repeat(index, passes) => facts[*index].repeat = passes.map(NonZeroU32::get),
        Edit::Set(scope, detail) => {
            for (animation, facts) in facts.iter_mut().enumerate() {
                for (at, frame) in facts.frames.iter_mut().enumerate() {
                    if [Scope::Sheet, Scope::Animation(animation), Scope::Frame { animation, at }].contains(scope) {
                        expect_of_frame(frame, detail.clone());
                    }
                }
            }
        }
        other => unreachable!("{other:?}"),
    }
}

fn expect_of_frame(frame: &mut Frame, detail: Detail) {
    match detail {
        Detail::Boxes(name, rects) => _ = frame.boxes.insert(name, rects),
        Detail::FittedBox(name) => _ = frame.boxes.insert(name, frame.opaque.into_iter().collect()),
        Detail::Point(name, Some(at)) => _ = frame.points.insert(name, at),
        Detail::Point(name, None) => _ = frame.points.remove(&name),
        Detail::Event(name, true) => _ = frame.events.insert(name),
        Detail::Event(name, false) => _ = frame.events.remove(&name),
        Detail::Pivot(at) => frame.pivot = at,
        Detail::Duration(duration) => frame.duration = duration,
        other => unreachable!("{other:?}"),
    }
    frame.boxes.retain(|_, rects| !rects.is_empty());
}

fn random_change(rng: &mut Rng, sheet: &SpriteSheet) -> Option<Change> {
    let animation = rng.usize(..sheet.animations().len());
    let position = FramePosition { animation, at: rng.usize(..listed_count(&sheet.animations()[animation])) };
    let cursor =
        Cursor { sheet, position, range: if rng.u8(..3) == 0 { EditRange::Animation } else { EditRange::Frame } };
    let (name, at) = (Name::from(rng.choice(NAMES)?), vec2(rng.i8(-3..9).into(), rng.i8(-3..9).into()));
    let rect = Rect::new(at.x, at.y, rng.u8(1..9).into(), rng.u8(1..9).into());
    let mark = rng.choice(Mark::all_on(cursor.frame())).unwrap_or(Mark::Pivot);
    let directions = [Direction::Forward, Direction::Reverse, Direction::PingPong, Direction::PingPongReverse];
    Some(match rng.u8(..16) {
        0 | 1 => cursor.draw(name, rect).0,
        2 => cursor.set("point", Detail::Point(name, Some(at))),
        3 => cursor.set("event", Detail::Event(name, true)),
        4 => cursor.place(&mark, rect),
        5 => cursor.place(&Mark::Pivot, rect),
        6 | 7 => cursor.delete(&mark)?,
        8 => cursor.rename(&mark, name).ok()?.0,
        9 => cursor.fit(&mark)?,
        10 => cursor.copy_to_next(&mark),
        11 => cursor.copy_to_all(&mark),
        12 => cursor.set_duration(Duration::from_nanos(rng.choice([83_333_333, 50_000_000, 1_234_567])?)),
        13 => cursor.pivot_for_sheet(at),
        14 => Change::of_sheet("direction", Edit::Direction(animation, rng.choice(directions)?)),
        _ => Change::of_sheet("repeat", Edit::Repeat(animation, NonZeroU32::new(rng.u32(..3)))),
    })
}

/// Edits `name`, which must change no file but `target`, and none of that file's comments, which all say "keep".
fn check(name: &str, target: &str, prepare: impl Fn(&Folder)) {
    let mut made = 0;
    for seed in 0..SEEDS {
        let (folder, mut rng) = (Folder::new(&[]), Rng::with_seed(seed));
        prepare(&folder);
        let comments = || fs::read_to_string(folder.path(target)).unwrap_or_default().matches("keep").count();
        let mut document = folder.open(name);
        let mut others = document.sheet().unwrap().files().to_vec();
        others.retain(|file| *file != folder.path(target));
        let contents = || others.iter().map(|file| fs::read(file).unwrap()).collect::<Vec<_>>();
        let mut versions = vec![facts(document.sheet().unwrap())];
        let before = (contents(), comments());
        for step in 0..STEPS {
            let Some(change) = random_change(&mut rng, document.sheet().unwrap()) else { continue };
            let mut wanted = versions[versions.len() - 1].clone();
            let old = document.descriptor().cloned();
            let context = format!("seed {seed}, step {step}: {change:?}");
            for edit in &change.edits {
                expect(&mut wanted, edit);
            }
            if let Err(refusal) = document.change(change) {
                let allowed = ["is set for more frames", "cannot loop"];
                assert!(allowed.iter().any(|it| refusal.to_string().contains(it)), "{context}\n{refusal}");
                assert_eq!(document.descriptor(), old.as_ref(), "{context}");
                continue;
            }
            document.save().unwrap();
            let context = format!("{context}\n{}", fs::read_to_string(folder.path(target)).unwrap_or_default());
            assert_eq!(facts(document.sheet().unwrap()), wanted, "as shown, {context}");
            assert_eq!(facts(&SpriteSheet::load(folder.path(name)).unwrap()), wanted, "as saved, {context}");
            assert_eq!(comments(), before.1, "{context}");
            versions.extend((document.descriptor() != old.as_ref()).then_some(wanted));
        }
        made += versions.len() - 1;
        for version in versions.iter().rev().skip(1) {
            document.undo();
            assert_eq!(facts(document.sheet().unwrap()), *version, "seed {seed}, undoing");
        }
        for _ in &versions {
            document.redo();
        }
        assert!(!document.is_unsaved() && contents() == before.0, "seed {seed}");
    }
    assert!(made > SEEDS as usize * STEPS / 2, "only {made} edits were made");
}

const JSON: &str = r#"// keep
{ "$schema": "keep", "Grid": { "width": 8, "height": 8 }, /* keep */ "pivot": null,
  "boxes": [{ "name": "hurt", "fit": "opaque" }],
  "frames": [{ "cell": 1, "points": [{ "name": "hand", "x": 1, "y": 1 }], "data": { "note": "keep" } }],
  "animations": [
    { "name": "run", "fps": 12, "direction": "pingpong", "frames": [0, 1, { "cell": 2, "events": [], }], }, // keep
    { "name": "hit", "repeat": 1, "next": "run", "boxes": null, "frames": [
      { "name": "own", "x": 0, "y": 0, "width": 9, "height": 8, /* keep, */ "duration_ms": 70 /* keep */ },
      { "cell": 0, "events": ["step" /* keep */, { "name": "7" }, // keep
        ], "pivot": { "x": 1, "y": 2 } // keep
      }],
      "edits": [{ "at": 1, "fps": 5 }, // keep
        { "at": 1, "boxes": [ // keep
          { "name": "sword", "x": 0, "y": 0, "width": 1, "height": 1 }, // keep
          { "name": "sword", "x": 2, "y": 0, "width": 1, "height": 1 },
        ] }] },
    { "name": "run", "frames": ["own"] },
  ],
}"#;

const XML: &str = r#"<?xml version="1.0"?><!-- keep -->
<sheet><grid width='8' height='8'/><data name="note" value="keep"/>
  <animations>
    <animation name='run' direction = 'reverse' frames="0, 1 2" events="hand"><fps>12</fps><!-- keep --></animation>
    <animation name="hit" repeat="1" next="run">
      <boxes><!-- keep --><box name="hurt" fit="opaque"/></boxes>
      <frames>
        <frame name="own" x="0" y="0" width="9" height="8" fps = '7' /> <!-- keep -->
        <frame cell="1"><event>step</event><events>7 sword</events><pivot><x>1</x><y>2</y></pivot></frame>
        <frame>2</frame>
      </frames>
      <edits><edit at="1"><!-- keep --><point name="hand" x="1" y="1"/></edit></edits>
    </animation>
  </animations>
  <animation name="Run"><frames>own</frames></animation>
</sheet>"#;

#[test]
fn native_json_saves_as_shown() {
    check("hero.json", "hero.json", |folder| folder.write("hero.json", JSON));
}

#[test]
fn native_xml_saves_as_shown() {
    check("hero.xml", "hero.xml", |folder| folder.write("hero.xml", XML.replace('\n', "\r\n")));
}

#[test]
fn descriptors_that_leave_things_unsaid_save_as_shown() {
    let lone = r#"<animation image="hero.png"><grid width="8" height="8"/><frames>0 1</frames></animation>"#;
    for text in ["<sheet/>", r#"<sheet><grid width="8" height="8"/></sheet>"#, lone] {
        check("hero.xml", "hero.xml", |folder| folder.write("hero.xml", text));
    }
}

#[test]
fn an_export_saves_as_shown() {
    check("aseprite-export.json", "aseprite-export.kineo.json", |folder| {
        folder.copy_sample("aseprite-export.json");
        folder.copy_sample("page.png");
    });
}

#[test]
fn an_aseprite_file_with_an_xml_sidecar_saves_as_shown() {
    check("aseprite-layers.aseprite", "aseprite-layers.kineo.xml", |folder| {
        folder.copy_sample("aseprite-layers.aseprite");
        folder.write("aseprite-layers.kineo.xml", r#"<!-- keep --><sheet source="aseprite-layers.aseprite"/>"#);
    });
}

#[test]
fn a_folder_of_frames_saves_as_shown() {
    check("fox", "fox.kineo.json", |folder| {
        for (name, red) in [("run_1", 1), ("run_2", 2), ("idle_1", 3), ("idle_2", 4)] {
            folder.paint(&format!("fox/{name}.png"), 1, Color::rgb(red, 0, 0));
        }
    });
}

#[test]
fn a_bare_image_saves_as_shown() {
    check("hero.png", "hero.kineo.json", |_| {});
}
