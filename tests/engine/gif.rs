//! GIFs, read back by another decoder.

use kineo::GifWriter;
use kineo::prelude::*;

use crate::fixtures::{gif_frames, letters, picture};
use crate::ms;

fn written(frames: &[(&str, Duration)]) -> Vec<(String, u32)> {
    let folder = tempfile::tempdir().unwrap();
    let (path, first) = (folder.path().join("a.gif"), picture(frames[0].0));
    let mut gif = GifWriter::create(&path, first.width(), first.height()).unwrap();
    frames.iter().for_each(|&(rows, duration)| gif.add(picture(rows), duration).unwrap());
    assert!(!path.exists(), "it appears only when it is complete");
    gif.finish().unwrap();
    gif_frames(&path).iter().map(|(picture, millis)| (letters(picture), *millis)).collect()
}

#[test]
fn opaque_and_clear_pictures_come_back_in_any_order() {
    let rows = ["abc def", "abc dxf", "a.c ...", "... d..", "ghi jkl", "xhi jkl", "... ..."];
    assert_eq!(written(&rows.map(|rows| (rows, ms(50)))), rows.map(|rows| (rows.to_owned(), 50)));
}

#[test]
fn equal_pictures_are_joined() {
    assert_eq!(written(&[("a", ms(30)), ("a", ms(40)), ("b", ms(20))]), [("a".into(), 70), ("b".into(), 20)]);
}

#[test]
fn sixty_frames_a_second_keep_their_total_time_with_no_delay_that_browsers_would_stretch() {
    let frames: Vec<_> =
        ["a", "b", "c", "d"].iter().cycle().take(120).map(|&it| (it, Tick::hz(60).duration())).collect();
    let delays: Vec<_> = written(&frames).into_iter().map(|(_, millis)| millis).collect();
    assert_eq!((delays.iter().sum::<u32>(), delays.iter().min()), (2000, Some(&20)));
}
