//! Guesses about single tiles, IntGrid values and objects, once it is known which layers are the ground.

use kineo::tools::{Role, Words, encloses, has_pointed_shape, states_role};
use kineo::{Level, LevelObject, LevelShape, PropertyValue, vec2};

use super::art::{Look, distance, is_liquid, mean_color, top_coverage};
use super::cells::{Cell, Cells, share};
use super::layers::goes_by_marks;
use super::meaning::{Meaning, PRIZES, is_in_the_way, is_ledge, is_material, is_obstacle, is_terrain};
use super::study::Study;
use super::survey::{Piece, Survey, cells_of};

/// A piece lies in some way if this share of its cells does.
const MOST: f32 = 0.8;
/// In cells.
const MAX_DECORATION_HEIGHT: i32 = 32;
const MAX_SAMPLED_OBJECTS: usize = 200;
const MAX_LIQUIDS: usize = 8;
/// Colours that are nearer than this to each other are those of one thing, such as a liquid.
const COLOR_RANGE: u32 = 90;

fn is_called(piece: &Piece<'_>, is_meant: impl Fn(&str) -> bool) -> bool {
    piece.names().into_iter().any(is_meant)
}

/// Whether a property of its own says how it collides.
fn is_stated(piece: &Piece<'_>) -> bool {
    states_role(piece.item.properties())
}

/// Opens the hazards, and the things and marks that lie in a layer of ground.
pub fn things_in_the_ground(study: &mut Study<'_>, index: usize) {
    study.guess_pieces(index, Role::Open, "being hazards or things to touch", |piece| {
        let is_thing = piece.item.own_role().is_none() && piece.means(Meaning::is_open);
        piece.is_ground() && (piece.item.is_for_touching() || is_thing)
    });
}

/// Takes the objects in a layer of blocks that are named after a prize, but not drawn as one, for blocks that hold it.
pub fn blocks_with_prizes(study: &mut Study<'_>, index: usize) {
    let survey = &study.layers[index];
    if survey.has_objects() && !survey.is_stated && is_obstacle(survey.layer.name()) {
        study.guess_pieces(index, Role::Solid, "being blocks that hold a prize", |piece| {
            let is_square = piece.item.tile().is_none_or(|it| Look::of(it) == Look::Block && top_coverage(it) >= 0.7);
            is_square && piece.item.own_role().is_none() && is_called(piece, |name| Words::of(name).has(PRIZES))
        });
    }
}

/// Takes as one-way the collision tiles that differ in colour from the commonest, and float in thin rows.
pub fn colored_ledges(study: &mut Study<'_>, index: usize) {
    let survey = &study.layers[index];
    if survey.meaning != Meaning::Collision
        || survey.has_objects()
        || survey.is_int_grid()
        || !survey.has_only_markers()
    {
        return;
    }
    let color_of = |piece: &Piece<'_>| piece.item.tile().and_then(mean_color);
    let Some(main) = survey.pieces.iter().max_by_key(|piece| piece.cells.len()).and_then(color_of) else { return };
    let all = survey.cells(|_| true);
    study.guess_pieces(index, Role::OneWay, "their own colour, and lying in thin rows", |piece| {
        let floats = |&(x, y): &Cell| !all.contains(&(x, y - 1)) && !all.contains(&(x, y + 1));
        let has_own_color = color_of(piece).is_some_and(|color| distance(color, main) > COLOR_RANGE);
        piece.role == Role::Solid && !piece.is_marked() && has_own_color && share(&piece.cells, floats) >= 0.6
    });
}

/// Whether the objects of a layer may be what their names say.
fn goes_by_names(survey: &Survey<'_>) -> bool {
    !survey.is_stated && !matches!(survey.meaning, Meaning::Scenery | Meaning::Hazard | Meaning::Front)
}

/// Takes the shapes that are named as floors or walls for the ground. Single blocks are left to [`named_objects`].
pub fn named_terrain(study: &mut Study<'_>, index: usize) {
    let side = study.side;
    if goes_by_names(&study.layers[index]) {
        study.guess_pieces(index, Role::Solid, "their names", |piece| {
            let is_shape = piece.object().is_some_and(|it| it.tile.is_none() && !is_in_the_way(it, side));
            is_shape && piece.item.own_role().is_none() && !piece.item.is_for_touching() && is_called(piece, is_terrain)
        });
    }
}

