//! The Life pane.

use automata_core::{Analysis, Kind};
use gridlab_support::printable;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::{Sparkline, Widget};

use super::{Captions, draw_at_right, draw_row, speed};
use crate::app::state::LifePane;
use crate::app::state::layout::PaneAreas;
use crate::app::text::count;
use crate::{LifeView, Role, Theme};

/// A file may have a million lines of comments; nobody scrolls so far.
const MAX_COMMENTS: usize = 500;
const MAX_COMMENT_LENGTH: usize = 400;

pub(super) fn draw(
    pane: &LifePane,
    areas: PaneAreas,
    theme: &Theme,
    buffer: &mut Buffer,
) -> Captions {
    let snapshot = &pane.snapshot;
    let mut view = LifeView::new(&snapshot.pattern).with_camera(pane.camera).with_theme(*theme);
    if let Some((x, y)) = pane.cursor {
        view = view.with_cursor(x, y);
    }
    view.render(areas.grid, buffer);

    let figure = |label, number| {
        theme.figure(label, count(number, usize::from(areas.status.width) / 3)).to_vec()
    };
    let rest =
        draw_row(figure("generation", snapshot.pattern.generation()), areas.status, 0, buffer);
    draw_at_right(&snapshot.pattern.rule().to_string(), rest, theme, buffer);
    let rest = draw_row(figure("population", snapshot.population), areas.status, 1, buffer);
    if pane.history.len() > 1 {
        draw_sparkline(pane, rest, theme, buffer);
    }

    let bottom_left = match (pane.progress, pane.cursor) {
        (Some(share), _) => format!("step {:.0}%", (share * 100.0).floor()),
        (_, Some((x, y))) => format!("drawing at {x}, {y}"),
        _ => pane.fate().map(|fate| fate_of(&fate)).unwrap_or_default(),
    };
    let following = if pane.is_following { "follow · " } else { "" };
    Captions {
        title: format!(
            "{}{}",
            snapshot.provenance.title,
            if pane.has_unsaved_drawing() { "*" } else { "" }
        ),
        top_right: speed(pane.speed, pane.is_running),
        bottom_left,
        bottom_right: format!("{following}{} · {}", snapshot.engine, pane.camera.zoom()),
    }
}

fn fate_of(fate: &Analysis) -> String {
    match (fate.kind(), fate.period().unwrap_or(1), fate.displacement().unwrap_or_default()) {
        (Kind::Dies, ..) => "empty".to_owned(),
        (Kind::StillLife, ..) => "period 1, still".to_owned(),
        (_, period, (0, 0)) => format!("period {period}"),
        (_, period, (dx, dy)) => format!("period {period}, by ({dx},{dy})"),
    }
}

/// From the least population in it to the greatest, so that small changes show.
fn draw_sparkline(pane: &LifePane, area: Rect, theme: &Theme, buffer: &mut Buffer) {
    // It holds still while the figure before it gains or loses a digit.
    let width =
        area.width.min(area.right().saturating_sub(pane.area.x + 20).min(pane.area.width / 2));
    let recent = pane.history.iter().skip(pane.history.len().saturating_sub(width.into()));
    let populations = recent.map(|&(_, population)| population);
    let least = populations.clone().min().unwrap_or(0);
    let range = (populations.clone().max().unwrap_or(0) - least).max(1) as f64;
    let bars: Vec<u64> =
        populations.map(|all| 1 + ((all - least) as f64 / range * 6.0).round() as u64).collect();
    let area = Rect { x: area.right() - bars.len() as u16, width: bars.len() as u16, ..area };
    Sparkline::default().data(bars).max(8).style(theme.style(Role::Accent)).render(area, buffer);
}

/// The lines of the page about the pattern.
pub(crate) fn describe(pane: &LifePane) -> Vec<String> {
    let (snapshot, pattern) = (&pane.snapshot, &pane.snapshot.pattern);
    let bounds = snapshot.bounds.map(|bounds| {
        let [width, height] = [bounds.width(), bounds.height()].map(|side| count(side, usize::MAX));
        format!("{width} × {height}, from ({}, {})", bounds.left(), bounds.top())
    });
    let facts = [
        ("name", Some(pattern.name().unwrap_or(&snapshot.provenance.title).to_owned())),
        ("author", pattern.author().map(str::to_owned)),
        ("rule", Some(pattern.rule().to_string())),
        ("generation", Some(count(pattern.generation(), usize::MAX))),
        ("population", Some(count(snapshot.population, usize::MAX))),
        ("bounds", bounds),
        ("now", pane.fate().map(|fate| fate_of(&fate))),
        ("engine", Some(snapshot.engine.to_string())),
    ];
    let shortened =
        |text: &str| printable(&text.chars().take(MAX_COMMENT_LENGTH).collect::<String>());
    let facts = facts
        .into_iter()
        .filter_map(|(label, fact)| Some(format!("{label:12}{}", shortened(&fact?))));
    let gap = pattern.comments().first().map(|_| String::new());
    let comments = pattern.comments().iter().take(MAX_COMMENTS).map(|comment| shortened(comment));
    facts.chain(gap).chain(comments).collect()
}
