//! The behaviour of an open menu: it takes the player's input, and then lays the menu out.

use std::borrow::Cow;
use std::hash::Hasher;

use super::layout::Layout;
use super::pointer::{Gesture, Pointer};
use super::row::{Row, State, fraction};
use super::tree::{ROOT, Tree};
use super::widget::{Kind, Widget};
use super::{field, focus};
use crate::ui::controls::{self, Controls};
use crate::ui::outcome::Callback;
use crate::ui::parts::{self, rect};
use crate::ui::screen::{self, SCREEN_Z};
use crate::ui::skin::{Skin, play};
use crate::{Behavior, Color, Event, GameObject2D, Id, Name, Rect, Tick, Vec2, World};

/// The least space between a menu and the edge of the screen.
const MARGIN: f32 = 4.0;
/// A menu is at least as wide as this many rows are high.
const MIN_WIDTH: f32 = 5.0;
const SLIDER_STEPS: f32 = 10.0;
const POINTER_SLIDER_STEPS: f32 = 100.0;

#[derive(Clone)]
pub(super) struct Settings {
    pub anchor: Vec2,
    pub area: Option<Rect>,
    pub has_panel: bool,
    pub pauses: bool,
    /// With `None`, going back closes the menu.
    pub on_back: Option<Callback>,
}

/// The menus that have been opened, from the lowest. Some may be gone.
#[derive(Clone, Default)]
struct OpenMenus(Vec<Id>);

pub(super) fn open(world: &mut World, root: Widget, settings: Settings) -> Id {
    controls::bind_actions(&mut world.input);
    let mut menus = world.data::<OpenMenus>().cloned().unwrap_or_default();
    menus.0.retain(|&menu| world.get(menu).is_some());
    let has_shade = settings.pauses || world.input_owner().is_some_and(|below| menus.0.contains(&below));
    let menu = screen::open(world, SCREEN_Z);
    menus.0.push(menu);
    world.set_data(menus);
    if settings.pauses {
        screen::pause(world, menu);
    }

    let mut tree = Tree::new(root);
    if tree.0.iter().any(|node| matches!(node.widget.kind, Kind::Field { .. } | Kind::Rebind(_))) {
        screen::when_gone(world, menu, |world, _| {
            world.input.set_typing(false);
            world.input.cancel_rebinding();
        });
    }
    let skin = Skin::load(world);
    let mut running = RunningMenu {
        backdrop: Backdrop::spawn(world, menu, &skin, &mut tree, settings.has_panel),
        tree,
        skin,
        settings,
        has_shade,
        language: Name::default(),
        focus: None,
        told_of_focus: None,
        must_scroll_to_focus: true,
        words_before_typing: String::new(),
        typing_time: None,
        pointer: Pointer::default(),
    };
    running.lay_out(world);
    running.tell_of_focus(world);
    world.attach(menu, running);
    menu
}

pub(super) fn close_all(world: &mut World) {
    for menu in world.data_mut().map(std::mem::take::<OpenMenus>).unwrap_or_default().0 {
        screen::close(world, menu);
    }
}

/// The objects of a menu that belong to no widget.
#[derive(Clone, Copy)]
struct Backdrop {
    /// The group that holds these and the widgets.
    contents: Id,
    shade: Id,
    panel: Id,
    highlight: Id,
}

