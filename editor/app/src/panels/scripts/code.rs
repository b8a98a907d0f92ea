//! The text of a script: coloured, numbered, and marked with its problems and threads.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use egui::text::{CCursor, CCursorRange, LayoutJob};
use egui::text_edit::TextEditOutput;
use egui::text_selection::text_cursor_state::byte_index_from_char_index;
use egui::{
    Align, Align2, Color32, Event, EventFilter, FontId, Id, Key, Margin, Rect, TextBuffer,
    TextEdit, TextFormat, TextStyle, Ui, pos2, vec2,
};
use jamb_document::links;
use jamb_script::{Severity, TokenClass, highlight};
use jamb_tools::features::entity::script_names::{complete, entity_named};

use super::completion::Suggestions;
use crate::context::Context;
use crate::theme::{GAP, RADIUS, Theme};
use crate::widgets;

const GUTTER_WIDTH: f32 = 44.0;

/// By line, counting from 1.
pub struct Marks {
    pub problems: BTreeMap<usize, (Severity, String)>,
    /// Where threads of the preview are waiting.
    pub threads: BTreeSet<usize>,
}

#[derive(Default)]
pub struct CodeView {
    colouring: Colouring,
    suggestions: Option<Suggestions>,
    /// In bytes.
    selected: Range<usize>,
    wants_reveal: bool,
    wants_focus: bool,
    had_focus: bool,
    /// The field that last had the keyboard, and in which frame.
    last_focus: Option<(Id, u64)>,
}

/// The tokens of the text that was last laid out.
#[derive(Default)]
struct Colouring {
    job: LayoutJob,
    tokens: Vec<(Range<usize>, TokenClass)>,
    text_colour: Color32,
}

impl Colouring {
    fn follow(&mut self, text: &str, theme: &Theme, font: &FontId) {
        if self.job.text == text && self.text_colour == theme.text {
            return;
        }
        self.job = LayoutJob::default();
        self.tokens = highlight(text);
        self.text_colour = theme.text;
        let mut done = 0;
        for (bytes, class) in self.tokens.iter().cloned().chain([(0..text.len(), TokenClass::Name)])
        {
            let format = TextFormat::simple(font.clone(), colour_of(class, theme));
            self.job.append(&text[std::mem::replace(&mut done, bytes.end)..bytes.end], 0.0, format);
        }
    }

    fn token_at(&self, byte: usize) -> Option<(&str, TokenClass)> {
        let (bytes, class) =
            self.tokens.get(self.tokens.partition_point(|(it, _)| it.end < byte))?;
        (bytes.start <= byte).then(|| (&self.job.text[bytes.clone()], *class))
    }
}

fn colour_of(class: TokenClass, theme: &Theme) -> Color32 {
    match class {
        TokenClass::Comment => theme.weak_text,
        TokenClass::Directive | TokenClass::Keyword | TokenClass::Type => theme.code_keyword,
        TokenClass::Event => theme.code_event,
        TokenClass::Entity => theme.accent,
        TokenClass::Number | TokenClass::Text | TokenClass::Vector => theme.good,
        TokenClass::Name | TokenClass::Punctuation => theme.text,
        TokenClass::Invalid => theme.error,
    }
}

fn cursor_at(text: &str, byte: usize) -> CCursor {
    CCursor::end_of_str(&text[..text.floor_char_boundary(byte)])
}

fn byte_at(text: &str, cursor: CCursor) -> usize {
    byte_index_from_char_index(text, cursor.index).0
}

impl CodeView {
    pub fn selected(&self) -> Range<usize> {
        self.selected.clone()
    }

    /// Also scrolls there, and takes the keyboard.
    pub fn select(&mut self, bytes: Range<usize>) {
        self.selected = bytes;
        self.wants_reveal = true;
        self.wants_focus = true;
    }

    /// Takes the keyboard back if a shortcut has just taken it away, and says whether one had.
    pub fn keep_focus(&self, ctx: &egui::Context) -> bool {
        let focused = self.last_focus.filter(|(_, frame)| frame + 1 >= ctx.cumulative_frame_nr());
        focused.inspect(|(id, _)| ctx.memory_mut(|memory| memory.request_focus(*id))).is_some()
    }

