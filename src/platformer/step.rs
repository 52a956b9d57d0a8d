//! One step of the controller, from top to bottom.

use super::animator::{Animator, Pose};
use super::arc::{JumpArc, Motion};
use super::intent::{Intent, Presses};
use super::memory::{Ladder, Memory};
use super::settings::PlatformerSettings;
use crate::{Body, Event, Id, Rect, Vec2, World, vec2};

/// A distance in pixels that is too small to matter, but larger than rounding errors.
const EPSILON: f32 = 0.02;
/// The same for time, in seconds, so that six sixtieths of a second use up a tenth.
const TIME_EPSILON: f32 = 1e-5;
/// The same for speed, in pixels a second.
pub(super) const SPEED_EPSILON: f32 = 0.05;
/// How far a wall can move away, in pixels, before a slide down it ends.
const WALL_GRIP: f32 = 2.0;
/// After it drops through a slope, the object falls at least as fast as the slope descends for this many seconds.
const DROP_TIME: f32 = 0.25;
/// The seconds after a jump off a ladder in which it cannot grab one.
const REGRAB_TIME: f32 = 0.2;
/// With more than this share of its body under water, it floats, and can jump as if it stood.
const MIN_SWIMMING_DEPTH: f32 = 0.2;
/// More than the gradient of any floor or ceiling.
const MAX_GRADIENT: f32 = 1.25;

/// Everything that one object's controller works with in one step. In the comments here, "it" is that object.
pub(super) struct ControllerStep<'a> {
    pub me: Id,
    pub world: &'a mut World,
    pub settings: &'a PlatformerSettings,
    pub memory: &'a mut Memory,
    pub animator: &'a mut Animator,
    pub intent: Intent,
    pub presses: Presses,
    pub seconds: f32,
}

