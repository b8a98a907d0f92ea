//! A command: its name and help, a parser from words to an action, and when it is enabled.

use jamb_document::edit::Outcome;

use super::arguments::Arguments;
use crate::core::Editor;
use crate::tool::ToolKind;

/// `A` is the action that it parses into, and `P` the type of its predicates.
pub struct Command<A, P> {
    pub about: About,
    /// Words that it leaves over are refused by the table.
    pub parse: fn(&mut Arguments) -> Outcome<A>,
    pub is_enabled: Option<P>,
    pub is_checked: Option<P>,
}

/// A feature's command, whose predicates look at the state `S`.
pub(crate) type FeatureCommand<A, S = Editor> = Command<A, fn(&S) -> bool>;
pub(crate) type ToolCommand = FeatureCommand<ToolKind, ToolKind>;

/// The command that takes up a tool, or puts it down.
macro_rules! tool_command {
    ($kind:ident, $name:literal, $label:literal) => {
        ToolCommand::new($name, $label, |_| Ok($crate::tool::ToolKind::$kind))
            .menu("Tools")
            .checked_when(|active| *active == $crate::tool::ToolKind::$kind)
    };
}
pub(crate) use tool_command;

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
    /// Whether a host's command may run in the middle of a drag. An editor's action says so itself.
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

impl<A, P: Copy> Command<A, P> {
    pub const fn new(
        name: &'static str,
        label: &'static str,
        parse: fn(&mut Arguments) -> Outcome<A>,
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
        Self { about, parse, is_enabled: None, is_checked: None }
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

    /// Greys it out in menus. It is asked every frame, and the action must still refuse by itself.
    pub const fn enabled_when(mut self, is_enabled: P) -> Self {
        self.is_enabled = Some(is_enabled);
        self
    }

    /// Makes it show as a switch.
    pub const fn checked_when(mut self, is_checked: P) -> Self {
        self.is_checked = Some(is_checked);
        self
    }
}