    /// Shows the first match from the selection on, whatever its case, and goes round the end.
    pub fn find(&mut self, text: &str, wanted: &str, skips_selected: bool) {
        let text = text.to_ascii_lowercase();
        let wanted = wanted.to_ascii_lowercase();
        let from = if skips_selected { self.selected.end } else { self.selected.start };
        let from = text.floor_char_boundary(from);
        let found = text[from..].find(&wanted).map(|at| from + at).or_else(|| text.find(&wanted));
        self.selected = found.map_or(from..from, |start| start..start + wanted.len());
        self.wants_reveal = true;
    }

    fn accept_suggestion(&mut self, text: &mut String) -> bool {
        let Some((word, name)) = self.suggestions.take().map(Suggestions::into_choice) else {
            return false;
        };
        if text.get(word.clone()).is_none() {
            return false;
        }
        text.replace_range(word.clone(), &name);
        self.select(word.start + name.len()..word.start + name.len());
        true
    }
}

/// Returns the name of an entity that was Ctrl+clicked.
pub fn show(
    view: &mut CodeView,
    cx: &mut Context,
    ui: &mut Ui,
    name: &str,
    marks: &Marks,
) -> Option<String> {
    let id = Id::unique(("script text", name, cx.map.id));
    let theme = cx.theme;
    let file = cx.map.scripts.open(name)?;
    let is_read_only = file.is_read_only();
    let mut text = std::mem::take(&mut file.text);
    let has_focus = ui.memory(|memory| memory.has_focus(id));
    let is_asked =
        has_focus && ui.input_mut(|it| it.consume_key(egui::Modifiers::CTRL, Key::Space));
    let is_completed = take_keys(view, ui, id, &mut text);

    ui.painter().rect_filled(ui.available_rect_before_wrap(), RADIUS, theme.sunken);
    let size = ui.available_size();
    let scroll = egui::ScrollArea::both().id_salt(id).auto_shrink(false);
    let output = scroll.show(ui, |ui| {
        let under_text = ui.painter().add(egui::Shape::Noop);
        let output = match is_read_only {
            true => text_field(view, ui, id, &mut text.as_str(), size),
            false => text_field(view, ui, id, &mut text, size),
        };
        let mut shapes = paint_marks(ui, &output, marks, theme);
        shapes.extend(highlights(view, cx, ui, &output));
        ui.painter().set(under_text, shapes);
        output
    });
    let visible = output.inner_rect;
    let output = output.inner;

    let is_typed = output.response.changed();
    let old_cursor = view.selected.end;
    if view.had_focus
        && let Some(range) = output.cursor_range
    {
        let [start, end] = range.sorted_cursors().map(|cursor| byte_at(&text, cursor));
        view.selected = start..end;
    }
    if !is_read_only && (is_typed || is_asked) {
        let document = cx.document();
        let game = cx.map.game();
        let on_request = is_asked
            || view.suggestions.as_ref().is_some_and(|it| it.goes_on(&text, view.selected.end));
        let found = complete(
            &text,
            view.selected.end,
            on_request,
            document,
            game,
            cx.map.scripts.program(),
        );
        view.suggestions = found.map(Suggestions::new);
    } else if view.selected.end != old_cursor {
        view.suggestions = None;
    }
    if let Some(suggestions) = &mut view.suggestions {
        let word = output.galley.pos_from_cursor(cursor_at(&text, suggestions.word_start()));
        let word = word.translate(output.galley_pos.to_vec2());
        if !suggestions.show(ui, word.intersect(visible), view.had_focus) {
            view.suggestions = None;
        }
    }
    let clicked = explain_hovered(view, cx, &output);
    cx.map.scripts.open(name)?.text = text;
    if is_typed || is_completed {
        cx.map.scripts.text_changed();
    }
    clicked
}

