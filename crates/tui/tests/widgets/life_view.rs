//! `LifeView`, against lines of text and against the cells themselves.

use std::collections::HashSet;

use crate::common::{draw, lines};
use automata_core::{BitGrid, Grid, Pattern, Universe};
use proptest::prelude::*;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};
use ratatui::widgets::Widget;
use tui::{Camera, Ink, LifeView, Theme, Zoom};

fn glider() -> Pattern {
    Pattern::named("glider").unwrap()
}

fn zoom(level: usize) -> Zoom {
    (0..level).fold(Zoom::BIG, |zoom, _| zoom.farther())
}

#[test]
fn a_glider_shrinks_to_fit() {
    let glider = glider();
    let picture = |width, height| lines(&draw(LifeView::new(&glider), width, height));
    assert_eq!(picture(6, 3), ["  ██  ", "    ██", "██████"]);
    assert_eq!(picture(3, 2), [" ▄ ", "▄▄█"]);
    assert_eq!(picture(2, 1), ["⢀⣢"]);
}

#[test]
fn big_cells_are_cut_off_at_the_edge() {
    let glider = glider();
    let view = LifeView::new(&glider).with_camera(Camera::new(1, 1, Zoom::BIG));
    let expected = ["    ████  ", "    ████  ", "        ██", "        ██", "██████████"];
    assert_eq!(lines(&draw(view, 10, 5)), expected);
}

#[test]
fn a_bounded_grid_has_a_frame_and_dying_cells_have_shades() {
    let pattern: Pattern = "x = 3, y = 1, rule = 345/2/4:T3,1\nABC!".parse().unwrap();
    let universe = Universe::new(&pattern).unwrap();
    let buffer = draw(LifeView::new(&universe).with_theme(Theme::dark().with_ascii(true)), 10, 3);
    assert_eq!(lines(&buffer), ["//////////", "//##++--//", "//////////"]);
    assert_eq!(HashSet::from([2, 4, 6].map(|column| buffer[(column, 1)].fg)).len(), 3);
}

#[test]
fn a_small_dying_cell_does_not_pass_for_a_live_one() {
    let states = Grid::from_vec(4, 2, vec![1_u8, 1, 0, 2, 1, 2, 2, 0]);
    let braille = Camera::new(2, 2, Zoom::BRAILLE);
    for theme in [Theme::new(), Theme::dark(), Theme::light(), Theme::monochrome()] {
        let view = LifeView::new(&states).with_theme(theme);
        assert_eq!(lines(&draw(&view, 4, 1)), ["█▀⣤⠛"]);
        let dots = draw(view.with_camera(braille), 2, 1);
        assert_eq!((dots[(0, 0)].symbol(), dots[(0, 0)].modifier), ("⠋", Modifier::empty()));
        let dying =
            if theme.is_monochrome() { ("▒", Modifier::empty()) } else { ("⠊", Modifier::DIM) };
        assert_eq!((dots[(1, 0)].symbol(), dots[(1, 0)].modifier), dying);
    }
    let ascii = LifeView::new(&states).with_theme(Theme::dark().with_ascii(true));
    assert_eq!(lines(&draw(ascii, 4, 1)), ["8\"++"]);
}

#[test]
fn a_dying_cell_shows_behind_the_live_one_that_shares_its_character() {
    let (states, theme) = (Grid::from_vec(2, 2, vec![1_u8, 1, 2, 0]), Theme::dark());
    let buffer = draw(LifeView::new(&states).with_theme(theme), 2, 1);
    assert_eq!(lines(&buffer), ["▀▀"]);
    assert_ne!(buffer[(0, 0)].bg, buffer[(1, 0)].bg);
}

#[test]
fn two_colours_share_a_half_block() {
    let grid = Grid::from_vec(1, 2, vec![Color::Red, Color::Blue]);
    let view = LifeView::new(&grid).with_ink(|&colour| colour);
    let cell = &draw(&view, 1, 1)[(0, 0)];
    assert_eq!((cell.symbol(), cell.fg, cell.bg), ("▀", Color::Red, Color::Blue));
    assert_eq!(draw(view.with_theme(Theme::monochrome()), 1, 1), Buffer::with_lines(["█"]));
}

#[test]
fn a_control_character_is_no_symbol() {
    let grid = Grid::filled(1, 1, ());
    let view = LifeView::new(&grid).with_ink(|()| Ink::new(Color::Red).with_symbol('\x1b'));
    assert_eq!(lines(&draw(view, 2, 1)), ["██"]);
}

