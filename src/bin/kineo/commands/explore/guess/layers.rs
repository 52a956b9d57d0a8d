//! Guesses which layers are the ground, and which only look like it.
//!
//! Other engines choose their solid layers in code. So a level may mark nothing, or mark more than was meant.

use kineo::tools::{Role, Words};

use super::art::{Look, top_coverage};
use super::cells::{Cells, share};
use super::meaning::{Meaning, PRIZES, is_obstacle};
use super::study::Study;
use super::survey::{Piece, Survey, cells_of};

/// If its own tiles are marked on this share of a layer's surface, the marks are how the author chose what is solid.
const MARKED_SHARE: f32 = 0.3;
/// A layer follows another if this share of its surface lies on that one.
pub const FOLLOWING_SHARE: f32 = 0.6;
/// Ground with this many times less to stand on than another layer is a few odd pieces, and not the level's ground.
const STRAY_RATIO: usize = 6;

/// Whether nothing speaks against a piece being what its layer is.
fn goes_by_layer(piece: &Piece<'_>) -> bool {
    piece.item.own_role().is_none() && !piece.item.is_for_touching() && !piece.means(Meaning::is_open)
}

/// Whether enough of a tile layer's surface is marked as ground by its own tiles.
pub fn goes_by_marks(survey: &Survey<'_>) -> bool {
    let marked = survey.cells(|piece| piece.is_marked() && piece.is_ground());
    if marked.is_empty() || survey.has_objects() {
        return false;
    }
    let blocks = survey.cells(|piece| piece.look != Look::Sparse || piece.is_marked());
    share(blocks.surface(), |cell| marked.contains(&cell)) >= MARKED_SHARE
}

/// Takes each layer as what its name says.
pub fn by_names(study: &mut Study<'_>) {
    for index in 0..study.layers.len() {
        let survey = &study.layers[index];
        let is_of_obstacles = survey.has_objects() && is_obstacle(survey.layer.name());
        let is_chosen_by_shapes = |piece: &Piece<'_>| piece.object().is_none() || piece.item.own_role().is_none();
        match survey.meaning {
            _ if survey.is_stated => {}
            Meaning::OneWay => study.guess_layer(index, Role::OneWay, "is named as ledges", |piece| {
                goes_by_layer(piece) || piece.role == Role::Solid
            }),
            Meaning::Ladder => study.guess_layer(index, Role::Ladder, "is named as ladders", goes_by_layer),
            Meaning::Hazard | Meaning::Things => {
                let why = if survey.meaning == Meaning::Hazard { "holds hazards" } else { "holds things to touch" };
                study.guess_layer(index, Role::Open, why, |piece| piece.is_ground() && is_chosen_by_shapes(piece));
            }
            meaning if (meaning.is_ground() || is_of_obstacles) && !goes_by_marks(survey) => {
                study.guess_layer(index, Role::Solid, "is named as ground", |it| {
                    it.role == Role::Open && goes_by_layer(it)
                });
            }
            _ => {}
        }
    }
}

/// Opens the layers whose solid tiles leave no room to move, or would bury the level's objects.
pub fn without_gaps(study: &mut Study<'_>) {
    for index in 0..study.layers.len() {
        let survey = &study.layers[index];
        let has_no_gaps = !survey.has_objects() && survey.cells(Piece::is_ground).fill(study.bounds.size());
        if has_no_gaps {
            study.guess_layer(index, Role::Open, "has no gaps", Piece::is_ground);
        } else if !is_for_collision(survey)
            && survey.is_art()
            && !survey.is_stated
            && study.are_behind_things(&survey.cells(Piece::is_ground))
        {
            study.guess_layer(index, Role::Open, "lies behind most of the objects", Piece::is_ground);
        }
    }
}