impl ControllerStep<'_> {
    pub fn run(mut self) {
        self.check_for_teleport();
        self.check_for_throw();
        self.check_ground();
        self.grab_or_leave_ladder();
        self.grab_or_leave_rope();
        let is_in_water = self.world.submerged(self.me) > MIN_SWIMMING_DEPTH;
        if is_in_water {
            self.restore_jumps_and_dashes();
        }
        self.start_dash();
        self.jump();
        if self.memory.is_on_rope {
            return self.swing();
        }

        // What floats has the world's gravity, which is what the water lifts it against.
        let floats =
            is_in_water && !self.memory.is_jumping && self.memory.dash_timer <= 0.0 && self.memory.ladder.is_none();
        let [x, y] = match self.memory.ladder {
            _ if self.memory.dash_timer > 0.0 => self.dash(),
            Some(ladder) => self.climb(ladder),
            None if floats => self.swim(),
            None => self.run_and_fall(self.motions()),
        };
        let velocity = vec2(x.speed, y.speed);
        let distance = vec2(x.distance, y.distance);
        self.correct_corner(distance);

        // The body ends the step at this velocity, and the shift makes up for how that changed along the way.
        let object = &mut self.world[self.me];
        object.velocity = velocity;
        self.memory.velocity = Some(velocity);
        if let Some(body) = object.body_mut() {
            if !floats {
                body.ignore_gravity();
            }
            body.shift(distance - velocity * self.seconds);
        }
        self.grip_ladder();
        self.animate();
        self.count_down_timers();
    }

    fn body_is(&self, test: impl Fn(&Body) -> bool) -> bool {
        self.world[self.me].body().is_some_and(test)
    }

    fn velocity(&mut self) -> &mut Vec2 {
        &mut self.world[self.me].velocity
    }

    fn drop_through(&mut self) {
        if let Some(body) = self.world[self.me].body_mut() {
            body.drop_through();
        }
    }

    /// −1 for left, and 1 for right.
    fn facing(&self) -> f32 {
        self.world[self.me].facing()
    }

    /// Whether it is on the ground, and the game has not just thrown it upward, as a spring does.
    fn is_standing(&self) -> bool {
        self.body_is(Body::on_ground) && self.world[self.me].velocity.y >= 0.0
    }

    /// Whether it would fall short along the direction of any of those moves, if it made them in turn.
    fn is_blocked(&self, moves: &[Vec2]) -> bool {
        let shortfall = moves.iter().sum::<Vec2>() - self.world.trial_move(self.me, moves);
        moves.iter().any(|motion| shortfall.dot(motion.normalize_or_zero()) > EPSILON / 2.0)
    }

    fn check_ground(&mut self) {
        // A body that was put on the ground stands there from its first step.
        let is_placed =
            self.world[self.me].velocity.y == 0.0 && self.memory.ladder.is_none() && self.memory.coyote_timer <= 0.0;
        if self.is_standing() || is_placed && self.is_blocked(&[vec2(0.0, EPSILON)]) {
            self.match_ground_speed();
            self.restore_jumps_and_dashes();
        } else if self.memory.ladder.is_none() {
            // Walking off a platform keeps its speed sideways. Its lift is kept for a jump in coyote time.
            self.velocity().x += self.inherit_drift();
        }
        if self.body_is(Body::on_ground) && !self.is_standing() && !self.memory.is_jumping {
            // A jump would only take away from a spring's throw.
            self.memory.coyote_timer = 0.0;
        }
        self.memory.is_jumping &= self.world[self.me].velocity.y < 0.0;
    }

    /// Gives back the jumps and dashes that it has used. The ground and ladders do this, but walls do not.
    fn restore_jumps_and_dashes(&mut self) {
        // This step itself always counts, even with no coyote time.
        self.memory.coyote_timer = (self.settings.coyote_time + self.seconds).max(2.0 * TIME_EPSILON);
        self.memory.air_jumps = 0;
        self.memory.wall_jumps = 0;
        self.memory.drop_timer = 0.0;
        if self.memory.dash_timer <= 0.0 {
            self.memory.dashes = 0;
        }
    }

    fn start_dash(&mut self) {
        let facing = vec2(self.facing(), 0.0);
        let settings = self.settings;
        let memory = &mut *self.memory;
        if !self.presses.dash
            || memory.dashes >= settings.dashes
            || memory.dash_cooldown_timer > 0.0
            || settings.dash_time <= 0.0
        {
            return;
        }
        self.world[self.me].velocity = self.intent.steer.normalize_or(facing) * settings.dash_speed;
        memory.dash_timer = settings.dash_time;
        memory.dash_cooldown_timer = settings.dash_cooldown;
        memory.dashes += 1;
        memory.ladder = None;
        memory.is_jumping = false;
        memory.wall_jump_timer = 0.0;
        memory.drift = 0.0;
        self.let_go_of_rope();
        self.world.emit(Event::game(self.me, "dash", 0.0));
    }

    /// The side, −1 or 1, of a wall near enough to jump off.
    fn wall_to_jump_off(&self) -> Option<f32> {
        let settings = self.settings;
        let is_allowed = settings.wall_jump_speed > 0.0
            && settings.wall_jump_limit.is_none_or(|limit| self.memory.wall_jumps < limit);
        let facing = self.facing();
        [facing, -facing]
            .into_iter()
            .find(|&side| is_allowed && self.has_wall(side, settings.wall_jump_reach + EPSILON))
    }

    /// Whether there is a wall within reach on that side. An overhang counts as a ceiling, and not as a wall.
    fn has_wall(&self, side: f32, reach: f32) -> bool {
        let across = vec2(side * reach, 0.0);
        let reached = |moves: &[Vec2]| self.world.trial_move(self.me, moves).x * side;
        self.is_blocked(&[across]) && reached(&[across, Vec2::NEG_Y]) > reached(&[across]) - EPSILON
    }

    fn jump(&mut self) {
        let settings = self.settings;
        let steer = self.intent.steer;
        if self.presses.jump {
            self.memory.jump_buffer_timer = settings.jump_buffer.max(2.0 * TIME_EPSILON);
        }
        if self.memory.jump_buffer_timer <= 0.0 {
            return;
        }
        if settings.drop_through && steer.y > 0.0 && self.is_standing() && self.body_is(Body::on_one_way) {
            self.drop_through();
            self.memory.jump_buffer_timer = 0.0;
            self.memory.coyote_timer = 0.0;
            let normal = self.world[self.me].body().and_then(Body::ground_normal).unwrap_or(Vec2::NEG_Y);
            self.memory.drop_gradient = -normal.x / normal.y;
            self.memory.drop_timer = DROP_TIME;
            return;
        }
        if settings.jump_height <= 0.0 {
            return;
        }

        if self.memory.is_on_rope {
            // It leaves a rope with the speed of the swing, as it does a platform.
            self.memory.platform_velocity = std::mem::take(self.velocity());
            self.let_go_of_rope();
        }
        let mut velocity = vec2(self.velocity().x + steer.x * settings.jump_boost, -JumpArc::of(settings).launch);
        if self.memory.coyote_timer > 0.0 {
            let lift = std::mem::take(&mut self.memory.platform_velocity.y).min(0.0) * settings.platform_inheritance;
            velocity += vec2(self.inherit_drift(), lift);
        } else if let Some(side) = self.wall_to_jump_off() {
            velocity.x = -side * settings.wall_jump_speed;
            self.memory.wall_jump_direction = -side;
            self.memory.wall_jump_timer = settings.wall_jump_time;
            self.memory.drift = 0.0;
            self.memory.wall_jumps += 1;
        } else if self.memory.air_jumps < settings.extra_jumps && !self.is_about_to_land() {
            self.memory.air_jumps += 1;
        } else {
            return;
        }
        *self.velocity() = velocity;
        self.memory.jump_buffer_timer = 0.0;
        self.memory.coyote_timer = 0.0;
        self.memory.dash_timer = 0.0;
        self.memory.is_jumping = true;
        self.let_go_of_ladder();
        self.animator.restart(&mut self.world[self.me]);
        self.world.emit(Event::game(self.me, "jump", 0.0));
    }

    /// Whether a buffered press will become a jump off the ground, so that it need not use up an air jump.
    fn is_about_to_land(&self) -> bool {
        let fall = self.world[self.me].velocity.y * (self.memory.jump_buffer_timer - self.seconds);
        fall > 0.0 && self.is_blocked(&[vec2(0.0, fall)])
    }

    /// Its motion along each axis, at the start of the step.
    fn motions(&self) -> [Motion; 2] {
        self.world[self.me].velocity.to_array().map(|speed| Motion::new(speed, self.seconds))
    }

    fn dash(&mut self) -> [Motion; 2] {
        let time_left = self.memory.dash_timer;
        let mut motions = self.motions();
        for motion in &mut motions {
            motion.coast(time_left);
            motion.speed *= if time_left <= self.seconds + TIME_EPSILON { self.settings.dash_momentum } else { 1.0 };
        }
        if time_left < self.seconds - TIME_EPSILON {
            return self.run_and_fall(motions);
        }
        for motion in &mut motions {
            motion.coast(f32::MAX);
        }
        motions
    }

    fn run_and_fall(&mut self, [x, y]: [Motion; 2]) -> [Motion; 2] {
        let x = self.run_sideways(x);
        let mut y = self.fall(y);
        let gradient = self.memory.drop_gradient;
        if self.memory.drop_timer > 0.0 && x.speed * gradient > 0.0 && y.speed >= 0.0 {
            // Running downhill would bring it out above the slope again.
            y.speed = y.speed.max(x.speed * gradient);
            y.distance = y.distance.max(x.distance * gradient);
        }
        [x, y]
    }

    /// Which way it is steering: the intent's way, unless a wall jump is still pushing it away from the wall.
    fn steering(&self) -> f32 {
        if self.memory.wall_jump_timer > 0.0 { self.memory.wall_jump_direction } else { self.intent.steer.x }
    }

    fn run_sideways(&mut self, mut motion: Motion) -> Motion {
        let settings = self.settings;
        let drift = self.drift(self.steering());
        let target = self.steering() * settings.run_speed;
        let grip = if self.is_standing() { 1.0 } else { settings.air_control };
        let own_speed = motion.speed - drift;
        let is_overspeed = own_speed.abs() > settings.run_speed && own_speed * target > 0.0;
        if grip > 0.0 {
            motion.approach(
                drift + target,
                grip * if is_overspeed { settings.overspeed_drag } else { settings.acceleration },
            );
        }
        motion.coast(f32::MAX);
        motion
    }

    fn is_wall_sliding(&self) -> bool {
        let is_pressing = match self.steering() {
            ..0.0 => self.body_is(Body::on_left_wall),
            0.0 => false,
            _ => self.body_is(Body::on_right_wall),
        };
        // An overhang touches its side too, but is not a wall to slide down.
        let is_pressing = is_pressing && !self.body_is(Body::on_ceiling)
            || self.animator.pose == Pose::Wall && self.has_wall(self.steering(), WALL_GRIP);
        let is_falling = !self.is_standing() && self.world[self.me].velocity.y >= 0.0;
        is_pressing && is_falling && self.settings.wall_slide_speed > 0.0 && self.intent.steer.y <= 0.0
    }

    fn fall(&self, mut motion: Motion) -> Motion {
        let settings = self.settings;
        let up = if self.memory.is_jumping && !self.intent.jump { settings.release_gravity } else { 1.0 };
        let down = settings.fall_gravity;
        let floats = self.intent.jump && settings.apex_gravity != 1.0;
        let factors =
            if floats { [up, settings.apex_gravity, settings.apex_gravity, down] } else { [up, up, down, down] };
        let limit = match settings.max_fall_speed {
            _ if self.is_wall_sliding() => settings.wall_slide_speed,
            0.0 => 1e6,
            usual if self.intent.steer.y > 0.0 => usual.max(settings.fast_fall_speed),
            usual => usual,
        };
        JumpArc::of(settings).fall(&mut motion, factors, limit);
        motion
    }

    /// Moves it a few pixels aside if that lets a rise, or a horizontal dash, miss a corner.
    fn correct_corner(&mut self, distance: Vec2) {
        let (ahead, aside) = match distance {
            Vec2 { y: ..0.0, .. } => (vec2(0.0, distance.y), vec2(self.facing(), 0.0)),
            Vec2 { y: 0.0, .. } if self.memory.dash_timer > 0.0 => (distance, Vec2::NEG_Y),
            _ => return,
        };
        if self.settings.corner_correction < 1.0 || !self.is_blocked(&[ahead]) {
            return;
        }
        // Never against the way that it is going, which would only bring it back under the corner.
        let ways = [aside, -aside].into_iter().filter(|way| way.dot(distance) >= 0.0);
        let mut nudges = (1..=self.settings.corner_correction.min(64.0) as u32)
            .flat_map(|pixels| ways.clone().map(move |way| way * pixels as f32));
        // The way must be clear further on too. Beside a slope, a nudge would only put off hitting it.
        let beyond = |nudge: Vec2| ahead + ahead.normalize() * nudge.length() * MAX_GRADIENT;
        if let Some(nudge) = nudges.find(|&nudge| !self.is_blocked(&[nudge, beyond(nudge)])) {
            let moved = self.world.trial_move(self.me, &[nudge]);
            self.world[self.me].position += moved;
        }
    }

    fn animate(&mut self) {
        let steering = self.steering();
        let velocity = self.world[self.me].velocity;
        self.animator.pose = match self.memory.ladder {
            _ if self.memory.dash_timer > 0.0 => Pose::Dash,
            Some(_) => Pose::Climb,
            None if self.memory.is_on_rope => Pose::Climb,
            None if velocity.y < 0.0 => Pose::Jump,
            None if self.is_wall_sliding() => Pose::Wall,
            None if !self.is_standing() && self.memory.coyote_timer <= self.settings.coyote_time => Pose::Fall,
            None if steering != 0.0 => Pose::Run,
            None => Pose::Idle,
        };
        let object = &mut self.world[self.me];
        let states = &self.settings.states;
        let facing = if self.memory.dash_timer > 0.0 { velocity.x } else { steering };
        // An attack keeps the direction that it began in.
        if facing != 0.0 && !self.animator.is_overridden(object, states) {
            object.face(facing);
        }
        let is_holding_still =
            self.memory.ladder.is_some() && velocity.y == 0.0 || self.memory.is_on_rope && self.intent.steer.y == 0.0;
        self.animator.show(object, states, is_holding_still);
    }

    fn count_down_timers(&mut self) {
        let memory = &mut *self.memory;
        for time in [
            &mut memory.coyote_timer,
            &mut memory.jump_buffer_timer,
            &mut memory.wall_jump_timer,
            &mut memory.dash_timer,
            &mut memory.dash_cooldown_timer,
            &mut memory.regrab_timer,
            &mut memory.drop_timer,
        ] {
            *time = if *time > self.seconds + TIME_EPSILON { *time - self.seconds } else { 0.0 };
        }
    }
}

