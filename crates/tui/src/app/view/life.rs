//! The Life pane.

use automata_core::{Analysis, Kind};
use gridlab_support::printable;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::{Captions, draw_at_right, draw_row, plot, speed};
use crate::app::state::layout::PaneAreas;
use crate::app::state::{LifePane, LifeTool};
use crate::app::text::{count, labelled};
use crate::widget::Overlays;
use crate::{LifeView, Theme};

/// The columns that are left to the population, so that the sparkline holds still as it changes.
const POPULATION_WIDTH: u16 = 20;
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
    let floating = snapshot.floating.as_ref().filter(|_| pane.is_floating());
    let cells =
        floating.and_then(|floating| floating.left_behind.as_ref()).unwrap_or(&snapshot.pattern);
    let mut view = LifeView::new(cells).with_camera(pane.camera).with_theme(*theme);
    if pane.tool.is_some() && floating.is_none() {
        view = view.with_cursor(pane.cursor.0, pane.cursor.1);
    }
    let overlays = Overlays {
        floating: floating.map(|floating| (&floating.cells, pane.cursor)),
        selection: pane.selection(),
        has_grid_lines: pane.shows_grid_lines(),
    };
    view.render_with(&overlays, areas.grid, buffer);

    let figure = |label, number| {
        theme.figure(label, count(number, usize::from(areas.status.width) / 3)).to_vec()
    };
    let rest =
        draw_row(figure("generation", snapshot.pattern.generation()), areas.status, 0, buffer);
    draw_at_right(&snapshot.pattern.rule().to_string(), rest, theme, buffer);
    let rest = draw_row(figure("population", snapshot.population), areas.status, 1, buffer);
    if pane.populations.len() > 1 {
        let room = rest.right().saturating_sub(pane.area.x + POPULATION_WIDTH);
        let width = rest.width.min(room).min(pane.area.width / 2);
        plot::draw_sparkline(
            &pane.populations,
            Rect { x: rest.right() - width, width, ..rest },
            theme,
            buffer,
        );
    }

    let following = if pane.is_following { "follow · " } else { "" };
    Captions {
        title: snapshot.provenance.title.clone(),
        is_unsaved: pane.has_unsaved_drawing(),
        top_right: speed(pane.speed, pane.is_running),
        bottom_left: activity(pane),
        bottom_right: format!("{following}{} · {}", snapshot.engine, pane.camera.zoom()),
    }
}

/// What is being done and where; or else the pointer's cell, and the period.
fn activity(pane: &LifePane) -> String {
    let ((x, y), snapshot) = (pane.cursor, &pane.snapshot);
    let has_states = snapshot.pattern.rule().states() > 2;
    let phase =
        snapshot.floating.as_ref().map(|floating| floating.phase).filter(|&phase| phase > 0);
    let phase = phase.map(|phase| format!(", phase {phase}")).unwrap_or_default();
    match (pane.progress, pane.tool, pane.selection()) {
        (Some(share), ..) => format!("step {:.0}%", (share * 100.0).floor()),
        (.., Some(area)) => format!(
            "selected {} × {} from {}, {}",
            area.width(),
            area.height(),
            area.left(),
            area.top()
        ),
        (_, Some(LifeTool::Draw), _) if has_states => {
            format!("drawing state {} at {x}, {y}", pane.state_label(pane.pen))
        }
        (_, Some(LifeTool::Draw), _) => format!("drawing at {x}, {y}"),
        (_, Some(LifeTool::Select(_)), _) => format!("selecting at {x}, {y}"),
        (_, Some(LifeTool::Place), _) => format!("placing at {x}, {y}{phase}"),
        (_, Some(LifeTool::Move), _) => format!("moving to {x}, {y}{phase}"),
        (_, None, _) => {
            let pointed =
                pane.cell_under_pointer().map(|(x, y)| match snapshot.pattern.get(x, y) {
                    state @ 1.. if has_states => {
                        format!("at {x}, {y}: state {}", pane.state_label(state))
                    }
                    _ => format!("at {x}, {y}"),
                });
            pointed
                .into_iter()
                .chain(pane.fate().map(|fate| fate_of(&fate)))
                .collect::<Vec<_>>()
                .join(" · ")
        }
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
    let facts =
        labelled(facts.map(|(label, fact)| (label, fact.as_deref().map(shortened)))).into_iter();
    let gap = pattern.comments().first().map(|_| String::new());
    let comments = pattern.comments().iter().take(MAX_COMMENTS).map(|comment| shortened(comment));
    facts.chain(gap).chain(comments).collect()
}
