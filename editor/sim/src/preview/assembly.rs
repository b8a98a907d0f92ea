//! A door that takes several entities, described as one.

use glam::{DAffine3, DVec3};
use jamb_assets::profile::{Effect, WhenOpen, axes_of_angles};
use jamb_document::assembly::{self, Assembly};

use super::hinged_door::{HingedDoor, Opener};
use crate::level::{Level, LevelEntity};

const NOTES: [&str; 1] = ["Arcane Dimensions, progs_dump, Alkaline and Scourge of Armagon run it."];

impl Level {
    /// `None` unless this is the leaf of such a door.
    pub(super) fn describe_assembly(&self, leaf: &LevelEntity) -> Option<HingedDoor> {
        // An entity of an omitted layer has blank keys here.
        if !assembly::is_leaf_class(&self.profile, &leaf.keys) {
            return None;
        }
        let door = Assembly::of(&self.document, &self.profile, leaf.id)?;
        let controller = &self.document[door.controller];
        let class = self.profile.door_class(controller.class())?;
        let keys = controller.keys();
        let swing = class.swing(&keys)?;
        let hinge = controller.origin();
        let seconds = class.speed.as_ref()?.read(&keys);
        let stays_open = class.has(Effect::StayOpen, &keys);
        let team = door.team(&self.document, &self.profile);
        Some(HingedDoor {
            id: leaf.id,
            entity: self.number_of(door.controller).or(self.number_of(leaf.id))?,
            class: controller.class().to_owned(),
            hinge,
            displacement: DVec3::ZERO,
            axis: swing.axis,
            degrees: swing.degrees,
            duration_ms: (seconds * 1000.0).round() as i32,
            wait_seconds: 0.0,
            when_open: if stays_open { WhenOpen::Stays } else { class.rules.when_open },
            damage: class.damage.as_ref().map_or(0, |damage| damage.read(&keys) as i32),
            starts_open: false,
            opens_away: false,
            freezes_after_ms: None,
            is_locked: false,
            team: team.into_iter().flat_map(|member| member.leaves).collect(),
            openers: door.openers(&self.document).into_iter().map(Opener::FiredBy).collect(),
            trigger_volume: None,
            notes: NOTES.to_vec(),
            closed_from_drawn: DAffine3::IDENTITY,
            open_from_drawn: DAffine3::from_translation(hinge)
                * DAffine3::from_mat3(axes_of_angles(class.turn_angles(&keys)?))
                * DAffine3::from_translation(-hinge),
        })
    }

    /// The numbers of the controllers that open with this leaf.
    pub(super) fn controllers_of(&self, leaf: &LevelEntity) -> Vec<usize> {
        let door = Assembly::of(&self.document, &self.profile, leaf.id);
        let team = door.into_iter().flat_map(|door| door.team(&self.document, &self.profile));
        team.filter_map(|member| self.number_of(member.controller)).collect()
    }
}
