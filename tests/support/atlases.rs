//! Descriptors of any length in each format, for the limits' tests and the loading benchmark.

/// `frames` frames, in animations of ten, that each show the first pixel of `image` on a canvas `side` pixels square.
///
/// Gives each format's name and text.
pub fn atlases(frames: usize, side: u32, image: &str) -> [(&'static str, String); 8] {
    let list = |count: usize, gap: &str, item: &dyn Fn(usize) -> String| Vec::from_iter((0..count).map(item)).join(gap);
    let each = |gap, item: &dyn Fn(String) -> String| {
        list(frames, gap, &|index| item(format!("run{}_{}", index / 10, index % 10)))
    };
    let run = |index: usize| index * 10..frames.min(index * 10 + 10);
    let runs = |gap, item: &dyn Fn(usize) -> String| list(frames.div_ceil(10), gap, item);

    let native_frames = each(",\n", &|name| {
        let canvas = format!(r#"{{"width":{side},"height":{side}}}"#);
        format!(r#"{{"name":"{name}","x":0,"y":0,"width":1,"height":1,"canvas":{canvas}}}"#)
    });
    let native_runs =
        runs(",\n", &|index| format!(r#"{{"name":"run{index}","frames":{:?}}}"#, Vec::from_iter(run(index))));
    let xml_frames = each("\n", &|name| {
        let canvas = format!("<canvas width='{side}' height='{side}'/>");
        format!("<frame name='{name}' x='0' y='0' width='1' height='1'>{canvas}</frame>")
    });
    let xml_runs = runs("\n", &|index| {
        let steps = Vec::from_iter(run(index).map(|frame| frame.to_string())).join(" ");
        format!("<animation name='run{index}' frames='{steps}'/>")
    });
    let packed = |more: &str| {
        let geometry = format!(r#""frame":{{"x":0,"y":0,"w":1,"h":1}},"sourceSize":{{"w":{side},"h":{side}}}"#);
        list(frames, ",\n", &|index| format!(r#""hero {index}.aseprite":{{{geometry}{more}}}"#))
    };
    let tags = runs(",\n", &|index| {
        format!(r#"{{"name":"run{index}","from":{},"to":{}}}"#, run(index).start, run(index).end - 1)
    });
    let timed = packed(r#","duration":50"#);
    let textures = each("\n", &|name| {
        format!("<SubTexture name='{name}' x='0' y='0' width='1' height='1' frameWidth='{side}' frameHeight='{side}'/>")
    });
    let sprites = each("\n", &|name| format!("<sprite n='{name}' x='0' y='0' w='1' h='1' oW='{side}' oH='{side}'/>"));
    let entry = |key: &str, text: &str| format!("<key>{key}</key><string>{text}</string>");
    let geometry = entry("frame", "{{0,0},{1,1}}") + &entry("sourceSize", &format!("{{{side},{side}}}"));
    let entries = each("\n", &|name| format!("<key>{name}</key><dict>{geometry}</dict>"));
    let metadata = format!("<key>metadata</key><dict>{}</dict>", entry("textureFileName", image));
    let regions = each("\n", &|name| format!("{name}\nbounds:0,0,1,1\noffsets:0,0,{side},{side}"));
    [
        ("kineo-json", format!(r#"{{"image":"{image}","frames":[{native_frames}],"animations":[{native_runs}]}}"#)),
        ("kineo-xml", format!("<sheet image='{image}'>{xml_frames}{xml_runs}</sheet>")),
        ("aseprite-json", format!(r#"{{"frames":{{{timed}}},"meta":{{"image":"{image}","frameTags":[{tags}]}}}}"#)),
        ("texturepacker-json", format!(r#"{{"frames":{{{}}},"meta":{{"image":"{image}"}}}}"#, packed(""))),
        ("sparrow-xml", format!("<TextureAtlas imagePath='{image}'>{textures}</TextureAtlas>")),
        ("texturepacker-xml", format!("<TextureAtlas imagePath='{image}'>{sprites}</TextureAtlas>")),
        ("cocos2d-plist", format!("<plist><dict><key>frames</key><dict>{entries}</dict>{metadata}</dict></plist>")),
        ("libgdx-atlas", format!("{image}\nsize:1,1\n{regions}")),
    ]
}
