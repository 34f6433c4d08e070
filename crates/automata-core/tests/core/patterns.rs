//! Moving, turning, sampling and placing patterns, against the same done cell by cell.

use automata_core::{BitGrid, Error, Format, Grid, Pattern, RuleSpec, Viewport};
use proptest::prelude::*;

use crate::naive::{Cells, cells_of, pattern_of, rule_and_cells};

fn moved(cells: &Cells, to: impl Fn(i64, i64) -> (i64, i64)) -> Cells {
    cells.iter().map(|(&(x, y), &state)| (to(x, y), state)).collect()
}

proptest! {
    #[test]
    fn transforms_move_each_cell((rule, cells) in rule_and_cells(), dx in prop_oneof![-99..99_i64, -(1_i64 << 62)..1 << 62], dy in -99..99_i64) {
        let pattern = pattern_of(&rule, &cells).translated(dx, dy).unwrap();
        let cells = moved(&cells, |x, y| (x + dx, y + dy));
        prop_assert_eq!(&cells_of(&pattern), &cells);
        prop_assert_eq!(&pattern, &pattern_of(&rule, &cells));
        prop_assert_eq!(pattern.population(), cells.len() as u128);

        let Some(bounds) = pattern.bounds() else { return Ok(()) };
        let (left, top, right, bottom) = (bounds.left(), bounds.top(), bounds.right(), bounds.bottom());
        let (xs, ys) = (cells.keys().map(|at| at.0), cells.keys().map(|at| at.1));
        prop_assert_eq!([xs.clone().min(), ys.clone().min(), xs.max(), ys.max()], [left, top, right, bottom].map(Some));
        for (turned, expected) in [
            (pattern.rotated_clockwise(), moved(&cells, |x, y| (left + (bottom - y), top + (x - left)))),
            (pattern.rotated_anticlockwise(), moved(&cells, |x, y| (left + (y - top), top + (right - x)))),
            (pattern.flipped_left_right(), moved(&cells, |x, y| (left + (right - x), y))),
            (pattern.flipped_top_bottom(), moved(&cells, |x, y| (x, top + (bottom - y)))),
        ] {
            prop_assert_eq!(cells_of(&turned.unwrap()), expected);
        }
    }

    #[test]
    fn a_dot_shows_whether_it_has_cells((rule, cells) in rule_and_cells(), (left, top) in (-90..30_i64, -90..30_i64), zoom in prop_oneof![0..8_u32, 60..70_u32]) {
        let viewport = Viewport::new(left, top, 60, 45).with_zoom(zoom);
        let mut expected = Grid::filled(60, 45, 0);
        for (&(x, y), &state) in &cells {
            let dot = |at: i64, first: i64| ((at >> viewport.zoom()) - (first >> viewport.zoom())) as usize;
            if let Some(dot) = expected.get_mut(dot(x, left), dot(y, top)) {
                *dot = if zoom == 0 { state } else { 1 };
            }
        }
        prop_assert_eq!(pattern_of(&rule, &cells).sample(viewport), expected);
    }

    #[test]
    fn placing_on_a_grid_keeps_what_fits((rule, cells) in rule_and_cells(), (x, y) in (0..80_usize, 0..80_usize)) {
        let pattern = pattern_of(&rule, &cells);
        let (left, top) = pattern.bounds().map_or((0, 0), |bounds| (bounds.left(), bounds.top()));
        let cells = moved(&cells, |across, down| (across - left + x as i64, down - top + y as i64));
        let expected = Grid::from_fn(70, 60, |x, y| *cells.get(&(x as i64, y as i64)).unwrap_or(&0));
        let (mut states, mut live, mut bits) = (Grid::filled(70, 60, 0_u8), Grid::filled(70, 60, false), BitGrid::new(70, 60));
        states.place(&pattern, x, y);
        live.place(&pattern, x, y);
        bits.place(&pattern, x, y);
        prop_assert_eq!(&live, &expected.map(|&state| state != 0));
        prop_assert_eq!((states, Grid::from(&bits)), (expected, live));
    }
}

#[test]
fn a_rule_with_fewer_states_caps_them() {
    let pattern: Pattern = "x = 4, y = 1, rule = /2/9\nABCH!".parse().unwrap();
    for (rule, expected) in [("/2/256", [1, 2, 3, 8]), ("/2/4", [1, 2, 3, 3]), ("Life", [1; 4])] {
        let changed = pattern.clone().with_rule(rule.parse::<RuleSpec>().unwrap()).unwrap();
        assert_eq!(changed.sample(Viewport::new(0, 0, 4, 1)).as_slice(), expected);
    }
}

#[test]
fn cells_stay_within_the_plane() {
    let far = i64::MAX - 255;
    let corners = Pattern::from_cells([(-far, -far), (far, far)]).unwrap();
    assert_eq!(corners.bounds().unwrap().width(), 2 * far as u64 + 1);
    assert_eq!(
        corners.sample(Viewport::fitting(corners.bounds().unwrap(), 2, 2)).as_slice(),
        [1, 0, 0, 1]
    );
    assert!(matches!(corners.translated(0, 1), Err(Error::Overflow)));
    assert!(matches!(Pattern::from_cells([(i64::MIN, 0)]), Err(Error::Overflow)));
    assert_eq!((corners.get(far, far), corners.get(i64::MAX, i64::MIN)), (1, 0));
}

#[test]
fn cells_on_the_last_row_and_column_can_be_turned_and_saved() -> Result<(), Error> {
    let far = i64::MAX - 255;
    let corners = Pattern::from_cells([(-far, -far), (far, far)])?;
    let other_corners = Pattern::from_cells([(far, -far), (-far, far)])?;
    assert_eq!(corners.flipped_left_right()?, other_corners);
    assert_eq!(corners.rotated_clockwise()?, other_corners);
    for format in [Format::Macrocell, Format::Rle, Format::Life106] {
        let mut file = Vec::new();
        corners.write(format, &mut file)?;
        assert_eq!(Pattern::read(&file[..])?, corners, "{format}");
    }
    let column = Pattern::from_cells([(far, 0), (far, 1)])?;
    assert!(matches!(column.rotated_clockwise(), Err(Error::Overflow)));
    Ok(())
}

#[test]
fn an_unknown_name_suggests_the_nearest() {
    assert_eq!(Pattern::named("R pentomino").unwrap().name(), Some("r-pentomino"));
    for (typed, nearest) in [("glidr", "\"glider\""), ("gosper", "\"gosper-glider-gun\"")] {
        assert!(Pattern::named(typed).unwrap_err().to_string().ends_with(nearest));
    }
}