/// Takes the objects that are named as crates, bridges or vines for those.
pub fn named_objects(study: &mut Study<'_>, index: usize) {
    if !goes_by_names(&study.layers[index]) {
        return;
    }
    let side = study.side;
    let size_of = |piece: &Piece<'_>| {
        let is_free = piece.item.own_role().is_none() && !piece.item.is_for_touching();
        piece.object().filter(|_| is_free).map(|object| object.bounds.size() / side)
    };
    study.guess_pieces(index, Role::Solid, "their names", |piece| {
        piece.role == Role::Open && size_of(piece).is_some() && piece.object().is_some_and(|it| is_in_the_way(it, side))
    });
    study.guess_pieces(index, Role::OneWay, "their names", |piece| {
        let is_flagged =
            piece.item.properties().iter().any(|(name, value)| is_ledge(name) && *value == PropertyValue::Bool(true));
        let is_named = is_flagged || is_called(piece, is_ledge) || piece.means(|meaning| meaning == Meaning::OneWay);
        piece.role == Role::Open && size_of(piece).is_some_and(|size| size.y <= 1.0 && size.x >= size.y) && is_named
    });
    study.guess_pieces(index, Role::Ladder, "their names", |piece| {
        size_of(piece).is_some_and(|size| size.y > size.x) && piece.means(|meaning| meaning == Meaning::Ladder)
    });
}

/// Opens the objects that stand for a sprite, where a property such as `collision` only means that it can be touched.
pub fn sprites(study: &mut Study<'_>, index: usize) {
    let side = study.side;
    study.guess_pieces(index, Role::Open, "being sprites that a game's code draws", |piece| {
        let has_sprite =
            piece.item.properties().iter().any(|(name, _)| Words::of(name).is("image sprite", "name sheet"));
        let is_ground = is_called(piece, |name| is_terrain(name) || is_ledge(name) || is_material(name));
        let is_small =
            piece.object().is_some_and(|it| it.tile.is_none() && it.bounds.size().max_element() <= 3.0 * side);
        piece.role == Role::Solid && is_small && has_sprite && !is_ground
    });
}

/// Opens the small unseen obstacles among shapes that otherwise lie on art. They mostly make enemies turn round.
pub fn unseen_obstacles(study: &mut Study<'_>, index: usize) {
    let is_candidate = |piece: &Piece<'_>| {
        let is_guessed = piece.role == Role::Solid && piece.conventional_role == Role::Open;
        is_guessed
            && piece.object().is_some_and(|it| it.tile.is_none())
            && piece.cells.len() <= 4
            && is_called(piece, |name| Words::of(name).is("obstacle blocker", ""))
    };
    let survey = &study.layers[index];
    if !survey.pieces.iter().any(is_candidate) {
        return;
    }
    let drawn =
        study.layers.iter().filter(|it| it.is_art() && it.meaning != Meaning::Scenery).flat_map(|it| &it.pieces);
    let art = cells_of(drawn.filter(|piece| piece.look == Look::Block));
    let others = survey.cells(|piece| piece.is_ground() && !is_candidate(piece));
    if share(others.surface(), |cell| art.contains(&cell)) >= MOST {
        study.guess_pieces(index, Role::Open, "lying on no art, unlike the other shapes", |piece| {
            is_candidate(piece) && !piece.cells.iter().any(|cell| art.contains(cell))
        });
    }
}

/// Hollows out the large shapes that hold the level's other objects. Many engines collide only with a polygon's edges.
pub fn rooms(study: &mut Study<'_>, index: usize, level: &Level) {
    let (side, half_level) = (study.side, level.bounds().size() / 2.0);
    study.guess_pieces(index, Role::Outline, "lying round the other objects", |piece| {
        let is_large = |object: &&LevelObject| object.tile.is_none() && object.bounds.size().cmpge(half_level).all();
        piece.object().filter(is_large).filter(|_| piece.role == Role::Solid).is_some_and(|room| {
            let others = level.objects().filter(|other| !std::ptr::eq(*other, room)).take(MAX_SAMPLED_OBJECTS);
            share(others, |other| encloses(room, other.bounds.center() - vec2(0.0, side / 4.0))) >= MOST
        })
    });
}

