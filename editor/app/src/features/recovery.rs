//! Autosave, and offering the work that an editor left behind when it was killed or failed.

use std::time::{Duration, SystemTime};

use egui::{Align, Layout, Ui};
use jamb_document::Document;
use jamb_tools::Outcome;
use jamb_workspace::{
    AUTOSAVE_DELAY, Autosave, Autosaves, Recovered, Snapshot, UnsavedScript, open_recovered,
};

use super::{Feature, files};
use crate::open_map::{Loading, OpenMap};
use crate::shell::dialog::{self, Dialog, Flow, Question};
use crate::{App, Command, widgets};

pub(super) const FEATURE: Feature = Feature {
    commands: &[Command::new("recover", "Recover unsaved work…", |app, _| offer(app))
        .help("Lists the maps that were unsaved when Jamb was killed or failed.")
        .menu("File")],
    started,
    frame_done: keep_unsaved_work,
    closing,
    ..Feature::NONE
};

#[derive(Default)]
struct Recovery {
    autosaves: Option<Autosaves>,
    autosave: Option<Autosave>,
    /// What autosave was last given.
    kept: Option<(Document, Vec<UnsavedScript>)>,
    offers: Vec<Recovered>,
}

fn started(app: &mut App) {
    let autosaves = Autosaves::new(&app.home, AUTOSAVE_DELAY, app.waker());
    let autosave = autosaves.start();
    let offers = Recovered::find(&app.home);
    if !offers.is_empty() {
        // Under the map that is being read, which would otherwise replace the restored one.
        app.dialogs.insert(0, Box::new(Offers));
    }
    *app.state_mut() =
        Recovery { autosaves: Some(autosaves), autosave: Some(autosave), kept: None, offers };
}

/// Makes a panic on any thread of this process write the unsaved work first.
pub(crate) fn write_on_panic(app: &mut App) {
    app.state_mut::<Recovery>().autosaves.iter().for_each(Autosaves::flush_on_panic);
}

fn keep_unsaved_work(app: &mut App) {
    app.with_state(|Recovery { autosave, kept, .. }: &mut Recovery, app| {
        let Some(autosave) = autosave else { return };
        autosave.take_warning().into_iter().for_each(|warning| app.warn(warning));
        if !app.has_unsaved_work() {
            return kept.take().map_or((), |_| autosave.clear());
        }
        let (document, scripts) =
            (&app.editor.history().current().document, app.map.scripts.unsaved_texts());
        if kept.as_ref().is_none_or(|old| !old.0.is_same_revision(document) || old.1 != scripts) {
            *kept = Some((document.clone(), scripts.clone()));
            let (file, game) = (app.map.file.clone(), app.editor.game().profile.name_or_path());
            autosave.keep(Snapshot { document: document.clone(), file, game, scripts });
        }
    });
}

/// A window can also be closed from outside, with no question asked; its work is then kept.
fn closing(app: &mut App) {
    let is_given_up = files::has_quit(app);
    if let Some(autosave) = app.state_mut::<Recovery>().autosave.take().filter(|_| is_given_up) {
        autosave.clear();
    }
}

fn offer(app: &mut App) -> Outcome {
    let more = Recovered::find(&app.home);
    let offers = &mut app.state_mut::<Recovery>().offers;
    offers.extend(more);
    if offers.is_empty() {
        return Err("there is no unsaved work to recover".into());
    }
    app.open_dialog(Offers)
}

fn name_of(recovered: &Recovered) -> String {
    OpenMap { file: recovered.file.clone(), ..OpenMap::default() }.name()
}

fn restore(app: &mut App, index: usize) -> Outcome {
    let recovered = &app.state::<Recovery>().ok_or("there is nothing to recover")?.offers[index];
    let (copy, file, game) = (recovered.map_file(), recovered.file.clone(), recovered.game.clone());
    let (request, settings) = (app.request.clone(), app.settings.clone());
    let loading = Loading::new(name_of(recovered), move || {
        let opened = open_recovered(&copy, file.as_ref(), game, &request, &settings);
        Ok((opened.map_err(|error| error.to_string())?, file))
    });
    app.open_dialog(loading.then(move |app| {
        let recovered = app.state_mut::<Recovery>().offers.remove(index);
        recovered.scripts.iter().for_each(|script| app.map.scripts.restore(script.clone()));
        app.editor.set_saved(None);
        app.say(format!("Recovered {}. Save it to keep it.", app.map.name()));
        // The old copy goes only once this editor has one of its own.
        keep_unsaved_work(app);
        if app.state_mut::<Recovery>().autosave.as_ref().is_some_and(Autosave::flush) {
            discard(app, recovered);
        }
    }))
}

fn discard(app: &mut App, recovered: Recovered) {
    if let Err(cause) = recovered.discard() {
        app.warn(format!("the recovery file was not deleted: {cause}"));
    }
}

fn ask_to_discard(app: &mut App, index: usize, name: &str) -> Outcome {
    let question = Question::new(
        "Discard the work?",
        format!("The unsaved changes to {name} will be gone for good."),
    );
    app.open_dialog(question.or_cancel().answer("Discard for good", move |app| {
        let recovered = app.state_mut::<Recovery>().offers.remove(index);
        discard(app, recovered);
        Ok(())
    }))
}

fn age(elapsed: Duration) -> String {
    match elapsed.as_secs() / 60 {
        0 | 1 => "a moment ago".into(),
        minutes @ ..120 => format!("{minutes} minutes ago"),
        minutes @ ..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}

struct Offers;

impl Dialog for Offers {
    fn title(&self) -> String {
        "Recover unsaved work".into()
    }

    fn width(&self) -> f32 {
        520.0
    }

    fn poll(&mut self, app: &mut App) -> Flow {
        Flow::close_if(app.state_mut::<Recovery>().offers.is_empty())
    }

    fn ui(&mut self, app: &mut App, ui: &mut Ui) -> Flow {
        ui.label(
            "Jamb ended before this work was saved. Restoring it changes no file until you save.",
        );
        ui.add_space(crate::theme::GAP);
        let (mut restored, mut discarded) = (None, None);
        egui::ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            for (index, recovered) in app.state_mut::<Recovery>().offers.iter().enumerate() {
                ui.horizontal(|ui| {
                    ui.strong(name_of(recovered));
                    ui.weak(age(SystemTime::now()
                        .duration_since(recovered.written_at)
                        .unwrap_or_default()));
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        restored = restored
                            .or(widgets::primary_button(ui, "Restore").clicked().then_some(index));
                        if ui.button("Discard…").clicked() {
                            discarded = Some((index, name_of(recovered)));
                        }
                    });
                });
                let place = recovered.file.as_ref().map(|file| file.path().display().to_string());
                let place = egui::RichText::new(place.unwrap_or("Never saved".into())).weak();
                ui.add(egui::Label::new(place).truncate());
            }
        });
        let is_put_off = dialog::buttons(ui, |ui| {
            ui.button("Later").on_hover_text("It stays under File, Recover unsaved work.").clicked()
        });
        let restored =
            restored.or_else(|| widgets::take_key(ui.ctx(), egui::Key::Enter).then_some(0));
        let outcome = match (restored, discarded) {
            (Some(index), _) => app.leave_map(move |app| restore(app, index)),
            (_, Some((index, name))) => ask_to_discard(app, index, &name),
            _ => Ok(()),
        };
        app.editor.report(outcome);
        Flow::close_if(is_put_off || restored.is_some())
    }
}
