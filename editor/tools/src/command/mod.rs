//! Commands: named actions that menus, the palette, keys and `jamb edit` all run the same way.

mod arguments;
mod table;

pub use arguments::{Arguments, parse_number, quote, split_words};
pub use table::{CommandTable, Entry};

use crate::{Editor, Outcome};

pub type Command = HostCommand<Editor>;

/// A command of the editor, or of a `Host` around it, such as the window.
pub struct HostCommand<Host> {
    pub about: About,
    run: fn(&mut Host, &mut Arguments) -> Outcome,
    is_enabled: fn(&Host) -> bool,
    is_checked: Option<fn(&Host) -> bool>,
}

/// Everything about a command that does not depend on who runs it.
#[derive(Clone, Copy, Debug)]
pub struct About {
    /// The words that start its line. The longest name that fits a line wins.
    pub name: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    /// Its arguments, with optional ones in square brackets.
    pub usage: &'static str,
    /// The menu, then after a `/` the submenu. Empty for a command that no menu lists.
    pub menu: &'static str,
    /// Its chords in the default keymap.
    pub keys: &'static [&'static str],
    pub scope: Scope,
    /// Whether it may run in the middle of a drag. Any command may while the camera is dragged.
    pub works_mid_drag: bool,
}

/// When a command's keys reach it. Where two share a chord, the later scope here wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    /// Even while text is being typed.
    Everywhere,
    /// Whenever no text is being typed.
    Views,
    /// While faces are selected.
    Faces,
    /// While the tool of this name is in use.
    Tool(&'static str),
    /// While the level is being played. Only these keys and those of `Everywhere` then work.
    Walking,
}

impl About {
    /// Whether it cannot run from a menu without asking for more.
    pub fn needs_arguments(&self) -> bool {
        !self.usage.is_empty() && !self.usage.starts_with('[')
    }
}

impl<Host> HostCommand<Host> {
    pub const fn new(
        name: &'static str,
        label: &'static str,
        run: fn(&mut Host, &mut Arguments) -> Outcome,
    ) -> Self {
        let about = About {
            name,
            label,
            help: "",
            usage: "",
            menu: "",
            keys: &[],
            scope: Scope::Views,
            works_mid_drag: false,
        };
        Self { about, run, is_enabled: |_| true, is_checked: None }
    }

    pub const fn help(mut self, help: &'static str) -> Self {
        self.about.help = help;
        self
    }

    pub const fn usage(mut self, usage: &'static str) -> Self {
        self.about.usage = usage;
        self
    }

    pub const fn menu(mut self, menu: &'static str) -> Self {
        self.about.menu = menu;
        self
    }

    pub const fn keys(mut self, keys: &'static [&'static str]) -> Self {
        self.about.keys = keys;
        self
    }

    pub const fn scope(mut self, scope: Scope) -> Self {
        self.about.scope = scope;
        self
    }

    pub const fn mid_drag(mut self) -> Self {
        self.about.works_mid_drag = true;
        self
    }

    /// Greys it out in menus. It is asked every frame, and the command must still refuse by itself.
    pub const fn enabled_when(mut self, is_enabled: fn(&Host) -> bool) -> Self {
        self.is_enabled = is_enabled;
        self
    }

    /// Makes it show as a switch.
    pub const fn checked_when(mut self, is_checked: fn(&Host) -> bool) -> Self {
        self.is_checked = Some(is_checked);
        self
    }
}
