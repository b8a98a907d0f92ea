//! Edits that know the game's rules. Each is a function on an [`Edit`], named for what it does.
//!
//! An edit works on its own copy of the map, so one that is refused changes nothing.

mod assemblies;
mod carve;
mod caulk;
mod clipboard;
mod collections;
mod containers;
mod copies;
mod create;
mod door_keys;
mod door_leaves;
mod doorway;
mod draft;
mod face_flags;
mod facing;
mod finish;
mod hinge;
mod keys;
mod link_ids;
mod linked;
mod linking;
mod materials;
mod other_game;
mod patches;
mod radiant_layers;
mod shaping;
mod slide;
mod soundness;
mod texturing;
mod transform;
mod wads;

pub use assemblies::add_door_trigger;
pub use carve::{hollow, subtract};
pub use caulk::caulk_hidden_faces;
pub use clipboard::{copy, paste};
pub use collections::{
    add_collection, add_to_collection, collection_named, move_to_only_layer, nest_layer,
    remove_collection, rename_collection, set_active_layer, set_layer_hidden, take_from_collection,
};
pub use containers::{
    add_layer, dissolve, group, layer_named, move_into_container, outermost_selected_groups,
    rename_container, reorder_layer, selected_roots, set_layer_switch, ungroup,
};
pub use copies::{delete, duplicate};
pub use create::{make_entity, move_into_entity, place_entity};
pub use door_keys::{LONGEST_WAIT_SECONDS, Stay, can_stay, join_team, set_stay, set_swing_seconds};
pub use door_leaves::fit_door;
pub use doorway::{DoorKind, DoorStyle, Doorway, LeafMotion, LeafPlan, TRIM_DEPTH};
pub use draft::Edit;
pub use face_flags::{FlagChange, change_face_flags, set_detail};
pub use hinge::{
    USUAL_DEGREES, USUAL_WAIT_SECONDS, make_hinged_door, place_hinge, reverse_swing,
    selected_movers, set_swing,
};
pub use keys::{remove_key, rename_key, set_flags, set_key};
pub use link_ids::{is_linked, linked_copies};
pub use linked::{duplicate_linked, separate_linked};
pub use linking::{link, link_selected, rename, retarget};
pub use materials::{apply_material, new_surface, replace_material, update_patch};
pub use other_game::paste_from_game;
pub use patches::{
    cap_patches, change_patches, make_arches, make_patches, patches_from_faces, resize_patches,
    set_patch_subdivisions, texture_patches_naturally, thicken_patches,
};
pub use radiant_layers::{
    add_radiant_layer, move_to_radiant_layer, nest_radiant_layer, radiant_layer_named,
    remove_radiant_layer, rename_radiant_layer,
};
pub use shaping::{
    Keep, add_hull, add_shape, add_vertex, clip, extrude, intersect, merge, reshape, stamp,
};
pub use slide::{USUAL_LIP, set_slide_direction, slide_direction};
pub use texturing::{
    Swatch, Transfer, adjust_texture, adjust_textures, adjust_textures_as_one, paste_texture,
    paste_texture_along, selected_surfaces,
};
pub use transform::{push_faces, transform};
pub use wads::{add_wad, list_wads_of, move_wad, remove_wad};

pub use crate::objects::swing;
pub use crate::refusal::{Outcome, Refusal};
