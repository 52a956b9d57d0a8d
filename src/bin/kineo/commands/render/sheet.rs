//! `kineo render` of a sheet: a contact sheet, a GIF or one frame.

use kineo::prelude::*;
use kineo::tools::{stage_gif, stage_png};
use kineo::{DrawList, GifWriter, Picture};

use super::args::{Args, check_size};
use crate::commands::sheet_args::animation;

/// A GIF of an animation that repeats more often than this shows only the first passes.
const MAX_GIF_FRAMES: usize = 2000;
const BACKDROP: Color = Color::hex(0x23232f);
const CANVAS: Color = Color::hex(0x3c3c4e);
const CAPTION: Color = Color::hex(0xa0a0b8);
/// The layout of a contact sheet, in pixels.
const GAP: f32 = 4.0;
const LINE_HEIGHT: f32 = 11.0;
const MIN_CELL_WIDTH: f32 = 24.0;
const WRAP_WIDTH: f32 = 1024.0;

pub fn run(args: &Args) -> kineo::Result {
    let sheet = args.sheet.load()?;
    let mut outputs = args.claim_output("sheet", sheet.files())?;
    let chosen = args.animation.as_deref().map(|name| animation(&sheet, name)).transpose()?;
    let sprite = chosen.clone().unwrap_or_else(|| CSprite::from(&sheet));
    let mut playhead = Playhead::new(&sprite);
    playhead.seek(args.at.unwrap_or_default());

    if args.is_gif() {
        stage_gif(&mut outputs, gif(args, playhead)?)?;
    } else if args.at.is_some() {
        let picture = still(args, &playhead, extent(args, [playhead.frame()]), &mut DrawList::new())?;
        stage_png(&mut outputs, &args.out, &picture)?;
    } else {
        let picture = contact_sheet(args, chosen.as_ref().map_or(sheet.animations(), std::slice::from_ref))?;
        stage_png(&mut outputs, &args.out, &picture)?;
    }
    outputs.commit()
}

/// The rectangle, counted from the pivot, that holds all of those frames' canvases as they are drawn.
/// Except with `--at`, it holds the boxes that are outlined too.
fn extent<'a>(args: &Args, frames: impl IntoIterator<Item = &'a CSpriteFrame>) -> Rect {
    let scale = vec2(if args.flip { -1.0 } else { 1.0 }, 1.0) * args.scale as f32;
    let (mut min, mut max) = (Vec2::MAX, Vec2::MIN);
    for frame in frames {
        let size = vec2(frame.width() as f32, frame.height() as f32);
        let canvas = Rect::between(-frame.pivot() * scale, (size - frame.pivot()) * scale);
        // For a pivot between pixels, this rounds as the renderer does.
        let corner = (canvas.min() - 0.5).ceil();
        min = min.min(corner);
        max = max.max(corner + (size * scale).abs());
        for found in frame.boxes().iter().filter(|_| args.boxes && args.at.is_none()) {
            let rect = found.rect.moved(-frame.pivot());
            let rect = Rect::between(rect.min() * scale, rect.max() * scale);
            min = min.min(rect.min().floor());
            max = max.max(rect.max().ceil());
        }
    }
    Rect::between(min, max)
}

fn object(args: &Args, playhead: &Playhead, pivot: Vec2) -> GameObject2D {
    let mut object = GameObject2D::new(playhead.sprite()).at(pivot.x, pivot.y).scaled(args.scale as f32);
    if let Some(own) = object.playhead_mut() {
        own.clone_from(playhead);
    }
    object.flip_x = args.flip;
    object
}

fn picture(
    args: &Args,
    objects: Vec<GameObject2D>,
    size: Vec2,
    background: Color,
    list: &mut DrawList,
) -> kineo::Result<Picture> {
    check_size(size).map_err(|it| it.in_file(&args.out).with_help("use `--animation`, or a lower `--scale`"))?;
    let mut world = World::new(size.x as u32, size.y as u32);
    world.view.background = background;
    for object in objects {
        world.spawn(object);
    }
    list.build(&world, 1.0);
    if args.boxes {
        list.add_boxes(&world);
    }
    Ok(list.to_picture())
}

fn still(args: &Args, playhead: &Playhead, extent: Rect, list: &mut DrawList) -> kineo::Result<Picture> {
    picture(args, vec![object(args, playhead, -extent.min())], extent.size(), Color::CLEAR, list)
}

/// One cycle, or all passes of an animation that ends, with the pivot held still.
fn gif(args: &Args, mut playhead: Playhead) -> kineo::Result<GifWriter> {
    let sprite = playhead.sprite();
    let mut list = DrawList::new();
    let extent = extent(args, sprite.frames());
    let max_frames = MAX_GIF_FRAMES.max(sprite.frames().len());
    let mut gif = GifWriter::create(&args.out, extent.width as u32, extent.height as u32)?;
    for _ in 0..if args.at.is_some() { 1 } else { max_frames } {
        let duration = playhead.frame().duration();
        gif.add(still(args, &playhead, extent, &mut list)?, duration)?;
        playhead.seek(playhead.elapsed() + duration);
        if playhead.elapsed() >= sprite.duration() {
            break;
        }
    }
    Ok(gif)
}

/// Each animation under its name, with each frame's duration. Short ones share a row.
fn contact_sheet(args: &Args, sprites: &[CSprite]) -> kineo::Result<Picture> {
    let mut objects = Vec::new();
    let mut pen = Vec2::splat(GAP);
    let mut size = Vec2::ZERO;
    let area: f32 = sprites.iter().map(|it| cell(args, it).element_product() * it.frames().len() as f32).sum();
    let room = area.sqrt().max(WRAP_WIDTH);
    for sprite in sprites {
        let extent = extent(args, sprite.frames());
        let cell = cell(args, sprite);
        let count = sprite.frames().len();
        let columns = ((room / cell.x) as usize).clamp(1, count);
        let title = GameObject2D::text(sprite.name());
        let width = (cell.x * columns as f32).max(title.size().x + GAP);
        if pen.x > GAP && pen.x + width > room {
            pen = vec2(GAP, size.y);
        }
        objects.push(title.at(pen.x, pen.y));
        let mut playhead = Playhead::new(sprite);
        for (index, frame) in sprite.frames().iter().enumerate() {
            let corner = pen + vec2(0.0, LINE_HEIGHT) + cell * vec2((index % columns) as f32, (index / columns) as f32);
            let canvas = GameObject2D::rectangle(extent.width, extent.height).anchored(0.0, 0.0);
            objects.push(canvas.at(corner.x, corner.y).tinted(CANVAS));
            objects.push(object(args, &playhead, corner - extent.min()));
            let caption = GameObject2D::text(format_args!("{:.0}", frame.duration().as_secs_f64() * 1e3));
            objects.push(caption.at(corner.x, corner.y + extent.height).tinted(CAPTION));
            playhead.seek(playhead.elapsed() + frame.duration());
            size = size.max(corner + cell);
            // A ping-pong that ends after one pass never shows the rest of its cycle.
            if playhead.is_finished() {
                break;
            }
        }
        size.x = size.x.max(pen.x + width);
        pen.x += width + 2.0 * GAP;
    }
    picture(args, objects, size, BACKDROP, &mut DrawList::new())
}

/// The room for one frame of a contact sheet, with its caption.
fn cell(args: &Args, sprite: &CSprite) -> Vec2 {
    let extent = extent(args, sprite.frames());
    vec2(extent.width.max(MIN_CELL_WIDTH), extent.height + LINE_HEIGHT) + GAP
}
