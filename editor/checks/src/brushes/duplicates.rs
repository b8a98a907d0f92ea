//! Brushes and patches that were copied and never moved. They flicker, and compile twice.

use std::collections::HashMap;

use jamb_document::{PrimitiveId, Shape};

use crate::{Context, Problem};

pub fn check(context: &Context<'_>, problems: &mut Vec<Problem>) {
    let document = context.document;
    let mut copies = Vec::new();
    for coinciding in context.brush_index.coinciding() {
        // Clip over a fence, or two triggers in one place, are meant: only a true twin is a copy.
        let mut originals = HashMap::new();
        for &id in coinciding {
            let owner = Some(document[id].owner()).filter(|&it| !document.is_world_or_group(it));
            let mut materials: Vec<_> = document[id].shape().materials().collect();
            materials.sort_unstable();
            let original = *originals.entry((owner, materials)).or_insert(id);
            copies.extend((original != id).then_some((id, original)));
        }
    }
    copies.sort_unstable();
    problems.extend(copies.into_iter().map(|(id, original)| problem(context, id, original)));
}

fn problem(context: &Context<'_>, id: PrimitiveId, original: PrimitiveId) -> Problem {
    let shape = context.document[id].shape().clone();
    let noun = if matches!(shape, Shape::Patch(_)) { "patch" } else { "brush" };
    let message = format!("This {noun} has the same shape, place and materials as another.");
    let twin = context.document[original].shape().clone();
    Problem::warning("duplicate-brush", message).on(id).with_fix("Delete the copy", move |edit| {
        let is_as_found = |id, old| edit.document.primitive(id).is_some_and(|it| it.shape() == old);
        if !is_as_found(id, &shape) || !is_as_found(original, &twin) {
            return Err("the map has changed since this problem was found".into());
        }
        edit.document.remove_primitive(id);
        Ok(())
    })
}
