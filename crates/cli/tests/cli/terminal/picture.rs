//! The picture at the top of the README: the real program's screen, as SVG.
//!
//! Blocks and lines are drawn as shapes, so that they join up whatever fonts a reader has.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;

use super::session::{GRIDLAB, Session, command};

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/explorer.svg");
const COLUMNS: u16 = 124;
const ROWS: u16 = 32;
/// The size of a character in pixels.
const WIDTH: u16 = 8;
const HEIGHT: u16 = 16;

/// For each way out of a character, those that have a line that way.
const ARMS: [(&str, &str); 4] = [
    ("v-8", "╵╰│├╯┴┤┼╹┗┃┣┛┻┫╋"),
    ("h4", "╶╰╭├─┴┬┼╺┗┏┣━┻┳╋"),
    ("v8", "╷│╭├╮┤┬┼╻┃┏┣┓┫┳╋"),
    ("h-4", "╴╯─┴╮┤┬┼╸┛━┻┓┫┳╋"),
];
/// The column and the row of the dot for each bit of a braille character.
const DOTS: [(u16, u16); 8] = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];
/// The dark theme's colour for a floating pattern.
const FLOATING: vt100::Color = vt100::Color::Idx(221);
const HEAVY: &str = "╹╺┗╻┃┏┣╸┛━┻┓┫┳╋";

#[test]
#[ignore = "writes docs/explorer.svg"]
fn draw() {
    let mut session = Session::start(command(GRIDLAB, &["--seed", "7"]), COLUMNS, ROWS);
    session.expect("q quit");
    session.send_for("0Tcircle\rgbacktracker\r", "carving");
    session.send_for("\rsbfs\r\r", "reached");
    session.send_for("cagosper\rKK\r", "population 36 ");
    session.escape_from("placing");
    session.send_for(":120\r", "generation 120 ");
    session.send_for("aeater\rLJJJ", "placing at 8, 8");
    session.wait_until("the eater", |screen| {
        let is_floating = |cell: &vt100::Cell| cell.fgcolor() == FLOATING;
        (1..ROWS - 4).any(|row| {
            (0..COLUMNS / 2).any(|column| screen.cell(row, column).is_some_and(is_floating))
        })
    });
    fs::write(PATH, svg(session.screen())).unwrap();
}

/// The colours of the 256 that are the same in every terminal.
fn hex(colour: vt100::Color) -> String {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let [red, green, blue] = match colour {
        vt100::Color::Idx(grey @ 232..) => [8 + 10 * (grey - 232); 3],
        vt100::Color::Idx(cube @ 16..) => [36, 6, 1].map(|place| level((cube - 16) / place % 6)),
        other => panic!("the dark theme has no {other:?}"),
    };
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn svg(screen: &vt100::Screen) -> String {
    let paper = screen.cell(0, 0).unwrap().bgcolor();
    // By their attributes, which sort into the order of painting.
    let mut paths: BTreeMap<(u8, String), String> = BTreeMap::new();
    let mut letters: BTreeMap<(u16, String), String> = BTreeMap::new();
    for (row, column) in (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| (row, column))) {
        let (cell, x, y) = (screen.cell(row, column).unwrap(), column * WIDTH, row * HEIGHT);
        let mut fill = |layer, colour, top: u16, height: u16| {
            let path = paths.entry((layer, format!(r#"fill="{}""#, hex(colour)))).or_default();
            _ = write!(path, "M{x} {}h{WIDTH}v{height}h-{WIDTH}z", y + top);
        };
        if cell.bgcolor() != paper {
            fill(0, cell.bgcolor(), 0, HEIGHT);
        }
        match cell.contents().chars().next().unwrap_or(' ') {
            ' ' => {}
            '▀' => fill(1, cell.fgcolor(), 0, HEIGHT / 2),
            bar @ '▁'..='█' => {
                let height = (bar as u16 - '▀' as u16) * HEIGHT / 8;
                fill(1, cell.fgcolor(), HEIGHT - height, height);
            }
            line @ '─'..='╿' => {
                let weight = if HEAVY.contains(line) { 3 } else { 1 };
                let pen = format!(r#"stroke="{}" stroke-width="{weight}""#, hex(cell.fgcolor()));
                let path = paths.entry((2, pen)).or_default();
                for (arm, _) in ARMS.iter().filter(|(_, lines)| lines.contains(line)) {
                    _ = write!(path, "M{}.5 {}.5{arm}", x + WIDTH / 2, y + HEIGHT / 2);
                }
            }
            braille @ '⠁'..='⣿' => {
                let path =
                    paths.entry((1, format!(r#"fill="{}""#, hex(cell.fgcolor())))).or_default();
                for (bit, (across, down)) in DOTS.into_iter().enumerate() {
                    if braille as u32 >> bit & 1 == 1 {
                        _ = write!(
                            path,
                            "M{} {}h3v3h-3z",
                            x + across * WIDTH / 2,
                            y + down * HEIGHT / 4
                        );
                    }
                }
            }
            letter => {
                let weight = if cell.bold() { r#" font-weight="bold""# } else { "" };
                let pen = format!(r#"fill="{}"{weight}"#, hex(cell.fgcolor()));
                let text = letters.entry((y + HEIGHT - 4, pen)).or_default();
                _ = write!(
                    text,
                    r#"<tspan x="{}">&#{};</tspan>"#,
                    x + WIDTH / 2,
                    u32::from(letter)
                );
            }
        }
    }

    let (width, height) = ((COLUMNS + 2) * WIDTH, (ROWS + 1) * HEIGHT);
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<title>gridlab in a terminal: an eater being placed, beside a round maze</title>
<rect width="{width}" height="{height}" rx="8" fill="{}"/>
<g transform="translate({WIDTH} {WIDTH})" stroke-linecap="square" text-anchor="middle" font-size="13" font-family="Menlo,Consolas,'DejaVu Sans Mono',monospace">
"#,
        hex(paper)
    );
    for ((_, pen), path) in paths {
        _ = writeln!(svg, r#"<path {pen} d="{path}"/>"#);
    }
    for ((y, pen), text) in letters {
        _ = writeln!(svg, r#"<text y="{y}" {pen}>{text}</text>"#);
    }
    svg + "</g>\n</svg>\n"
}
