//! The state of an open menu, and showing it.

use super::focus;
use super::layout::Layout;
use super::pointer::Pointer;
use super::row::{Row, State};
use super::tree::{ROOT, Tree};
use super::widget::Kind;
use crate::ui::outcome::Callback;
use crate::ui::parts::{self, rect};
use crate::ui::screen;
use crate::ui::skin::Skin;
use crate::{Color, GameObject2D, Id, Name, Rect, Vec2, World};

/// The least space between a menu and the edge of the screen.
const MARGIN: f32 = 4.0;
/// A menu is at least as wide as this many rows are high.
const MIN_WIDTH: f32 = 5.0;

#[derive(Clone)]
pub(super) struct Settings {
    pub anchor: Vec2,
    pub area: Option<Rect>,
    pub has_panel: bool,
    pub pauses: bool,
    /// With `None`, going back closes the menu.
    pub on_back: Option<Callback>,
}

/// The objects of a menu that belong to no widget.
#[derive(Clone, Copy)]
pub(super) struct Backdrop {
    /// The group that holds these and the widgets.
    pub contents: Id,
    shade: Id,
    panel: Id,
    highlight: Id,
}

impl Backdrop {
    /// Spawns all the objects of a menu, those of its widgets too.
    pub fn spawn(world: &mut World, menu: Id, skin: &Skin, tree: &mut Tree, has_panel: bool) -> Self {
        let contents = parts::add(world, menu, GameObject2D::group());
        let shade = GameObject2D::rectangle(0.0, 0.0).anchored(0.0, 0.0).tinted(skin.theme.colors.shade.0);
        let [shade, panel, highlight] =
            [shade, skin.panel("panel"), skin.panel("focus")].map(|part| parts::add(world, contents, part));
        world[panel].visible = has_panel;
        let outline = if has_panel { Color::CLEAR } else { skin.theme.colors.outline.0 };
        for node in &mut tree.0 {
            node.row = Row::spawn(world, contents, skin, &node.widget, outline);
            let mut bar = || ["scroll_track", "scroll_thumb"].map(|name| parts::add(world, contents, skin.panel(name)));
            node.scroll.bar = matches!(node.widget.kind, Kind::List(_)).then(&mut bar);
        }
        Self { contents, shade, panel, highlight }
    }
}

#[derive(Clone)]
pub(super) struct RunningMenu {
    pub tree: Tree,
    pub skin: Skin,
    pub settings: Settings,
    pub backdrop: Backdrop,
    pub has_shade: bool,
    /// The language that the widths of its controls were reserved for.
    pub language: Name,
    pub focus: Option<usize>,
    /// The last widget that has been told of its focus.
    pub told_of_focus: Option<usize>,
    pub must_scroll_to_focus: bool,
    /// For how many seconds the field with the focus has been typed into, if it is.
    pub typing_time: Option<f32>,
    /// What going back puts into that field again.
    pub words_before_typing: String,
    pub pointer: Pointer,
}

impl RunningMenu {
    pub fn lay_out(&mut self, world: &mut World) {
        let Self { tree, skin, settings, .. } = self;
        let language = world.language();
        if std::mem::replace(&mut self.language, language) != self.language {
            for node in &mut tree.0 {
                node.row.reserve_width(world, skin, &node.widget);
            }
        }
        tree.ask_conditions(world);
        if self.focus.is_none_or(|focus| !tree.can_focus(focus)) {
            self.focus = focus::first(tree, self.focus);
            self.must_scroll_to_focus = true;
            if self.typing_time.take().is_some() {
                world.input.set_typing(false);
            }
        }

        let [near, far] = if settings.has_panel { skin.insets } else { [Vec2::ZERO; 2] };
        let area = settings.area.unwrap_or_else(|| screen::area(world).grown(-MARGIN));
        let room = Rect::between(area.min() + near, area.max() - far);
        let min_width = (MIN_WIDTH * skin.row_height()).min(room.width);
        let mut layout = Layout { world, skin, tree };
        layout.measure(ROOT, room.size());
        if let Some(focus) = self.focus.filter(|_| std::mem::take(&mut self.must_scroll_to_focus)) {
            layout.scroll_to(focus);
        }
        let size = layout.tree[ROOT].size.max(Vec2::new(min_width, 0.0));
        let inside = rect((room.min() + (room.size() - size) * settings.anchor).floor(), size);
        layout.arrange(ROOT, inside, true);

        let Backdrop { shade, panel, .. } = self.backdrop;
        parts::cover(world, panel, Rect::between(inside.min() - near, inside.max() + far));
        // It reaches past the screen, in case the game slides the menu in.
        let screen = screen::area(world);
        parts::cover(world, shade, screen.grown(screen.size().max_element()));
        world[shade].visible = self.has_shade;
        self.show_widgets(world);
    }

    fn show_widgets(&mut self, world: &mut World) {
        let highlighted = self.focus.map(|focus| &self.tree[focus]).filter(|node| node.is_shown);
        world[self.backdrop.highlight].visible = highlighted.is_some();
        // Among toggles and sliders, buttons line up with their words.
        let has_controls =
            self.tree.0.iter().any(|node| node.widget.kind.has_control() || node.widget.detail.is_some());
        if let Some(node) = highlighted {
            // With no panel, nothing else shows how wide the menu is.
            let spare = if self.settings.has_panel || has_controls { 0.0 } else { node.area.width - node.size.x };
            let inset = Vec2::X * (spare / 2.0).floor();
            parts::cover(
                world,
                self.backdrop.highlight,
                rect(node.area.min() + inset, node.area.size() - Vec2::X * spare),
            );
        }
        for index in self.tree.indexes() {
            let is_in_row = self.tree[index].parent.is_some_and(|it| matches!(self.tree[it].widget.kind, Kind::Row));
            let is_focused = self.focus == Some(index);
            let node = &mut self.tree[index];
            let state = State {
                is_enabled: node.is_enabled,
                is_focused,
                typing_time: self.typing_time.filter(|_| is_focused),
                button_alignment: if has_controls && !is_in_row { 0.0 } else { 0.5 },
            };
            if node.is_shown {
                node.row.show(world, &self.skin, &node.widget, node.area, state)
            } else {
                node.row.hide(world)
            }
            for part in node.scroll.bar.into_iter().flatten().filter(|_| !node.is_present) {
                world[part].visible = false;
            }
        }
    }
}
