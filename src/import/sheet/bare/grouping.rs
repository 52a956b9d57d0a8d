//! Sorts the images of a download into sheets: one for each character, and one for each other image or run of frames.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use super::cut::NameSays;
use super::previews::is_preview;
use crate::base::words::words_of;
use crate::import::find::file_name::{Kind, fold, kind_of, stem_of};
use crate::import::find::label::{Label, SEPARATORS};
use crate::import::find::numbering::{Numbered, number_all};
use crate::import::find::walk::Walk;
use crate::import::source::Source;
use crate::import::{Loader, normal_map};
use crate::model::sprite::Move;

/// Words before a move that make it another move of the same character, as in `Crouch Walk` and `Double Jump`.
const MANNERS: [&str; 12] =
    ["air", "crouch", "duck", "double", "ledge", "swim", "take", "get", "heavy", "light", "slide", "turn"];

/// A folder with more strips than this, or higher ones in pixels, holds several things unless their names are moves.
const MAX_STRIPS: usize = 5;
const MAX_STRIP_HEIGHT: u32 = 128;

/// The images in a folder that no descriptor or level uses.
#[derive(Debug, Default)]
pub struct LooseImages {
    /// Those that load together, in the order of their first files.
    pub groups: Vec<ImageGroup>,
    /// Those that only advertise the art.
    pub previews: Vec<PathBuf>,
    /// Sheets of all of a character's frames, where its animations are there one by one too.
    pub copies: Vec<PathBuf>,
}

/// Images that are one sheet.
#[derive(Debug)]
pub struct ImageGroup {
    /// The folder that holds all of them, at some depth.
    pub folder: PathBuf,
    /// What their names start with, such as `knight` for `knight_idle.png`. It may be empty.
    pub name: String,
    /// The images.
    pub files: Vec<PathBuf>,
}

/// One image, and where its path says that it belongs.
struct Image {
    path: PathBuf,
    /// The folder of its animation's file or sub-folder.
    folder: PathBuf,
    /// The name of that file or sub-folder, without a frame's number.
    animation: String,
}

impl LooseImages {
    /// Looks through `folder` at any depth. `is_taken` says which images belong to something else.
    pub(crate) fn find(source: &dyn Source, folder: &Path, is_taken: &dyn Fn(&Path) -> bool) -> Self {
        let loader = Loader::new(source);
        let mut found = Self::default();
        let mut images = Vec::new();
        for (inner, mut files) in Walk::new(source).folders(folder) {
            files.retain(|it| {
                kind_of(it) == Some(Kind::Image) && !is_taken(it) && !normal_map::is_normal_map(&loader, it)
            });
            let below = inner.strip_prefix(folder).unwrap_or(&inner).to_string_lossy().into_owned();
            found.previews.extend(files.extract_if(.., |file| is_preview(&below, file)));
            images.extend(locate(folder, &inner, files));
        }
        // Packs show each animation as a GIF, beside the PNGs that are meant for games.
        let is_gif = |image: &Image| image.path.extension().is_some_and(|it| it.eq_ignore_ascii_case("gif"));
        if images.iter().any(|image| !is_gif(image) && Move::of(&image.animation).is_some()) {
            found.previews.extend(images.extract_if(.., |image| is_gif(image)).map(|image| image.path));
        }
        found.groups = group(&loader, folder, &images);
        for group in &mut found.groups {
            let is_copy = |file: &Path| is_named_as_sheet(stem_of(file)) && Move::of(stem_of(file)).is_none();
            if group.files.iter().any(|file| Move::of(stem_of(file)).is_some()) {
                found.copies.extend(group.files.extract_if(.., |file| is_copy(file)));
            }
        }
        found
    }
}

/// Finds the animation of each of one folder's images. `top` is the download's own folder.
fn locate(top: &Path, folder: &Path, files: Vec<PathBuf>) -> Vec<Image> {
    let labels: Vec<_> = files.iter().map(|file| Label::parse(stem_of(file)).name).collect();
    let numbered = number_all(labels.iter().map(String::as_str));
    let runs = numbered.iter().flatten().map(|(run, _)| fold(run));
    let counts = runs.fold(BTreeMap::new(), |mut counts, run| {
        *counts.entry(run).or_insert(0) += 1;
        counts
    });
    let image = |((path, label), numbered): ((PathBuf, &String), Option<Numbered<'_>>)| {
        // `sky_1` and `sky_2` are two pictures, and not two frames.
        let is_run =
            |run: &str| counts[&fold(run)] > 1 && NameSays::of(run) != NameSays::Picture && !is_named_as_sheet(run);
        let run = numbered.map(|(run, _)| run.into_owned()).filter(|run| is_run(run));
        let is_only_run = run.is_some() && counts.values().sum::<usize>() == labels.len() && counts.len() == 1;
        let mut image = Image { path, folder: folder.into(), animation: run.unwrap_or_else(|| label.clone()) };
        // A folder of one run of frames is an animation, and so is one that is named only for a move.
        let mut is_animation = is_only_run || image.animation.is_empty();
        while let Some((above, name)) =
            image.folder.parent().zip(image.folder.file_name()).filter(|_| image.folder != top)
        {
            let name = name.to_string_lossy().into_owned();
            let has_other_move = Move::of(&image.animation).is_some() && Move::of(&name).is_none();
            if !(is_animation && !has_other_move || owner_in(&name).is_some_and(str::is_empty)) {
                break;
            }
            image.folder = above.into();
            image.animation = name;
            is_animation = false;
        }
        image
    };
    files.into_iter().zip(&labels).zip(numbered).map(image).collect()
}

