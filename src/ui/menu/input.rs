//! What the player's input does to an open menu.

use super::pointer::Gesture;
use super::row::fraction;
use super::state::RunningMenu;
use super::widget::Kind;
use super::{field, focus};
use crate::ui::controls::Controls;
use crate::ui::screen;
use crate::ui::skin::play;
use crate::{Event, Id, World};

const SLIDER_STEPS: f32 = 10.0;
const POINTER_SLIDER_STEPS: f32 = 100.0;

impl RunningMenu {
    pub fn take_input(&mut self, me: Id, world: &mut World, mut controls: Controls) {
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
        // In a slow frame, a direction and a pick may come together. A mere repeat must not change what is picked.
        let moves = !(controls.accepts && controls.is_repeat);
        if moves && controls.push.y != 0.0 {
            self.navigate(world, 1, controls.push.y > 0.0, controls.is_repeat);
        } else if moves && controls.push.x != 0.0 {
            match self.focus.map(|focus| (focus, &self.tree[focus].widget.kind)) {
                // A choice of two that flickered would be of no use.
                Some((_, Kind::Toggle(_) | Kind::Choice(..))) if controls.is_repeat => {}
                Some((focus, Kind::Toggle(_) | Kind::Choice(..) | Kind::Slider(_))) => {
                    self.must_scroll_to_focus = true;
                    self.adjust(world, focus, controls.push.x);
                }
                _ => self.navigate(world, 0, controls.push.x > 0.0, controls.is_repeat),
            }
        }
        if let Some(focus) = self.focus.filter(|_| controls.accepts) {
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
    pub fn tell_of_focus(&mut self, world: &mut World) {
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
