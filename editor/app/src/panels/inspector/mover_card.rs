//! The card above the keys of a sliding door, a lift, a train or another mover, and of a jump pad
//! or a teleporter.

use egui::Ui;
use egui_material_icons::icons::{ICON_PLAY_ARROW, ICON_SWAP_HORIZ};
use glam::DVec3;
use jamb_assets::profile::MoverKind;
use jamb_document::edit::Stay;
use jamb_document::{EntityId, format_vector};
use jamb_geometry::Axis;
use jamb_sim::{Leg, Level, Motion, MoverSummary, Route, Travel};
use jamb_tools::ToolKind;
use jamb_tools::action::{DoorAction, MoverAction, MoverChange, TimelineAction};
use jamb_tools::features::mover::guides::Traveller;
use jamb_tools::features::mover::travel::{flight_seconds, peak_of};
use jamb_view::overlay::format_rounded;

use super::card::{self, axis_buttons, number_field, row};
use crate::context::Context;
use crate::{controls, widgets};

/// Shows nothing unless all that is selected travels alike. The first one speaks for them.
pub fn show(cx: &Context, ui: &mut Ui) {
    let guides = &cx.workbench().movers;
    let travellers = guides.travellers();
    let (Some(first), Some(level)) = (travellers.first(), guides.level()) else { return };
    let kind_of = |it: &Traveller| (it.mover.as_ref().map(|mover| mover.kind), it.route);
    let owners = cx.editor().selection().owners(cx.document());
    if owners.len() > travellers.len()
        || travellers.iter().any(|it| kind_of(it) != kind_of(first))
        || !level.document().is_same_revision(cx.document())
        || first.mover.as_ref().is_some_and(|mover| mover.kind == MoverKind::Scripted)
            && first.travel.is_none()
    {
        return;
    }
    cx.theme.card().show(ui, |ui| {
        ui.set_width(ui.available_width());
        match &first.mover {
            Some(mover) => Card { level, mover, travellers }.show(cx, ui),
            None => passenger(cx, ui, level, first),
        }
    });
}

struct Card<'a> {
    level: &'a Level,
    mover: &'a MoverSummary,
    travellers: &'a [Traveller],
}

