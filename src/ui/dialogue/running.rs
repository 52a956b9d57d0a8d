//! The behaviour of an open dialogue box.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};

use super::view::View;
use crate::ui::controls::{self, Controls};
use crate::ui::menu::{Menu, Widget};
use crate::ui::screen::{self, SCREEN_Z};
use crate::ui::skin::{Skin, play};
use crate::ui::theme::Place;
use crate::{Behavior, Conversation, Event, Id, Line, Name, Sound, Tick, World};

/// There is a sound for one letter in this many.
const LETTERS_PER_SOUND: f32 = 3.0;
/// A box with a portrait is about as high as this many rows.
const BOX_ROWS: f32 = 4.5;
/// Skipping to the end gives up after this many lines and commands, since a script may go round for ever.
const MAX_SKIPPED: usize = 10_000;

#[derive(Clone, Debug)]
pub(super) struct Settings {
    pub title: Name,
    pub pauses: bool,
}

/// Each open box, after the object that it was opened for. Some may be gone.
#[derive(Clone, Default)]
struct OpenBoxes(Vec<(Id, Id)>);

/// The index of the choice that the player has picked. The menu of choices leaves it on the box.
#[derive(Clone, Copy)]
struct Picked(Option<usize>);

/// The box that is open for that object, if there is one.
pub(super) fn shown_for(world: &World, owner: Id) -> Option<Id> {
    let mut boxes = world.data::<OpenBoxes>()?.0.iter().rev();
    boxes.find(|&&(other, screen)| other == owner && world.get(screen).is_some()).map(|&(_, screen)| screen)
}

pub(super) fn open(world: &mut World, owner: Id, settings: &Settings) {
    let Some(conversation) = world.attempt(|world| Conversation::start(world, &settings.title, owner)) else { return };
    controls::bind_actions(&mut world.input);
    let screen = screen::open(world, SCREEN_Z);
    world[screen].set_data(Picked(None));
    let mut boxes = world.data::<OpenBoxes>().cloned().unwrap_or_default();
    boxes.0.retain(|&(_, screen)| world.get(screen).is_some());
    boxes.0.push((owner, screen));
    world.set_data(boxes);
    if settings.pauses {
        screen::pause(world, screen);
    }

    // The box goes where it does not hide the one who talks.
    let skin = Skin::load(world);
    let is_low = |y: f32| y > screen::area(world).height - BOX_ROWS * skin.row_height();
    let would_hide =
        world.get(owner).is_some_and(|it| !it.fixed_to_screen && is_low(world.view.to_screen(it.position).y));
    let place = skin.theme.dialogue_place;
    let is_at_top = place == Place::Top || place == Place::Auto && would_hide;
    let mut running = RunningDialogue {
        view: View::spawn(world, screen, &skin, is_at_top),
        skin,
        owner,
        conversation,
        is_at_top,
        line: None,
        choices: None,
        is_skipping: false,
        sounded_letters: 0.0,
    };
    running.present(screen, world, true);
    world.attach(screen, running);
}

/// Ends the box that is open for that object, if there is one.
pub(super) fn skip_to_end(owner: Id, world: &mut World) {
    if let Some(behavior) = shown_for(world, owner).and_then(|screen| world.behavior_of::<RunningDialogue>(screen)) {
        world.finish(behavior);
    }
}

/// The game has no input during a dialogue, but may open its pause menu over it.
fn pass_pause_on(world: &mut World) {
    world.emit(Event::Pressed("pause".into()));
}

#[derive(Clone)]
struct RunningDialogue {
    conversation: Conversation,
    owner: Id,
    skin: Skin,
    view: View,
    is_at_top: bool,
    /// What the box shows.
    line: Option<Line>,
    /// The menu of choices while it is open, with what it shows.
    choices: Option<(Id, Vec<Line>)>,
    /// Whether it goes on by itself up to the next choice.
    is_skipping: bool,
    /// How many letters had been revealed at the last sound.
    sounded_letters: f32,
}

impl RunningDialogue {
    /// Returns whether it has moved on to another line.
    fn take_input(&mut self, world: &mut World, controls: &Controls) -> bool {
        if controls.pauses {
            pass_pause_on(world);
            return false;
        }
        self.is_skipping |= controls.skips;
        let goes_on = controls.accepts || controls.is_pointer_pressed;
        if !world[self.view.words].is_revealed() {
            if goes_on || self.is_skipping {
                world[self.view.words].set_revealed_letters(f32::INFINITY);
            }
            if !self.is_skipping {
                return false;
            }
        }
        if (goes_on || self.is_skipping) && self.view.has_more_pages(world) {
            self.view.turn_page();
            self.sounded_letters = -LETTERS_PER_SOUND;
            return false;
        }
        let moves_on =
            self.is_skipping && self.conversation.choices().is_empty() || goes_on && self.conversation.can_advance();
        if moves_on {
            self.conversation.advance(world);
        }
        moves_on && self.conversation.can_advance()
    }

