//! What happens at the end of every edit, whatever it did.

use super::{Edit, Outcome, assemblies, containers, linked, soundness, wads};
use crate::State;

impl Edit<'_> {
    /// Applies the rules that every edit shares, and gives the new state with the notes.
    pub fn finish(mut self) -> Outcome<(State, Vec<String>)> {
        assemblies::complete_new(&mut self)?;
        let changes = self.document.changes_since(self.before);
        containers::remove_emptied(&mut self.document, self.before, &changes);
        for &id in &changes.primitives {
            for loss in self.document.unify_face_syntax(self.game, id) {
                self.note(loss);
            }
            if self.document.drop_unwanted_tails(id) {
                self.note("this map's format has no face flags, so some were left out");
            }
        }
        let mut changes = linked::update_copies(&mut self, changes)?;
        if assemblies::follow_leaves(&mut self, &changes)? {
            changes = self.document.changes_since(self.before);
            containers::remove_emptied(&mut self.document, self.before, &changes);
        }
        soundness::check(self.before, &self.document, self.game, &changes)?;
        let before = self.before;
        wads::list_for_new_textures(&mut self, before, &changes)?;
        self.selection.prune(&self.document);
        Ok((State { document: self.document, selection: self.selection }, self.notes))
    }
}
