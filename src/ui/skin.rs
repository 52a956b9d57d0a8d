//! A theme with its font and its art loaded.

use std::sync::{Arc, LazyLock};

use super::theme::{THEME_FILE, Theme};
use crate::{Assets, Color, Font, GameObject2D, NineSlice, Settings, SpriteSheet, Vec2, World};

/// The space between a row's edge and its text, across and down.
pub(super) const ROW_PADDING: Vec2 = Vec2::new(4.0, 1.0);

static BUILT_IN_ART: LazyLock<SpriteSheet> = LazyLock::new(|| {
    let files = Assets::in_memory()
        .with_file("sprites/theme.json", &include_bytes!("art/theme.json")[..])
        .with_file("sprites/theme.png", &include_bytes!("art/theme.png")[..]);
    files.sheet("theme").expect("the built-in theme is a valid sheet")
});

#[derive(Clone)]
pub(super) struct Skin {
    pub theme: Arc<Theme>,
    /// From a panel's top-left corner to what it holds, and from that to its bottom-right corner.
    pub insets: [Vec2; 2],
    settings: Settings<Theme>,
    font: Font,
    /// The game's own art, which need not have every part.
    sheet: Option<SpriteSheet>,
}

impl Skin {
    /// What does not load is reported, and the built-in font, art or settings take its place.
    pub fn load(world: &mut World) -> Self {
        let has_file = world.assets().has_file(THEME_FILE);
        let from_file = has_file.then(|| world.attempt(|world| world.settings(THEME_FILE))).flatten();
        let settings = from_file.unwrap_or_else(|| Theme::default().into());
        let theme: Arc<Theme> = settings.get();
        let font = (!theme.font.is_empty()).then(|| world.attempt(|world| world.font(&theme.font))).flatten();
        let font = font.unwrap_or_default();
        let font = if theme.font_size > 0 { font.with_size(theme.font_size) } else { font };
        let sheet = (!theme.sheet.is_empty()).then(|| world.attempt(|world| world.sheet(&theme.sheet))).flatten();
        let mut skin = Self { theme, insets: [Vec2::ZERO; 2], settings, font, sheet };
        let art = skin.art("panel");
        skin.insets = [art.center().min(), art.size() - art.center().max()].map(|it| it + skin.theme.padding as f32);
        skin
    }

    /// Whether the theme's file has been saved since it was loaded.
    pub fn is_outdated(&self) -> bool {
        !Arc::ptr_eq(&self.theme, &self.settings.get())
    }

    pub fn art(&self, name: &str) -> NineSlice {
        let own = self.sheet.as_ref().and_then(|sheet| sheet.nine_slice(name).ok());
        own.unwrap_or_else(|| BUILT_IN_ART.nine_slice(name).expect("the built-in theme has every part"))
    }

    /// A panel of that art, as large as it was drawn.
    pub fn panel(&self, name: &str) -> GameObject2D {
        let art = self.art(name);
        GameObject2D::panel(&art, art.size().x, art.size().y)
    }

    /// A small picture that keeps its size, and so can be animated.
    pub fn icon(&self, name: &str) -> GameObject2D {
        let sheet = self.sheet.as_ref().filter(|sheet| sheet.nine_slice(name).is_ok()).unwrap_or(&BUILT_IN_ART);
        sheet.animation(name).map_or_else(|_| self.panel(name), GameObject2D::new)
    }

    /// Empty text in the theme's font.
    pub fn text(&self, color: Color) -> GameObject2D {
        GameObject2D::text("").with_font(&self.font).tinted(color)
    }

    pub fn line_height(&self) -> f32 {
        self.font.line_height()
    }

    pub fn can_show(&self, character: char) -> bool {
        self.font.has(character)
    }

    /// The height of a row with one line of text.
    pub fn row_height(&self) -> f32 {
        self.line_height() + 2.0 * ROW_PADDING.y
    }
}

/// Plays one of the theme's sounds, unless its name is empty.
pub(super) fn play(world: &mut World, sound: &str) {
    if !sound.is_empty() {
        world.play_sound(sound);
    }
}

/// The names that a theme's sheet can replace.
#[cfg(feature = "cli")]
pub(crate) fn theme_parts<'a>() -> impl Iterator<Item = &'a str> {
    BUILT_IN_ART.animations().iter().map(crate::CSprite::name)
}
