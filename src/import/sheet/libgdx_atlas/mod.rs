//! The text atlases of libGDX and Spine, in the old layout (`xy`, `size`) and the new (`bounds`).

mod sections;

use glam::{UVec2, ivec2, uvec2};
use sections::{Field, Section, Sections};

use super::draft::{Draft, FrameDraft};
use crate::base::geometry::PixelRect;
use crate::import::document::{Document, Node};
use crate::import::image::Image;
use crate::import::loader::Fallback;
use crate::import::{Loader, Outcome};
use crate::model::sprite::Turn;

/// Whether the text starts with a file name that has a page's keys under it, or has a region near the top.
pub(super) fn matches(document: &Document) -> bool {
    let sections = || Sections::new(document.text());
    sections().next().is_some_and(|first| first.is_page() && first.has_fields() && first.name.contains('.'))
        || sections().take(3).any(|section| section.has_position())
}

pub(super) fn read(loader: &mut Loader<'_>, document: &Document) -> Outcome<Draft> {
    let sections = || Sections::new(document.text());
    if let Some(first) = sections().next().filter(|first| !first.is_page()) {
        let problem = document.place_of(first.name).error(format!("region `{}` comes before any page", first.name));
        return Err(problem.with_help("an atlas starts with the name of its image"));
    }
    let has_more_pages = sections().filter(Section::is_page).nth(1).is_some();
    let fallback = if has_more_pages { Fallback::None } else { Fallback::OwnStem };
    let mut draft = Draft::new("libgdx-atlas");
    let mut image = None;
    for section in sections() {
        if section.is_page() {
            let page = page(loader, document, &section, fallback);
            image = loader.recover(page)?;
        } else if let Some(image) = &image
            && let Some(frame) = loader.recover(region(document, &section, image))?
        {
            draft.add_frame(frame)?;
        }
    }
    Ok(draft)
}

fn page(loader: &mut Loader<'_>, document: &Document, page: &Section<'_>, fallback: Fallback) -> Outcome<Image> {
    let image = loader.find_image(Some(page.name), &document.place_of(page.name), fallback)?;
    if let Some(pma) = page.get("pma")
        && document.word(pma.key, pma.value).flag()?
    {
        image.set_premultiplied();
    }
    Ok(image)
}

fn region(document: &Document, region: &Section<'_>, image: &Image) -> Outcome<FrameDraft> {
    let place = document.place_of(region.name);
    let (corner, size) = match (region.get("bounds"), region.get("xy"), region.get("size")) {
        (Some(bounds), ..) => {
            let [x, y, width, height] = values(document, bounds)?;
            (counts([x, y])?, counts([width, height])?)
        }
        (None, Some(xy), Some(size)) => (counts(values(document, xy)?)?, counts(values(document, size)?)?),
        _ => return Err(place.error(format!("region `{}` needs `bounds`, or `xy` and `size`", region.name))),
    };
    let (offset, canvas) = match region.get("offsets") {
        Some(offsets) => {
            let [x, y, width, height] = values(document, offsets)?;
            (Some([x, y]), Some([width, height]))
        }
        None => {
            let pair = |key| region.get(key).map(|field| values(document, field)).transpose();
            (pair("offset")?, pair("orig")?)
        }
    };
    let canvas = canvas.map(counts).transpose()?.filter(|&canvas| canvas != UVec2::ZERO).unwrap_or(size);
    let [left, bottom] = match offset {
        Some([x, y]) => [x.coordinate()?, y.coordinate()?].map(|pixels| pixels.round() as i32),
        None => [0, 0],
    };
    // The offset is from the canvas's bottom-left corner. Sizes that this clamps are refused later, by the limit.
    let top = (i64::from(canvas.y) - i64::from(size.y) - i64::from(bottom)).clamp(i32::MIN.into(), i32::MAX.into());

    let word = |key| region.get(key).map(|field| document.word(field.key, field.value));
    let turn = word("rotate").map_or(Ok(Turn::None), |node| turn(&node))?;
    let frame = FrameDraft::new(region.name, image, PixelRect::at(corner, turn.swap(size)), place);
    let mut frame = frame.turned(turn).trimmed(canvas, ivec2(left, top as i32));
    let index = word("index").map_or(Ok(-1), |node| node.integer())?;
    frame.sequence = u64::try_from(index).ok().map(|index| (frame.name.clone(), index));
    Ok(frame)
}

/// Degrees are counter-clockwise, and `true` means 90.
fn turn(node: &Node<'_>) -> Outcome<Turn> {
    let degrees = node.integer().or_else(|_| node.flag().map(|is_turned| if is_turned { 90 } else { 0 }));
    let turn = degrees.ok().and_then(|degrees| Turn::from_degrees(-(degrees % 360)));
    turn.ok_or_else(|| node.must_be("`true`, `false`, 0, 90, 180 or 270"))
}

fn values<'a, const N: usize>(document: &'a Document, field: Field<'a>) -> Outcome<[Node<'a>; N]> {
    let words = field.value.trim_end_matches(',').split(',').take(N + 1);
    let nodes: Vec<_> = words.map(|word| document.word(field.key, word.trim())).collect();
    let wrong = |_| document.word(field.key, field.value).must_be(&format!("{N} numbers with commas between them"));
    nodes.try_into().map_err(wrong)
}

fn counts([x, y]: [Node<'_>; 2]) -> Outcome<UVec2> {
    Ok(uvec2(x.count()?, y.count()?))
}