    /// Makes the box and the choices agree with the conversation. `is_new` says that a line is new even if it is the same.
    fn present(&mut self, me: Id, world: &mut World, is_new: bool) {
        if is_new || self.line.as_ref() != self.conversation.line() {
            self.line = self.conversation.line().cloned();
            self.view.show(world, &self.skin, self.line.as_ref());
            self.sounded_letters = -LETTERS_PER_SOUND;
        }
        self.view.lay_out(world, &self.skin, self.conversation.can_advance());

        let is_read = self.line.is_none() || world[self.view.words].is_revealed() && !self.view.has_more_pages(world);
        let wanted = if is_read { self.conversation.choices() } else { &[] };
        // The game may have closed the menu with all others.
        if let Some((menu, _)) = self.choices.take_if(|(menu, shown)| shown != wanted || world.get(*menu).is_none()) {
            world.despawn(menu);
        }
        if self.choices.is_none() && !wanted.is_empty() && world.input_owner() == Some(me) {
            self.choices = Some((self.open_choices(me, world), wanted.to_vec()));
            self.is_skipping = false;
        }
    }

    fn open_choices(&self, me: Id, world: &mut World) -> Id {
        let button = |(index, choice): (usize, &Line)| {
            Widget::button(choice.text.clone(), move |world| world[me].set_data(Picked(Some(index)))).closing()
        };
        let (room, corner) = self.view.room_for_choices(world);
        let menu = Menu::new(self.conversation.choices().iter().enumerate().map(button));
        let go_back = |world: &mut World| {
            if world.input_owner().and_then(|menu| Controls::read(world, menu)).is_some_and(|it| it.pauses) {
                pass_pause_on(world);
            }
        };
        let menu = menu.within(room).anchored(corner.x, corner.y).on_back(go_back).open(world);
        world.attempt(|world| world.join(menu, me));
        menu
    }

    fn play_letter_sound(&mut self, world: &mut World) {
        let words = &world[self.view.words];
        let letters = words.revealed_letters();
        let sound = &self.skin.theme.sounds.letter;
        if !words.is_revealed()
            && letters > 0.0
            && letters >= self.sounded_letters + LETTERS_PER_SOUND
            && !sound.is_empty()
        {
            self.sounded_letters = letters;
            world.play_sound(Sound::new(sound).with_volume(0.5).with_pitch_variation(0.08));
        }
    }

    fn close(&self, me: Id, world: &mut World) {
        screen::close(world, me);
        world.emit(Event::game(self.owner, "dialogue_ended", 0.0));
    }
}

impl Behavior for RunningDialogue {
    fn update(&mut self, me: Id, world: &mut World, tick: &Tick) {
        let mut is_new = self.skin.is_outdated();
        if is_new {
            world.despawn(self.view.contents);
            self.skin = Skin::load(world);
            self.view = View::spawn(world, me, &self.skin, self.is_at_top);
        }
        let picked = world[me].data_mut::<Picked>().and_then(|picked| picked.0.take());
        if let Some(index) = picked {
            self.choices = None;
            self.conversation.choose(world, index);
            is_new = true;
        } else if let Some(controls) = Controls::read(world, me) {
            let was_ready = self.conversation.can_advance();
            self.conversation.update(world, tick);
            // A line that has only just come after a command is yet to be shown.
            if was_ready || !self.conversation.can_advance() {
                is_new |= self.take_input(world, &controls);
            } else {
                is_new = true;
            }
            self.play_letter_sound(world);
        } else if self.choices.is_some() {
            // Under any other screen it waits. Under its own choices, it still follows its files.
            self.conversation.update(world, tick);
        }
        if self.conversation.is_over() {
            if picked.is_none() && !self.is_skipping {
                play(world, &self.skin.theme.sounds.r#move);
            }
            return self.close(me, world);
        }
        self.present(me, world, is_new);
    }

    fn finish(&mut self, me: Id, world: &mut World) {
        for _ in 0..MAX_SKIPPED {
            if self.conversation.is_over() || !self.conversation.choices().is_empty() {
                break;
            }
            self.conversation.advance(world);
        }
        self.close(me, world);
    }

    fn hash_state(&self, mut hasher: &mut dyn Hasher) {
        self.conversation.hash(&mut hasher);
    }

    fn name(&self) -> Cow<'static, str> {
        "dialogue box".into()
    }
}
