//! The population over the generations.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::symbols::Marker;
use ratatui::widgets::{Axis, Chart, Dataset, GraphType, Sparkline, Widget};

use crate::app::text::count;
use crate::{Role, Theme};

/// The room for a figure on an axis.
const LABEL_WIDTH: usize = 11;

/// From the least population in it to the greatest, so that small changes show.
pub(super) fn draw_sparkline(
    points: &[(u128, u128)],
    area: Rect,
    theme: &Theme,
    buffer: &mut Buffer,
) {
    let populations =
        points[points.len().saturating_sub(area.width.into())..].iter().map(|point| point.1);
    let (least, greatest) = range(populations.clone());
    // From one eighth of a character to seven, so that it neither vanishes nor joins the row above.
    let eighths =
        |all: u128| 1 + ((all - least) as f64 / (greatest - least) as f64 * 6.0).round() as u64;
    let bars: Vec<u64> = populations.map(eighths).collect();
    let area = Rect { x: area.right() - bars.len() as u16, width: bars.len() as u16, ..area };
    Sparkline::default().data(bars).max(8).style(theme.style(Role::Accent)).render(area, buffer);
}

pub(super) fn draw(points: &[(u128, u128)], area: Rect, theme: &Theme, buffer: &mut Buffer) {
    let (across, up) =
        (range(points.iter().map(|point| point.0)), range(points.iter().map(|point| point.1)));
    // Counted from the least, as a late generation is too large for a float to tell from the next.
    let data: Vec<_> =
        points.iter().map(|&(x, y)| ((x - across.0) as f64, (y - up.0) as f64)).collect();
    let axis = |title: &'static str, (least, greatest): (u128, u128)| {
        let middle = (greatest - least > 1).then(|| least.midpoint(greatest));
        let labels =
            [least].into_iter().chain(middle).chain([greatest]).map(|at| count(at, LABEL_WIDTH));
        let bounds = [0.0, (greatest - least) as f64];
        Axis::default().title(title).style(theme.style(Role::Muted)).bounds(bounds).labels(labels)
    };
    let marker = if theme.is_ascii() { Marker::Dot } else { Marker::Braille };
    let line = Dataset::default()
        .marker(marker)
        .graph_type(GraphType::Line)
        .style(theme.style(Role::Accent))
        .data(&data);
    let chart = Chart::new(vec![line]).x_axis(axis("generation", across)).y_axis(axis("cells", up));
    chart.style(theme.style(Role::Text)).render(area, buffer);
}

/// The least and the greatest, which are made to differ.
fn range(numbers: impl Iterator<Item = u128> + Clone) -> (u128, u128) {
    let least = numbers.clone().min().unwrap_or(0).min(u128::MAX - 1);
    (least, numbers.max().unwrap_or(0).max(least + 1))
}
