//! Drawing a screen of 200x60 characters: each widget alone, and the explorer's whole frame.

#![allow(missing_docs, reason = "criterion's macros make public functions")]

#[allow(dead_code, reason = "drawing has no naive baseline")]
mod common;

use std::cell::LazyCell;
use std::hint::black_box;

use automata_core::{BitGrid, Grid, Pattern, Universe};
use common::{DENSITY, SEED};
use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, Throughput, criterion_group, criterion_main};
use maze_core::{Backtracker, Generator, Solver};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::widgets::Widget;
use tui::{Camera, Explorer, Headless, LifeView, MazeView, Scale, Theme, Trail, Zoom};

const SCREEN: Rect = Rect::new(0, 0, 200, 60);

fn group<'a>(criterion: &'a mut Criterion, name: &str) -> BenchmarkGroup<'a, WallTime> {
    let mut group = common::group(criterion, name);
    group.throughput(Throughput::Elements(SCREEN.area().into()));
    group
}

fn draw<W: Widget>(group: &mut BenchmarkGroup<WallTime>, name: &str, widget: impl Fn() -> W) {
    let mut buffer = Buffer::empty(SCREEN);
    group.bench_function(name, |bencher| {
        bencher.iter(|| widget().render(SCREEN, black_box(&mut buffer)))
    });
}

/// A square of 2^21 cells a side in a few kilobytes of macrocell. A quarter, 10^12, are live.
fn vast_pattern() -> Pattern {
    let leaf = "**..**$**..**$$$**..**$**..**$";
    let nodes = (4..=21).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    format!("[M2]\n{leaf}\n{}", nodes.collect::<String>()).parse().expect("a sound tree")
}

fn life(criterion: &mut Criterion) {
    let mut group = group(criterion, "render/life");
    let camera = |zoom| Camera::new(512, 512, zoom);
    let out = |times| (0..times).fold(Zoom::BRAILLE, |zoom, _| zoom.farther());
    let soup = LazyCell::new(|| Grid::random(1024, 1024, DENSITY, SEED));
    let bits = LazyCell::new(|| BitGrid::from(&*soup));
    let universe = LazyCell::new(|| Universe::new(&Pattern::from(&*soup)).expect("a small soup"));
    let vast = LazyCell::new(vast_pattern);

    for (name, zoom) in
        [("block", Zoom::BLOCK), ("half_block", Zoom::HALF_BLOCK), ("braille", Zoom::BRAILLE)]
    {
        draw(&mut group, &format!("universe/{name}"), || {
            LifeView::new(&*universe).with_camera(camera(zoom))
        });
    }
    draw(&mut group, "bit_grid/braille", || {
        LifeView::new(&*bits).with_camera(camera(Zoom::BRAILLE))
    });
    draw(&mut group, "grid/braille", || LifeView::new(&*soup).with_camera(camera(Zoom::BRAILLE)));
    draw(&mut group, "own_ink/braille", || {
        let view = LifeView::new(&*soup).with_ink(|live| live.then_some(Color::Red));
        view.with_camera(camera(Zoom::BRAILLE))
    });
    let large = LazyCell::new(|| Grid::random(2048, 2048, DENSITY, SEED));
    draw(&mut group, "own_ink/2048_fitted", || {
        LifeView::new(&*large).with_ink(|live| live.then_some(Color::Red))
    });
    let inks =
        [None, Some(Color::Red), Some(Color::Blue), Some(Color::Rgb(9, 99, 9)), Some(Color::Gray)];
    let mixed = LazyCell::new(|| {
        let mut dice = automata_core::rule::Dice::new(SEED);
        Grid::from_fn(2048, 2048, |_, _| dice.below(5) as u8)
    });
    draw(&mut group, "own_ink/2048_five_colours", || {
        LifeView::new(&*mixed).with_ink(|&state| inks[usize::from(state)])
    });
    draw(&mut group, "own_ink/2048_five_by_match", || {
        LifeView::new(&*mixed).with_ink(|state| match state {
            0 => Color::Black,
            1 => Color::Red,
            2 => Color::Blue,
            3 => Color::Rgb(9, 99, 9),
            _ => Color::Gray,
        })
    });
    for times in [2, 4, 5, 12] {
        let name = format!("trillion_cells/2^{times}_a_dot");
        draw(&mut group, &name, || LifeView::new(&*vast).with_camera(camera(out(times))));
    }
}

fn maze(criterion: &mut Criterion) {
    let mut group = group(criterion, "render/maze");
    let solved = LazyCell::new(|| {
        let maze = Backtracker::new().generate(500, 500, SEED)?;
        let trail: Trail = Solver::Tremaux.steps(&maze)?.collect();
        let (solution, heat) = (Solver::Bfs.solve(&maze)?, maze.distances(maze.start())?);
        Ok::<_, maze_core::Error>((maze, trail, solution, heat))
    });
    for (name, scale) in [("large", Scale::Large), ("small", Scale::Small)] {
        draw(&mut group, name, || {
            let (maze, trail, solution, heat) = solved.as_ref().expect("a small maze");
            let view = MazeView::new(maze).with_scale(scale).with_trail(trail);
            view.with_route(solution.route()).with_heat_map(heat)
        });
    }
}

/// From the state to the bytes for the terminal: the view, the difference from the frame before,
/// and its escape codes.
fn explorer(criterion: &mut Criterion) {
    let mut group = group(criterion, "render/explorer");
    for (name, keys) in [("side_by_side", ""), ("life_in_braille", "\t-"), ("race", "\t\tv")] {
        group.bench_function(name, |bencher| {
            let explorer = Explorer::new().with_seed(SEED).with_theme(Theme::dark());
            let mut explorer =
                Headless::new(explorer, SCREEN.width, SCREEN.height).expect("no file");
            explorer.press(keys);
            explorer.wait(30);
            let (before, mut bytes) = (explorer.frame(), Vec::new());
            explorer.wait(1);
            bencher.iter(|| {
                bytes.clear();
                let frame = explorer.frame();
                CrosstermBackend::new(&mut bytes).draw(before.diff(&frame).into_iter())
            });
        });
    }
}

criterion_group!(benches, life, maze, explorer);
criterion_main!(benches);
