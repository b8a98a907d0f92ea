//! The contents, surface flags and value of the selected faces.

use std::collections::BTreeSet;

use jamb_geometry::FaceFlags;

use super::materials::update_face;
use super::{Edit, Outcome, selected_surfaces};
use crate::surfaces::{self, effective_flags};

/// Each changes only what it names, so faces that differ otherwise go on differing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FlagChange {
    /// On every face of the brush, since compilers reject mixed contents.
    Contents {
        mask: u32,
        is_on: bool,
    },
    Surface {
        mask: u32,
        is_on: bool,
    },
    Value(f32),
    /// Gives the faces their textures' own flags again.
    Clear,
}

pub fn change_face_flags(edit: &mut Edit<'_>, change: FlagChange) -> Outcome {
    let game = edit.game;
    if !edit.document.has_face_flags() {
        return Err("this map's format has no face flags".into());
    }
    let mut faces: BTreeSet<_> =
        selected_surfaces(edit)?.iter().filter_map(|id| id.face()).collect();
    if matches!(change, FlagChange::Contents { .. }) {
        let whole = faces.iter().flat_map(|id| surfaces::of_primitive(&edit.document, id.brush));
        faces = whole.filter_map(|id| id.face()).collect();
    }
    let switched = |bits: u32, mask: u32, is_on| if is_on { bits | mask } else { bits & !mask };
    for id in faces {
        update_face(edit, id, |surface| {
            let old = effective_flags(game, surface);
            let new = match change {
                FlagChange::Contents { mask, is_on } => {
                    FaceFlags { contents: switched(old.contents, mask, is_on), ..old }
                }
                FlagChange::Surface { mask, is_on } => {
                    FaceFlags { flags: switched(old.flags, mask, is_on), ..old }
                }
                FlagChange::Value(value) => FaceFlags { value, ..old },
                FlagChange::Clear => return surface.flags = None,
            };
            if new != old {
                surface.flags = Some(new);
            }
        });
    }
    Ok(())
}

/// Makes the selected brushes detail, which does not split or seal the world, or structural.
pub fn set_detail(edit: &mut Edit<'_>, is_detail: bool) -> Outcome {
    if !edit.document.has_face_flags() {
        let advice = "make the brushes an entity, such as func_detail";
        return Err(format!("this map's format has no detail flag: {advice}").into());
    }
    if !edit.game.profile.has_compiler
        && !edit.game.profile.face_flags.contents.contains_key("detail")
    {
        return Err(format!("{} has no detail flag", edit.game.profile.title).into());
    }
    edit.selected_brushes()?;
    change_face_flags(edit, FlagChange::Contents { mask: FaceFlags::DETAIL, is_on: is_detail })
}
