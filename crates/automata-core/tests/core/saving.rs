//! Serde and pictures.

#![cfg(all(feature = "serde", feature = "image"))]

use std::io::Cursor;

use automata_core::{
    BitGrid, Conway, Edges, Error, Gif, Grid, LifeRule, Pattern, RuleSpec, Universe, rule,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

fn reloaded<T: Serialize + DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

#[test]
fn a_saved_game_of_chance_goes_on_as_it_would_have() {
    let flicker = rule::chance(7, |[[cell]]: [[bool; 1]; 1], dice| cell ^ dice.chance(0.5));
    let mut grid = Grid::random(9, 7, 0.5, 1).with_edges(Edges::Clamp);
    grid.advance(&flicker, 3);
    let mut loaded = reloaded(&grid);
    [&mut grid, &mut loaded].into_iter().for_each(|grid| grid.step(&flicker));
    assert_eq!(loaded, grid);
    assert_eq!(reloaded(&BitGrid::from(&grid)), BitGrid::from(&grid));
}

#[test]
fn rules_and_patterns_come_back_whole() {
    for (name, _) in RuleSpec::library() {
        let rule: RuleSpec = name.parse().unwrap();
        assert_eq!(reloaded(&rule), rule);
    }
    assert_eq!((reloaded(&Conway), reloaded(&LifeRule::default())), (Conway, Conway.into()));
    for rule in ["B3/S23", "/2/3:T20,20"] {
        let soup = Pattern::random(9, 9, 0.5, 1)
            .unwrap()
            .with_rule(rule.parse::<RuleSpec>().unwrap())
            .unwrap();
        let mut universe = Universe::new(&soup).unwrap();
        universe.advance(5).unwrap();
        for pattern in [soup, universe.to_pattern().unwrap().with_name("Soup")] {
            let loaded = reloaded(&pattern);
            assert_eq!(
                (&loaded, loaded.generation(), loaded.name()),
                (&pattern, pattern.generation(), pattern.name())
            );
        }
    }
}

#[test]
fn a_damaged_value_is_an_error() {
    for (key, value, cause) in [
        ("width", json!(3), "a 3x2 grid cannot have 4 cells"),
        ("width", json!(usize::MAX / 2 + 3), "cannot have 4 cells"),
        ("edges", json!("klein"), "unknown variant"),
        ("version", json!(2), "saved as version 2"),
    ] {
        let mut saved = json!(Grid::filled(2, 2, 0));
        saved[key] = value;
        let error = serde_json::from_str::<Grid<u8>>(&saved.to_string()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    let cut = r#"{"version": 1, "population": "5", "text": "x = 3, y = 3\nbo$2bo$2o"}"#;
    assert!(serde_json::from_str::<Pattern>(cut).is_err());
    assert!(serde_json::from_str::<RuleSpec>(r#""B9/S""#).is_err());
    assert!(serde_json::from_str::<Conway>(r#""B36/S23""#).is_err());
}

fn png_of(grid: &Grid<[u8; 3]>, scale: usize) -> Grid<[u8; 3]> {
    let mut file = Vec::new();
    grid.write_png(&mut file, scale, |&colour| colour).unwrap();
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    assert_eq!(reader.info().color_type, png::ColorType::Indexed);
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    Grid::from_vec(frame.width as usize, frame.height as usize, bytes.as_chunks().0.to_vec())
}

#[test]
fn a_png_has_exact_colours_up_to_256_and_near_ones_beyond() {
    let ramp = |side| Grid::from_fn(side, side, |x, y| [4 * x as u8, 4 * y as u8, 9]);
    let (few, many) = (ramp(16), ramp(64));
    assert_eq!(png_of(&few, 7), Grid::from_fn(112, 112, |x, y| few[(x / 7, y / 7)]));
    let drawn = png_of(&many, 1);
    let errors =
        drawn.iter().flatten().zip(many.iter().flatten()).map(|(a, b)| usize::from(a.abs_diff(*b)));
    assert!(errors.sum::<usize>() < 5 * 3 * 64 * 64);
}

#[test]
fn a_gif_has_a_frame_for_each_generation_in_its_own_colours() {
    let (mut file, count_up) = (Vec::new(), rule::from_fn(|around| around.centre() + 1));
    Grid::from_vec(2, 1, vec![0_u8, 5])
        .write_gif(&mut file, 1, |&cell| [cell, 0, 0], &count_up, 2)
        .unwrap();
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let frames = options.read_info(&file[..]).unwrap().into_iter().map(Result::unwrap);
    assert_eq!(
        frames.map(|frame| [frame.buffer[0], frame.buffer[4]]).collect::<Vec<_>>(),
        [[0, 5], [1, 6], [2, 7]]
    );
}

#[test]
fn a_gif_holds_only_what_changes_and_shows_each_whole_picture() {
    let mut universe = automata_core::Universe::new(&Pattern::named("glider").unwrap()).unwrap();
    // The glider leaves the view, and then nothing changes.
    let pictures: Vec<_> = (0..20)
        .map(|_| {
            universe.advance(3).unwrap();
            universe
                .to_picture(automata_core::Viewport::new(-2, -1, 12, 9))
                .with_margin(1)
                .with_scale(7)
        })
        .collect();
    let frames_of = |pictures: &[automata_core::Picture]| {
        let mut file = Vec::new();
        let mut gif = Gif::new(&mut file, &pictures[0]).unwrap();
        pictures[1..].iter().for_each(|picture| gif.add(picture).unwrap());
        gif.finish().unwrap();
        let frames = gif::DecodeOptions::new().read_info(&file[..]).unwrap().into_iter();
        frames.map(Result::unwrap).collect::<Vec<_>>()
    };
    let (frames, mut screen) = (frames_of(&pictures), Grid::filled(14 * 7, 11 * 7, 9));
    assert_eq!(frames.len(), pictures.len());
    for (frame, picture) in frames.iter().zip(pictures.chunks(1)) {
        let [left, top, width] = [frame.left, frame.top, frame.width].map(usize::from);
        for (at, &pixel) in frame.buffer.iter().enumerate() {
            screen[(left + at % width, top + at / width)] = pixel;
        }
        assert_eq!(screen.as_slice(), &*frames_of(picture)[0].buffer);
    }
    assert!(frames[1..].iter().all(|frame| frame.width.max(frame.height) <= 4 * 7));
}

#[test]
fn a_picture_that_is_drawn_in_strips_has_the_cells_and_takes_little_memory() {
    let soup = Pattern::random(9000, 9000, 0.01, 1).unwrap();
    let (view, mut file) =
        (automata_core::Viewport::new(-6, -6, 4500, 4500).with_zoom(1), Vec::new());
    let memory = allocation_counter::measure(|| {
        Gif::new(&mut file, &soup.to_picture(view)).and_then(Gif::finish).unwrap();
    });
    assert!(memory.bytes_max < 10 << 20, "{memory:?}");
    let mut frames = gif::DecodeOptions::new().read_info(&file[..]).unwrap();
    assert!(*frames.read_next_frame().unwrap().unwrap().buffer == *soup.sample(view).as_slice());
}

#[test]
fn a_picture_that_cannot_be_written_is_an_error() {
    let picture = |scale| Grid::filled(2, 2, ()).to_picture(|()| [0; 3]).with_scale(scale);
    assert!(matches!(picture(0).write_png(Vec::new()), Err(Error::Unsupported(_))));
    assert!(matches!(
        picture(usize::MAX).write_png(Vec::new()),
        Err(Error::TooLarge(automata_core::Limit::Picture, _))
    ));
    assert!(matches!(picture(1).write_png(&mut [0; 70][..]), Err(Error::Io(_))));
    assert!(matches!(
        Gif::new(&mut [0; 9][..], &picture(1)).and_then(Gif::finish),
        Err(Error::Io(_))
    ));
    assert!(matches!(
        Gif::new(Vec::new(), &picture(1)).unwrap().add(&picture(2)),
        Err(Error::Unsupported(_))
    ));
}
