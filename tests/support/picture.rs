//! Draws a captured screen as an SVG, for the README.

#[derive(Clone, Copy, Default)]
struct Pen {
    colour: usize,
    bold: bool,
    dim: bool,
    underlined: bool,
    reversed: bool,
}

const COLOURS: [&str; 8] = ["#ddd", "#f77", "#7d7", "#dd7", "#79f", "#d9e", "#6dd", "#ddd"];

impl Pen {
    /// `codes` is what stands between `ESC [` and `m`.
    fn change(&mut self, codes: &str) {
        let codes = codes.replace("38;5;", "3");
        for code in codes.split(';').map(|code| code.parse().unwrap_or(0)) {
            match code {
                0 => *self = Pen::default(),
                1 => self.bold = true,
                2 => self.dim = true,
                4 => self.underlined = true,
                7 => self.reversed = true,
                30..=39 => self.colour = (code - 30) % 9 % 8,
                _ => {}
            }
        }
    }
}

pub fn svg(screen: &str) -> String {
    let (width, height) = (96 * 8 + 24, screen.lines().count() * 18 + 20);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}' width='{width}' \
         font-family='monospace' font-size='13.3' xml:space='preserve'>\n\
         <rect width='100%' height='100%' rx='8' fill='#1c1c22'/>\n"
    );
    let mut pen = Pen::default();
    for (row, line) in screen.lines().enumerate() {
        let (mut x, y) = (12, 24 + row * 18);
        for (index, piece) in line.split("\u{1b}[").enumerate() {
            let (codes, text) =
                if index == 0 { ("", piece) } else { piece.split_once('m').unwrap() };
            if index > 0 {
                pen.change(codes);
            }
            let length = text.chars().count() * 8;
            if pen.reversed {
                svg += &format!(
                    "<rect x='{x}' y='{}' width='{length}' height='17' fill='#ddd'/>",
                    y - 13
                );
            }
            if !text.trim().is_empty() {
                let fill = if pen.reversed { "#1c1c22" } else { COLOURS[pen.colour] };
                let styles = [
                    (pen.bold, " font-weight='bold'"),
                    (pen.dim, " opacity='.6'"),
                    (pen.underlined, " text-decoration='underline'"),
                ];
                let styles: String = styles.iter().filter(|it| it.0).map(|it| it.1).collect();
                let text = text.replace('&', "&amp;").replace('<', "&lt;").replace(' ', "\u{a0}");
                svg += &format!("<text x='{x}' y='{y}' fill='{fill}'{styles}>{text}</text>\n");
            }
            x += length;
        }
    }
    svg + "</svg>\n"
}
