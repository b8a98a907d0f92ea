//! What a check reports: a sentence, what it is about, where to look, and perhaps how to mend it.

use std::fmt;
use std::sync::Arc;

use glam::DVec3;
use jamb_document::ObjectId;
use jamb_document::edit::{Edit, Outcome};
use jamb_geometry::Aabb;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The compiler or the game will refuse the map, or something in it cannot work.
    Error,
    /// It will run, but probably not as it was meant to.
    Warning,
}

impl Severity {
    /// The word for it in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Problem {
    /// Names the kind of problem in reports and side files, so it never changes.
    pub code: &'static str,
    pub severity: Severity,
    /// What is wrong and what follows from it, in plain words.
    pub message: String,
    /// More lines, such as a source excerpt and a suggestion.
    pub detail: Option<String>,
    /// What to select. The first gives the problem its place.
    pub objects: Vec<ObjectId>,
    pub place: Place,
    /// A name that survives edits, by which this one problem can be silenced.
    pub subject: Option<String>,
    pub marks: Vec<Mark>,
    pub fix: Option<Fix>,
}

/// Where a problem is in the text. The checker fills in what the first object tells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// `None` for the map itself.
    pub file: Option<String>,
    /// In a map, as it was when opened.
    pub line: Option<usize>,
    pub column: Option<usize>,
    /// The compiler's numbers.
    pub entity: Option<usize>,
    pub brush: Option<usize>,
}

impl Place {
    /// `entity 3, brush 12`.
    pub fn numbers(&self) -> Option<String> {
        let brush = self.brush.map(|brush| format!(", brush {brush}")).unwrap_or_default();
        Some(format!("entity {}{brush}", self.entity?))
    }
}

/// Something to draw in the views while the problem is chosen.
#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Point(DVec3),
    Box(Aabb),
    Path(Vec<DVec3>),
    /// Convex.
    Polygon(Vec<DVec3>),
}

impl Mark {
    pub fn bounds(&self) -> Aabb {
        match self {
            Self::Point(point) => Aabb::from_points([*point]),
            Self::Box(bounds) => *bounds,
            Self::Path(points) | Self::Polygon(points) => Aabb::from_points(points.iter().copied()),
        }
    }
}

type Mend = dyn Fn(&mut Edit<'_>) -> Outcome + Send + Sync;

/// An edit that is safe to make without asking more. Run it with [`Problem::apply_fix`].
#[derive(Clone)]
pub struct Fix {
    /// For a button and the undo list: "Delete the copy".
    pub label: String,
    mend: Arc<Mend>,
}

impl fmt::Debug for Fix {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.label.fmt(formatter)
    }
}

impl Problem {
    pub fn new(code: &'static str, severity: Severity, message: impl Into<String>) -> Self {
        Self {
            code,
            severity,
            message: message.into(),
            detail: None,
            objects: Vec::new(),
            place: Place::default(),
            subject: None,
            marks: Vec::new(),
            fix: None,
        }
    }

    pub fn error(code: &'static str, message: impl Into<String>) -> Self {
        Self::new(code, Severity::Error, message)
    }

    pub fn warning(code: &'static str, message: impl Into<String>) -> Self {
        Self::new(code, Severity::Warning, message)
    }

    /// Adds an object to select.
    pub fn on(self, object: impl Into<ObjectId>) -> Self {
        self.on_all([object])
    }

    pub fn on_all<T: Into<ObjectId>>(mut self, objects: impl IntoIterator<Item = T>) -> Self {
        self.objects.extend(objects.into_iter().map(Into::into));
        self
    }

    pub fn about(mut self, subject: impl Into<String>) -> Self {
        self.subject = Some(subject.into());
        self
    }

    pub fn at_line(mut self, line: usize, column: Option<usize>) -> Self {
        (self.place.line, self.place.column) = (Some(line), column);
        self
    }

    /// For a problem in another file than the map.
    pub fn in_file(mut self, file: impl Into<String>) -> Self {
        self.place.file = Some(file.into());
        self
    }

    pub fn with_detail(mut self, detail: impl Into<String>) -> Self {
        self.detail = Some(detail.into());
        self
    }

    pub fn with_mark(mut self, mark: Mark) -> Self {
        self.marks.push(mark);
        self
    }

    /// `mend` may take it that all of [`Self::objects`] are there.
    pub fn with_fix(
        mut self,
        label: impl Into<String>,
        mend: impl Fn(&mut Edit<'_>) -> Outcome + Send + Sync + 'static,
    ) -> Self {
        self.fix = Some(Fix { label: label.into(), mend: Arc::new(mend) });
        self
    }

    /// A fix that deletes one object.
    pub fn with_removal(self, label: &str, object: impl Into<ObjectId>) -> Self {
        let object = object.into();
        self.with_fix(label, move |edit| {
            match object {
                ObjectId::Entity(id) => edit.document.remove_entity(id),
                ObjectId::Primitive(id) => edit.document.remove_primitive(id),
            }
            Ok(())
        })
    }

    /// Refuses when there is no fix, or when one of the objects has gone since the check.
    pub fn apply_fix(&self, edit: &mut Edit<'_>) -> Outcome {
        let fix = self.fix.as_ref().ok_or("this problem has no automatic fix")?;
        if !self.objects.iter().all(|&id| edit.document.contains(id)) {
            return Err("the map has changed since this problem was found".into());
        }
        (fix.mend)(edit)
    }
}
