//! Which of the engine's large decoders a game's files need. Together they would be a third of its download.

use std::borrow::Cow;

use kineo::tools::{LEVEL_SIDECAR_ENDING, sound_decoder_for, to_utf8};

/// It is given a file's content.
type Detector = fn(&[u8]) -> bool;

/// The decoders that are needed for files with those endings, which is how a game finds such files.
const BY_ENDING: [(&str, &[&str]); 5] = [
    ("fonts", &[".font.json", ".fnt", ".ttf", ".otf", ".ttc"]),
    ("level-sidecars", &[LEVEL_SIDECAR_ENDING]),
    ("strings", &[".ftl"]),
    ("tiled-classes", &[".tiled-project", "objecttypes.xml", "objecttypes.json"]),
    ("tiled-world", &[".world"]),
];

/// Each decoder's name in `build.rs`, and a test of whether a file needs it. A false positive only costs some bytes.
const DECODERS: [(&str, Detector); 30] = [
    ("aseprite", |file| file.get(4..6) == Some(b"\xe0\xa5")),
    ("aseprite-json", |file| {
        has_word(file, "\"duration\"") && has_word(file, "\"frame\"") || has_word(file, "frameTags")
    }),
    ("bmp", |file| file.starts_with(b"BM")),
    ("compressed-wav", |file| sound_decoder_for(file) == Some("compressed-wav")),
    ("encodings", |file| matches!(to_utf8(file), Ok(Cow::Owned(_)))),
    ("flac", |file| sound_decoder_for(file) == Some("flac")),
    ("fonts", |file| has_word(file, "lineHeight=")),
    ("gif", |file| file.starts_with(b"GIF8")),
    ("jpeg", |file| file.starts_with(b"\xff\xd8\xff")),
    ("ldtk", |file| has_word(file, "\"layerInstances\"") || has_word(file, "\"jsonVersion\"")),
    ("level-lights", has_level_light),
    ("level-sidecars", |_| false),
    ("mp3", |file| sound_decoder_for(file) == Some("mp3")),
    ("ogg", |file| sound_decoder_for(file) == Some("ogg")),
    ("level-slopes", |file| ["lope", "LOPE", "ramp", "Ramp", "RAMP"].iter().any(|word| has_word(file, word))),
    ("plist", |file| has_word(file, "<plist")),
    ("strings", |_| false),
    ("tiled-classes", |_| false),
    ("tiled-world", |file| has_word(file, "\"fileName\"") || has_word(file, "\"regexp\"")),
    ("webp", |file| file.starts_with(b"RIFF") && file.get(8..12) == Some(b"WEBP")),
    ("zstd", |file| has_word(file, "zstd")),
    ("darkfunction", |file| {
        has_keys(file, &["<img", "<definitions"])
            || has_keys(file, &["<animations", "spritesheet"])
            || has_keys(file, &["<anim "])
    }),
    ("dragonbones", |file| has_keys(file, &["\"armature\""])),
    ("gamemaker", |file| has_word(file, "GMSprite")),
    ("godot", |file| has_word(file, "[gd_")),
    ("libgdx", has_libgdx_region),
    ("sparrow", |file| has_keys(file, &["<subtexture"]) || has_keys(file, &["\"atlas\"", "\"sprites\""])),
    ("texturepacker-json", |file| has_keys(file, &["\"frames\"", "\"frame\"", "\"w\""])),
    ("texturepacker-xml", |file| has_keys(file, &["<textureatlas", "<sprite"])),
    ("unity", |file| has_word(file, "TextureImporter:") || has_word(file, "AnimationClip:")),
];

/// The decoders that no file so far has needed.
#[derive(Debug)]
pub struct Unused(Vec<&'static str>);

impl Unused {
    pub fn all() -> Self {
        Self(DECODERS.map(|(name, _)| name).into())
    }

    pub fn note(&mut self, path: &str, file: &[u8]) {
        let path = path.to_lowercase();
        let has_ending = |endings: &[&str]| endings.iter().any(|ending| path.ends_with(ending));
        self.0.retain(|unused| !BY_ENDING.iter().any(|(name, endings)| name == unused && has_ending(endings)));
        self.0.retain(|unused| !DECODERS.iter().any(|(name, is_needed_by)| name == unused && is_needed_by(file)));
    }

    pub fn names(&self) -> &[&'static str] {
        &self.0
    }
}

/// Whether the file may give one of a level's objects the type `light`, which may be spelt in any letter case.
fn has_level_light(file: &[u8]) -> bool {
    let is_light =
        |value: &str| value.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase).eq("light".chars());
    to_utf8(file).is_ok_and(|text| text.split(['"', '\'']).any(is_light))
}