fn is_named_as_sheet(name: &str) -> bool {
    words_of(name)
        .any(|word| ["sheet", "spritesheet", "tileset", "atlas"].iter().any(|it| word.eq_ignore_ascii_case(it)))
}

/// The words before the move in an animation's name: `Knight`, for `Knight_Run`. `None` if it names no move.
fn owner_in(animation: &str) -> Option<&str> {
    Move::of(animation)?;
    let starts_move = |word: &&str| Move::of(word).is_some() || MANNERS.iter().any(|it| word.eq_ignore_ascii_case(it));
    let start = words_of(animation).find(starts_move)?.as_ptr() as usize - animation.as_ptr() as usize;
    let owner = animation[..start].trim_matches(|c| SEPARATORS.contains(&c) || c == '(');
    Some(if owner.contains(char::is_alphabetic) { owner } else { "" })
}

/// Whether a folder's few images are strips of one height, as those of a door or a bomb are.
fn are_strips_of_one_thing(loader: &Loader<'_>, images: &[&Image]) -> bool {
    let size = |image: &&Image| Some(loader.fork().image(&image.path).ok()?.size());
    let sizes = (2..=MAX_STRIPS).contains(&images.len()).then(|| images.iter().map(size).collect::<Option<Vec<_>>>());
    let Some(sizes) = sizes.flatten() else { return false };
    images.iter().all(|image| NameSays::of(&image.animation) != NameSays::Picture)
        && sizes.iter().all(|size| size.y == sizes[0].y && size.y <= MAX_STRIP_HEIGHT)
        && sizes.iter().any(|size| size.x >= size.y * 2)
}

/// `top` is the download's own folder.
fn group(loader: &Loader<'_>, top: &Path, images: &[Image]) -> Vec<ImageGroup> {
    let mut moves: BTreeMap<(&Path, String), HashSet<&str>> = BTreeMap::new();
    for image in images {
        if let Some((owner, shown)) = owner_in(&image.animation).zip(Move::of(&image.animation)) {
            moves.entry((&image.folder, fold(owner))).or_default().insert(shown.name());
        }
    }
    // One move alone, as in `Coin Idle` or `Big Jump`, does not make a character, but a sub-folder with a
    // plain `Idle` is one.
    let mut characters: BTreeMap<&Path, Vec<String>> = BTreeMap::new();
    for ((folder, owner), _) in
        moves.into_iter().filter(|((folder, owner), moves)| moves.len() > 1 || owner.is_empty() && *folder != top)
    {
        characters.entry(folder).or_default().push(owner);
    }

    let mut by_folder: BTreeMap<&Path, Vec<&Image>> = BTreeMap::new();
    for image in images.iter().filter(|image| image.folder != top && !characters.contains_key(image.folder.as_path())) {
        by_folder.entry(&image.folder).or_default().push(image);
    }
    by_folder.retain(|_, images| are_strips_of_one_thing(loader, images));
    characters.extend(by_folder.into_keys().map(|folder| (folder, vec![String::new()])));

    let mut groups: Vec<ImageGroup> = Vec::new();
    let mut indexes = BTreeMap::new();
    for image in images {
        let name = fold(&image.animation);
        let is_owner = |owner: &&String| {
            let rest = name.strip_prefix(owner.as_str());
            // `pig2_run` is not one of the moves of `pig`.
            rest.is_some_and(|rest| owner.is_empty() || !rest.starts_with(|c: char| c.is_ascii_digit()))
                && (!owner.is_empty() || NameSays::of(&name) != NameSays::Picture)
        };
        let owners = characters.get(image.folder.as_path()).into_iter().flatten();
        let name = owners.filter(is_owner).max_by_key(|owner| owner.len()).unwrap_or(&name);
        let index = *indexes.entry((&image.folder, name.clone())).or_insert(groups.len());
        if index == groups.len() {
            let spelt = image.animation.get(..name.len()).filter(|start| fold(start) == *name).unwrap_or(name);
            groups.push(ImageGroup { folder: image.folder.clone(), name: spelt.into(), files: Vec::new() });
        }
        groups[index].files.push(image.path.clone());
    }
    groups
}
