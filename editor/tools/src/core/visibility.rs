//! What of the map the editor shows and lets be picked, and where it puts new things.

use std::collections::BTreeSet;

use jamb_document::{
    EntityId, FaceId, ObjectId, Selection, State, Visibility, darkradiant, hierarchy, objects,
};
use jamb_geometry::Aabb;

use super::editor::{Editor, Notice};

impl Editor {
    pub fn visibility(&self) -> &Visibility {
        &self.visibility_state.visibility
    }

    /// Changes whenever an object that did not itself change may have been hidden or locked.
    pub fn visibility_revision(&self) -> u64 {
        self.visibility_state.revision
    }

    /// Deselects objects that the change hides or locks.
    pub fn change_visibility(&mut self, change: impl FnOnce(&mut Visibility)) {
        change(&mut self.visibility_state.visibility);
        self.visibility_state.renew_revision();
        self.deselect_unreachable();
    }

    /// Takes up filters that were changed through the shared preferences.
    pub(crate) fn follow_filters(&mut self) {
        let names = self.preferences.filters();
        if names != *self.visibility().filters.names() {
            self.change_visibility(|visibility| visibility.filters.set_names(names));
        }
    }

    pub(crate) fn deselect_unreachable(&mut self) {
        let selection = self.selection();
        let can_pick = |id| self.visibility().can_pick(self.document(), self.game(), id);
        let objects = selection.first().into_iter().chain(selection.objects().iter().copied());
        let faces = selection.faces().iter().copied();
        self.select(if selection.faces().is_empty() {
            Selection::of(objects.filter(|&id| can_pick(id)))
        } else {
            Selection::of_faces(
                faces.filter(|&it| can_pick(it.brush.into()) && self.shows_face(it)),
            )
        });
    }

    /// A test of whether an object is drawn. What is selected always is, so no edit goes unseen.
    pub fn shown(&self) -> impl Fn(ObjectId) -> bool + Sync + use<> {
        self.shown_in(self.state())
    }

    /// Like [`Self::shown`], for the objects of [`Self::index`], which a drag may have cut away.
    pub(crate) fn shown_before_drag(&self) -> impl Fn(ObjectId) -> bool + use<> {
        self.shown_in(self.history().current())
    }

    fn shown_in(&self, state: &State) -> impl Fn(ObjectId) -> bool + Sync + use<> {
        let state = state.clone();
        let game = self.game().clone();
        let visibility = self.visibility().clone();
        move |id| visibility.shows(&state.document, &game, id) || state.selection.contains(id)
    }

    /// A test of whether an object is locked, or outside the open group.
    pub fn locked(&self) -> impl Fn(ObjectId) -> bool + Sync + use<> {
        let document = self.document().clone();
        let visibility = self.visibility().clone();
        move |id| visibility.is_locked(&document, id)
    }

    /// False for what is hidden, locked, filtered out, or outside the open group.
    pub fn can_pick(&self, id: ObjectId) -> bool {
        self.visibility().can_pick(&self.history().current().document, self.game(), id)
    }

    /// False for a face that a filter or a hidden material leaves out of a brush.
    pub fn shows_face(&self, id: FaceId) -> bool {
        self.visibility().shows_face(&self.history().current().document, self.game(), id)
    }

    pub fn current_layer(&self) -> EntityId {
        self.visibility_state.current_layer.unwrap_or(self.document().world())
    }

    pub fn set_current_layer(&mut self, layer: EntityId) {
        self.visibility_state.current_layer = Some(layer);
    }

    /// The NetRadiant-custom layer that new things go into.
    pub fn current_radiant_layer(&self) -> u32 {
        self.visibility_state.current_radiant_layer
    }

    pub(crate) fn set_current_radiant_layer(&mut self, layer: u32) {
        self.visibility_state.current_radiant_layer = layer;
    }

    /// Where new things go: the open group, or else the current layer.
    pub fn container(&self) -> EntityId {
        self.visibility().open_group.unwrap_or(self.current_layer())
    }

    /// The outermost group that a click on this object takes whole.
    pub fn closed_group_of(&self, id: ObjectId) -> Option<EntityId> {
        hierarchy::closed_groups(self.document(), id, self.container()).last()
    }