/// Whether the file has a line that places a region of a libGDX atlas.
fn has_libgdx_region(file: &[u8]) -> bool {
    let is_place = |(key, _): (&str, &str)| ["xy", "bounds"].iter().any(|place| key.trim().eq_ignore_ascii_case(place));
    to_utf8(file).is_ok_and(|text| text.split(['\n', '\r']).filter_map(|line| line.split_once(':')).any(is_place))
}

/// Whether the file has all of those, in any letter case.
fn has_keys(file: &[u8], keys: &[&str]) -> bool {
    to_utf8(file).map(|text| text.to_ascii_lowercase()).is_ok_and(|text| keys.iter().all(|key| text.contains(key)))
}

fn has_word(file: &[u8], word: &str) -> bool {
    to_utf8(file).is_ok_and(|text| text.contains(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn needed_by(file: &[u8]) -> Vec<&'static str> {
        let mut unused = Unused::all();
        unused.note("", file);
        Vec::from_iter(Unused::all().0.into_iter().filter(|name| !unused.0.contains(name)))
    }

    #[test]
    fn each_file_keeps_its_own_decoder_and_no_other() {
        let sample = |path| std::fs::read(format!("{}/tests/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        for (path, name) in [
            ("samples/aseprite-grey.aseprite", "aseprite"),
            ("samples/darkfunction.anim", "darkfunction"),
            ("samples/darkfunction.sprites", "darkfunction"),
            ("samples/gamemaker.yy", "gamemaker"),
            ("samples/godot-scene.tscn", "godot"),
            ("samples/libgdx-new.atlas", "libgdx"),
            ("samples/libgdx-old.atlas", "libgdx"),
            ("samples/sparrow.xml", "sparrow"),
            ("samples/animate-spritemap.json", "sparrow"),
            ("samples/phaser.json", "texturepacker-json"),
            ("samples/pixi-0.json", "texturepacker-json"),
            ("samples/texturepacker.xml", "texturepacker-xml"),
            ("samples/unity.png.meta", "unity"),
            ("samples/unity-run.anim", "unity"),
            ("samples/bare-keyed.bmp", "bmp"),
            ("samples/bare-film.gif", "gif"),
            ("samples/cocos-2.plist", "plist"),
            ("samples/bare-keyed.jpg", "jpeg"),
            ("samples/level-project.ldtk", "ldtk"),
            ("support/tones.ogg", "ogg"),
            ("support/sounds/tagged.mp3", "mp3"),
            ("support/sounds/16-bit.flac", "flac"),
            ("support/sounds/ima-adpcm.wav", "compressed-wav"),
            ("samples/bare-film.webp", "webp"),
        ] {
            assert_eq!(needed_by(&sample(path)), [name]);
        }
        assert_eq!(needed_by(&sample("samples/aseprite-export.json")), ["aseprite-json", "texturepacker-json"]);
        for path in ["samples/page.png", "samples/native.json", "samples/native.xml"] {
            assert_eq!(needed_by(&sample(path)), [""; 0]);
        }
        assert_eq!(needed_by(&sample("support/sounds/24-in-32.wav")), [""; 0]);
    }

    #[test]
    fn fonts_strings_and_sidecars_go_by_their_endings() {
        let mut unused = Unused::all();
        unused.note("assets/fonts/Pixel.TTF", b"");
        assert!(!unused.0.contains(&"fonts") && unused.0.contains(&"strings"));
        unused.note("assets/strings/en.ftl", b"");
        assert!(!unused.0.contains(&"strings") && unused.0.contains(&"level-sidecars"));
        unused.note("assets/levels/cave.tmx.level.json", b"{}");
        assert!(!unused.0.contains(&"level-sidecars"));
        assert_eq!(needed_by(b"<font><common lineHeight='8'/></font>"), ["fonts"]);
    }

    #[test]
    fn a_level_keeps_the_code_for_lights_only_if_it_may_have_one() {
        assert_eq!(needed_by(b"<object type='Light'/>"), ["level-lights"]);
        assert_eq!(needed_by(br#"{"class": "light_"}"#), ["level-lights"]);
        assert_eq!(needed_by(b"<object type='lighthouse'/>"), [""; 0]);
    }

    #[test]
    fn a_word_is_found_in_any_encoding() {
        let text = "<data compression=\"zstd\">";
        assert_eq!(needed_by(text.as_bytes()), ["zstd"]);
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let file = Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(order));
            assert_eq!(needed_by(&file), ["encodings", "zstd"]);
        }
    }

    #[test]
    fn only_text_that_must_be_converted_keeps_the_encodings() {
        assert_eq!(needed_by(b"<?xml version='1.0' encoding='ISO-8859-1'?><a b='\xe9'/>"), ["encodings"]);
        assert_eq!(needed_by(b"<?xml version='1.0' encoding='ISO-8859-1'?><a b='e'/>"), [""; 0]);
        assert_eq!(needed_by("\u{feff}<?xml version='1.0' encoding='UTF-8'?><a b='é'/>".as_bytes()), [""; 0]);
    }
}
