//! A 2D sprite engine for pixel-art platformers: put a sheet in `sprites/`, and it plays.
//!
//! | To | Start at |
//! | --- | --- |
//! | Run a game | [`App`] |
//! | Hold and step its state, with or without a window | [`World`], [`GameObject2D`], [`Behavior`], [`Event`] |
//! | Load art | [`World::sheet`], [`SpriteSheet`], [`CSprite`], [`CSpriteFrame`], [`Assets`] |
//! | Collide and move | [`Body`], [`TileGrid`], [`Touch`], [`Mask`], [`Platformer`], [`Intent`] |
//! | Play levels | [`World::enter`], [`World::set_factory`], [`Level`], [`LevelObject`], [`View`], [`Follow`] |
//! | Tween, script, bind and emit | [`Action`], [`Attr`], [`World::bind`], [`World::join`], [`Particles`] |
//! | Play skeletons, and move cloth, water, flocks and rigid bodies | [`GameObject2D::play_layer`], [`Cloth`], [`Water`], [`Steering`], [`Body::rigid`] |
//! | Light, recolour and blend | [`Light`], [`PaletteSwap`], [`Blend`], [`Shader`], [`Figure`], [`GameObject2D::picture`] |
//! | Play sounds and music | [`World::play_sound`], [`World::play_music`], [`Sound`], [`Audio`], `Speakers` |
//! | Show text, in any font and language | [`GameObject2D::text`], [`Text`], [`Font`], [`World::set_language`] |
//! | Open menus, and let characters talk | [`ui::Menu`], [`ui::Dialogue`], [`Story`], [`Conversation`] |
//! | Test a game, or rewind it | [`World::play_inputs`], [`App::play_back`], [`Picture::compare_with`], [`Timeline`] |
//! | Test timing | [`Playhead`], [`Clock`], [`Tick`] |
//! | Read and rebind input, and give players devices | [`Input`], [`Device`], [`Controls`], [`PadButton`] |
//! | Keep saves and options | [`World::save`], [`Save`], [`World::keep_options`], [`Storage`] |
//! | Change the window, or slow time down | [`Window`], [`World::set_fullscreen`], [`World::set_time_scale`] |
//! | Draw in your own loop, or to a file | [`DrawList`], `Renderer`, [`Picture`], [`GifWriter`] |
//!
//! `docs/cheat-sheet.md` has it all on one page. Units are pixels and seconds, y points down, an object's position is its frame's pivot, and a lower z-index is
//! nearer the viewer.
//!
//! The default features build the `kineo` command and its viewer too. A game leaves those out with
//! `default-features = false, features = ["window"]`.

// Some of the library serves only the command or the window. The default build still finds what is truly unused.
#![cfg_attr(not(all(feature = "cli", feature = "window")), allow(dead_code, unused_imports))]

mod action;
mod app;
mod assets;
mod base;
#[cfg(feature = "cli")]
mod check;
mod collide;
mod conversation;
#[cfg(feature = "cli")]
mod export;
mod expr;
mod import;
mod input;
#[cfg(feature = "window")]
#[cfg_attr(
    not(any(target_os = "linux", target_os = "macos", windows, web)),
    allow(dead_code, reason = "this system has no sound output")
)]
mod mixer;
mod model;
mod platformer;
mod render;
mod replay;
mod steering;
mod time;
#[cfg(feature = "cli")]
pub mod tools;
pub mod ui;
mod world;

pub use glam::{Vec2, vec2};

pub use crate::action::{Action, Amount, Curve, Ease, Task};
pub use crate::app::{App, RendererKind, Storage};
#[cfg(feature = "window")]
pub use crate::app::{Renderer, Speakers};
pub use crate::assets::{Assets, Settings};
pub use crate::base::blend::Blend;
pub use crate::base::color::Color;
pub use crate::base::error::{Diagnostic, Error, Result};
pub use crate::base::figure::Figure;
pub use crate::base::geometry::Rect;
pub use crate::base::math;
pub use crate::base::name::Name;
pub use crate::base::picture::Picture;
pub use crate::base::save_problem::{SaveProblem, SaveProblemKind};
pub use crate::collide::{Contact, Mask, Shape, Tile, TileGrid};
pub use crate::conversation::{Command, Conversation, Line};
pub use crate::import::{LoadOptions, Tunable};
pub use crate::input::{Bindings, Button, Controls, Device, Finger, Input, Key, MouseButton, PadButton, PadKind};
pub use crate::model::dialogue::{Story, StoryValue};
pub use crate::model::font::Font;
pub use crate::model::level::{
    LayerKind, Level, LevelLayer, LevelObject, LevelShape, LevelTile, Properties, PropertyValue,
};
pub use crate::model::palette::{Palette, PaletteSwap};
pub use crate::model::shader::Shader;
pub use crate::model::sound::Sound;
pub use crate::model::sprite::{
    BoundingBox, CSprite, CSpriteFrame, Cue, Direction, Move, NineSlice, Playhead, SpriteSheet,
};
pub use crate::model::text::{IntoText, Text};
pub use crate::platformer::{Intent, Platformer, PlatformerSettings, StateNames};
pub use crate::render::GifWriter;
pub use crate::render::list::DrawList;
pub use crate::replay::Timeline;
pub use crate::steering::{Steer, Steering, Target};
pub use crate::time::{Clock, Step, Tick};
pub use crate::world::{
    Attr, Audio, Behavior, BehaviorId, Bend, Body, Cloth, Cursor, Drive, Event, EventData, Falloff, Follow,
    GameObject2D, Hit, Id, Joint, Light, OldSave, Particles, Request, Save, SaveRequest, Scaling, Tether, Touch, View,
    Water, Window, World,
};

/// What most games use, for `use kineo::prelude::*`.
pub mod prelude {
    pub use std::time::Duration;

    pub use crate::{
        Action, App, Assets, Behavior, Bend, Body, CSprite, CSpriteFrame, Clock, Color, Cue, Curve, Drive, Ease, Event,
        Follow, GameObject2D, Id, Key, Level, LevelObject, Mask, MouseButton, PadButton, Particles, Platformer,
        PlatformerSettings, Playhead, Rect, Shape, Sound, SpriteSheet, Step, Task, Tether, Tick, Tile, TileGrid, Touch,
        Vec2, View, World, vec2,
    };
}

/// Runs the manual's examples as tests.
#[cfg(doctest)]
#[doc = concat!(include_str!("../README.md"), include_str!("../docs/guide.md"), include_str!("../docs/physics.md"))]
#[doc = concat!(include_str!("../docs/levels.md"), include_str!("../docs/motion.md"), include_str!("../docs/workbench.md"), include_str!("../docs/tutorial.md"))]
#[doc = concat!(include_str!("../docs/sound.md"), include_str!("../docs/shipping.md"), include_str!("../docs/saves.md"), include_str!("../docs/input.md"))]
#[doc = concat!(include_str!("../docs/text.md"), include_str!("../docs/menus.md"), include_str!("../docs/dialogue.md"), include_str!("../docs/bare-art.md"))]
#[doc = concat!(include_str!("../docs/light.md"), include_str!("../docs/effects.md"), include_str!("../docs/skeletons.md"))]
#[doc = concat!(include_str!("../docs/cloth.md"), include_str!("../docs/flocks.md"), include_str!("../docs/rigid-bodies.md"))]
struct Manual;