#[test]
fn the_cursor_shows_on_live_and_dead_cells() {
    let glider = glider();
    for (x, picture, modifier) in
        [(0, "[]██  ", Modifier::empty()), (1, "  []  ", Modifier::REVERSED)]
    {
        let buffer = draw(LifeView::new(&glider).with_cursor(x.into(), 0), 6, 3);
        assert_eq!((lines(&buffer)[0].as_str(), buffer[(2 * x, 0)].modifier), (picture, modifier));
    }
    let small = draw(LifeView::new(&glider).with_cursor(2, 1), 3, 2);
    let marked = small.content.iter().filter(|cell| cell.modifier == Modifier::REVERSED);
    assert_eq!(marked.map(Cell::symbol).collect::<Vec<_>>(), ["■"]);
}

#[test]
fn the_corners_of_the_plane_fit_on_one_screen() {
    let far = i64::MAX - 300;
    let corners = Pattern::from_cells([(-far, -far), (far, far)]).unwrap();
    let picture = lines(&draw(LifeView::new(&corners), 20, 10)).concat();
    assert_eq!(picture.chars().filter(|&symbol| symbol != ' ').count(), 2);
}

/// The dots that a character shows, from its top left.
fn dots_of(symbol: char) -> Vec<(i64, i64)> {
    let places = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];
    let bits = match symbol {
        ' ' => 0,
        '▀' => 1,
        '▄' => 2,
        '█' => 3,
        braille => u32::from(braille) - 0x2800,
    };
    (0..8).filter(|bit| bits >> bit & 1 == 1).map(|bit| places[bit]).collect()
}

proptest! {
    #[test]
    fn a_fitted_view_shows_each_cell_where_the_camera_says(
        cells in prop::collection::vec((-300..300_i64, -300..300_i64), 1..30),
        shrink in 0..6_u32, width in 1..40_u16, height in 1..20_u16,
    ) {
        let cells: Vec<_> = cells.into_iter().map(|(x, y)| (x >> shrink, y >> shrink)).collect();
        let pattern = Pattern::from_cells(cells.iter().copied()).unwrap();
        let area = Rect::new(0, 0, width, height);
        let camera = Camera::fitting(pattern.bounds().unwrap(), area);
        let camera = camera.with_zoom(camera.zoom().max(Zoom::HALF_BLOCK));
        let shift = (4..20).filter(|&level| zoom(level) <= camera.zoom()).count();
        let buffer = draw(LifeView::new(&pattern).with_camera(camera), width, height);
        let mut shown = HashSet::new();
        for place in area.positions() {
            let (x, y) = camera.cell_at(area, place).unwrap();
            let dots = dots_of(buffer[place].symbol().chars().next().unwrap());
            shown.extend(dots.into_iter().map(|(dx, dy)| ((x >> shift) + dx, (y >> shift) + dy)));
        }
        prop_assert_eq!(shown, cells.iter().map(|(x, y)| (x >> shift, y >> shift)).collect());
    }

    #[test]
    fn every_kind_of_cells_looks_the_same(
        width in 0..90_usize, height in 0..70_usize, seed: u64,
        x in -20..110_i64, y in -20..90_i64, level in 0..12_usize,
    ) {
        let grid = Grid::random(width, height, 0.05, seed);
        let camera = Camera::new(x, y, zoom(level));
        let expected = draw(LifeView::new(&grid).with_camera(camera), 21, 9);
        let (bits, pattern) = (BitGrid::from(&grid), Pattern::from(&grid));
        let universe = Universe::new(&pattern).unwrap();
        let inked = LifeView::new(&grid).with_ink(|live| live.then_some(Color::Green));
        prop_assert_eq!(&draw(LifeView::new(&bits).with_camera(camera), 21, 9), &expected);
        prop_assert_eq!(&draw(LifeView::new(&pattern).with_camera(camera), 21, 9), &expected);
        prop_assert_eq!(&draw(LifeView::new(&universe).with_camera(camera), 21, 9), &expected);
        prop_assert_eq!(&draw(inked.with_camera(camera), 21, 9), &expected);
    }

    #[test]
    fn it_keeps_to_its_area_and_to_ascii(
        (left, top, width, height) in (0..14_u16, 0..14_u16, 0..14_u16, 0..14_u16),
        x in prop_oneof![Just(i64::MIN), Just(i64::MAX), -9..9_i64],
        y in prop_oneof![Just(i64::MIN), Just(i64::MAX), -9..9_i64],
        level in 0..70_usize, pan: (i32, i32),
    ) {
        let pattern: Pattern = "x = 3, y = 1, rule = 345/2/4:T5,0\nABC!".parse().unwrap();
        let (grid, area) = (Grid::filled(3, 3, 2_u8), Rect::new(left, top, width, height));
        let mut buffer = Buffer::filled(Rect::new(2, 2, 10, 10), Cell::new("?"));
        let (camera, theme) = (Camera::new(x, y, zoom(level)), Theme::dark().with_ascii(true));
        let view = LifeView::new(&grid).with_camera(camera.panned(pan.0, pan.1));
        view.with_theme(theme).render(area, &mut buffer);
        let view = LifeView::new(&pattern).with_camera(camera).with_cursor(y, x);
        view.with_theme(theme).render(area, &mut buffer);
        for place in buffer.area.positions() {
            prop_assert_eq!(buffer[place].symbol() != "?", area.contains(place));
            prop_assert!(buffer[place].symbol().is_ascii());
        }
    }
}