/// Takes as ground the layers of bare shapes that were drawn along the top of some art.
pub fn tracing_art(study: &mut Study<'_>) {
    if !study.layers.iter().flat_map(|survey| &survey.pieces).any(Piece::is_bare_shape) {
        return;
    }
    let art = study.layers.iter().filter(|survey| !survey.has_objects() && !survey.is_int_grid());
    let tops = art.flat_map(|it| Vec::from_iter(it.cells(|piece| piece.look != Look::Sparse).surface()));
    let tops = Cells::of(tops.collect());
    for index in 0..study.layers.len() {
        let survey = &study.layers[index];
        let shapes = survey.cells(Piece::is_bare_shape);
        if survey.meaning != Meaning::Unknown
            || survey.is_stated
            || share(shapes.surface(), |it| tops.contains(&it)) < 0.5
        {
            continue;
        }
        // The places of enemies stand on the ground, and some of them happen to lie on bushes.
        let ground = study.ground(|other, _| other != index);
        let is_standing = |piece: &Piece<'_>| matches!(piece.cells[..], [(x, y)] if ground.contains(&(x, y + 1)));
        if share(&survey.pieces, is_standing) >= 0.5 && share(shapes.surface(), |it| tops.contains(&it)) < 0.9 {
            continue;
        }
        let heights = survey.pieces.iter().filter(|piece| piece.is_bare_shape()).filter_map(Piece::object);
        let are_thin = share(heights, |object| object.bounds.height <= study.side / 2.0) >= 0.8;
        let is_beside_ground = !study.ground(|other, it| other != index && it.has_objects()).is_empty();
        let role = if are_thin && is_beside_ground { Role::OneWay } else { Role::Solid };
        study.guess_layer(index, role, "follows the art", |piece| piece.is_bare_shape() && goes_by_layer(piece));
    }
}

/// Takes a layer of prizes for the blocks that hold them, if its shapes lie on square tiles of their own.
pub fn prize_blocks(study: &mut Study<'_>, index: usize) {
    let survey = &study.layers[index];
    if survey.is_stated || !Words::of(survey.layer.name()).has(PRIZES) {
        return;
    }
    if !survey.pieces.iter().all(|piece| piece.is_bare_shape() && piece.cells.len() == 1) {
        return;
    }
    let shapes = survey.cells(|_| true);
    // Such a tile is used for little else, unlike that of a wall behind the coins.
    let is_block = |piece: &&Piece<'_>| {
        share(&piece.cells, |cell| shapes.contains(cell)) >= 0.5
            && piece.look == Look::Block
            && piece.item.tile().is_some_and(|tile| top_coverage(tile) >= 0.7)
    };
    let blocks = cells_of(study.layers.iter().filter(|it| it.is_art()).flat_map(|it| &it.pieces).filter(is_block));
    if share(&*shapes, |cell| blocks.contains(cell)) >= 0.7 {
        study.guess_layer(index, Role::Solid, "lies on the art of blocks", goes_by_layer);
    }
}

/// Takes the likeliest layer as the ground, if the level has little or none. Returns its index.
///
/// `known` has the names of the layers that were ground in the level before, which may be empty in this one.
pub fn likeliest_ground(study: &mut Study<'_>, known: &[String], has_known_layer: bool) -> Option<usize> {
    let footing = study.ground(|_, survey| survey.meaning != Meaning::Scenery).surface().count();
    let has_any = study.layers.iter().any(|survey| survey.pieces.iter().any(Piece::is_ground));
    let candidates = study.layers.iter().enumerate().filter_map(|(index, survey)| {
        let weight = match survey.meaning {
            _ if survey.is_stated || goes_by_marks(survey) => return None,
            _ if has_known_layer => usize::from(known.iter().any(|name| name == survey.layer.name())) * 100,
            Meaning::Hazard | Meaning::OneWay | Meaning::Ladder => 0,
            Meaning::Scenery | Meaning::Things => usize::from(!has_any && !survey.has_objects()),
            _ if survey.has_objects() => 5,
            _ if survey.is_int_grid() => 100,
            _ if Words::of(survey.layer.name()).has("main level world map stage mid middle midground") => 30,
            _ => 10,
        };
        let ledges = if weight > 0 { count_ledges(study, survey) } else { 0 };
        (ledges > footing * STRAY_RATIO).then_some((weight * ledges, index))
    });
    let (_, index) = candidates.max()?;
    let backdrop = backdrop_of(study, &study.layers[index]);
    let why = if footing == 0 {
        "has most ledges, and nothing is marked as solid"
    } else {
        "has far more ledges than what is marked as solid"
    };
    study.guess_layer(index, Role::Solid, why, |piece| may_be_ground(piece, &backdrop) && piece.role == Role::Open);
    Some(index)
}

fn may_be_ground(piece: &Piece<'_>, backdrop: &Cells) -> bool {
    let is_backdrop = piece.cells.first().is_some_and(|cell| backdrop.contains(cell));
    goes_by_layer(piece) && !is_backdrop && (piece.object().is_none() || piece.is_bare_shape())
}