impl Card<'_> {
    fn change(&self, change: MoverChange) -> MoverAction {
        MoverAction::Change {
            movers: Some(self.travellers.iter().map(|it| it.id).collect()),
            change,
        }
    }

    /// A team that disagreed about its times would not arrive together.
    fn change_team(&self, change: MoverChange) -> MoverAction {
        let movers = self.travellers.iter().filter_map(|it| it.mover.as_ref());
        let mut team: Vec<EntityId> = movers.flat_map(|mover| mover.team.clone()).collect();
        team.sort_unstable();
        team.dedup();
        team.retain(|&id| {
            self.level.mover_summary(id).is_some_and(|it| it.kind == self.mover.kind)
        });
        MoverAction::Change { movers: Some(team), change }
    }

    fn show(&self, cx: &Context, ui: &mut Ui) {
        self.motion(cx, ui);
        self.time(cx, ui);
        if let Some(stay) = self.mover.stay {
            self.ends(cx, ui, stay);
        }
        if self.mover.team.len() > 1 {
            row(ui, "Team", |ui| card::team(cx, ui, &self.mover.team, "parts"));
        }
        if self.mover.starts_open {
            ui.weak("It starts open, and moves to where it is drawn.");
        }
        let mut clashing =
            self.travellers.iter().filter_map(|it| it.mover.as_ref().zip(it.clashes.first()));
        if let Some((mover, clash)) = clashing.next() {
            card::clash(cx, ui, clash.obstacle, &clash.when(mover));
        }
        ui.horizontal_wrapped(|ui| self.buttons(cx, ui));
    }

    fn motion(&self, cx: &Context, ui: &mut Ui) {
        let (name, unit, axis) = match self.mover.motion {
            Motion::Slide { direction, .. } => ("Slides", "along", direction),
            Motion::Lift { .. } => ("Drops", "units", DVec3::ZERO),
            Motion::Bob { axis, .. } => ("Moves", "each way on", axis.unit()),
            Motion::Turn { swing, .. } => ("Turns", "° about", swing.axis),
            Motion::Sway { swing, .. } => ("Swings", "° each way about", swing.axis),
            Motion::Spin { swing, .. } => ("Spins", "°/s about", swing.axis),
            Motion::Path { ref corners, fault, .. } => {
                return self.path(cx, ui, corners.len(), fault);
            }
            Motion::Other => {
                let text = match self.mover.legs.len() {
                    1 => format!("{} units", format_rounded(self.length(), 1)),
                    legs => format!("between {} floors", legs + 1),
                };
                return fact(ui, "Moves", text);
            }
        };
        row(ui, name, |ui| {
            let amount = self.mover.motion.amount().unwrap_or_default();
            let is_signed = matches!(self.mover.motion, Motion::Slide { .. } | Motion::Lift { .. });
            let shown = if is_signed { amount } else { amount.abs() };
            if let Some(distance) = number_field(cx, ui, "Travel", (shown * 100.0).round() / 100.0)
            {
                cx.commit(self.change(MoverChange::Distance(distance)));
            }
            ui.label(unit);
            if axis != DVec3::ZERO {
                self.direction(cx, ui, axis);
            }
        });
    }

    fn direction(&self, cx: &Context, ui: &mut Ui, present: DVec3) {
        let slides = matches!(self.mover.motion, Motion::Slide { .. });
        let mut axes = Vec::from(Axis::ALL);
        axes.retain(|axis| slides || self.level.keys_for_axis(self.mover.id, axis.unit()).is_ok());
        let goes_along = slides || matches!(self.mover.motion, Motion::Bob { .. });
        let verb = if goes_along { "Move along" } else { "Turn about" };
        let clicked = axis_buttons(cx, ui, verb, present, &axes);
        if let Some(axis) = clicked.filter(|&axis| Axis::along(present) != Some(axis)) {
            cx.queue(self.change(MoverChange::Direction(axis.unit())));
        }
        if !matches!(self.mover.motion, Motion::Bob { .. } | Motion::Sway { .. }) {
            controls::command_button(cx, ui, "reverse", ICON_SWAP_HORIZ, 15.0);
        }
    }

    fn length(&self) -> f64 {
        self.mover.legs.iter().map(Leg::offset).map(DVec3::length).sum()
    }

    fn path(&self, cx: &Context, ui: &mut Ui, corners: usize, fault: Option<&str>) {
        row(ui, "Path", |ui| {
            ui.label(match corners {
                0 => "none yet".to_owned(),
                1 => "1 corner".to_owned(),
                _ => format!("{corners} corners, {:.0} units", self.length()),
            });
        });
        row(ui, "Speed", |ui| self.speed(cx, ui));
        if corners > 0
            && let Some(fault) = fault
        {
            ui.colored_label(cx.theme.warning, format!("{}.", widgets::sentence(fault)));
        }
    }

    fn speed(&self, cx: &Context, ui: &mut Ui) {
        if let Some(speed) =
            number_field(cx, ui, "Units a second", (self.mover.speed * 100.0).round() / 100.0)
        {
            cx.commit(self.change_team(MoverChange::Speed(speed)));
        }
        ui.label("a second");
    }

    fn time(&self, cx: &Context, ui: &mut Ui) {
        let MoverSummary { id, kind, seconds, .. } = *self.mover;
        if matches!(kind, MoverKind::Train | MoverKind::Scripted) || !seconds.is_finite() {
            return;
        }
        row(ui, "Takes", |ui| {
            if self.level.keys_for_seconds(id, 1.0).is_err() {
                ui.label(format_rounded(seconds, 2)).on_hover_text("No key of this class sets it.");
            } else if let Some(seconds) = number_field(cx, ui, "Seconds to travel", seconds) {
                cx.commit(self.change_team(MoverChange::Seconds(seconds)));
            }
            ui.label(match kind {
                _ if matches!(self.mover.motion, Motion::Spin { .. }) => "s a turn",
                MoverKind::Rotating | MoverKind::Bobbing | MoverKind::Pendulum => {
                    "s there and back"
                }
                _ => "s",
            });
            if matches!(self.mover.motion, Motion::Slide { .. } | Motion::Lift { .. }) {
                ui.weak("at");
                self.speed(cx, ui);
            }
        });
    }

    /// The rows of a mover that goes between two ends when something works it.
    fn ends(&self, cx: &Context, ui: &mut Ui, stay: Stay) {
        let (state, worked) = match self.mover.kind {
            MoverKind::Plat => ("up", "Called by"),
            MoverKind::Button => ("in", "Pressed by"),
            _ => ("open", "Opened by"),
        };
        let class = cx.map.game().profile.mover(cx.document()[self.mover.id].class());
        row(ui, "Stays", |ui| match (class.filter(|class| class.wait.is_some()), stay) {
            (Some(class), _) => {
                if let Some(stay) = card::stay(cx, ui, class, stay, state) {
                    cx.commit(self.change_team(MoverChange::Stay(stay)));
                }
            }
            (None, Stay::Seconds(seconds)) => {
                ui.label(format!("{state} for {} s", format_rounded(seconds, 2)));
            }
            (None, _) => {
                ui.label(format!("{state} until used again"));
            }
        });
        row(ui, worked, |ui| card::openers(cx, ui, &self.mover.openers, self.mover.is_locked));
    }

    fn buttons(&self, cx: &Context, ui: &mut Ui) {
        let button = ui.button((ICON_PLAY_ARROW.rich_text(), "Run")).accessible_name("Run it");
        if button.on_hover_text("Shows it move, with the game's timing.").clicked() {
            match self.mover.stay {
                Some(_) => cx.queue(DoorAction::Swing),
                None => cx.queue(TimelineAction::RunLevel),
            }
        }
        if self.mover.kind == MoverKind::Plat {
            controls::command_text_button(cx, ui, "mover floor");
        } else if self.mover.kind == MoverKind::Train {
            route_button(cx, ui, Route::Corners);
        }
        if self.mover.trigger_volume.is_some() {
            controls::command_check_box(cx, ui, "show door trigger", "Trigger");
        }
    }
}