/// Acts on keys before the text field sees them. Returns whether that changed the text.
fn take_keys(view: &mut CodeView, ui: &Ui, id: Id, text: &mut String) -> bool {
    let ctx = ui.ctx();
    if view.suggestions.as_mut().is_some_and(|suggestions| suggestions.take_keys(ctx)) {
        return view.accept_suggestion(text);
    }
    if !ui.memory(|memory| memory.has_focus(id)) {
        return false;
    }
    if widgets::take_key(ctx, Key::Escape) && view.suggestions.take().is_none() {
        ui.memory_mut(|memory| memory.surrender_focus(id));
    }
    let line = text[..text.floor_char_boundary(view.selected.start)]
        .rsplit('\n')
        .next()
        .unwrap_or_default();
    let deeper = if line.trim_end().ends_with('{') { "\t" } else { "" };
    let indent = format!("{}{deeper}", &line[..line.len() - line.trim_start().len()]);
    ui.input_mut(|input| {
        let is_enter =
            |event: &Event| matches!(event, Event::Key { key: Key::Enter, pressed: true, .. });
        if let Some(at) = input.events.iter().position(is_enter) {
            input.events.insert(at + 1, Event::Text(indent));
        }
    });
    false
}

fn text_field(
    view: &mut CodeView,
    ui: &mut Ui,
    id: Id,
    text: &mut dyn TextBuffer,
    size: egui::Vec2,
) -> TextEditOutput {
    let theme = Theme::of(ui.ctx());
    let font = TextStyle::Monospace.resolve(ui.style());
    // The palette that asked for a jump keeps the keyboard for a frame after it has closed.
    let can_focus = ui.memory(|memory| memory.top_modal_layer().is_none());
    let takes_focus = can_focus && std::mem::take(&mut view.wants_focus);
    if takes_focus && !ui.memory(|memory| memory.has_focus(id)) {
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    let revealed = (std::mem::take(&mut view.wants_reveal) || takes_focus).then(|| {
        let [start, end] =
            [view.selected.start, view.selected.end].map(|it| cursor_at(text.as_str(), it));
        let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
        state.cursor.set_char_range(Some(CCursorRange::two(start, end)));
        state.store(ui.ctx(), id);
        end
    });
    let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _: f32| {
        view.colouring.follow(text.as_str(), theme, &font);
        ui.fonts_mut(|fonts| fonts.layout_job(view.colouring.job.clone()))
    };
    let keys =
        EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape: true };
    let margin = Margin { left: GUTTER_WIDTH as i8, ..Margin::same(GAP as i8) };
    let field =
        TextEdit::multiline(text).id(id).code_editor().event_filter(keys).cursor_at_end(false);
    let field = field.frame(egui::Frame::NONE.inner_margin(margin)).desired_width(f32::INFINITY);
    let output = field.min_size(size).layouter(&mut layouter).show(ui);
    let response = output.response.response.clone().accessible_name("Script text");
    view.had_focus = response.has_focus();
    if view.had_focus {
        view.last_focus = Some((id, ui.ctx().cumulative_frame_nr()));
    }
    if let Some(cursor) = revealed {
        let place = output.galley.pos_from_cursor(cursor).translate(output.galley_pos.to_vec2());
        let is_seen = ui.clip_rect().contains_rect(place);
        ui.scroll_to_rect(
            place.expand2(vec2(GUTTER_WIDTH, 0.0)),
            (!is_seen).then_some(Align::Center),
        );
    }
    output
}

