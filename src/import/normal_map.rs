//! Finds the normal map beside an image: `hero_n.png`, for `hero.png`.
//!
//! A name alone does not settle it, since `button_normal.png` and `walk_n.png` are more often ordinary art.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::{UVec2, Vec3, vec3};

use super::Loader;
use super::find::file_name::stem_of;
use super::source::folder_of;
use crate::base::color::Color;
use crate::base::error::Diagnostic;
use crate::base::picture::Picture;

/// What follows the art's stem in the name of its normal map, in order of preference.
const SUFFIXES: [&str; 5] = ["_n", "_normal", "_normals", "-n", "-normal"];

/// The files beside `art` that are named as its normal map and end in `ending`.
pub(super) fn candidates(loader: &Loader<'_>, art: &Path, ending: &str) -> Vec<PathBuf> {
    let names = SUFFIXES.map(|suffix| format!("{}{suffix}.{ending}", stem_of(art)));
    let found = names.iter().filter_map(|name| loader.folders.follow(folder_of(art), name));
    // Art on disk replaces the built-in art, whose normal map would not fit it.
    found
        .map(|(path, _)| path)
        .filter(|path| loader.source.is_built_in(art) || !loader.source.is_built_in(path))
        .collect()
}

/// The normal map of the image file `art`, which has that size. One that cannot be used gives a warning.
pub(super) fn beside(loader: &mut Loader<'_>, art: &Path, size: UVec2) -> Option<Arc<Picture>> {
    for path in candidates(loader, art, "png") {
        match loader.fork().image(&path).and_then(|image| image.pixels()) {
            Ok(picture) if !holds_normals(picture.pixels()) => {}
            Ok(picture) if picture.size() == size => {
                loader.files.insert(path);
                return Some(picture);
            }
            Ok(picture) => warn_of_size(loader, &path, picture.size(), art, size),
            Err(problem) => warn(loader, problem),
        }
    }
    None
}

/// The file of the normal map of the image file `art`.
#[cfg(feature = "cli")]
pub(crate) fn normal_map_of(source: &dyn super::Source, art: &Path) -> Option<PathBuf> {
    let loader = Loader::new(source);
    candidates(&loader, art, "png").into_iter().find(|path| is_normal_map(&loader, path))
}

pub(super) fn warn(loader: &mut Loader<'_>, problem: Diagnostic) {
    loader.report(problem.about("the normal map is not used").into_warning());
}

pub(super) fn warn_of_size(loader: &mut Loader<'_>, path: &Path, size: UVec2, art: &Path, wanted: UVec2) {
    let [size, wanted] = [size, wanted].map(|size| format!("{}×{}", size.x, size.y));
    let message = format!("it is {size} pixels, but `{}` is {wanted}", art.display());
    warn(loader, Diagnostic::warning(message).in_file(path).with_help("export it again from the art as that is now"));
}

/// Whether that image file is the normal map of an image beside it, and so is no art of its own.
pub(super) fn is_normal_map(loader: &Loader<'_>, path: &Path) -> bool {
    let stem = stem_of(path).to_ascii_lowercase();
    let mut arts = SUFFIXES.iter().filter_map(|suffix| stem.strip_suffix(suffix));
    let has_art = arts.any(|art| loader.folders.image_beside(&path.with_file_name(format!("{art}.png"))).is_some());
    has_art && loader.fork().image(path).and_then(|it| it.pixels()).is_ok_and(|it| holds_normals(it.pixels()))
}

/// Whether most of the visible pixels are directions toward the viewer, and together they lean to no side.
pub(super) fn holds_normals<'a>(pixels: impl IntoIterator<Item = &'a Color>) -> bool {
    let mut count = 0u64;
    let mut directions = 0u64;
    let mut sum = Vec3::ZERO.as_dvec3();
    // Some tools leave the background black.
    for color in pixels.into_iter().filter(|color| color.a > 0 && **color != Color::BLACK) {
        let normal = (vec3(color.r.into(), color.g.into(), color.b.into()) - 128.0) / 127.0;
        count += 1;
        directions += u64::from(normal.z > -0.05 && (0.6..1.45).contains(&normal.length()));
        sum += normal.as_dvec3();
    }
    count > 0 && directions * 10 >= count * 9 && sum.truncate().length() < 0.4 * sum.z
}
