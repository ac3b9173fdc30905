//! All that has been said, as lines. Only the lines on the screen are ever wrapped or styled,
//! so drawing costs the same however long the conversation is.

use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use {crate::text::printable, std::ops::Range};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    User,
    Text,
    Code,
    Thinking,
    Call,
    Folded,
    Diff,
    Notice,
}

/// A row of the screen: which line it comes from, and which of that line's rows it is.
type Place = (usize, usize);
type Row = (Place, Line<'static>);

#[derive(Default)]
pub struct Transcript {
    lines: Vec<(Kind, String)>,
    /// The kind of the last line, while more of it may still come.
    open: Option<Kind>,
    in_code: bool,
    /// The last row on the screen. `None` follows the end.
    pub bottom: Option<Place>,
    pub unfolded: bool,
    pub width: usize,
    pub height: usize,
}

impl Transcript {
    pub fn add(&mut self, kind: Kind, text: &str) {
        self.open = None;
        self.stream(kind, text.replace("\r\n", "\n").trim_end_matches('\n'));
        (self.open, self.in_code) = (None, false);
    }

    pub fn stream(&mut self, kind: Kind, text: &str) {
        let mut count = (1..=1000).cycle();
        let ends_piece = |letter| letter == '\n' || count.next() == Some(1000);
        for piece in printable(text).replace('\t', "    ").split_inclusive(ends_piece) {
            let last = self.lines.last().map_or("", |(_, line)| line.as_str());
            // A line is wrapped again at each drawing, so an endless one is broken up.
            if self.open != Some(kind) || last.len() > 4000 {
                self.in_code ^= kind == Kind::Text && last.starts_with("```");
                self.lines.push((if self.in_code { Kind::Code } else { kind }, String::new()));
            }
            if let Some((_, line)) = self.lines.last_mut() {
                line.push_str(piece.trim_end_matches('\n'));
            }
            self.open = Some(kind).filter(|_| !piece.ends_with('\n'));
        }
    }

    pub fn up(&mut self, count: usize) {
        self.bottom = self.upward().take(count + 1).last().map(|(place, _)| place);
    }

    pub fn down(&mut self, count: usize) {
        let from = self.bottom.unwrap_or((self.lines.len(), 0));
        let below = self.rows(from.0..self.lines.len()).filter(|row| row.0 >= from).nth(count);
        self.bottom = below.map(|(place, _)| place);
    }

    /// The rows to draw, from the top.
    pub fn visible(&mut self) -> Vec<Line<'static>> {
        // Scrolling stops when the first row reaches the top.
        let first_screen = self.rows(0..self.lines.len()).nth(self.height.saturating_sub(1));
        self.bottom = self.bottom.zip(first_screen).map(|(bottom, (least, _))| bottom.max(least));
        let rows: Vec<Row> = self.upward().take(self.height).collect();
        rows.into_iter().rev().map(|(_, row)| row).collect()
    }

    /// The rows from the bottom of the screen up. An iterator does only the work asked of it.
    fn upward(&self) -> impl Iterator<Item = Row> {
        let end = self.bottom.unwrap_or((self.lines.len(), 0));
        self.rows(0..self.lines.len().min(end.0 + 1)).rev().filter(move |row| row.0 <= end)
    }

    fn rows(&self, lines: Range<usize>) -> impl DoubleEndedIterator<Item = Row> {
        lines.filter(|line| self.unfolded || self.lines[*line].0 != Kind::Folded).flat_map(|line| {
            let rows = wrap(&style(self.lines[line].0, &self.lines[line].1), self.width);
            rows.into_iter().enumerate().map(move |(index, row)| ((line, index), row))
        })
    }
}

/// The terminal's own colours, and no backgrounds, read well on light and dark alike.
fn style(kind: Kind, text: &str) -> Line<'_> {
    let line = Line::raw(text);
    match kind {
        Kind::User => line.bold(),
        Kind::Code => line.cyan(),
        Kind::Thinking | Kind::Folded => line.dim(),
        Kind::Call => line.magenta(),
        Kind::Diff if text.starts_with('+') => line.green(),
        Kind::Diff if text.starts_with('-') => line.red(),
        Kind::Diff | Kind::Notice => line,
        Kind::Text if text.starts_with("```") => line.cyan(),
        Kind::Text if text.starts_with('#') => line.bold().underlined(),
        // Between marks, every second piece is code or bold.
        Kind::Text => Line::from_iter(text.split('`').enumerate().flat_map(|(index, piece)| {
            let styles = [Style::new(), Style::new().bold()].into_iter().cycle();
            let prose = piece.split("**").zip(styles).map(|it| Span::styled(it.0, it.1));
            if index % 2 == 1 { vec![piece.cyan()] } else { prose.collect() }
        })),
    }
}

/// Breaks a line into rows, at a space if there is one. It counts cells, not characters:
/// 界 takes two cells, and an accent takes none.
pub fn wrap(line: &Line, width: usize) -> Vec<Line<'static>> {
    let (mut rows, mut row, mut used) = (Vec::new(), Vec::<Span>::new(), 0);
    for letter in line.styled_graphemes(Style::new()) {
        let letter = Span::styled(letter.symbol.to_string(), letter.style);
        while used + letter.width() > width && !row.is_empty() {
            let space = row.iter().rposition(|span| span.content == " ");
            let word = row.split_off(space.map_or(row.len(), |at| at + 1));
            rows.push(Line::from(std::mem::replace(&mut row, word)));
            used = row.iter().map(Span::width).sum();
        }
        used += letter.width();
        row.push(letter);
    }
    rows.push(Line::from(row));
    rows
}