/// The cells of the tiles that are only the sky or the far wall, in a layer that leaves no cell empty.
fn backdrop_of(study: &Study<'_>, survey: &Survey<'_>) -> Cells {
    if survey.has_objects() || !survey.cells(|_| true).fill(study.bounds.size()) {
        return Cells::default();
    }
    // A frame of walls may lie round it, and the ground is mostly below.
    let area = study.bounds;
    let is_high_inside = |&&(x, y): &&(i32, i32)| {
        area.grown(-1.0).contains(kineo::vec2(x as f32 + 0.5, y as f32 + 0.5)) && (y as f32) < area.center().y
    };
    let commonest = survey.pieces.iter().max_by_key(|piece| piece.cells.iter().filter(is_high_inside).count());
    let clear = survey.pieces.iter().filter(|piece| piece.look == Look::Clear);
    cells_of(commonest.into_iter().chain(clear))
}

/// How many cells of a layer would have both room above them and a neighbour, if it were the ground.
fn count_ledges(study: &Study<'_>, survey: &Survey<'_>) -> usize {
    let backdrop = backdrop_of(study, survey);
    let cells = survey.cells(|piece| may_be_ground(piece, &backdrop));
    if study.are_behind_things(&cells) {
        return 0;
    }
    let sparse = survey.cells(|piece| piece.look == Look::Sparse);
    let is_ledge = |&&(x, y): &&(i32, i32)| {
        y as f32 > study.bounds.y && (1..=2).all(|up| !cells.contains(&(x, y - up))) && cells.contains(&(x + 1, y))
    };
    // Grass lies along the ground, so it has as many ledges. Outlined ground is sparse too, so it still counts a little.
    let thirds: usize = cells.iter().filter(is_ledge).map(|cell| if sparse.contains(cell) { 1 } else { 3 }).sum();
    // What is painted on a sky is as likely to be clouds and hills as ground.
    thirds.div_ceil(if backdrop.is_empty() { 3 } else { 9 })
}

/// Opens the layers behind and in front of the ground that are drawn with its solid tiles.
pub fn around_the_ground(study: &mut Study<'_>) {
    if !study.layers.iter().any(|survey| matches!(survey.meaning, Meaning::Scenery | Meaning::Front)) {
        return;
    }
    let footing = study.ground(|_, it| !matches!(it.meaning, Meaning::Scenery | Meaning::Front)).surface().count();
    let with_front = study.ground(|_, it| it.meaning != Meaning::Scenery).surface().count();
    for index in 0..study.layers.len() {
        let survey = &study.layers[index];
        let is_scenery = match survey.meaning {
            _ if survey.is_stated => false,
            Meaning::Scenery => with_front * STRAY_RATIO >= survey.footing(),
            Meaning::Front => footing > 2 * survey.footing(),
            _ => false,
        };
        if is_scenery {
            let is_by_tile = |piece: &Piece<'_>| piece.object().is_none() || piece.item.own_role().is_none();
            study.guess_layer(index, Role::Open, "has the name of a background or of decoration", |piece| {
                piece.is_ground() && is_by_tile(piece)
            });
        }
    }
}

/// Whether a layer is there to be collided with, and not to be seen.
fn is_for_collision(survey: &Survey<'_>) -> bool {
    match survey.has_objects() {
        true => {
            survey.meaning.is_ground()
                || survey.meaning == Meaning::OneWay
                || survey.pieces.iter().any(Piece::is_bare_shape)
        }
        false => !survey.is_art() || survey.meaning == Meaning::Collision,
    }
}

/// Opens the art whose collision is in a layer of its own, which knows better what is one-way and what is only painted.
pub fn under_collision_layers(study: &mut Study<'_>) {
    let collision = study.ground(|_, survey| is_for_collision(survey));
    if collision.is_empty() {
        return;
    }
    let shapes = study.layers.iter().filter(|survey| is_for_collision(survey)).flat_map(|survey| &survey.pieces);
    let solids = cells_of(shapes.filter(|piece| piece.role == Role::Solid));
    for index in 0..study.layers.len() {
        let survey = &study.layers[index];
        if !survey.is_art() || survey.is_stated || is_for_collision(survey) {
            continue;
        }
        let ground = survey.cells(Piece::is_ground);
        // Grass may be painted in the cells above the ground.
        let is_covered = |(x, y): (i32, i32)| collision.contains(&(x, y)) || collision.contains(&(x, y + 1));
        let covered = share(ground.surface(), is_covered);
        // Where the art has trees too, and tops that nobody can reach, the collision still keeps to it.
        let is_traced = share(solids.surface(), |cell| ground.contains(&cell)) >= 0.8;
        if covered >= if is_traced { FOLLOWING_SHARE / 2.0 } else { FOLLOWING_SHARE } {
            let is_solid = |piece: &Piece<'_>| matches!(piece.role, Role::Solid | Role::Slope);
            study.guess_layer(index, Role::Open, "is the picture of another layer's collision", is_solid);
        }
    }
}