/// Of what sends the player somewhere, or of a train that the game drops for want of a path.
fn passenger(cx: &Context, ui: &mut Ui, level: &Level, traveller: &Traveller) {
    let Some(route) = traveller.route else { return };
    match &traveller.travel {
        Some(Travel::Flight { points, landing }) => {
            let rise = peak_of(points).map_or(0.0, |peak| peak.z - points[0].z);
            fact(ui, "Throws", format!("{rise:.0} units high"));
            let seconds = format_rounded(flight_seconds(points), 2);
            match landing {
                Some(feet) => fact(
                    ui,
                    "Lands",
                    format!("at {} after {seconds} s", format_vector(feet.round() + 0.0)),
                ),
                None => {
                    ui.colored_label(cx.theme.warning, "The player never lands.");
                }
            }
        }
        Some(Travel::Teleport { yaw, .. }) => {
            fact(ui, "Faces", format!("{}°", format_rounded(*yaw, 1)))
        }
        _ => {
            ui.colored_label(cx.theme.warning, "It leads nowhere yet.");
        }
    }
    let targets = level.number_of(traveller.id).map_or(&[][..], |number| level.targets_of(number));
    if let Some(target) = targets.first().and_then(|&number| level.id_of(number)) {
        row(ui, "Target", |ui| card::entity_link(cx, ui, target, ""));
    }
    route_button(cx, ui, route);
}

fn fact(ui: &mut Ui, name: &str, text: String) {
    row(ui, name, |ui| {
        ui.label(text);
    });
}

fn route_button(cx: &Context, ui: &mut Ui, route: Route) {
    let label = match route {
        Route::Corners => "Add corners",
        Route::Landing => "Pick the landing place",
        Route::Destination => "Pick the destination",
    };
    let is_in_use = cx.workbench().tools.active() == ToolKind::Route;
    if ui
        .add(egui::Button::new(label).selected(is_in_use))
        .on_hover_text("Then click in a view.")
        .clicked()
    {
        cx.queue(ToolKind::Route);
    }
}
