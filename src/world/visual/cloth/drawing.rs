//! Draws a cloth as lines, as a chain of sprites or as a mesh.

use glam::{Vec2, vec2};

use super::solver::Particle;
use super::state::{Art, Cloth};
use super::structure::Link;
use crate::base::blend::Blend;
use crate::base::figure::Figure;
use crate::base::geometry::Rect;
use crate::base::linking::CLOTH;
use crate::base::math;
use crate::model::mesh::{ColorTransform, Mesh};
use crate::model::sprite::{Look, SpriteSheet, WHITE_PIXEL};
use crate::world::visual::canvas::{Canvas, Drawable, Moment, Placement};

impl Drawable for Cloth {
    fn bounds(&self) -> Rect {
        Rect::around_all(self.points())
    }

    fn placement(&self) -> Placement {
        Placement::Unturned
    }

    fn heap_size(&self) -> usize {
        self.points.len() * (size_of::<Particle>() + size_of::<Vec2>())
    }

    fn draw(&self, canvas: &mut impl Canvas) {
        if !CLOTH.may_be_used() || !self.bounds().grown(self.margin()).overlaps(&canvas.visible_area()) {
            return;
        }
        let moment = canvas.moment();
        let points = self.drawn_points(moment);
        let structure = &*self.structure;
        let is_sheet = !structure.uvs.is_empty();
        let firm_links = Vec::from_iter(structure.links.iter().copied().filter(Link::is_firm));
        let chains = || firm_links.chunk_by(|a, b| a.ends[1] == b.ends[0]);
        match &self.art {
            Art::Plain(_) if is_sheet => draw_mesh(canvas, &WHITE_PIXEL, &points, &structure.uvs, &structure.triangles),
            Art::Plain(width) => {
                for chain in chains() {
                    canvas.fill_figure(&Figure::line(points_of(chain).map(|index| points[index] - 0.5), *width));
                }
            }
            Art::Sprites(playhead) => {
                let sprite = playhead.sprite();
                for [a, b] in firm_links.iter().map(|link| link.ends.map(|end| points[end])) {
                    canvas.draw_turned(&sprite.looped_frame(moment.nanos).look, (a + b) / 2.0, math::to_angle(b - a));
                }
            }
            Art::Texture(playhead) => {
                let sprite = playhead.sprite();
                let image = &sprite.looped_frame(moment.nanos).look;
                if is_sheet {
                    return draw_mesh(canvas, image, &points, &structure.uvs, &structure.triangles);
                }
                let mut strip = Strip::default();
                chains().for_each(|chain| strip.add(&Vec::from_iter(points_of(chain)), &points, image.canvas.y as f32));
                draw_mesh(canvas, image, &strip.vertices, &strip.uvs, &strip.triangles);
            }
        }
    }
}

impl Cloth {
    /// Takes its art from a new version of a sheet.
    pub(crate) fn reload(&mut self, sheet: &SpriteSheet) {
        if let Art::Sprites(playhead) | Art::Texture(playhead) = &mut self.art {
            playhead.reload(sheet);
        }
    }

    /// How far beyond its points it may be drawn, also on their way.
    fn margin(&self) -> f32 {
        32.0 + match &self.art {
            Art::Plain(width) => *width as f32,
            Art::Sprites(playhead) | Art::Texture(playhead) => playhead.frame().look.canvas.max_element() as f32,
        }
    }

    fn drawn_points(&self, moment: Moment) -> Vec<Vec2> {
        let (step, earlier) = &self.earlier;
        if *step != moment.ticks || earlier.is_empty() {
            return self.points().collect();
        }
        self.points().zip(earlier).map(|(now, &earlier)| now.lerp(earlier, 1.0 - moment.blend)).collect()
    }
}

/// The indexes of the points of links that follow on from each other.
fn points_of(chain: &[Link]) -> impl Iterator<Item = usize> {
    [chain[0].ends[0]].into_iter().chain(chain.iter().map(|link| link.ends[1]))
}

fn draw_mesh(canvas: &mut impl Canvas, image: &Look, vertices: &[Vec2], uvs: &[Vec2], triangles: &[[u16; 3]]) {
    let area = Rect::at(Vec2::ZERO, image.canvas.as_vec2());
    let mesh = Mesh { image, area, vertices, uvs, triangles, color: ColorTransform::NONE, blend: Blend::Normal };
    canvas.draw_meshes(std::iter::once(mesh), Vec2::ZERO);
}

/// Triangles along both sides of a rope.
#[derive(Default)]
struct Strip {
    vertices: Vec<Vec2>,
    uvs: Vec<Vec2>,
    triangles: Vec<[u16; 3]>,
}

impl Strip {
    /// The texture runs along all of the cloth's points, so a rope that is cut keeps its picture.
    fn add(&mut self, chain: &[usize], points: &[Vec2], width: f32) {
        for (place, &index) in chain.iter().enumerate() {
            let Ok(next) = u16::try_from(self.vertices.len() + 1) else { return };
            let [before, after] =
                [place.saturating_sub(1), (place + 1).min(chain.len() - 1)].map(|it| points[chain[it]]);
            let across = (after - before).normalize_or(Vec2::X).perp() * width / 2.0;
            let along = index as f32 / (points.len() - 1) as f32;
            self.vertices.extend([points[index] - across, points[index] + across]);
            self.uvs.extend([vec2(along, 0.0), vec2(along, 1.0)]);
            if place > 0 {
                self.triangles.extend([[next - 3, next - 1, next], [next, next - 2, next - 3]]);
            }
        }
    }
}