    /// The closed group of the object that was selected first, or else of the last in the file.
    pub fn selected_group(&self) -> Option<EntityId> {
        let ends = [self.selection().first(), self.selection().objects().last().copied()];
        ends.into_iter().flatten().find_map(|id| self.closed_group_of(id))
    }

    /// The open group and the selected one, with their bounds.
    pub(crate) fn marked_groups(&self) -> &[(EntityId, Aabb)] {
        &self.visibility_state.marked_groups
    }

    pub(super) fn measure_marked_groups(&mut self) {
        let document = self.document();
        let with_bounds = |group| {
            let contents = hierarchy::contents(document, group).into_iter();
            let boxes = contents.filter_map(|id| objects::bounds(document, self.game(), id));
            Some((group, Aabb::enclosing(boxes)?))
        };
        let groups = [self.visibility().open_group, self.selected_group()];
        self.visibility_state.marked_groups =
            groups.into_iter().flatten().filter_map(with_bounds).collect();
    }

    /// Widened so that each closed group in it is whole.
    pub fn with_groups(&self, mut selection: Selection) -> Selection {
        let groups = selection.objects().iter().filter_map(|&id| self.closed_group_of(id));
        for group in BTreeSet::from_iter(groups) {
            selection.extend(hierarchy::contents(self.document(), group));
        }
        selection
    }

    /// What clicks on these objects take: their closed groups, and their outermost DarkRadiant
    /// selection groups.
    pub(crate) fn as_clicked(&self, mut selection: Selection) -> Selection {
        let mates = darkradiant::group_mates(self.document(), selection.objects());
        selection.extend(
            mates.into_iter().filter(|&id| !self.visibility().is_locked(self.document(), id)),
        );
        self.with_groups(selection)
    }

    /// Those of `wanted` that can be picked. Warns of any that are left out as locked or hidden.
    pub(crate) fn keep_pickable(
        &mut self,
        wanted: impl IntoIterator<Item = ObjectId>,
    ) -> Vec<ObjectId> {
        let (pickable, left_out): (Vec<_>, Vec<_>) =
            wanted.into_iter().partition(|&id| self.can_pick(id));
        self.warn_of_left_out(left_out);
        pickable
    }

    /// What lies outside the open group is not counted, since the mapper has set it aside.
    pub(crate) fn warn_of_left_out(&mut self, mut left_out: Vec<ObjectId>) {
        let document = self.document();
        if let Some(group) = self.visibility().open_group {
            left_out.retain(|&id| hierarchy::is_within(document, id, group));
        }
        let locked =
            left_out.iter().filter(|&&id| self.visibility().is_locked(document, id)).count();
        let counts = match (locked, left_out.len() - locked) {
            (0, 0) => return,
            (locked, 0) => format!("{locked} locked"),
            (0, hidden) => format!("{hidden} hidden"),
            (locked, hidden) => format!("{locked} locked and {hidden} hidden"),
        };
        let subject = if left_out.len() == 1 { "object is" } else { "objects are" };
        self.notify(Notice::Warning(format!("{counts} {subject} left out")));
    }

    /// Every primitive and point entity, whether or not it can be picked.
    pub(crate) fn all_objects(&self) -> Vec<ObjectId> {
        Selection::all(self.document()).objects().iter().copied().collect()
    }

    /// Those of `wanted` that can be picked, with the rest of their closed groups. Warns of the
    /// others.
    pub(crate) fn selectable(&mut self, wanted: Vec<ObjectId>) -> Selection {
        let selection =
            self.with_groups(Selection::of(wanted.iter().copied().filter(|&id| self.can_pick(id))));
        self.warn_of_left_out(wanted.into_iter().filter(|&id| !selection.contains(id)).collect());
        selection
    }

    /// Adds an object to a selection or takes it out, with all that a click on it takes.
    pub fn toggle_with_group(&self, selection: &mut Selection, id: ObjectId) {
        let whole = self.as_clicked(Selection::of([id]));
        if selection.contains(id) {
            for &id in whole.objects() {
                selection.remove(id);
            }
        } else {
            selection.extend([id].into_iter().chain(whole.objects().iter().copied()));
        }
    }
}
