//! Buttons, modifier keys and raw pointer events.

use std::fmt;

use glam::DVec2;

/// Why the text of a key chord or a mouse binding could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BindingError {
    #[error("`{0}` names no key")]
    NoKey(String),
    #[error("`{part}` in `{text}` is not Ctrl, Alt or Shift")]
    NotAModifier { part: String, text: String },
    #[error("`{0}` is not Left, Middle, Right, Back, Forward or Wheel")]
    NotAButton(String),
    #[error("`{0}` cannot do that: the wheel only turns, and a button only clicks and drags")]
    WrongButton(String),
}

/// Ctrl stands for Cmd on macOS.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    pub ctrl: bool,
    pub alt: bool,
    pub shift: bool,
}

impl Modifiers {
    pub const NONE: Self = Self { ctrl: false, alt: false, shift: false };
    pub const CTRL: Self = Self { ctrl: true, ..Self::NONE };
    pub const ALT: Self = Self { alt: true, ..Self::NONE };
    pub const SHIFT: Self = Self { shift: true, ..Self::NONE };

    /// Splits text such as `Ctrl+Shift+P` into its modifiers and its last part.
    pub(crate) fn split(text: &str) -> Result<(Self, &str), BindingError> {
        let mut parts = text.split('+').map(str::trim);
        let last = parts.next_back().filter(|last| !last.is_empty());
        let last = last.ok_or_else(|| BindingError::NoKey(text.into()))?;
        let mut modifiers = Self::NONE;
        for part in parts {
            match part.to_ascii_lowercase().as_str() {
                "ctrl" | "cmd" => modifiers.ctrl = true,
                "alt" => modifiers.alt = true,
                "shift" => modifiers.shift = true,
                _ => {
                    return Err(BindingError::NotAModifier {
                        part: part.into(),
                        text: text.into(),
                    });
                }
            }
        }
        Ok((modifiers, last))
    }

    pub(crate) fn count(self) -> u8 {
        u8::from(self.ctrl) + u8::from(self.alt) + u8::from(self.shift)
    }

    pub(crate) fn contains(self, other: Self) -> bool {
        (self.ctrl || !other.ctrl) && (self.alt || !other.alt) && (self.shift || !other.shift)
    }
}

/// Each with a `+` after it, to go before a key or a button.
impl fmt::Display for Modifiers {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let command = if cfg!(target_os = "macos") { "Cmd+" } else { "Ctrl+" };
        for (is_held, name) in [(self.ctrl, command), (self.alt, "Alt+"), (self.shift, "Shift+")] {
            if is_held {
                formatter.write_str(name)?;
            }
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Middle,
    Right,
    Back,
    Forward,
    /// Turning it. Pressing it is [`Self::Middle`].
    Wheel,
}

impl Button {
    pub const ALL: [Self; 6] =
        [Self::Left, Self::Middle, Self::Right, Self::Back, Self::Forward, Self::Wheel];

    pub fn name(self) -> &'static str {
        match self {
            Self::Left => "Left",
            Self::Middle => "Middle",
            Self::Right => "Right",
            Self::Back => "Back",
            Self::Forward => "Forward",
            Self::Wheel => "Wheel",
        }
    }
}

/// Positions are in points from the view's top left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PointerEvent {
    /// Also send one when only a modifier changed.
    Moved(DVec2),
    /// The mouse's own motion, which goes on when the pointer is held or at the screen's edge.
    Motion(DVec2),
    Pressed(Button),
    Released(Button),
    /// In notches; positive is away from the user.
    Wheel(f64),
    Left,
}
