//! The filters that a profile adds to the editor's own.

use serde::Deserialize;

use crate::glob::{matches_glob, matches_material};
use crate::materials::Material;

/// One `[filters.NAME]` table. Any one of its conditions is enough.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FilterRule {
    /// What menus call it, in place of its name.
    pub title: Option<String>,
    /// Patterns for the classes whose brushes and patches it takes.
    pub classes: Vec<String>,
    /// Patterns for the materials whose faces it takes. One without a slash is tried on the last
    /// part of the name.
    pub materials: Vec<String>,
    pub surface_parameters: Vec<String>,
    /// Bits of a face's contents.
    pub contents: u32,
    /// Bits of a face's surface flags.
    pub surface: u32,
    /// Whether what it takes is drawn see-through while it is shown.
    pub see_through: bool,
}

impl FilterRule {
    pub fn takes_class(&self, class: &str) -> bool {
        self.classes.iter().any(|pattern| matches_glob(pattern, class))
    }

    /// `contents` and `surface` are the face's two flag numbers.
    pub fn takes_face(&self, material: &Material, contents: u32, surface: u32) -> bool {
        let has_parameter = |wanted: &String| {
            material.surface_parameters.iter().any(|own| own.eq_ignore_ascii_case(wanted))
        };
        self.contents & contents != 0
            || self.surface & surface != 0
            || self.materials.iter().any(|pattern| matches_material(pattern, &material.name))
            || self.surface_parameters.iter().any(has_parameter)
    }
}