/// Judges the values of an IntGrid whose identifiers say nothing by how they lie beside its commonest ground.
pub fn unknown_values(study: &mut Study<'_>, index: usize) {
    let survey = &study.layers[index];
    let commonest =
        survey.pieces.iter().filter(|piece| piece.role == Role::Solid).max_by_key(|piece| piece.cells.len());
    let Some(main) = commonest.filter(|_| survey.is_int_grid()).map(|piece| Cells::of(piece.cells.clone())) else {
        return;
    };
    let all = survey.cells(|_| true);
    let lies = |piece: &Piece<'_>, is_so: &dyn Fn(Cell, &Cells) -> bool| {
        let own = Cells::of(piece.cells.clone());
        let is_unknown =
            piece.role == Role::Solid && piece.item.names().is_empty() && !own.iter().any(|cell| main.contains(cell));
        is_unknown && share(own.iter().copied(), |cell| is_so(cell, &own)) >= MOST
    };
    let has_beside = |cells: &Cells, (x, y): Cell| cells.contains(&(x - 1, y)) || cells.contains(&(x + 1, y));
    let has_above_or_below = |cells: &Cells, (x, y): Cell| cells.contains(&(x, y - 1)) || cells.contains(&(x, y + 1));
    study.guess_pieces(index, Role::Ladder, "leading up to ledges in thin columns", |piece| {
        let is_free_standing = share(&piece.cells, |&cell| !has_beside(&all, cell)) >= 0.5;
        let ends_at_ledge = |&(x, y): &Cell| has_beside(&main, (x, y)) && !all.contains(&(x, y - 1));
        let own = Cells::of(piece.cells.clone());
        let feet = own.iter().filter(|&&(x, y)| !own.contains(&(x, y + 1)));
        let stands_on_ground = share(feet, |&(x, y)| main.contains(&(x, y + 1))) >= MOST;
        is_free_standing
            && stands_on_ground
            && share(own.surface(), |cell| ends_at_ledge(&cell)) >= MOST
            && lies(piece, &|cell, own| has_above_or_below(own, cell))
    });
    study.guess_pieces(index, Role::OneWay, "lying in thin rows", |piece| {
        lies(piece, &|cell, _| !has_above_or_below(&all, cell))
    });
    study.guess_pieces(index, Role::Open, "lying on the ground", |piece| {
        lies(piece, &|(x, y), _| main.contains(&(x, y + 1)) && !all.contains(&(x, y - 1)) && !has_beside(&main, (x, y)))
    });
}

/// Takes the values of the ground's IntGrid that are named as more ground or as ledges for those.
pub fn named_values(study: &mut Study<'_>, index: usize) {
    let survey = &study.layers[index];
    if !survey.is_int_grid() || !survey.pieces.iter().any(Piece::is_ground) {
        return;
    }
    let ground = survey.cells(Piece::is_ground);
    let is_free = |piece: &Piece<'_>| piece.role == Role::Open && !piece.means(Meaning::is_open);
    study.guess_pieces(index, Role::OneWay, "their names", |piece| is_free(piece) && is_called(piece, is_ledge));
    study.guess_pieces(index, Role::Solid, "their names", |piece| {
        // Grass that only lies on the ground may as well be tufts.
        let lies_on_ground = share(&piece.cells, |&(x, y)| ground.contains(&(x, y + 1))) >= MOST;
        is_free(piece) && is_called(piece, is_material) && !lies_on_ground
    });
}

/// Takes the tiles that are drawn as ladders and stand in columns for ladders, in whichever layer they are.
pub fn drawn_ladders(study: &mut Study<'_>) {
    if study.layers.iter().flat_map(|survey| &survey.pieces).any(|piece| piece.role == Role::Ladder) {
        return;
    }
    for index in 0..study.layers.len() {
        let survey = &study.layers[index];
        let cells = survey.cells(|piece| piece.look == Look::Ladder);
        let is_in_column =
            |&(x, y): &Cell| [-1, 1].iter().any(|step| cells.contains(&(x, y + step))) && !cells.contains(&(x + 1, y));
        if survey.is_art() && !survey.is_stated {
            study.guess_pieces(index, Role::Ladder, "their art", |piece| {
                piece.look == Look::Ladder && !piece.is_marked() && share(&piece.cells, is_in_column) >= MOST
            });
        }
    }
}