/// Speed that comes from outside the controller: from game code, and from moving platforms.
impl ControllerStep<'_> {
    /// A platform gives its speed to an object that jumps or walks off it, but not to one that is teleported.
    fn check_for_teleport(&mut self) {
        let teleports = self.world[self.me].body().map_or(0, Body::teleports);
        if std::mem::replace(&mut self.memory.teleports, teleports) != teleports {
            self.memory.platform_velocity = Vec2::ZERO;
        }
    }

    /// A velocity that game code has written, as for a spring, ends the moves that would override it.
    fn check_for_throw(&mut self) {
        let object = &self.world[self.me];
        let (Some(own), Some(body)) = (self.memory.velocity, object.body()) else { return };
        let is_written = (object.velocity - own - body.velocity_change()).abs().cmpgt(Vec2::splat(SPEED_EPSILON));
        if is_written.x {
            self.memory.wall_jump_timer = 0.0;
            self.memory.drift = 0.0;
        }
        if is_written.y {
            self.memory.is_jumping = false;
            if object.velocity.y < 0.0 {
                // A jump would only take away from the throw.
                self.memory.coyote_timer = 0.0;
            }
        }
        if is_written.any() {
            self.memory.dash_timer = 0.0;
            self.let_go_of_ladder();
        }
    }

    /// The ground carries it from here on, so it loses the part of its drift that the ground also has.
    fn match_ground_speed(&mut self) {
        self.memory.platform_velocity = self.world[self.me].body().map_or(Vec2::ZERO, Body::ground_velocity);
        let drift = std::mem::take(&mut self.memory.drift);
        self.velocity().x -= clamp_toward_zero(self.memory.platform_velocity.x, drift);
    }

    /// Turns the last platform's sideways speed into drift, and returns the speed gained.
    fn inherit_drift(&mut self) -> f32 {
        let gained = std::mem::take(&mut self.memory.platform_velocity.x) * self.settings.platform_inheritance;
        self.memory.drift += gained;
        gained
    }

    /// The drift in this step, which the running speed is added to. A wall ends it, and steering against it can always
    /// cancel it.
    fn drift(&mut self, steering: f32) -> f32 {
        let mut drift = self.memory.drift;
        if self.body_is(if drift < 0.0 { Body::on_left_wall } else { Body::on_right_wall }) {
            drift = clamp_toward_zero(self.velocity().x, drift);
        }
        if steering * drift < 0.0 {
            drift = clamp_toward_zero(self.settings.run_speed.copysign(drift), drift);
        }
        self.memory.drift = drift;
        drift
    }
}

