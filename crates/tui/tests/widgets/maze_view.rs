//! `MazeView`, against lines of text and against the maze itself.

use crate::common::{draw, lines};
use maze_core::{Direction, Generator, Kruskal, Maze, Position, Solver, Tile};
use proptest::prelude::*;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::widgets::Widget;
use tui::{MazeView, Role, Scale, Sight, Sprite, Theme, Trail};

fn hook() -> Maze {
    "+---+---+---+\n| S         |\n+---+   +---+\n| G         |\n+---+---+---+".parse().unwrap()
}

fn scales() -> impl Strategy<Value = Scale> {
    prop::sample::select(&[Scale::Large, Scale::Small, Scale::Dots])
}

#[test]
fn a_walker_has_a_heading_and_a_trail() {
    let maze = hook();
    let trail: Trail = Solver::RightHand.steps(&maze).unwrap().take(3).collect();
    let view = MazeView::new(&maze).with_trail(&trail);
    let expected =
        ["╭───────────╮", "│ S • •     │", "├───╴ • ╶───┤", "│ G   ▼     │", "╰───────────╯"];
    assert_eq!(lines(&draw(view, 13, 5)), expected);
    let expected =
        ["+-----------+", "| S o o     |", "+---+ o +---+", "| G   v     |", "+-----------+"];
    assert_eq!(lines(&draw(view.with_theme(Theme::new().with_ascii(true)), 13, 5)), expected);
}

#[test]
fn a_maze_that_does_not_fit_is_drawn_in_half_blocks() {
    let maze = hook();
    let route = Solver::Bfs.solve(&maze).unwrap();
    assert_eq!(lines(&draw(MazeView::new(&maze), 7, 3)), ["█S▀▀▀▀█", "█G▀ ▀▀█", "▀▀▀▀▀▀▀"]);
    let view = MazeView::new(&maze).with_route(route.route()).with_theme(Theme::dark());
    let buffer = draw(view, 7, 3);
    assert_eq!(lines(&buffer), ["█S▀▀▀▀█", "█G▀ ▀▀█", "▀▀▀▀▀▀▀"]);
    assert_eq!([2, 3].map(|x| buffer[(x, 1)].bg), [Theme::dark().colour(Role::Route); 2]);
    let trail: Trail = Solver::RightHand.steps(&maze).unwrap().take(4).collect();
    assert_eq!(lines(&draw(MazeView::new(&maze).with_trail(&trail), 7, 3))[1], "█◄▀ ▀▀█");
}

