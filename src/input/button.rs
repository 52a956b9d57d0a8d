//! Keys, mouse buttons and gamepad buttons.

/// Calls `$then!` with every key. The names are also those of the window library.
macro_rules! with_all_keys {
    ($then:ident) => {
        $then! {
            A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
            Key0, Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9,
            F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
            Left, Right, Up, Down, Space, Enter, Escape, Tab, Backspace, Insert, Delete, Home, End, PageUp, PageDown,
            LeftShift, RightShift, LeftControl, RightControl, LeftAlt, RightAlt, LeftSuper, RightSuper, CapsLock,
            Apostrophe, Comma, Minus, Period, Slash, Semicolon, Equal, LeftBracket, RightBracket, Backslash,
            GraveAccent, Pause, Kp0, Kp1, Kp2, Kp3, Kp4, Kp5, Kp6, Kp7, Kp8, Kp9,
            KpDecimal, KpDivide, KpMultiply, KpSubtract, KpAdd, KpEnter
        }
    };
}
#[cfg(feature = "window")]
pub(crate) use with_all_keys;

/// Defines an enum of buttons with a list of its variants, which recordings use to find a button by name.
macro_rules! buttons {
    ($(#[$doc:meta])* $name:ident { $($(#[$what:meta])* $button:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$what])* $button,)*
        }

        impl $name {
            fn all() -> impl Iterator<Item = Button> {
                [$(Self::$button),*].into_iter().map(Button::from)
            }
        }
    };
}

macro_rules! define_key {
    ($($key:ident),*) => {
        buttons! {
            /// A key on the keyboard. `Key0` is in the top row, and `Kp0` is on the keypad.
            Key { $(#[doc = concat!("The ", stringify!($key), " key.")] $key,)* }
        }
    };
}
with_all_keys!(define_key);

buttons! {
    /// A mouse button. A notch of the wheel counts as a tap.
    MouseButton {
        /// The main button.
        Left,
        /// The wheel, pressed down.
        Middle,
        /// The other button.
        Right,
        /// The wheel, turned away from the player.
        WheelUp,
        /// The wheel, turned toward the player.
        WheelDown,
    }
}

buttons! {
    /// A gamepad's button, named by its position. Each direction of a stick counts as a button too, outside the
    /// [dead zone](crate::Input::set_dead_zone).
    PadButton {
        /// The bottom face button: A on an Xbox pad, cross on a PlayStation's.
        South,
        /// The right face button.
        East,
        /// The left face button.
        West,
        /// The top face button.
        North,
        /// The left bumper.
        LeftShoulder,
        /// The right bumper.
        RightShoulder,
        /// The left trigger, pulled about a third of the way.
        LeftTrigger,
        /// The right trigger, pulled about a third of the way.
        RightTrigger,
        /// Select, Back, Share or minus.
        Select,
        /// Start, Menu, Options or plus.
        Start,
        /// Left on the d-pad.
        Left,
        /// Right on the d-pad.
        Right,
        /// Up on the d-pad.
        Up,
        /// Down on the d-pad.
        Down,
        /// The left stick, clicked in.
        LeftStick,
        /// The left stick, pushed left.
        LeftStickLeft,
        /// The left stick, pushed right.
        LeftStickRight,
        /// The left stick, pushed up.
        LeftStickUp,
        /// The left stick, pushed down.
        LeftStickDown,
        /// The right stick, clicked in.
        RightStick,
        /// The right stick, pushed left.
        RightStickLeft,
        /// The right stick, pushed right.
        RightStickRight,
        /// The right stick, pushed up.
        RightStickUp,
        /// The right stick, pushed down.
        RightStickDown,
    }
}

/// Anything that an action can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Button {
    /// On the keyboard.
    Key(Key),
    /// On the mouse.
    Mouse(MouseButton),
    /// On any gamepad.
    Pad(PadButton),
}

impl Button {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Key::all().chain(MouseButton::all()).chain(PadButton::all())
    }
}

impl From<Key> for Button {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<MouseButton> for Button {
    fn from(button: MouseButton) -> Self {
        Self::Mouse(button)
    }
}

impl From<PadButton> for Button {
    fn from(button: PadButton) -> Self {
        Self::Pad(button)
    }
}
