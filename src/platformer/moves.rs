//! One step of the controller, from top to bottom.

use super::arc::{JumpArc, Motion};
use super::poses::{Animator, Pose};
use super::{Intent, Memory, PlatformerSettings};
use crate::{Body, Event, Id, Vec2, World, vec2};

/// Less than any distance that matters, and more than rounding.
pub(super) const HAIR: f32 = 0.02;
/// The same for time, so that six sixtieths of a second use up a tenth.
const INSTANT: f32 = 1e-5;
/// How far a wall can draw away, in pixels, before a slide down it ends.
const WALL_GRIP: f32 = 2.0;
/// After dropping through a slope, it falls at least as fast as that descends for this long, in seconds.
const DROP_TIME: f32 = 0.25;
/// More than the gradient of any floor or ceiling.
const STEEP: f32 = 1.25;

/// All that one object's controller works with in one step.
pub(super) struct Turn<'a> {
    pub me: Id,
    pub world: &'a mut World,
    pub settings: &'a PlatformerSettings,
    pub memory: &'a mut Memory,
    pub animator: &'a mut Animator,
    pub intent: Intent,
    pub seconds: f32,
}

impl Turn<'_> {
    pub fn take(mut self) {
        self.notice_a_teleport();
        self.notice_a_throw();
        self.notice_the_ground();
        self.hold_or_leave_ladder();
        self.start_dash();
        self.jump();

        let [x, y] = match self.memory.ladder {
            _ if self.memory.dash > 0.0 => self.dash(),
            Some(ladder) => self.climb(ladder),
            None => self.run_and_fall(self.motions()),
        };
        let (velocity, distance) = (vec2(x.speed, y.speed), vec2(x.distance, y.distance));
        self.slip_round_corner(distance);

        // The body ends the step at this velocity, and the shift makes up for how that changed along the way.
        let object = &mut self.world[self.me];
        (object.velocity, self.memory.velocity) = (velocity, Some(velocity));
        if let Some(body) = object.body_mut() {
            body.ignore_gravity();
            body.shift(distance - velocity * self.seconds);
        }
        self.grip_ladder();
        self.animate();
        self.count_down();
    }

    pub fn body_is(&self, so: impl Fn(&Body) -> bool) -> bool {
        self.world[self.me].body().is_some_and(so)
    }

    pub fn velocity(&mut self) -> &mut Vec2 {
        &mut self.world[self.me].velocity
    }

    pub fn drop_through(&mut self) {
        if let Some(body) = self.world[self.me].body_mut() {
            body.drop_through();
        }
    }

    /// −1 for left, and 1 for right.
    pub fn facing(&self) -> f32 {
        if self.world[self.me].flip_x { -1.0 } else { 1.0 }
    }

    /// Also false when the game has just thrown it upward, as with a spring.
    pub fn is_standing(&self) -> bool {
        self.body_is(Body::on_ground) && self.world[self.me].velocity.y >= 0.0
    }

    /// Whether the last of those moves would be stopped short along its own direction.
    pub fn is_blocked(&self, moves: &[Vec2]) -> bool {
        let lack = moves.iter().sum::<Vec2>() - self.world.trial_move(self.me, moves);
        moves.iter().any(|motion| lack.dot(motion.normalize_or_zero()) > HAIR / 2.0)
    }

    fn notice_the_ground(&mut self) {
        // A body that was put on the ground stands there from its first step.
        let is_placed =
            self.world[self.me].velocity.y == 0.0 && self.memory.ladder.is_none() && self.memory.coyote <= 0.0;
        if self.is_standing() || is_placed && self.is_blocked(&[vec2(0.0, HAIR)]) {
            self.join_the_ground();
            self.renew();
        } else if self.memory.ladder.is_none() {
            // Walking off a platform keeps its speed sideways. Its lift is kept for a jump in coyote time.
            self.velocity().x += self.inherit_drift();
        }
        if self.body_is(Body::on_ground) && !self.is_standing() && !self.memory.is_jumping {
            // A jump would only take away from a spring's throw.
            self.memory.coyote = 0.0;
        }
        self.memory.is_jumping &= self.world[self.me].velocity.y < 0.0;
    }

    /// Only the ground and ladders do this. Walls renew nothing.
    pub fn renew(&mut self) {
        // This step itself always counts, even with no coyote time.
        self.memory.coyote = (self.settings.coyote_time + self.seconds).max(2.0 * INSTANT);
        (self.memory.air_jumps, self.memory.wall_jumps) = (0, 0);
        self.memory.dropped_time = 0.0;
        if self.memory.dash <= 0.0 {
            self.memory.dashes = 0;
        }
    }

    fn start_dash(&mut self) {
        let facing = vec2(self.facing(), 0.0);
        let (memory, settings, object) = (&mut *self.memory, self.settings, &mut self.world[self.me]);
        if !self.intent.dashes
            || memory.dashes >= settings.dashes
            || memory.dash_cooldown > 0.0
            || settings.dash_time <= 0.0
        {
            return;
        }
        object.velocity = self.intent.steer.normalize_or(facing) * settings.dash_speed;
        (memory.dash, memory.dash_cooldown, memory.dashes) =
            (settings.dash_time, settings.dash_cooldown, memory.dashes + 1);
        (memory.ladder, memory.is_jumping, memory.forced_time, memory.drift) = (None, false, 0.0, 0.0);
        self.world.emit(Event::game(self.me, "dash", 0.0));
    }

    /// The side, −1 or 1, of a wall near enough to jump off.
    fn wall_to_jump_off(&self) -> Option<f32> {
        let settings = self.settings;
        let is_allowed =
            settings.wall_jump_speed > 0.0 && settings.wall_jump_limit.is_none_or(|most| self.memory.wall_jumps < most);
        let facing = self.facing();
        [facing, -facing].into_iter().find(|&side| is_allowed && self.has_wall(side, settings.wall_jump_reach + HAIR))
    }

    /// Whether there is a wall within reach on that side. One that overhangs is a ceiling, and no wall.
    fn has_wall(&self, side: f32, reach: f32) -> bool {
        let across = vec2(side * reach, 0.0);
        let reached = |moves: &[Vec2]| self.world.trial_move(self.me, moves).x * side;
        self.is_blocked(&[across]) && reached(&[across, Vec2::NEG_Y]) > reached(&[across]) - HAIR
    }

    fn jump(&mut self) {
        let (settings, steer) = (self.settings, self.intent.steer);
        if self.intent.jumps {
            self.memory.buffered_jump = settings.jump_buffer.max(2.0 * INSTANT);
        }
        if self.memory.buffered_jump <= 0.0 {
            return;
        }
        if settings.drop_through && steer.y > 0.0 && self.is_standing() && self.body_is(Body::on_one_way) {
            self.drop_through();
            (self.memory.buffered_jump, self.memory.coyote) = (0.0, 0.0);
            let normal = self.world[self.me].body().and_then(Body::ground_normal).unwrap_or(Vec2::NEG_Y);
            self.memory.dropped_gradient = -normal.x / normal.y;
            self.memory.dropped_time = DROP_TIME;
            return;
        }
        if settings.jump_height <= 0.0 {
            return;
        }

        let mut velocity = vec2(self.velocity().x + steer.x * settings.jump_boost, -JumpArc::of(settings).launch);
        if self.memory.coyote > 0.0 {
            let lift = std::mem::take(&mut self.memory.carried.y).min(0.0) * settings.platform_inheritance;
            velocity += vec2(self.inherit_drift(), lift);
        } else if let Some(side) = self.wall_to_jump_off() {
            velocity.x = -side * settings.wall_jump_speed;
            (self.memory.forced_way, self.memory.forced_time) = (-side, settings.wall_jump_time);
            self.memory.drift = 0.0;
            self.memory.wall_jumps += 1;
        } else if self.memory.air_jumps < settings.extra_jumps && !self.is_about_to_land() {
            self.memory.air_jumps += 1;
        } else {
            return;
        }
        *self.velocity() = velocity;
        let memory = &mut *self.memory;
        (memory.buffered_jump, memory.coyote, memory.dash, memory.is_jumping) = (0.0, 0.0, 0.0, true);
        self.let_go_of_ladder();
        self.animator.restart(&mut self.world[self.me]);
        self.world.emit(Event::game(self.me, "jump", 0.0));
    }

    /// Whether a buffered press will become a jump off the ground, so that it need not spend one in the air.
    fn is_about_to_land(&self) -> bool {
        let fall = self.world[self.me].velocity.y * (self.memory.buffered_jump - self.seconds);
        fall > 0.0 && self.is_blocked(&[vec2(0.0, fall)])
    }

    /// Each axis, at the start of the step.
    fn motions(&self) -> [Motion; 2] {
        self.world[self.me].velocity.to_array().map(|speed| Motion::new(speed, self.seconds))
    }

    fn dash(&mut self) -> [Motion; 2] {
        let (left, mut motions) = (self.memory.dash, self.motions());
        for motion in &mut motions {
            motion.coast(left);
            motion.speed *= if left <= self.seconds + INSTANT { self.settings.dash_momentum } else { 1.0 };
        }
        if left < self.seconds - INSTANT {
            return self.run_and_fall(motions);
        }
        motions.iter_mut().for_each(|motion| motion.coast(f32::MAX));
        motions
    }

    fn run_and_fall(&mut self, [x, y]: [Motion; 2]) -> [Motion; 2] {
        let (x, mut y) = (self.run(x), self.fall(y));
        let gradient = self.memory.dropped_gradient;
        if self.memory.dropped_time > 0.0 && x.speed * gradient > 0.0 && y.speed >= 0.0 {
            // Running downhill would bring it out above the slope again.
            y.speed = y.speed.max(x.speed * gradient);
            y.distance = y.distance.max(x.distance * gradient);
        }
        [x, y]
    }

    /// Which way it is steering: the player's choice, unless a wall jump still holds its own.
    fn steering(&self) -> f32 {
        if self.memory.forced_time > 0.0 { self.memory.forced_way } else { self.intent.steer.x }
    }

    fn run(&mut self, mut motion: Motion) -> Motion {
        let (settings, drift) = (self.settings, self.drift(self.steering()));
        let (target, grip) =
            (self.steering() * settings.run_speed, if self.is_standing() { 1.0 } else { settings.air_control });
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
        // A wall that overhangs is its ceiling too.
        let is_pressing = is_pressing && !self.body_is(Body::on_ceiling)
            || self.animator.pose == Pose::Wall && self.has_wall(self.steering(), WALL_GRIP);
        let is_falling = !self.is_standing() && self.world[self.me].velocity.y >= 0.0;
        is_pressing && is_falling && self.settings.wall_slide_speed > 0.0 && self.intent.steer.y <= 0.0
    }

    fn fall(&self, mut motion: Motion) -> Motion {
        let settings = self.settings;
        let up = if self.memory.is_jumping && !self.intent.holds_jump { settings.release_gravity } else { 1.0 };
        let down = settings.fall_gravity;
        let floats = self.intent.holds_jump && settings.apex_gravity != 1.0;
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

    /// Moves it a few pixels aside if that lets a rise, or a level dash, miss a corner.
    fn slip_round_corner(&mut self, distance: Vec2) {
        let (ahead, aside) = match distance {
            Vec2 { y: ..0.0, .. } => (vec2(0.0, distance.y), vec2(self.facing(), 0.0)),
            Vec2 { y: 0.0, .. } if self.memory.dash > 0.0 => (distance, Vec2::NEG_Y),
            _ => return,
        };
        if self.settings.corner_correction < 1.0 || !self.is_blocked(&[ahead]) {
            return;
        }
        // Never against the way that it is going, which would only bring it back under the corner.
        let ways = [aside, -aside].into_iter().filter(|way| way.dot(distance) >= 0.0);
        let mut nudges = (1..=self.settings.corner_correction.min(64.0) as u32)
            .flat_map(|pixels| ways.clone().map(move |way| way * pixels as f32));
        // A corner is cleared for good. Along a slope, a nudge would only put off meeting it.
        let beyond = |nudge: Vec2| ahead + ahead.normalize() * nudge.length() * STEEP;
        if let Some(nudge) = nudges.find(|&nudge| !self.is_blocked(&[nudge, beyond(nudge)])) {
            let moved = self.world.trial_move(self.me, &[nudge]);
            self.world[self.me].position += moved;
        }
    }

    fn animate(&mut self) {
        let (steering, velocity) = (self.steering(), self.world[self.me].velocity);
        self.animator.pose = match self.memory.ladder {
            _ if self.memory.dash > 0.0 => Pose::Dash,
            Some(_) => Pose::Climb,
            None if velocity.y < 0.0 => Pose::Jump,
            None if self.is_wall_sliding() => Pose::Wall,
            None if !self.is_standing() && self.memory.coyote <= self.settings.coyote_time => Pose::Fall,
            None if steering != 0.0 => Pose::Run,
            None => Pose::Idle,
        };
        let (object, states) = (&mut self.world[self.me], &self.settings.states);
        let facing = if self.memory.dash > 0.0 { velocity.x } else { steering };
        // An attack keeps the direction that it began in.
        if facing != 0.0 && !self.animator.is_overridden(object, states) {
            object.flip_x = facing < 0.0;
        }
        self.animator.show(object, states, self.memory.ladder.is_some() && velocity.y == 0.0);
    }

    fn count_down(&mut self) {
        let Memory { coyote, buffered_jump, forced_time, dash, dash_cooldown, no_ladder, dropped_time, .. } =
            self.memory;
        for time in [coyote, buffered_jump, forced_time, dash, dash_cooldown, no_ladder, dropped_time] {
            *time = if *time > self.seconds + INSTANT { *time - self.seconds } else { 0.0 };
        }
    }
}