/// Judges by their art the tiles that are solid only because their layer is. `is_taken` is for a layer that was guessed
/// to be the ground with no help from its name.
pub fn by_art(study: &mut Study<'_>, index: usize, is_taken: bool) {
    let survey = &study.layers[index];
    if survey.has_objects() || survey.is_int_grid() || !survey.pieces.iter().any(Piece::is_ground) {
        return;
    }
    let is_plain = |piece: &Piece<'_>| piece.role == Role::Solid && !piece.is_marked();
    let is_art = survey.is_art() && !survey.is_stated;
    let ground = survey.cells(Piece::is_ground);
    let flagged = survey.cells(|piece| piece.role == Role::Solid && is_stated(piece));
    let is_chosen_by_property = goes_by_marks(survey) && share(ground.surface(), |cell| flagged.contains(&cell)) >= 0.5;
    let may_have_unseen_walls = survey.meaning == Meaning::Collision;
    let bottom = study.bounds.max().y;
    // Ground that is drawn in outlines is sparse all over.
    let sparse = survey.cells(|piece| piece.look == Look::Sparse);
    let blocks = survey.cells(|piece| piece.look == Look::Block);
    // A bed of spikes along the bottom edge says nothing of how the ground is drawn.
    let is_of_bed =
        |&&(x, y): &&Cell| (y + 1) as f32 >= bottom && !blocks.contains(&(x, y)) && !ground.contains(&(x, y - 1));
    let is_drawn_filled = share(ground.iter().filter(|cell| !is_of_bed(cell)), |cell| sparse.contains(cell)) < 0.35;

    let is_of_other_set = |piece: &Piece<'_>| match piece.item.tile().map(|tile| Meaning::of(tile.tileset())) {
        Some(Meaning::Scenery) => !matches!(piece.look, Look::Block | Look::Ledge),
        meaning => meaning.is_some_and(Meaning::is_open),
    };
    let of_other_sets = survey.cells(is_of_other_set);
    if is_art && share(&*ground, |cell| of_other_sets.contains(cell)) < 0.35 {
        study.guess_pieces(index, Role::Open, "the name of their tileset", |it| is_plain(it) && is_of_other_set(it));
    }
    if is_art && is_chosen_by_property {
        study.guess_pieces(index, Role::Open, "lacking the property that the others have", is_plain);
    }
    study.guess_pieces(index, Role::FlatOneWay, "their art, which has no slope", |piece| {
        piece.role == Role::OneWay
            && piece.item.tile().is_some_and(|it| has_pointed_shape(it) && top_coverage(it) >= 0.9)
    });
    study.guess_pieces(index, Role::Slope, "their art", |piece| is_plain(piece) && piece.look == Look::Slope);
    if is_art && is_drawn_filled {
        study.guess_pieces(index, Role::Open, "their sparse art", |piece| {
            let stands_on_ground = |&(x, y): &Cell| {
                let base = (y..y + MAX_DECORATION_HEIGHT).find(|&row| !sparse.contains(&(x, row)));
                base.is_some_and(|row| ground.contains(&(x, row)) || row as f32 >= bottom)
            };
            let is_decoration = match piece.look {
                Look::Sparse => is_taken || share(&piece.cells, stands_on_ground) >= MOST,
                Look::Clear => !may_have_unseen_walls,
                _ => false,
            };
            is_plain(piece) && is_decoration
        });
    }
}

/// Opens the water and lava in a layer of ground: blue or red tiles with a low top that fill a hollow from bank to bank.
pub fn pools(study: &mut Study<'_>, index: usize) {
    let survey = &study.layers[index];
    if !survey.is_art() || survey.is_stated {
        return;
    }
    let color_of = |piece: &Piece<'_>| piece.item.tile().and_then(mean_color);
    let is_like = |piece: &Piece<'_>, color| color_of(piece).is_some_and(|own| distance(own, color) < COLOR_RANGE);
    let is_plain = |piece: &Piece<'_>| piece.role == Role::Solid && !piece.is_marked();
    let has_low_top = |piece: &Piece<'_>| piece.item.tile().is_some_and(|tile| top_coverage(tile) < 0.5);
    let tops = survey.pieces.iter().filter(|piece| is_plain(piece) && has_low_top(piece));
    let mut colors = Vec::from_iter(tops.filter_map(color_of).filter(|&color| is_liquid(color)));
    colors.truncate(MAX_LIQUIDS);
    for color in colors {
        let survey = &study.layers[index];
        let is_of_pool = |piece: &Piece<'_>| is_plain(piece) && is_like(piece, color);
        let (pool, banks) = (survey.cells(is_of_pool), survey.cells(|it| it.is_ground() && !is_like(it, color)));
        let tops = survey.cells(|piece| is_of_pool(piece) && has_low_top(piece));
        let area = study.bounds;
        let is_held = |(x, y): Cell| {
            pool.contains(&(x, y)) || banks.contains(&(x, y)) || !area.contains(vec2(x as f32 + 0.5, y as f32 + 0.5))
        };
        let lies_in_hollow = |&(x, y): &Cell| [(x - 1, y), (x + 1, y), (x, y + 1)].into_iter().all(is_held);
        let has_bank = |&(x, y): &Cell| banks.contains(&(x - 1, y)) || banks.contains(&(x + 1, y));
        // Ground of such a colour has blocks elsewhere too, so each tile goes by where its own copies lie.
        let lies_under_top = |&(x, y): &Cell| {
            let mut column = (0..MAX_DECORATION_HEIGHT).map(|up| (x, y - up)).take_while(|cell| pool.contains(cell));
            column.any(|cell| tops.contains(&cell))
        };
        if tops.iter().any(has_bank) && banks.surface().nth(2).is_some() {
            study.guess_pieces(index, Role::Open, "lying like water or lava", |piece| {
                is_of_pool(piece) && share(&piece.cells, |cell| lies_in_hollow(cell) && lies_under_top(cell)) >= 0.95
            });
        }
    }
}