#[test]
fn heat_is_in_digits_when_large_or_monochrome() {
    let maze = hook();
    let distances = maze.distances(maze.start()).unwrap();
    let trail: Trail = Solver::RightHand.steps(&maze).unwrap().take(3).collect();
    let view = MazeView::new(&maze).with_heat_map(&distances);
    let large = draw(view.with_trail(&trail), 13, 5);
    assert_eq!(lines(&large)[1..4], ["│ S • 2   5 │", "├───╴ • ╶───┤", "│ G   ▼   7 │"]);
    assert_ne!(large[(6, 1)].bg, large[(10, 3)].bg);
    let small = draw(view, 7, 3);
    assert_eq!(lines(&small)[1], "█G▀▄▀▀█");
    assert_ne!(small[(3, 1)].fg, small[(3, 1)].bg);

    let plain = draw(view.with_theme(Theme::monochrome()), 7, 5);
    assert_eq!(lines(&plain), ["███████", "█S 2 5█", "███ ███", "█G 5 7█", "███████"]);
    assert!(plain.content.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
}

#[test]
fn a_tile_has_room_for_its_digit_and_its_trail() {
    let maze: Maze = "######\n#S..G#\n######".parse().unwrap();
    let distances = maze.distances(maze.start()).unwrap();
    let trail: Trail = Solver::RightHand.steps(&maze).unwrap().take(3).collect();
    let view = MazeView::new(&maze).with_heat_map(&distances).with_trail(&trail);
    assert_eq!(lines(&draw(view, 12, 3))[1], "██S 2•► G ██");
}

#[test]
fn a_tile_map_has_solid_walls() {
    let maze: Maze = "#####\n#S.G#\n#####".parse().unwrap();
    let route = Solver::Bfs.solve(&maze).unwrap();
    let view = MazeView::new(&maze).with_route(route.route());
    assert_eq!(lines(&draw(view, 10, 3)), ["██████████", "██S━━━G ██", "██████████"]);
    assert_eq!(lines(&draw(view.with_scale(Scale::Dots), 9, 3)), ["● ● ● ● ●"; 3]);
    assert_eq!(lines(&draw(view.with_scale(Scale::Dots), 5, 3)), ["●●●●●"; 3]);
}

#[test]
fn fog_hides_and_dims_and_items_need_sight() {
    let maze = hook();
    let fog =
        |at: Position| [Sight::Visible, Sight::Remembered, Sight::Hidden][(at.x + 2 * at.y).min(2)];
    let mud = |_| Some(Sprite::new('~', Color::Red));
    let items = [(0, '\u{1b}'), (1, '$')]
        .map(|(x, symbol)| ((x, 0).into(), Sprite::new(symbol, Color::Blue)));
    let buffer =
        draw(MazeView::new(&maze).with_fog(fog).with_terrain(mud).with_items(&items), 13, 5);
    assert_eq!(lines(&buffer)[1].trim_end(), "│ ? ~ ~ ~");
    assert!(lines(&buffer)[3].trim().is_empty());
    assert!(buffer[(2, 1)].fg == Color::Blue && buffer[(6, 1)].fg == Color::Red);
    assert!(buffer[(6, 1)].modifier.contains(ratatui::style::Modifier::DIM));
}

#[test]
fn any_maze_can_be_fitted() {
    for side in [30, 400] {
        let maze = Kruskal::new().generate(side, side, 7).unwrap();
        let route = Solver::Bfs.solve(&maze).unwrap();
        let view = MazeView::new(&maze).with_route(route.route()).with_scale(Scale::Fit);
        let buffer = draw(view, 60, 20);
        let text = lines(&buffer).concat();
        assert!(
            text.contains('S')
                && text.contains('G')
                && text.contains(|dots| ('⠁'..='⣿').contains(&dots))
        );
        assert!(buffer.content.iter().any(|cell| cell.bg == Theme::new().colour(Role::Route)));
        let middle = view.cell_at(buffer.area, (30, 10)).unwrap();
        assert!(middle.x.abs_diff(side / 2).max(middle.y.abs_diff(side / 2)) < side / 8);
    }
}

proptest! {
    #[test]
    fn walls_are_where_the_maze_has_them(width in 1..12_usize, height in 1..12_usize, seed: u64) {
        let maze = Kruskal::new().generate(width, height, seed).unwrap();
        let buffer = draw(MazeView::new(&maze), 4 * width as u16 + 1, 2 * height as u16 + 1);
        for place in buffer.area.positions().filter(|place| place.x % 2 == 0) {
            let tile = maze.tiles().get((usize::from(place.x / 2), usize::from(place.y)));
            prop_assert_eq!(!" SG".contains(buffer[place].symbol()), tile == Tile::Wall);
        }
    }

    #[test]
    fn the_upper_half_blocks_are_the_walls_whatever_is_on_the_floor(
        moves in 0..200_usize, has_heat: bool, seed: u64,
    ) {
        let maze = Kruskal::new().generate(9, 7, seed).unwrap();
        let trail: Trail = Solver::Bfs.steps(&maze).unwrap().take(moves).collect();
        let (route, heat) = (maze.longest_path().unwrap(), maze.distances((0, 0)).unwrap());
        let view = MazeView::new(&maze).with_trail(&trail).with_route(&route);
        let buffer = draw(if has_heat { view.with_heat_map(&heat) } else { view }, 19, 8);
        for place in buffer.area.positions().filter(|&place| !"SG▲►▼◄".contains(buffer[place].symbol())) {
            let is_wall = |half| maze.tiles().get((place.x.into(), usize::from(2 * place.y + half))) == Tile::Wall;
            let symbol = buffer[place].symbol();
            prop_assert_eq!(("█▀".contains(symbol), symbol == "█"), (is_wall(0), is_wall(1)));
        }
    }

    #[test]
    fn a_scrolled_view_is_a_piece_of_the_whole(x in 0..12_usize, y in 0..12_usize, seed: u64) {
        let maze = Kruskal::new().generate(12, 12, seed).unwrap();
        let route = maze.longest_path().unwrap();
        let view = MazeView::new(&maze).with_route(&route).with_scale(Scale::Large).with_focus((x, y));
        let (whole, piece) = (lines(&draw(view, 49, 25)), lines(&draw(view, 15, 6)));
        let (left, top) = ((2 * x + 1).saturating_sub(4).min(17), (2 * y + 1).saturating_sub(3).min(19));
        let cut = |line: &String| line.chars().skip(2 * left).take(15).collect::<String>();
        prop_assert_eq!(piece, whole[top..top + 6].iter().map(cut).collect::<Vec<_>>());
    }

    #[test]
    fn it_scrolls_with_the_walker_and_finds_it_again(
        x in 0..40_usize, y in 0..30_usize, width in 2..50_u16, height in 1..30_u16,
        scale in scales(), is_ascii: bool,
    ) {
        let maze = Kruskal::new().generate(40, 30, 7).unwrap();
        let theme = Theme::new().with_ascii(is_ascii || scale == Scale::Dots);
        let view = MazeView::new(&maze).with_walker((x, y), Direction::South);
        let view = view.with_scale(scale).with_theme(theme);
        let buffer = draw(view, width, height);
        let place = buffer.area.positions().find(|&place| "▼v".contains(buffer[place].symbol()));
        let cell = place.and_then(|place| view.cell_at(buffer.area, place));
        prop_assert_eq!(cell, Some(Position::new(x, y)));
    }

    #[test]
    fn it_keeps_to_its_area_and_to_ascii(
        (left, top, width, height) in (0..14_u16, 0..14_u16, 0..14_u16, 0..14_u16),
        stray in prop_oneof![Just(usize::MAX), 0..9_usize],
        scale in prop_oneof![scales(), Just(Scale::Fit)],
        is_tile_map: bool, is_ascii: bool,
    ) {
        let other = Kruskal::new().generate(9, 9, 7).unwrap();
        let maze = if is_tile_map { hook().tiles().to_maze().unwrap() } else { hook() };
        let trail: Trail = Solver::DeadEnd.steps(&other).unwrap().collect();
        let distances = other.distances((0, 0)).unwrap();
        let route = [(0, 0), (1, 0), (stray, 0), (stray, stray), (0, 1)].map(Position::from);
        let area = Rect::new(left, top, width, height);
        let mut buffer = Buffer::filled(Rect::new(2, 2, 10, 10), Cell::new("?"));
        MazeView::new(&maze)
            .with_trail(&trail)
            .with_route(&route)
            .with_heat_map(&distances)
            .with_walker((stray, 0), Direction::East)
            .with_cursor((1, stray))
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
fn a_game_keeps_its_symbols_and_scrolls_with_the_hero() {
    let cave = Maze::from_fn(60, 40, |_, y| y != 29).unwrap();
    let items = [(Position::new(51, 30), Sprite::new('g', Color::Green))];
    let ore = |at| (at == Position::new(49, 29)).then_some(Sprite::new('*', Color::Yellow));
    let view = MazeView::new(&cave).with_items(&items).with_terrain(ore);
    let view = view.with_hero((50, 30), Sprite::new('@', Color::White));
    assert_eq!(lines(&draw(view, 10, 3)), ["██**██████", "    @ g   ", "          "]);
    let corner = |view| lines(&draw(view, 4, 1)).concat();
    let at_start = view.with_focus((0, 0));
    assert_eq!([at_start, at_start.with_ends(false)].map(corner), ["S   ", "    "]);
}
