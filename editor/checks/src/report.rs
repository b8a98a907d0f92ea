//! What the checks found in one revision, and how sure they are that it is sealed.

use jamb_document::Document;
use jamb_geometry::MaterialName;

use crate::wording::count;
use crate::{Problem, Seal, Severity};

#[derive(Clone, Debug)]
pub struct Report {
    pub document: Document,
    pub seal: Seal,
    /// For a sealed map, the missing materials on its walls. Each was taken for solid.
    pub assumed_materials: Vec<MaterialName>,
    /// Errors first, then by code, then in the order that their check found them.
    pub problems: Vec<Problem>,
}

impl Report {
    /// Stands in for a run that panicked, so that a stale verdict is never left standing.
    pub(crate) fn of_failure(document: &Document) -> Self {
        let message = "The checks stopped on a fault in Jamb, so this map has no verdict. \
            They run again after the next edit.";
        Self {
            document: document.clone(),
            seal: Seal::Undecided,
            assumed_materials: Vec::new(),
            problems: vec![Problem::warning("checks-failed", message)],
        }
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.problems.iter().filter(|problem| problem.severity == severity).count()
    }

    /// The verdict on leaks, as a clause. It says so when there is none, or it rests on a guess.
    pub fn verdict(&self) -> String {
        match &self.seal {
            Seal::Sealed if self.assumed_materials.is_empty() => "the map is sealed".into(),
            Seal::Sealed => {
                let missing = ["missing material is", "missing materials are"];
                format!(
                    "the map is sealed if {} solid",
                    count(self.assumed_materials.len(), missing)
                )
            }
            Seal::Leaking(_) => "the map leaks".into(),
            Seal::Unneeded => "this game needs no seal".into(),
            Seal::Empty => "no verdict on leaks: the map has no brushes".into(),
            Seal::Unoccupied => "no verdict on leaks: no entity stands in open space".into(),
            Seal::Undecided => "no verdict on leaks: the search could not be finished".into(),
        }
    }
}
