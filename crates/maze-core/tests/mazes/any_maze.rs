//! One API for every kind of maze: each must give what the maze inside it gives.

use std::io;

use maze_core::{
    AnyMaze, Drawing, Error, Generator, Loss, Maze, MazeFormat, MazeLike, MazeStyle, ReadError,
    Recipe, Shape, Solver, TextFormat, Tiling, Wilson,
};
use proptest::prelude::*;

use crate::common::{any_maze, seeded};

fn answer<M: MazeLike>(maze: &M, format: MazeFormat) -> Result<Vec<u8>, Error> {
    let (solution, heat) = (Solver::AStar.solve(maze)?, maze.distances(maze.start())?);
    let mut file = Vec::new();
    Drawing::new(maze)
        .with_route(solution.route())
        .with_heat_map(&heat)
        .write(format, &mut file)?;
    Ok(file)
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_square_maze_is_the_same_as_any_maze(maze in any_maze()) {
        let any = AnyMaze::from(maze.clone());
        for format in [MazeFormat::Unicode, MazeFormat::Tiles, MazeFormat::Svg] {
            prop_assert_eq!(answer(&any, format)?, answer(&maze, format)?);
        }
        prop_assert_eq!(any.stats()?, maze.stats()?);
        prop_assert!(any.cells().map(|cell| any.position(cell)).eq(maze.cells()));
        let steps = Solver::Tremaux.steps(&any)?.map(|step| (any.position(step.cell()), step.heading()));
        prop_assert!(steps.eq(Solver::Tremaux.steps(&maze)?.map(|step| (step.position(), step.heading()))));
    }

    #[test]
    fn a_file_opens_as_its_maze_exactly_if_no_loss_is_named(mut maze in any_maze(), is_contest: bool) {
        if is_contest {
            maze.set_contest_ends()?;
        }
        let any = AnyMaze::from(maze);
        for &format in MazeFormat::ALL.iter().filter(|format| !format.is_picture()) {
            let mut file = Vec::new();
            if Drawing::new(&any).write(format, &mut file).is_ok() {
                let is_kept = AnyMaze::read(&file[..]).is_ok_and(|read| read == any);
                prop_assert_eq!(is_kept, format.loss(&any).is_none(), "{}", format);
            }
        }
    }
}

#[test]
fn a_recipes_steps_make_its_maze() -> Result<(), Error> {
    for &shape in Shape::ALL {
        for levels in [1, 2] {
            let recipe = Recipe::new(shape, 9, 8).with_levels(levels);
            let (mut replayed, maze) = (recipe.uncarved(3)?, recipe.generate(3)?);
            for (from, to) in recipe.steps(3)?.map(|edit| edit.cells()) {
                assert!(replayed.set_passage(from, to, true));
            }
            assert!(replayed == maze && maze.stats()?.is_perfect(), "{shape}");
            let braided = recipe.with_braid(0.5);
            assert_eq!(braided.generate_with_progress(3, |_| ())?, braided.generate(3)?);
        }
    }
    Ok(())
}

#[test]
fn a_tiling_is_sketched_as_text_and_kept_as_json() -> Result<(), Error> {
    let maze = Recipe::new(Shape::Hex, 2, 1).generate(1)?;
    let sketch = Drawing::new(&maze).to_text(TextFormat::Ascii);
    assert!(
        sketch.is_ascii() && sketch.contains('S') && sketch.contains('G') && sketch.contains('/')
    );
    assert_eq!(MazeFormat::for_path("a.txt", &maze)?.loss(&maze), Some(Loss::Sketch));
    assert_eq!(MazeFormat::for_path("a", &maze)?, MazeFormat::Json);
    assert!(matches!(answer(&maze, MazeFormat::Num), Err(Error::Unwritable { .. })));
    Ok(())
}

#[test]
fn one_error_takes_reading_and_writing() {
    let parsed = |text: &str| -> Result<Maze, Error> { Ok(text.parse()?) };
    let Err(Error::Read(cause)) = parsed("#####\n#S.S#\n#####") else { panic!("two starts") };
    assert!(matches!(*cause, ReadError::Syntax { line: 2, .. }));
    let maze = Wilson::new().generate_on(&Tiling::hex(3, 3).unwrap(), 1).unwrap();
    let Err(Error::Io(cause)) = Drawing::new(&maze).write(MazeFormat::Svg, &mut [0; 9][..]) else {
        panic!("nine bytes hold no picture")
    };
    assert_eq!(cause.kind(), io::ErrorKind::WriteZero);
}

#[test]
fn a_style_keeps_the_cell_size() {
    let maze = Maze::new(4, 4).unwrap();
    let width = |drawing: Drawing| drawing.raster().unwrap().width();
    let small = Drawing::new(&maze).with_cell_size(10);
    assert_eq!(width(small.with_style(MazeStyle::new())), width(small));
    assert!(width(small.with_style(MazeStyle::new().with_cell_size(20))) > width(small));
}
