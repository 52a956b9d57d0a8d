//! The things that can be pressed.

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

macro_rules! define_key {
    ($($key:ident),*) => {
        /// A key on the keyboard. `Key0` is in the top row, and `Kp0` is on the keypad.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Key {
            $(#[doc = concat!("The ", stringify!($key), " key.")] $key),*
        }
    };
}
with_all_keys!(define_key);

/// A mouse button. A notch of the wheel counts as a tap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MouseButton {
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

/// Anything that an action can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Button {
    /// On the keyboard.
    Key(Key),
    /// On the mouse.
    Mouse(MouseButton),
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