/// Paints the gutter and the messages, and returns what goes under the text.
fn paint_marks(ui: &Ui, output: &TextEditOutput, marks: &Marks, theme: &Theme) -> Vec<egui::Shape> {
    let painter = ui.painter();
    let clip = ui.clip_rect();
    let origin = output.galley_pos;
    let digits = FontId::monospace(11.0);
    let prose = TextStyle::Small.resolve(ui.style());
    let gutter =
        Rect::from_x_y_ranges(clip.left()..=clip.left() + GUTTER_WIDTH - GAP, clip.y_range());
    painter.rect_filled(gutter, RADIUS, theme.sunken);
    let rows = &output.galley.rows;
    let first = rows.partition_point(|row| origin.y + row.rect().bottom() < clip.top());
    let rows = (1..)
        .zip(rows)
        .skip(first)
        .map(|(line, row)| (line, row.rect().translate(origin.to_vec2())));
    let mut under_text = Vec::new();
    for (line, row) in rows.take_while(|(_, row)| row.top() < clip.bottom()) {
        let problem = marks.problems.get(&line);
        let colour = match problem {
            Some((Severity::Error, _)) => Some(theme.error),
            Some((Severity::Warning, _)) => Some(theme.warning),
            None => marks.threads.contains(&line).then_some(theme.code_event),
        };
        let number = pos2(gutter.right() - GAP / 2.0, row.center().y);
        painter.text(
            number,
            Align2::RIGHT_CENTER,
            line,
            digits.clone(),
            colour.unwrap_or(theme.weak_text),
        );
        let Some(colour) = colour else { continue };
        let whole_row = Rect::from_x_y_ranges(clip.x_range(), row.y_range());
        under_text.push(egui::Shape::rect_filled(whole_row, 0.0, colour.gamma_multiply(0.16)));
        if let Some((_, message)) = problem {
            let after = row.right_center() + vec2(GAP * 2.0, 0.0);
            painter.text(after, Align2::LEFT_CENTER, message, prose.clone(), colour);
        }
    }
    under_text
}

/// Backgrounds for the selected entity's `$name`s, and for a match while the keyboard is elsewhere.
fn highlights(view: &CodeView, cx: &Context, ui: &Ui, output: &TextEditOutput) -> Vec<egui::Shape> {
    let document = cx.document();
    let text = &view.colouring.job.text;
    let owner = cx.editor().selection().first().and_then(|first| document.owner(first));
    let name = owner.and_then(|id| links::name(cx.map.game(), &document[id]));
    let byte_under =
        |point: egui::Pos2| byte_at(text, output.galley.cursor_from_pos(point - output.galley_pos));
    let visible = byte_under(ui.clip_rect().left_top())..=byte_under(ui.clip_rect().right_bottom());
    let mentions = view.colouring.tokens.iter().filter(|(bytes, class)| {
        *class == TokenClass::Entity
            && visible.contains(&bytes.start)
            && Some(&text[bytes.clone()][1..]) == name
    });
    let found = (!view.had_focus && !view.selected.is_empty()).then(|| view.selected());
    let background = |bytes: Range<usize>| {
        let [start, end] =
            [bytes.start, bytes.end].map(|it| output.galley.pos_from_cursor(cursor_at(text, it)));
        let rect = start.union(end).translate(output.galley_pos.to_vec2());
        egui::Shape::rect_filled(rect, 2.0, ui.visuals().selection.bg_fill)
    };
    mentions.map(|(bytes, _)| bytes.clone()).chain(found).map(background).collect()
}

/// Tells of the entity or event under the pointer. Returns an entity's name if it is Ctrl+clicked.
fn explain_hovered(view: &CodeView, cx: &Context, output: &TextEditOutput) -> Option<String> {
    let response = &output.response.response;
    let pointer = response.hover_pos()? - output.galley_pos;
    let cursor = output.galley.cursor_from_pos(pointer);
    if !output.galley.pos_from_cursor(cursor).expand2(vec2(GAP, 0.0)).contains(pointer.to_pos2()) {
        return None;
    }
    let (word, class) = view.colouring.token_at(byte_at(&view.colouring.job.text, cursor))?;
    if class == TokenClass::Comment {
        return None;
    }
    if class != TokenClass::Entity {
        let program = cx.map.scripts.program()?;
        let event = program.events.iter().find(|event| event.name == word).map(ToString::to_string);
        let function = || {
            program.functions().iter().rfind(|it| it.short_name() == word).map(|it| it.signature())
        };
        response.clone().on_hover_text_at_pointer(event.or_else(function)?);
        return None;
    }
    let name = &word[1..];
    let document = cx.document();
    let class = document[entity_named(document, cx.map.game(), name)?].class();
    response.clone().on_hover_text_at_pointer(format!("{class}. Ctrl+click selects it."));
    let is_link = response.ctx.input(|input| input.modifiers.command);
    if is_link {
        response.ctx.set_cursor_icon(egui::CursorIcon::PointingHand);
    }
    (is_link && response.clicked()).then(|| name.to_owned())
}
