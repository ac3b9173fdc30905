//! What is on the screen, and what each key does to it.

use super::transcript::{Kind, Transcript};
use crate::lessons::shared::prelude::*;
use ratatui::crossterm::event::MouseEventKind::{ScrollDown, ScrollUp};
use ratatui::crossterm::event::{Event, KeyCode::*, KeyEvent, KeyModifiers};
use ratatui_textarea::TextArea;

#[derive(Default)]
pub struct App {
    pub transcript: Transcript,
    pub draft: TextArea<'static>,
    /// Where to send the answer, while the agent is waiting for one.
    pub question: Option<mpsc::Sender<String>>,
    pub choices: Vec<String>,
    pub selected: usize,
    /// The user's own draft, put aside while they explain a no.
    pub put_aside: Option<TextArea<'static>>,
    pub menu: String,
    pub status: String,
    pub spent: u64,
    pub cancelled: bool,
    pub changed: bool,
    pub closed: bool,
    typed_at: Option<Instant>,
    history: Vec<String>,
    recalled: usize,
}

impl App {
    pub fn pose(&mut self, question: &str, choices: &[&str]) -> mpsc::Receiver<String> {
        match choices {
            // The prompt between turns says which model and mode are in use.
            [] => (self.status, self.cancelled) = (printable(question.trim()), false),
            _ => self.transcript.add(Kind::User, &question.replace('\n', "\n│ ")),
        }
        self.choices = choices.iter().map(|choice| printable(choice)).collect();
        // Enter alone is never a yes.
        self.selected = choices.iter().position(|choice| *choice == "no").unwrap_or(0);
        let (sender, answer) = mpsc::channel();
        // A question scrolls into view: nobody should approve what they cannot see.
        (self.question, self.changed, self.transcript.bottom) = (Some(sender), true, None);
        answer
    }

    pub fn handle(&mut self, event: Event) {
        self.changed = true;
        match event {
            Event::Key(key) => self.press(key),
            // A terminal marks a paste, so its line breaks do not count as Enter.
            Event::Paste(text) => {
                self.draft.insert_str(printable(&text.replace("\r\n", "\n").replace('\r', "\n")));
            }
            Event::Mouse(mouse) if mouse.kind == ScrollUp => self.transcript.up(3),
            Event::Mouse(mouse) if mouse.kind == ScrollDown => self.transcript.down(3),
            _ => {}
        }
    }

    fn press(&mut self, key: KeyEvent) {
        let wants_text = self.question.is_some() && self.choices.is_empty();
        let idle = wants_text && self.put_aside.is_none();
        // A question can appear in the middle of a word. The y of "why" is no answer to it.
        let typing = self.typed_at.is_some_and(|at| at.elapsed().as_millis() < 1000);
        let (row, page) = (self.draft.cursor().0, self.transcript.height.max(2) - 1);
        let completion: String = self.offered().chars().take_while(|it| *it != ' ').collect();
        match (key.code, key.modifiers == KeyModifiers::CONTROL) {
            (Char('c' | 'd'), true) if idle && self.draft.is_empty() => self.answer("/quit"),
            (Char('c'), true) if idle => self.write(""),
            (Char('c'), true) | (Esc, _) if !idle => {
                (self.cancelled, self.question) = (true, None);
                self.answer("");
            }
            (Char('o'), true) => self.transcript.unfolded = !self.transcript.unfolded,
            (PageUp, _) => self.transcript.up(page),
            (PageDown, _) => self.transcript.down(page),
            (_, false) if !self.choices.is_empty() && !typing => self.choose(key),
            (Char('j'), true) => self.draft.insert_newline(),
            // While the agent is busy or wants a choice, the draft just waits.
            (Enter, _) if key.modifiers.is_empty() && !wants_text => {}
            (Enter, _) if key.modifiers.is_empty() => self.send_draft(),
            (Tab, _) if !completion.is_empty() => self.write(&completion),
            (Up, _) if row == 0 => self.recall(self.recalled.wrapping_sub(1)),
            (Down, _) if row + 1 == self.draft.lines().len() => self.recall(self.recalled + 1),
            _ => self.typed_at = self.draft.input(key).then(Instant::now),
        }
    }

    fn choose(&mut self, key: KeyEvent) {
        let picked = match key.code {
            Char(letter) => self.choices.iter().find(|choice| choice.starts_with(letter)),
            _ => self.choices.get(self.selected).filter(|_| key.code == Enter),
        };
        match (picked.cloned(), key.code) {
            (Some(choice), _) if choice != "no" => self.answer(&choice),
            (_, Left | Up) => self.selected = self.selected.saturating_sub(1),
            (_, Right | Down) => self.selected = (self.selected + 1).min(self.choices.len() - 1),
            // A no, or a letter that picks nothing. Either starts some advice, so that the
            // a of "wait" cannot count as "always".
            (picked, Enter | Char(_)) => {
                self.put_aside = Some(std::mem::take(&mut self.draft));
                self.choices.clear();
                picked.is_none().then(|| self.draft.input(key));
            }
            _ => {}
        }
    }

    fn send_draft(&mut self) {
        let text = std::mem::take(&mut self.draft).lines().join("\n");
        self.history.push(text.clone());
        (self.recalled, self.typed_at) = (self.history.len(), None);
        // "no" comes first, so that guidance cannot turn into a yes.
        self.answer(&format!("{}{text}", if self.put_aside.is_some() { "no: " } else { "" }));
    }

    fn answer(&mut self, text: &str) {
        if let Some(question) = self.question.take() {
            self.transcript.add(Kind::User, &format!("> {text}"));
            self.transcript.bottom = None;
            question.send(text.trim().to_string()).ok();
        }
        self.choices.clear();
        self.draft = self.put_aside.take().unwrap_or(std::mem::take(&mut self.draft));
    }

    /// Shows an earlier prompt, unless that would lose something newly typed.
    fn recall(&mut self, index: usize) {
        let prompt = |index| self.history.get(index).cloned().unwrap_or_default();
        if index <= self.history.len() && self.draft.lines().join("\n") == prompt(self.recalled) {
            self.write(&prompt(index));
            self.recalled = index;
        }
    }

    fn write(&mut self, text: &str) {
        self.draft.clear();
        self.draft.insert_str(text);
    }

    /// The lines of the menu that the draft is the start of.
    pub fn offered(&self) -> String {
        let typed = self.draft.lines().concat();
        let fits = |line: &&str| typed.starts_with('/') && line.starts_with(&typed);
        self.menu.split_inclusive('\n').filter(fits).collect()
    }
}
