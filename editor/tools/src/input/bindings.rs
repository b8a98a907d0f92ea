//! Which button and modifiers do which mouse action.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use super::event::{BindingError, Button, Modifiers};
use super::mouse_action::{MouseAction, Place, Trigger};
use super::preset::Preset;

/// For one action.
pub const MOST_BINDINGS: usize = 2;

/// A button with modifiers, written as `Ctrl+Shift+Left`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MouseBinding {
    pub modifiers: Modifiers,
    pub button: Button,
}

impl FromStr for MouseBinding {
    type Err = BindingError;

    fn from_str(text: &str) -> Result<Self, BindingError> {
        let (modifiers, name) = Modifiers::split(text)?;
        let button = Button::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(name));
        Ok(Self { modifiers, button: button.ok_or_else(|| BindingError::NotAButton(name.into()))? })
    }
}

impl fmt::Display for MouseBinding {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.modifiers, self.button.name())
    }
}

impl MouseBinding {
    /// As a hint shows it: `Shift+drag`, `Right click`.
    pub fn describe(self, trigger: Trigger) -> String {
        let verb = if trigger == Trigger::Drag { "drag" } else { "click" };
        let input = match self.button {
            Button::Left => verb.to_owned(),
            Button::Wheel => "wheel".to_owned(),
            button => format!("{} {verb}", button.name().to_lowercase()),
        };
        let mut text = format!("{}{input}", self.modifiers);
        text[..1].make_ascii_uppercase();
        text
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MouseBindings {
    /// In the order of [`MouseAction::ALL`].
    by_action: [[Option<MouseBinding>; MOST_BINDINGS]; MouseAction::ALL.len()],
}

impl Default for MouseBindings {
    fn default() -> Self {
        Self::new(Preset::default(), &BTreeMap::new()).0
    }
}

impl MouseBindings {
    /// The preset's, unless `overrides` lists an action by name. Also returns what could not be
    /// read.
    pub fn new(preset: Preset, overrides: &BTreeMap<String, Vec<String>>) -> (Self, Vec<String>) {
        let mut by_action = [[None; MOST_BINDINGS]; MouseAction::ALL.len()];
        let mut problems = Vec::new();
        for (&action, slots) in MouseAction::ALL.iter().zip(&mut by_action) {
            let texts = match overrides.get(action.name()) {
                Some(own) if action.can_be_rebound() => own.iter().map(String::as_str).collect(),
                _ => action.definition().bindings[preset as usize].to_vec(),
            };
            if texts.len() > MOST_BINDINGS {
                problems.push(format!(
                    "only the first {MOST_BINDINGS} mouse bindings for `{}` are used",
                    action.name()
                ));
            }
            for (slot, text) in slots.iter_mut().zip(texts) {
                match read(action, text) {
                    Ok(binding) => *slot = Some(binding),
                    Err(error) => {
                        problems.push(format!("the mouse binding for `{}`: {error}", action.name()))
                    }
                }
            }
        }
        (Self { by_action }, problems)
    }

    pub fn of(&self, action: MouseAction) -> impl Iterator<Item = MouseBinding> + use<> {
        self.by_action[action as usize].into_iter().flatten()
    }

    /// The action's first binding as a hint shows it; `None` when it has none.
    pub fn describe(&self, action: MouseAction) -> Option<String> {
        Some(self.of(action).next()?.describe(action.trigger()))
    }

    /// The actions to try, in order: those that need the most modifiers come first.
    pub fn resolve(&self, trigger: Trigger, button: Button, held: Modifiers) -> Vec<MouseAction> {
        let mut found = Vec::new();
        for &action in MouseAction::ALL.iter().filter(|it| it.trigger().overlaps(trigger)) {
            for binding in self.of(action).filter(|binding| binding.button == button) {
                let allows_more = action.definition().allows_more;
                if held == binding.modifiers || (allows_more && held.contains(binding.modifiers)) {
                    found.push((binding.modifiers.count(), action));
                }
            }
        }
        found.sort_by_key(|&(count, _)| Reverse(count));
        found.into_iter().map(|(_, action)| action).collect()
    }

    /// Pairs of actions that a binding cannot choose between. The first of each pair wins.
    pub fn conflicts(&self) -> Vec<(MouseBinding, [MouseAction; 2])> {
        let mut conflicts = Vec::new();
        for (index, &first) in MouseAction::ALL.iter().enumerate() {
            for &second in MouseAction::ALL[index + 1..].iter().filter(|&&it| hides(first, it)) {
                let shared = self.of(first).filter(|&it| self.of(second).any(|other| other == it));
                conflicts.extend(shared.map(|binding| (binding, [first, second])));
            }
        }
        conflicts
    }
}

fn read(action: MouseAction, text: &str) -> Result<MouseBinding, BindingError> {
    let binding: MouseBinding = text.parse()?;
    if (binding.button == Button::Wheel) != (action.trigger() == Trigger::Wheel) {
        return Err(BindingError::WrongButton(text.into()));
    }
    Ok(binding)
}

/// Whether `first`, given the same binding, would leave `second` no place to be used.
fn hides(first: MouseAction, second: MouseAction) -> bool {
    let place = first.definition().place;
    // Panning may give way to looking in 3D, but the tools are needed there.
    let takes_view_from_tools =
        matches!(place, Place::In2d | Place::In3d) && second == MouseAction::UseTool;
    first.trigger().overlaps(second.trigger())
        && (place == second.definition().place || place == Place::Anywhere || takes_view_from_tools)
}
