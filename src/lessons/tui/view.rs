//! Drawing. Each frame is described whole, and ratatui sends the terminal only what changed.

use super::{app::App, transcript::wrap};
use ratatui::style::{Color, Style, Stylize};
use ratatui::widgets::{Block, Borders, Paragraph};
use ratatui::{Frame, layout::Constraint::*, layout::Layout, text::Line};

pub fn draw(frame: &mut Frame, app: &mut App) {
    let width = frame.area().width.max(1) as usize;
    let button = |(index, choice)| match index == app.selected {
        true => format!("[{choice}] ").reversed(),
        false => format!(" {choice}  ").into(),
    };
    let menu = match app.choices.is_empty() {
        true => app.offered().lines().map(|line| Line::from(line.to_string())).collect(),
        false => wrap(&Line::from_iter(app.choices.iter().enumerate().map(button)), width),
    };
    let rows_of = |line: &String| Line::raw(line).width() / width + 1;
    let draft_rows = app.draft.lines().iter().take(8).map(rows_of).sum::<usize>().min(8) as u16;
    let heights = [Fill(1), Length(menu.len() as u16), Length(draft_rows + 1), Length(1)];
    let [top, middle, input, bottom] = Layout::vertical(heights).areas(frame.area());

    (app.transcript.width, app.transcript.height) = (width, top.height as usize);
    frame.render_widget(Paragraph::new(app.transcript.visible()), top);
    frame.render_widget(Paragraph::new(menu), middle);
    let title = if app.put_aside.is_some() { "Say what to do instead (optional) " } else { "" };
    app.draft.set_block(Block::new().borders(Borders::TOP).title(title));
    app.draft.set_wrap_mode(ratatui_textarea::WrapMode::Glyph);
    app.draft.set_cursor_line_style(Style::new());
    frame.render_widget(&app.draft, input);

    let now = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
    let working = format!("{} Esc cancels", ['|', '/', '-', '\\'][(now / 100 % 4) as usize]);
    let hint = if app.question.is_none() { &working } else { "Ctrl-O unfolds · PgUp scrolls" };
    frame.render_widget(format!("{} · {} tokens · {hint}", app.status, app.spent).dim(), bottom);
    if crate::text::variable("NO_COLOR").is_some() {
        frame.buffer_mut().content.iter_mut().for_each(|cell| cell.fg = Color::Reset);
    }
}
