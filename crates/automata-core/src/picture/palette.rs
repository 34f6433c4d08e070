//! The colours of a picture.

use color_quant::NeuQuant;
use rustc_hash::FxHashMap;

use crate::grid::Grid;
use crate::life::RuleSpec;

/// Without colours of the rule's own: dark cells on white, and dying ones from red to pale yellow.
pub(super) fn of_rule(rule: &RuleSpec) -> Vec<[u8; 3]> {
    let (young, old) = ([214.0, 64.0, 40.0], [250.0, 226.0, 160.0]);
    let usual = |state: u16| match state {
        0 => [255, 255, 255],
        1 => [22, 28, 45],
        _ => {
            let share = f64::from(state - 2) / f64::from(rule.states().max(4) - 3);
            [0, 1, 2].map(|part| (young[part] + (old[part] - young[part]) * share) as u8)
        }
    };
    (0..rule.states())
        .map(|state| rule.colour(state as u8).unwrap_or_else(|| usual(state)))
        .collect()
}

/// Each cell's place in a palette, which starts with the first cell's colour.
pub(super) fn of_colours(colours: &Grid<[u8; 3]>) -> (Grid<u8>, Vec<[u8; 3]>) {
    let (mut places, mut palette) = (FxHashMap::default(), Vec::new());
    let mut dots = Vec::with_capacity(colours.as_slice().len());
    for run in colours.as_slice().chunk_by(PartialEq::eq) {
        let place = *places.entry(run[0]).or_insert_with(|| {
            palette.push(run[0]);
            palette.len() - 1
        });
        let Ok(place) = u8::try_from(place) else { return of_colours(&reduced(colours)) };
        dots.resize(dots.len() + run.len(), place);
    }
    if palette.is_empty() {
        palette.push([255; 3]);
    }
    (Grid::from_vec(colours.width(), colours.height(), dots), palette)
}

/// The nearest of 256 colours that suit these.
fn reduced(colours: &Grid<[u8; 3]>) -> Grid<[u8; 3]> {
    /// About how many pixels it learns from; it does badly with few.
    const LESSONS: usize = 30_000;

    let pixels = colours.map(|&[red, green, blue]| [red, green, blue, 255]);
    let lessons = pixels.as_slice().as_flattened().repeat(LESSONS.div_ceil(pixels.iter().len()));
    let network = NeuQuant::new((lessons.len() / 4 / LESSONS).min(30) as i32, 256, &lessons);
    pixels.map(|&(mut pixel)| {
        network.map_pixel(&mut pixel);
        [pixel[0], pixel[1], pixel[2]]
    })
}
