//! The behaviour of an open menu: it takes the player's input, and then lays the menu out.

use std::borrow::Cow;
use std::hash::Hasher;

use super::focus;
use super::pointer::Pointer;
use super::state::{Backdrop, RunningMenu, Settings};
use super::tree::Tree;
use super::widget::{Kind, Widget};
use crate::ui::controls::{self, Controls};
use crate::ui::screen::{self, SCREEN_Z};
use crate::ui::skin::Skin;
use crate::{Behavior, Id, Name, Tick, World};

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
