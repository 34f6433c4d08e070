//! `MazeView`, on each tiling.

use crate::common::{draw, lines};
use maze_core::{Direction, Generator, GraphMaze, Kruskal, Solver, Tiling};
use proptest::prelude::*;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::widgets::Widget;
use tui::{MazeView, Role, Scale, Theme, Trail};

fn mazes() -> Vec<GraphMaze> {
    let tilings = [
        Tiling::hex(9, 6),
        Tiling::triangle(13, 5),
        Tiling::circle(5),
        Tiling::weave(9, 6, 0.8, 1),
        Tiling::square(4, 5).and_then(|floor| floor.with_levels(2)),
        Tiling::graph((0..8).map(|cell| [1, 4, 7].map(|on| (cell + on) % 8))),
    ];
    tilings.map(|tiling| Kruskal::new().generate_on(&tiling.unwrap(), 7).unwrap()).to_vec()
}

#[test]
fn each_tiling_is_drawn_with_its_route() {
    let mut pictures = Vec::new();
    for maze in mazes() {
        let solution = Solver::Bfs.solve(&maze).unwrap();
        let view = MazeView::new(&maze).with_route(solution.route());
        let coloured = draw(view, 60, 18);
        assert!(view.fits(coloured.area));
        assert!(coloured.content.iter().any(|cell| cell.bg == Theme::new().colour(Role::Route)));
        pictures.extend(lines(&draw(view.with_theme(Theme::monochrome()), 60, 18)));
    }
    insta::assert_snapshot!(pictures.join("\n"));
}

proptest! {
    #[test]
    fn it_scrolls_with_the_walker_and_finds_it_again(cell in 0..1200_usize, width in 8..50_u16, height in 4..30_u16) {
        let maze = Kruskal::new().generate_on(&Tiling::hex(40, 30)?, 7)?;
        let view = MazeView::new(&maze).with_walker(cell, Direction::North);
        let buffer = draw(view, width, height);
        let place = buffer.area.positions().find(|&place| buffer[place].symbol() == "@");
        prop_assert_eq!(place.and_then(|place| view.cell_at(buffer.area, place)), Some(cell));
    }

    #[test]
    fn it_keeps_to_its_area_and_to_ascii(
        (left, top, width, height) in (0..14_u16, 0..14_u16, 0..14_u16, 0..14_u16),
        maze in prop::sample::select(mazes()), stray in prop_oneof![Just(usize::MAX), 0..90_usize],
        scale in prop::sample::select(&[Scale::Large, Scale::Small, Scale::Fit]), is_ascii: bool,
    ) {
        let other = &mazes()[0];
        let trail: Trail<usize> = Solver::DeadEnd.steps(other)?.collect();
        let (area, distances) = (Rect::new(left, top, width, height), other.distances(0)?);
        let mut buffer = Buffer::filled(Rect::new(2, 2, 10, 10), Cell::new("?"));
        MazeView::new(&maze)
            .with_trail(&trail)
            .with_route(&[0, 1, stray, 2])
            .with_heat_map(&distances)
            .with_cursor(stray)
            .with_scale(scale)
            .with_theme(Theme::dark().with_ascii(is_ascii))
            .render(area, &mut buffer);
        for place in buffer.area.positions() {
            prop_assert_eq!(buffer[place].symbol() != "?", area.contains(place));
            prop_assert!(buffer[place].symbol().is_ascii() || !is_ascii);
        }
    }
}

#[test]
fn fog_on_a_tiling_shows_the_known_cells_with_all_their_walls() {
    let maze = GraphMaze::new(&Tiling::square(3, 3).unwrap()).unwrap();
    let fog = |cell| if cell == 4 { tui::Sight::Visible } else { tui::Sight::Hidden };
    let items = [4, 5].map(|cell| (cell, tui::Sprite::new('$', ratatui::style::Color::Red)));
    let theme = Theme::monochrome().with_ascii(true);
    let view = MazeView::new(&maze).with_fog(fog).with_items(&items).with_theme(theme);
    let picture = lines(&draw(view.with_scale(Scale::Small), 19, 10));
    let rows: Vec<_> = picture.iter().map(|row| row.trim()).filter(|row| !row.is_empty()).collect();
    assert_eq!(rows, ["+-----+", "|  $  |", "|     |", "+-----+"]);
}
