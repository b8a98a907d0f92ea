//! Which problems the panel lists: filtered, and folded by kind. Made again only when that changes.

use std::collections::BTreeSet;
use std::sync::Arc;

use jamb_checks::{Problem, Report, Severity};
use jamb_workspace::Silenced;

use crate::context::Context;

/// A kind with more problems than this gets a heading, and starts folded.
const MOST_UNFOLDED: usize = 3;

#[derive(Clone, Default, PartialEq)]
pub(super) struct Filter {
    pub text: String,
    pub hides_errors: bool,
    pub hides_warnings: bool,
    pub shows_silenced: bool,
    pub unfolded: BTreeSet<&'static str>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Counts {
    pub errors: usize,
    pub warnings: usize,
    pub silenced: usize,
}

/// Problems are named by their place in the report.
pub(super) enum Row {
    Kind { members: Vec<usize> },
    Problem { index: usize, is_indented: bool },
}

#[derive(Default)]
pub(super) struct List {
    pub filter: Filter,
    pub report: Option<Arc<Report>>,
    pub rows: Vec<Row>,
    pub counts: Counts,
    pub chosen: Option<usize>,
    /// What the rows were made by.
    applied: (Filter, Vec<Silenced>),
}

pub(super) fn is_silenced(rules: &[Silenced], problem: &Problem) -> bool {
    rules.iter().any(|rule| rule.covers(problem.code, problem.subject.as_deref()))
}

impl List {
    pub fn follow(&mut self, cx: &Context) {
        let (Some(report), rules) = (&cx.workbench().findings.report, &cx.map.side_file.silenced)
        else {
            return;
        };
        let is_same_report = self.report.as_ref().is_some_and(|old| Arc::ptr_eq(old, report));
        if is_same_report && self.applied.0 == self.filter && self.applied.1 == *rules {
            return;
        }
        if !is_same_report {
            let old = self.chosen.zip(self.report.as_ref()).map(|(at, old)| &old.problems[at]);
            self.chosen = old.and_then(|old| {
                let is_it = |new: &Problem| {
                    new.code == old.code && new.objects == old.objects && new.subject == old.subject
                };
                report.problems.iter().position(is_it)
            });
        }
        (self.report, self.applied) = (Some(report.clone()), (self.filter.clone(), rules.clone()));
        self.fill(&report.problems, rules);
    }

    fn fill(&mut self, problems: &[Problem], rules: &[Silenced]) {
        let filter = &self.filter;
        let mut counts = Counts::default();
        let mut listed = Vec::new();
        let text = filter.text.to_lowercase();
        for (index, problem) in problems.iter().enumerate() {
            let (count, is_shown) = match problem.severity {
                _ if is_silenced(rules, problem) => (&mut counts.silenced, filter.shows_silenced),
                Severity::Error => (&mut counts.errors, !filter.hides_errors),
                Severity::Warning => (&mut counts.warnings, !filter.hides_warnings),
            };
            *count += 1;
            let has =
                |word| problem.code.contains(word) || problem.message.to_lowercase().contains(word);
            listed.extend((is_shown && text.split_whitespace().all(has)).then_some(index));
        }
        self.chosen = self.chosen.filter(|chosen| listed.contains(chosen));
        self.counts = counts;
        self.rows = Vec::new();
        let kind = |index: usize| (problems[index].severity, problems[index].code);
        for members in listed.chunk_by(|&a, &b| kind(a) == kind(b)) {
            let is_indented = members.len() > MOST_UNFOLDED;
            self.rows.extend(is_indented.then(|| Row::Kind { members: members.to_vec() }));
            if !is_indented || !text.is_empty() || filter.unfolded.contains(kind(members[0]).1) {
                self.rows.extend(members.iter().map(|&index| Row::Problem { index, is_indented }));
            }
        }
    }
}
