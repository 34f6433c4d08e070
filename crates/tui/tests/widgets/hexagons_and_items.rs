//! `LifeView` on hexagons, and with things on its cells.

use automata_core::{Bounds, Grid, Neighbours, Pattern};
use proptest::prelude::*;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::widgets::Widget;
use tui::{Camera, LifeView, Sprite, Theme, Zoom};

fn drawn(view: impl Widget, width: u16, height: u16) -> Buffer {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    view.render(buffer.area, &mut buffer);
    buffer
}

fn lines(buffer: &Buffer) -> Vec<String> {
    let rows = buffer.content.chunks(buffer.area.width.into());
    let rows = rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>());
    rows.filter(|row| !row.trim().is_empty()).collect()
}

#[test]
fn the_six_neighbours_of_a_hexagon_form_a_ring() {
    let mut grid = Grid::filled(3, 3, false);
    grid.positions_around(1, 1, Neighbours::Hexagonal).for_each(|at| grid[at] = true);
    let pattern: Pattern = "x = 3, y = 3, rule = B2/S34H\n2o$obo$b2o!".parse().unwrap();
    let plain = Theme::monochrome();
    for ring in [
        lines(&drawn(LifeView::new(&grid).with_hexagons(true).with_theme(plain), 10, 3)),
        lines(&drawn(LifeView::new(&pattern).with_theme(plain), 10, 3)),
    ] {
        let indent = ring[1].len() - ring[1].trim_start().len();
        let ring: Vec<_> = ring.iter().map(|row| row[indent..].trim_end()).collect();
        assert_eq!(ring, [" ████", "██  ██", " ████"]);
    }
}

#[test]
fn a_thing_stands_on_its_cells_colour_or_takes_its_half_of_a_character() {
    let grid = Grid::filled(2, 2, ());
    let items = [
        ((0_usize, 1), Sprite::new('a', Color::Blue)),
        ((0, 1), Sprite::new('b', Color::Red)),
        ((usize::MAX, 0), Sprite::new('c', Color::Red)),
    ];
    let view = || LifeView::new(&grid).with_ink(|()| Color::Green).with_items(items);
    let large = drawn(view(), 4, 2);
    assert_eq!(lines(&large), ["████", "b ██"]);
    assert_eq!((large[(0, 1)].fg, large[(0, 1)].bg), (Color::Red, Color::Green));
    let small = &drawn(view(), 2, 1)[(0, 0)];
    assert_eq!((small.symbol(), small.fg, small.bg), ("▀", Color::Green, Color::Red));
    assert_eq!(lines(&drawn(view().with_theme(Theme::monochrome()), 2, 1)), ["b█"]);
}

proptest! {
    #[test]
    fn the_hexagon_under_the_mouse_is_the_one_that_is_drawn_there(
        centre in (-99..99_i64, -99..99_i64),
        zooms_out in 0..6,
        (width, height) in (9..40_u16, 4..15_u16),
        place: (u16, u16),
    ) {
        let zoom = (0..zooms_out).fold(Zoom::BIG, |zoom, _| zoom.farther());
        let camera = Camera::new(centre.0, centre.1, zoom).with_hexagons(true);
        let (area, place) = (Rect::new(0, 0, width, height), (place.0 % width, place.1 % height));
        let cell = camera.cell_at(area, place).unwrap();
        let pattern = Pattern::from_cells([cell]).unwrap();
        let view = || LifeView::new(&pattern).with_camera(camera);
        let buffer = drawn(view(), width, height);
        prop_assert_ne!(buffer[place].symbol(), " ");
        prop_assert!(buffer.content.iter().filter(|it| it.symbol() != " ").count() <= 8);
        prop_assert_ne!(&drawn(view().with_cursor(cell.0, cell.1), width, height)[place], &buffer[place]);

        // Panning straight down keeps it in its column, and a fitted view holds all four corners.
        let seen = camera.panned(0, -4).cell_at(Rect { height: height + 8, ..area }, (place.0, place.1 + 8));
        prop_assert_eq!(seen, Some(cell));
        let bounds = Bounds::between(centre, cell);
        let corners = [centre, cell, (centre.0, cell.1), (cell.0, centre.1)];
        let fitted = camera.fitted(bounds, area);
        for corner in corners {
            let lone = Pattern::from_cells([corner]).unwrap();
            prop_assert!(!lines(&drawn(LifeView::new(&lone).with_camera(fitted), width, height)).is_empty());
        }
    }
}