impl Backdrop {
    /// Spawns all the objects of a menu, those of its widgets too.
    fn spawn(world: &mut World, menu: Id, skin: &Skin, tree: &mut Tree, has_panel: bool) -> Self {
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
struct RunningMenu {
    tree: Tree,
    skin: Skin,
    settings: Settings,
    backdrop: Backdrop,
    has_shade: bool,
    /// The language that the widths of its controls were reserved for.
    language: Name,
    focus: Option<usize>,
    /// The last widget that has been told of its focus.
    told_of_focus: Option<usize>,
    must_scroll_to_focus: bool,
    /// For how many seconds the field with the focus has been typed into, if it is.
    typing_time: Option<f32>,
    /// What going back puts into that field again.
    words_before_typing: String,
    pointer: Pointer,
}

/// Laying out.
impl RunningMenu {
    fn lay_out(&mut self, world: &mut World) {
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

/// Taking input.
impl RunningMenu {
    fn take_input(&mut self, me: Id, world: &mut World, mut controls: Controls) {
        controls.pointer = (controls.pointer - world[me].position) / world[me].scale;
        if let Some(field) = self.focus.filter(|_| self.typing_time.is_some()) {
            return self.type_into(me, world, field, &controls);
        }
        let gesture = self.pointer.update(&mut self.tree, &controls, self.skin.row_height());
        match gesture {
            Some(Gesture::Hover(widget)) => self.move_focus(world, widget),
            Some(Gesture::Slide(slider, value)) => {
                self.move_focus(world, slider);
                self.slide(world, slider, (fraction(value) * POINTER_SLIDER_STEPS).round() / POINTER_SLIDER_STEPS);
            }
            Some(Gesture::Pick(widget) | Gesture::StepBack(widget)) if !self.tree.can_focus(widget) => {
                play(world, &self.skin.theme.sounds.refuse);
            }
            Some(Gesture::StepBack(widget)) => {
                self.focus = Some(widget);
                self.adjust(world, widget, -1.0);
            }
            Some(Gesture::Pick(widget)) => {
                self.focus = Some(widget);
                self.pick(me, world, widget);
            }
            Some(Gesture::TapOutside) if self.settings.has_panel => self.go_back(me, world),
            Some(Gesture::TapOutside) => {}
            None if controls.goes_back => self.go_back(me, world),
            None => self.take_keys(me, world, &controls),
        }
    }

    fn take_keys(&mut self, me: Id, world: &mut World, controls: &Controls) {
        if controls.push.y != 0.0 {
            self.navigate(world, 1, controls.push.y > 0.0, controls.is_repeat);
        } else if controls.push.x != 0.0 {
            match self.focus.map(|focus| (focus, &self.tree[focus].widget.kind)) {
                // A choice of two that flickered would be of no use.
                Some((_, Kind::Toggle(_) | Kind::Choice(..))) if controls.is_repeat => {}
                Some((focus, Kind::Toggle(_) | Kind::Choice(..) | Kind::Slider(_))) => {
                    self.must_scroll_to_focus = true;
                    self.adjust(world, focus, controls.push.x);
                }
                _ => self.navigate(world, 0, controls.push.x > 0.0, controls.is_repeat),
            }
        } else if let Some(focus) = self.focus.filter(|_| controls.accepts) {
            // What has been scrolled out of sight is shown first, and not picked unseen.
            self.must_scroll_to_focus = true;
            if self.tree[focus].is_shown {
                self.pick(me, world, focus);
            }
        }
    }

    /// Past the last widget, a list scrolls on to its end. Only then does a new press go round to the first.
    fn navigate(&mut self, world: &mut World, axis: usize, is_forward: bool, is_repeat: bool) {
        let mut next = self.focus.and_then(|from| focus::next(&self.tree, from, axis, is_forward));
        if next.is_none() {
            let is_free = |&list: &usize| {
                let holds = |widget| self.tree.ancestors(widget).any(|(container, _)| container == list);
                self.focus.is_some_and(holds) || !self.tree.indexes().any(|it| self.tree.can_focus(it) && holds(it))
            };
            let lists = Vec::from_iter(self.tree.scrolling_lists().rev().filter(is_free));
            if axis == 1 && lists.into_iter().any(|list| self.tree.scroll(list, if is_forward { 1 } else { -1 })) {
                return;
            }
            next =
                self.focus.filter(|_| !is_repeat).and_then(|from| focus::wrapped(&self.tree, from, axis, is_forward));
        }
        if let Some(next) = next {
            self.move_focus(world, next);
            self.must_scroll_to_focus = true;
        }
    }

    fn move_focus(&mut self, world: &mut World, widget: usize) {
        if self.tree.can_focus(widget) && self.focus.replace(widget) != Some(widget) {
            play(world, &self.skin.theme.sounds.r#move);
        }
    }

    fn go_back(&mut self, me: Id, world: &mut World) {
        match &self.settings.on_back {
            Some(back) => back(world),
            None => {
                play(world, &self.skin.theme.sounds.back);
                screen::close(world, me);
            }
        }
    }

    fn pick(&mut self, me: Id, world: &mut World, index: usize) {
        let widget = self.tree[index].widget.clone();
        if widget.closes {
            screen::close(world, me);
        }
        match &widget.kind {
            Kind::Toggle(_) | Kind::Choice(..) => return self.adjust(world, index, 1.0),
            Kind::Field { value, .. } => {
                self.words_before_typing = (value.get)(world);
                world.input.set_typing(true);
                self.typing_time = Some(0.0);
            }
            Kind::Rebind(action) => world.input.start_rebinding(action),
            Kind::Button(_) => self.announce(world, index, 0.0),
            _ => return,
        }
        play(world, &self.skin.theme.sounds.accept);
        if let Kind::Button(chosen) = &widget.kind {
            chosen(world);
        }
    }

    /// Moves a value one step, to the left for −1 and to the right for 1.
    fn adjust(&mut self, world: &mut World, index: usize, direction: f32) {
        let widget = self.tree[index].widget.clone();
        let value = match &widget.kind {
            Kind::Slider(value) => {
                let steps = (fraction((value.get)(world)) * SLIDER_STEPS).round() + direction;
                if self.slide(world, index, fraction(steps / SLIDER_STEPS)) {
                    play(world, &self.skin.theme.sounds.r#move);
                }
                return;
            }
            Kind::Toggle(value) => {
                let is_on = !(value.get)(world);
                (value.set)(world, is_on);
                f32::from(is_on)
            }
            Kind::Choice(options, value) if !options.is_empty() => {
                let step = if direction > 0.0 { 1 } else { options.len() - 1 };
                let chosen = ((value.get)(world).min(options.len() - 1) + step) % options.len();
                (value.set)(world, chosen);
                chosen as f32
            }
            _ => return,
        };
        play(world, &self.skin.theme.sounds.r#move);
        self.announce(world, index, value);
    }

    /// Returns whether the value has changed.
    fn slide(&self, world: &mut World, index: usize, to: f32) -> bool {
        let Kind::Slider(value) = &self.tree[index].widget.kind else { return false };
        let has_changed = (value.get)(world) != to;
        if has_changed {
            (value.set)(world, to);
            self.announce(world, index, to);
        }
        has_changed
    }

    fn type_into(&mut self, me: Id, world: &mut World, index: usize, controls: &Controls) {
        let Kind::Field { max_length, value } = &self.tree[index].widget.kind else { return };
        let before = (value.get)(world);
        let mut words = before.clone();
        world.read_captured_input(me, |input| input.type_into(&mut words, *max_length));
        if matches!(world.input.last_device(), crate::Device::Pad(_)) {
            field::edit(&mut words, controls.push, *max_length);
        }
        words.retain(|character| before.contains(character) || self.skin.can_show(character));
        if controls.goes_back {
            words.clone_from(&self.words_before_typing);
        }
        if words != before {
            (value.set)(world, words);
            self.announce(world, index, 0.0);
            self.typing_time = Some(0.0);
        }
        if controls.accepts || controls.goes_back || controls.is_pointer_pressed {
            world.input.set_typing(false);
            self.typing_time = None;
            let sounds = &self.skin.theme.sounds;
            play(world, if controls.goes_back { &sounds.back } else { &sounds.accept });
        }
    }

    /// Calls the closure of the widget that has got the focus. The menu may be gone afterwards.
    fn tell_of_focus(&mut self, world: &mut World) {
        let is_new = std::mem::replace(&mut self.told_of_focus, self.focus) != self.focus;
        if let Some(focused) = self.focus.filter(|_| is_new).and_then(|it| self.tree[it].widget.on_focus.as_ref()) {
            focused(world);
        }
    }

    fn announce(&self, world: &mut World, index: usize, value: f32) {
        if let Some(name) = &self.tree[index].widget.name {
            world.emit(Event::game(Id::WORLD, name, value));
        }
    }
}

impl Behavior for RunningMenu {
    fn update(&mut self, me: Id, world: &mut World, tick: &Tick) {
        if self.skin.is_outdated() {
            world.despawn(self.backdrop.contents);
            self.skin = Skin::load(world);
            self.backdrop = Backdrop::spawn(world, me, &self.skin, &mut self.tree, self.settings.has_panel);
            self.language = Name::default();
        }
        self.typing_time = self.typing_time.map(|time| time + tick.seconds());
        match Controls::read(world, me) {
            Some(controls) if world.input.rebinding().is_none() => {
                self.tree.ask_conditions(world);
                self.focus =
                    self.focus.filter(|&it| self.tree.can_focus(it)).or_else(|| focus::first(&self.tree, self.focus));
                let ticks = world.ticks();
                self.take_input(me, world, controls);
                // A button may have put another world in the place of this one.
                if world.ticks() != ticks || world.get(self.backdrop.contents).is_none() {
                    return;
                }
            }
            _ => {
                self.pointer.let_go();
                if self.typing_time.take().is_some() {
                    world.input.set_typing(false);
                }
            }
        }
        self.lay_out(world);
        self.tell_of_focus(world);
    }

    fn hash_state(&self, hasher: &mut dyn Hasher) {
        hasher.write_u64(self.focus.map_or(u64::MAX, |focus| focus as u64));
    }

    fn name(&self) -> Cow<'static, str> {
        "menu".into()
    }
}