/// Grabbing a ladder, climbing it and leaving it.
impl ControllerStep<'_> {
    /// Its body's rectangle, relative to its position.
    fn bounds(&self) -> Rect {
        self.world[self.me].body().map(Body::rect).unwrap_or_default()
    }

    /// The nearest thing in `layer` that runs through its own middle between those heights.
    fn find_at_middle(&self, layer: &str, top: f32, bottom: f32) -> Option<Ladder> {
        let middle = self.bounds().center().x;
        let column = Rect::between(vec2(middle - 1.0, top), vec2(middle + 1.0, bottom));
        let hits = self.world.overlapping_from(self.me, column, &[layer]);
        let found = hits.iter().map(|hit| Ladder { object: hit.object, offset: hit.bounds.center().x - middle });
        // If two are equally near, it takes the one that it faces.
        let distance = |ladder: &Ladder| (ladder.offset - self.facing() * EPSILON).abs();
        found.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// The ladder that its lower half would be on, after moving down by `distance`.
    fn ladder_after(&self, distance: f32) -> Option<Ladder> {
        let body = self.bounds().moved(vec2(0.0, distance));
        self.find_at_middle("ladder", body.center().y + EPSILON, body.max().y - EPSILON)
    }

    /// The ladder that goes down from its feet, with no floor in the way.
    fn ladder_below(&self) -> Option<Ladder> {
        let feet = self.bounds().max().y;
        let below = |layer| self.find_at_middle(layer, feet + EPSILON, feet + 1.0);
        let is_open = || {
            self.body_is(Body::on_one_way)
                || self.body_is(|it| it.ground_normal() == Some(Vec2::NEG_Y)) && below("solid").is_none()
        };
        below("ladder").filter(|_| is_open())
    }

    fn grab_or_leave_ladder(&mut self) {
        let steer = self.intent.steer;
        let was_on_ladder = self.memory.ladder.is_some();
        let can_grab = steer.y != 0.0 && self.memory.regrab_timer <= 0.0 && self.memory.dash_timer <= 0.0;
        self.memory.ladder = match (self.is_standing(), steer.y > 0.0) {
            _ if self.settings.climb_speed <= 0.0 || !was_on_ladder && !can_grab => None,
            // It steps off to the side, unless it is also climbing.
            _ if steer.x != 0.0 && steer.y == 0.0 => None,
            (true, true) => self.ladder_below(),
            (true, false) if steer.y == 0.0 => None,
            _ => self.ladder_after(0.0),
        };
        if self.memory.ladder.is_some() {
            self.memory.is_jumping = false;
            self.memory.drift = 0.0;
            // It leaves a ladder with that ladder's speed, as it does a platform.
            self.memory.platform_velocity = self.world[self.me].body().map_or(Vec2::ZERO, Body::ground_velocity);
            self.restore_jumps_and_dashes();
        } else if was_on_ladder {
            // It keeps none of the climb's speed, which would be a hop.
            self.velocity().y = 0.0;
            if !self.is_standing() {
                self.velocity().x += self.inherit_drift();
            }
        }
    }

    /// Leaves any ladder, for long enough to get clear of it.
    fn let_go_of_ladder(&mut self) {
        if self.memory.ladder.take().is_some() {
            self.memory.regrab_timer = REGRAB_TIME;
        }
    }

    /// Makes the ladder that it is on carry it in this step.
    fn grip_ladder(&mut self) {
        if let Some(body) = self.world[self.me].body_mut() {
            body.hold_on_to(self.memory.ladder.map(|ladder| ladder.object));
        }
    }

    fn climb(&mut self, ladder: Ladder) -> [Motion; 2] {
        let speed = self.settings.climb_speed;
        let mut x = Motion::new(0.0, self.seconds);
        let mut y = Motion::new(self.intent.steer.y * speed, self.seconds);
        x.distance = ladder.offset.abs().min(speed * self.seconds).copysign(ladder.offset);
        y.coast(f32::MAX);
        if y.speed > 0.0 {
            self.drop_through();
        } else if y.speed < 0.0 && self.ladder_after(y.distance).is_none() {
            // It steps onto the top, or holds on where it is if there is nothing to stand on.
            let over = vec2(0.0, y.distance - 2.0 * EPSILON);
            y.speed = 0.0;
            y.distance = self.world.trial_move(self.me, &[over, -over]).y.min(0.0);
        }
        [x, y]
    }
}

