//! Zoom and pan, at scales that keep the art's pixels square and even.

use egui::{Event, PointerButton, Pos2, Rect, Response, Ui, Vec2, pos2, vec2};

/// The zoom levels, in screen pixels for each pixel of the art.
const ZOOMS: [f32; 28] = [
    0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0,
    10.0, 12.0, 16.0, 24.0, 32.0, 64.0,
];
/// Points left free around what is fitted.
const MARGIN: f32 = 20.0;

#[derive(Default)]
pub struct Camera {
    /// An index into [`ZOOMS`].
    zoom: usize,
    /// The place in the art that is in the middle of the view.
    middle: Pos2,
    mode: Mode,
    /// Notches of the wheel that do not add up to a whole step yet.
    wheel: f32,
}

#[derive(Default, PartialEq, Eq)]
enum Mode {
    /// It keeps its whole subject in view.
    #[default]
    Fitting,
    /// It stays still while its subject is edited.
    Held,
    /// The user has zoomed or panned.
    Manual,
}

impl Camera {
    pub fn fit(&mut self) {
        self.mode = Mode::Fitting;
    }

    pub fn hold(&mut self) {
        if self.mode == Mode::Fitting {
            self.mode = Mode::Held;
        }
    }

    pub fn release(&mut self) {
        if self.mode == Mode::Held {
            self.mode = Mode::Fitting;
        }
    }

    pub fn shift(&mut self, by: Vec2) {
        self.middle += by;
    }

    pub fn zoom_by(&mut self, steps: isize) {
        self.zoom = self.zoom.saturating_add_signed(steps).min(ZOOMS.len() - 1);
        self.mode = Mode::Manual;
    }

    pub fn percent(&self) -> f32 {
        ZOOMS[self.zoom] * 100.0
    }

    /// Zooms by the wheel and pans by drags, and returns the transform with which to draw `subject`.
    pub fn update(&mut self, ui: &Ui, view: &Response, subject: Rect, can_pan_with_primary: bool) -> Transform {
        let density = ui.pixels_per_point();
        if self.mode == Mode::Fitting {
            let room = ((view.rect.size() - Vec2::splat(2.0 * MARGIN)) * density / subject.size()).min_elem();
            self.zoom = ZOOMS.iter().rposition(|&it| it <= room.min(32.0)).unwrap_or(0);
            self.middle = subject.center();
        }
        if view.dragged() && (can_pan_with_primary || !view.dragged_by(PointerButton::Primary)) {
            self.middle -= view.drag_delta() * density / ZOOMS[self.zoom];
            self.mode = Mode::Manual;
        }
        if let Some(mouse) = view.hover_pos() {
            let notches = |event: &Event| if let Event::MouseWheel { delta, .. } = event { delta.y } else { 0.0 };
            self.wheel += ui.input(|input| input.events.iter().map(notches).sum::<f32>());
            if self.wheel.abs() >= 1.0 {
                // The pixel under the mouse stays there.
                let offset = (mouse - view.rect.center()) * density;
                let before = ZOOMS[self.zoom];
                self.zoom_by(self.wheel as isize);
                self.middle += offset / before - offset / ZOOMS[self.zoom];
                self.wheel = self.wheel.fract();
            }
        }
        let scale = ZOOMS[self.zoom] / density;
        Transform { origin: view.rect.center() - self.middle.to_vec2() * scale, scale: Vec2::splat(scale) }
            .aligned(density)
    }
}

/// Maps the art's pixels to the window's points.
#[derive(Clone, Copy)]
pub struct Transform {
    origin: Pos2,
    /// Negative along x when mirrored.
    scale: Vec2,
}

impl Transform {
    /// The transform for a canvas whose `pivot` lies at this one's origin.
    pub fn around_pivot(self, pivot: kineo::Vec2, is_flipped: bool, density: f32) -> Self {
        let scale = if is_flipped { self.scale * vec2(-1.0, 1.0) } else { self.scale };
        Self { origin: self.origin - vec2(pivot.x, pivot.y) * scale, scale }.aligned(density)
    }

    fn aligned(self, density: f32) -> Self {
        Self { origin: (self.origin * density).round() / density, ..self }
    }

    /// Points for each pixel of the art.
    pub fn scale(&self) -> f32 {
        self.scale.y
    }

    pub fn point(&self, at: kineo::Vec2) -> Pos2 {
        self.origin + vec2(at.x, at.y) * self.scale
    }

    pub fn rect(&self, rect: kineo::Rect) -> Rect {
        Rect::from_two_pos(self.point(rect.min()), self.point(rect.max()))
    }

    pub fn pixel(&self, at: Pos2) -> kineo::Vec2 {
        let at = (at - self.origin) / self.scale;
        kineo::vec2(at.x, at.y)
    }
}

pub fn to_egui(rect: kineo::Rect) -> Rect {
    Rect::from_min_size(pos2(rect.x, rect.y), vec2(rect.width, rect.height))
}