/// Takes thin platforms as one-way, in a level that has other ground too. With none, `platform` is its word for ground.
pub fn platforms(study: &mut Study<'_>) {
    let is_platform = |meaning: Meaning, piece: &Piece<'_>| {
        is_called(piece, is_ledge) || meaning == Meaning::Platform && !piece.means(|own| own == Meaning::Ground)
    };
    let others = study.layers.iter().flat_map(|it| it.pieces.iter().filter(|piece| !is_platform(it.meaning, piece)));
    if cells_of(others.filter(|piece| piece.is_ground())).surface().nth(2).is_none() {
        return;
    }
    let side = study.side;
    for index in 0..study.layers.len() {
        let survey = &study.layers[index];
        let meaning = survey.meaning;
        let is_candidate =
            |piece: &Piece<'_>| piece.role == Role::Solid && !is_stated(piece) && is_platform(meaning, piece);
        let cells = survey.cells(is_candidate);
        let is_one_high = |&(x, y): &Cell| !cells.contains(&(x, y - 1)) && !cells.contains(&(x, y + 1));
        let is_thin_object = |piece: &Piece<'_>| {
            piece.object().is_some_and(|it| it.bounds.height <= side * 1.25 && it.bounds.height <= it.bounds.width)
        };
        let are_thin = match survey.has_objects() {
            true => share(survey.pieces.iter().filter(|piece| is_candidate(piece)), is_thin_object) >= 0.5,
            // A value that is named apart from the walls beside it is meant to differ from them.
            false if survey.is_int_grid() && meaning != Meaning::Platform => share(&*cells, is_one_high) >= 0.3,
            false => share(&*cells, is_one_high) >= MOST,
        };
        if are_thin && !survey.is_stated {
            study.guess_pieces(index, Role::OneWay, "being platforms beside other ground", |piece| {
                is_candidate(piece) && (piece.object().is_none() || is_thin_object(piece))
            });
        }
    }
}

/// Gives a direction to the rectangles and IntGrid values that are called slopes: they rise toward the higher ground.
pub fn ramps(study: &mut Study<'_>, index: usize) {
    let is_ramp = |piece: &Piece<'_>| {
        let is_box = piece.object().is_none_or(|object| object.shape == LevelShape::Rectangle);
        let has_no_outline = is_box && piece.item.tile().is_none_or(|tile| !tile.has_art());
        let is_called_so = is_called(piece, |name| Words::of(name).has("slope ramp") && !Meaning::of(name).is_open());
        has_no_outline && is_called_so && matches!(piece.role, Role::Solid | Role::Open) && !is_stated(piece)
    };
    if !study.layers[index].pieces.iter().any(is_ramp) {
        return;
    }
    let ground = cells_of(study.layers.iter().flat_map(|it| &it.pieces).filter(|it| it.is_ground() && !is_ramp(it)));
    let ramps = study.layers[index].cells(is_ramp);
    // Above 0 if it rises to the right. Ground beside its top is where it leads, and so is a ramp one row higher.
    let lean = |piece: &Piece<'_>| -> i32 {
        let own = Cells::of(piece.cells.clone());
        let leads = |(x, y): Cell, step: i32| {
            let goes_on = !own.contains(&(x + step, y)) && ramps.contains(&(x + step, y - 1));
            i32::from(ground.contains(&(x + step, y))) + i32::from(goes_on)
        };
        own.surface().map(|cell| leads(cell, 1) - leads(cell, -1)).sum()
    };
    for rises in [true, false] {
        let is_meant = |piece: &Piece<'_>| is_ramp(piece) && lean(piece).signum() == if rises { 1 } else { -1 };
        study.guess_pieces(index, Role::Ramp { rises }, "their names and the ground beside them", is_meant);
    }
}
