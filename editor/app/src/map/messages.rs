//! What Jamb has told the mapper about one map.

use std::collections::VecDeque;

use jamb_tools::Notice;

const MAX_KEPT: usize = 500;
const DONE_SECONDS: f64 = 3.0;
const WARNING_SECONDS: f64 = 7.0;

#[derive(Default)]
pub struct Messages {
    /// The latest last.
    pub all: VecDeque<Notice>,
    /// How many warnings and refusals came with the latest.
    pub batch_warnings: usize,
    /// When the latest leaves the status bar, by the window's clock.
    pub shown_until: f64,
}

impl Messages {
    /// Returns whether there were any.
    pub fn add(&mut self, notices: Vec<Notice>, now: f64) -> bool {
        let is_done = |notice: &Notice| matches!(notice, Notice::Done(_));
        let Some(latest) = notices.last() else { return false };
        self.shown_until = now + if is_done(latest) { DONE_SECONDS } else { WARNING_SECONDS };
        self.batch_warnings = notices.iter().filter(|notice| !is_done(notice)).count();
        for notice in notices {
            if self.all.back() != Some(&notice) {
                self.all.push_back(notice);
            }
        }
        self.all.drain(..self.all.len().saturating_sub(MAX_KEPT));
        true
    }
}