/// Ropes and water, which move it themselves.
impl ControllerStep<'_> {
    /// It grabs a rope as it does a ladder, by steering up, and steps off onto the ground when it stops doing so.
    fn grab_or_leave_rope(&mut self) {
        let steers_up = self.intent.steer.y < 0.0;
        let memory = &*self.memory;
        let can_grab = steers_up && memory.ladder.is_none() && memory.regrab_timer <= 0.0 && memory.dash_timer <= 0.0;
        let rope = if can_grab && self.settings.climb_speed > 0.0 {
            self.world.grab_rope(self.me)
        } else {
            self.world.rope_of(self.me)
        };
        self.memory.is_on_rope = rope.is_some();
        if rope.is_some() && (self.memory.ladder.is_some() || self.is_standing() && !steers_up) {
            self.let_go_of_rope();
        } else if rope.is_some() {
            self.memory.is_jumping = false;
            self.memory.drift = 0.0;
            self.restore_jumps_and_dashes();
        }
    }

    fn let_go_of_rope(&mut self) {
        if std::mem::take(&mut self.memory.is_on_rope) {
            self.world.release_rope(self.me);
            self.memory.regrab_timer = REGRAB_TIME;
        }
    }

    /// The whole of a step on a rope.
    fn swing(mut self) {
        let steer = self.intent.steer;
        self.velocity().x += steer.x * self.settings.swing_acceleration * self.seconds;
        self.world.climb_rope(self.me, steer.y * self.settings.climb_speed * self.seconds);
        // The rope is about to set the velocity, and that is no throw.
        self.memory.velocity = None;
        self.grip_ladder();
        self.animate();
        self.count_down_timers();
    }

    fn swim(&mut self) -> [Motion; 2] {
        let [x, mut y] = self.motions();
        y.coast(f32::MAX);
        [self.run_sideways(x), y]
    }
}

/// Clamps `speed` to the range from 0 to `limit`, which may be negative.
fn clamp_toward_zero(speed: f32, limit: f32) -> f32 {
    speed.max(limit.min(0.0)).min(limit.max(0.0))
}
