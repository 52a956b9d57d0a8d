//! The settings of how menus and dialogue look and sound.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Color, Tunable};

pub(crate) const THEME_FILE: &str = "assets/theme.settings.json";

/// An empty name stands for the built-in font or art, and for no sound.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Theme {
    pub font: String,
    /// With 0, the font keeps its own size.
    pub font_size: u32,
    pub heading_scale: u32,
    /// The sheet whose slices and animations replace the built-in ones of the same names.
    pub sheet: String,
    /// Between a panel's border and what it holds, in pixels.
    pub padding: u32,
    /// Between two rows, in pixels.
    pub row_gap: u32,
    pub letters_per_second: f32,
    /// The sheet with an animation for each speaker.
    pub portraits: String,
    pub dialogue_place: Place,
    pub colors: Colors,
    pub sounds: Sounds,
}

/// Where the dialogue box goes.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Place {
    /// At the bottom, unless it would hide the one who talks there.
    Auto,
    Top,
    Bottom,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Colors {
    pub text: HexColor,
    pub focused: HexColor,
    pub disabled: HexColor,
    pub heading: HexColor,
    pub warning: HexColor,
    /// Around text that is on no panel.
    pub outline: HexColor,
    /// Over the game, behind a menu that pauses it or lies over another.
    pub shade: HexColor,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Sounds {
    pub r#move: String,
    pub accept: String,
    pub back: String,
    pub refuse: String,
    pub letter: String,
}

/// A colour that is written as `#rrggbb` or `#rrggbbaa`.
#[derive(Clone, Copy)]
pub(crate) struct HexColor(pub Color);

impl Serialize for HexColor {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for HexColor {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let color = Color::parse(&String::deserialize(from)?);
        color.map(Self).ok_or_else(|| D::Error::custom("expected a colour as #rrggbb or #rrggbbaa"))
    }
}

impl Default for Theme {
    fn default() -> Self {
        let color = |rgb| HexColor(Color::hex(rgb));
        Self {
            font: String::new(),
            font_size: 0,
            heading_scale: 2,
            sheet: String::new(),
            padding: 2,
            row_gap: 0,
            letters_per_second: 45.0,
            portraits: "portraits".into(),
            dialogue_place: Place::Auto,
            colors: Colors {
                text: color(0xf4f0e6),
                focused: color(0xffd95a),
                disabled: color(0x7b819c),
                heading: color(0xffd95a),
                warning: color(0xff8a6b),
                outline: color(0x14162a),
                shade: HexColor(Color::hex(0x0c0d1a).with_alpha(150)),
            },
            sounds: Sounds {
                r#move: "kineo:move".into(),
                accept: "kineo:accept".into(),
                back: "kineo:back".into(),
                refuse: "kineo:refuse".into(),
                letter: "kineo:letter".into(),
            },
        }
    }
}

impl Tunable for Theme {
    fn check(&self) -> Result<(), String> {
        let cause = if self.font_size > 512 {
            "a font is at most 512 pixels"
        } else if !(1..=8).contains(&self.heading_scale) {
            "it must be from 1 to 8"
        } else if self.padding.max(self.row_gap) > 256 {
            "it must be at most 256"
        } else if self.letters_per_second < 0.0 {
            "it must not be negative; with 0, a line appears at once"
        } else {
            return Ok(());
        };
        Err(cause.into())
    }
}
