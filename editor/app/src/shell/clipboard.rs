//! The system's clipboard, which answers some frames after it is asked.

use egui::{Event, ViewportCommand};
use jamb_tools::action::{ClipboardAction, Placing, SourceGame};
use jamb_tools::{Editor, Outcome};

/// An empty clipboard sends nothing at all.
const PATIENCE_FRAMES: u64 = 12;

#[derive(Default)]
pub struct Clipboard {
    /// The text that was last copied here, and the game of its map.
    copied: Option<(String, SourceGame)>,
    /// A paste that waits for its text, and the frame that asked for it.
    waiting: Option<(Placing, u64)>,
}

impl Clipboard {
    pub fn copy(&mut self, ctx: &egui::Context, editor: &Editor) -> Outcome {
        let text = editor.copy()?;
        ctx.copy_text(text.clone());
        self.copied = Some((text, SourceGame(editor.game().clone())));
        Ok(())
    }

    pub fn ask_for_text(&mut self, ctx: &egui::Context, placing: Placing) {
        self.waiting = Some((placing, ctx.cumulative_frame_nr()));
        ctx.send_viewport_cmd(ViewportCommand::RequestPaste);
    }

    /// The paste that was asked for, in the frame that brings its text.
    pub fn take_paste(&mut self, ctx: &egui::Context) -> Outcome<Option<ClipboardAction>> {
        let Some((placing, since)) = self.waiting.take() else { return Ok(None) };
        let event = ctx.input_mut(|input| {
            input.events.extract_if(.., |event| matches!(event, Event::Paste(_))).next()
        });
        if let Some(Event::Paste(text)) = event {
            // By lines, since a clipboard may change their ends.
            let own = self.copied.as_ref().filter(|(copied, _)| copied.lines().eq(text.lines()));
            let source = own.map(|(_, game)| game.clone());
            return Ok(Some(ClipboardAction::Paste { text, placing, source }));
        }
        if ctx.cumulative_frame_nr() >= since + PATIENCE_FRAMES {
            return Err("the clipboard holds no text".into());
        }
        self.waiting = Some((placing, since));
        ctx.request_repaint();
        Ok(None)
    }
}
