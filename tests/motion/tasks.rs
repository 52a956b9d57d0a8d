//! Named behaviours, timers and the overlay's list of them.

use kineo::DrawList;
use kineo::prelude::*;

use crate::{one, pass};

fn note(letter: char) -> impl Fn(Id, &mut World) + Clone {
    move |_, world| world.data_mut::<String>().unwrap().push(letter)
}

#[test]
fn tasks_run_by_priority_after_their_delay_until_they_are_done_or_removed_by_name() {
    let (mut world, it) = one();
    world.set_data(String::new());
    let mut left = 2;
    let twice = Action::task(move |me, world, _| {
        note('t')(me, world);
        left -= 1;
        if left == 0 { Task::Done } else { Task::Continue }
    });
    let twice = world.attach(it, twice.after(0.15).named("twice"));
    world.attach(Id::WORLD, Action::call(note('e')).every(0.05).named("timer").with_priority(-1));
    for step in 0..5 {
        pass(&mut world, 100);
        note('|')(it, &mut world);
        if step == 3 {
            assert_eq!([it, Id::WORLD].map(|owner| world.detach_named(owner, "timer")), [0, 1]);
        }
    }
    assert_eq!((world.data::<String>().unwrap().as_str(), world.is_running(twice)), ("ee|eet|eet|ee||", false));
}

#[derive(Clone)]
struct Fuse(u32);

impl Behavior for Fuse {
    fn update(&mut self, _: Id, _: &mut World, _: &Tick) {
        self.0 -= 1;
    }

    fn is_finished(&self) -> bool {
        self.0 == 0
    }
}

#[test]
fn any_behaviour_has_a_name_and_can_finish_and_the_overlay_lists_it() {
    let (mut world, it) = one();
    world.view = View::new(320, 180);
    let glyphs = |world: &World| {
        let mut list = DrawList::new();
        list.build(world, 1.0);
        list.add_overlay(world, &Clock::new());
        list.quads().len()
    };
    let (without, fuse) = (glyphs(&world), world.attach(it, Fuse(2)));
    assert_eq!(Vec::from_iter(world.behaviors(it)), [(fuse, "Fuse")]);
    // A panel, and `it: Fuse`.
    assert_eq!(glyphs(&world), without + 1 + 7);
    assert_eq!([0; 3].map(|_| (pass(&mut world, 10), world.is_running(fuse)).1), [true, false, false]);
}

#[test]
fn a_handle_from_abandoned_steps_does_not_detach_a_behaviour_of_another_priority() {
    let (mut world, it) = one();
    let abandoned = world.clone().attach(it, Action::wait(1.0).with_priority(1));
    let kept = world.attach(it, Action::wait(1.0));
    assert_eq!((world.detach(abandoned), world.is_running(kept)), (false, true));
}