/// How much of the inked area is in each of these colours, taking a dot for an eighth.
fn shares<const N: usize>(buffer: &Buffer, colours: [Color; N]) -> [f64; N] {
    let eighths = colours.map(|colour| {
        let of_cell = |cell: &Cell| {
            let dots = match cell.symbol() {
                "█" => 8,
                symbol => dots_of(symbol.chars().next().unwrap()).len(),
            };
            usize::from(cell.fg == colour) * dots + usize::from(cell.bg == colour) * (8 - dots)
        };
        buffer.content.iter().map(of_cell).sum::<usize>() as f64
    });
    eighths.map(|own| own / eighths.iter().sum::<f64>())
}

#[test]
fn small_inks_keep_their_proportions() {
    let corners = |side| Grid::from_fn(side, side, |x, y| x % 2 == 1 || y % 2 == 1);
    for grid in
        [corners(96), corners(600), Grid::random(96, 96, 0.75, 1), Grid::random(600, 600, 0.75, 1)]
    {
        let view =
            LifeView::new(&grid).with_ink(|&red| if red { Color::Red } else { Color::Green });
        let [red, _] = shares(&draw(view, 120, 40), [Color::Red, Color::Green]);
        assert!((0.7..0.8).contains(&red), "{red} at {}", grid.width());
    }
}

#[test]
fn a_thin_line_of_ink_shows_all_along() {
    let trees = Grid::random(256, 256, 0.7, 1);
    for line in 100..104 {
        let forest = Grid::from_fn(256, 256, |x, y| match trees[(x, y)] {
            _ if y == line => Color::Red,
            true => Color::Green,
            false => Color::Yellow,
        });
        let buffer = draw(LifeView::new(&forest).with_ink(|&colour| colour), 120, 40);
        let fire = buffer.content.iter().filter(|cell| cell.fg == Color::Red);
        assert_eq!(
            fire.map(|cell| dots_of(cell.symbol().chars().next().unwrap()).len()).sum::<usize>(),
            128
        );
    }
}

#[test]
fn dying_cells_are_told_from_live_ones_when_zoomed_out() {
    let cells = (0..64).flat_map(|y| (0..64).map(move |x| (x, y, if x < 32 { 1 } else { 2 })));
    let pattern = Pattern::from_states("/2/3".parse().unwrap(), cells).unwrap();
    let buffer = draw(LifeView::new(&pattern).with_camera(Camera::new(32, 32, zoom(6))), 4, 2);
    assert_ne!(buffer[(0, 0)].fg, buffer[(3, 0)].fg);
}

#[test]
fn states_have_their_rules_colours_at_every_zoom_and_numbers_without_them() {
    let rule: automata_core::RuleSpec = "WireWorld".parse().unwrap();
    let colour = |state| rule.colour(state).map(|[red, green, blue]| Color::Rgb(red, green, blue));
    let state_at = |x: i64| 1 + (x / 16) as u8;
    let stripes = (0..48).flat_map(|x| (0..16).map(move |y| (x, y, state_at(x))));
    let stripes = Pattern::from_states(rule.clone(), stripes).unwrap();
    let centre = |x, level, theme| {
        let view = LifeView::new(&stripes).with_camera(Camera::new(x, 8, zoom(level)));
        draw(view.with_theme(theme), 2, 1)[(1, 0)].clone()
    };
    for level in 0..6 {
        for x in [8, 24, 40] {
            assert_eq!(Some(centre(x, level, Theme::light()).fg), colour(state_at(x)), "{level}");
        }
        assert_eq!(Some(centre(99, level, Theme::light()).bg), colour(0));
    }
    let plain = [8, 24, 40].map(|x| centre(x, 1, Theme::monochrome()));
    assert_eq!(plain.each_ref().map(Cell::symbol), ["█", "2", "3"]);
    assert!(plain.iter().all(|cell| [cell.fg, cell.bg] == [Color::Reset; 2]));
}
