//! The maze pane.

use maze_core::{Algorithm, Generator, GraphMaze, Maze, SideWinder, Solver};
use ratatui::layout::Rect;

use super::*;
use crate::MazeView;

const ARROWS: &str = "▲►▼◄";

/// The one that fills half of an 80x24 screen.
fn first_maze() -> Maze {
    SideWinder::new().generate(9, 9, 7).unwrap()
}

#[test]
fn each_generator_carves_the_maze_of_its_seed() {
    for algorithm in Algorithm::ALL {
        let mut app = after(&format!("g{algorithm}\n"));
        app.wait(10);
        // Wilson walks before it carves, and its walk is drawn.
        let is_walking = algorithm.name() == "wilson";
        app.expect(if is_walking { "S━│" } else { "walls 5 " });
        let solution = Solver::RightHand.solve(&algorithm.generate(9, 9, 7).unwrap()).unwrap();
        app.press_for("\n\n", &format!("moves {} ", solution.walked()));
        app.expect(&format!("reached, route {} ", solution.length().unwrap()));
    }
}

#[test]
fn each_solver_takes_its_own_number_of_steps() {
    for solver in Solver::ALL {
        let walked = solver.solve(&first_maze()).unwrap().walked();
        let mut app = after(&format!("s{solver}\n"));
        app.press(&"n".repeat(walked as usize - 1));
        app.expect_no("reached");
        app.press_for("n", "reached, route 20 ");
    }
}

#[test]
fn one_maze_follows_another_until_the_user_takes_a_hand() {
    let (mut idle, mut busy) = (after("\t\t"), after("\t\tm"));
    for app in [&mut idle, &mut busy] {
        app.wait(1500);
    }
    idle.expect_no("seed 7 ");
    busy.expect("seed 7 ");
}

#[test]
fn space_runs_a_finished_solver_again() {
    let mut app = after("\t\tm\n");
    app.expect("reached");
    app.press_for(" ", "moves 0 ");
}

#[test]
fn racers_come_and_go() {
    let mut app = after("Vflood\n");
    app.expect("a race of 5");
    app.press_for("Vbfs\nVa-star\nVtremaux\n", "a race of 2");
    app.press_for("Vflood\n", "a race needs two solvers");
}

#[test]
fn the_player_is_stopped_by_walls_and_arrives() {
    let mut app = after("Pkh");
    app.expect("moves 0 ");
    for step in Solver::RightHand.steps(first_maze()).unwrap().skip(1) {
        app.arrow(step.heading());
    }
    app.expect("moves 22 ");
    app.expect("arrived; the shortest is 20");
}

#[test]
fn the_ends_move_by_keys_and_by_mouse() {
    let mut app = after("Sljj\nG");
    app.drag(Button::Left, (75, 2), (75, 2));
    assert_eq!((app.find(ARROWS), app.find("G")), (Some((47, 6)), Some((75, 2))));
    let mut maze = first_maze();
    maze.set_start((1, 2)).and(maze.set_goals([(8, 0)])).unwrap();
    app.press_for("m", &format!("farthest {} ", maze.distances((1, 2)).unwrap().max()));
    app.press_for("\n", &format!("route {} ", Solver::Bfs.solve(&maze).unwrap().length().unwrap()));
}

#[test]
fn a_large_maze_scrolls_with_the_walker() {
    for zoom in ["+", "-"] {
        let mut app = after(&format!("\t\tz100x100\n{zoom}"));
        for _ in 0..60 {
            app.wait(1);
            assert!(app.find(ARROWS).is_some(), "{app}");
        }
        assert_eq!(app.find("S"), None);
        app.press(&"L".repeat(30));
        assert_eq!(app.find(ARROWS), None);
        app.press("F");
        assert!(app.find(ARROWS).is_some(), "{app}");
    }
}

#[test]
fn a_bad_size_is_explained() {
    after("z0x5\n").expect("expected a width and a height");
    after("z4000000000x4000000000\n").expect("up to 25000000 cells");
}

#[test]
fn each_tiling_is_made_solved_saved_and_opened_again() {
    let folder = tempfile::tempdir().unwrap();
    for (shape, name) in [
        ("hex", "hex"),
        ("tri", "triangle"),
        ("circle", "circle"),
        ("weave", "weave"),
        ("levels", "square"),
    ] {
        let path = folder.path().join(format!("{shape}.json"));
        let mut app = after(&format!("\t\tT{shape}\nsbfs\n\nw{}\n", path.display()));
        let maze = GraphMaze::read(std::fs::File::open(&path).unwrap()).unwrap();
        assert_eq!((maze.tiling().name(), maze.stats().unwrap().is_perfect()), (name, true));
        assert!(MazeView::new(&maze).fits(Rect::new(0, 0, 78, 19)), "{app}");
        let arrival =
            format!("reached, route {} ", maze.stats().unwrap().solution_length().unwrap());
        app.expect(&arrival);
        app.press_for("gkruskal\n", "carving");
        open(Explorer::new().with_file(path), 80, 24).press_for("\n", &arrival);
    }
    after("Thex\ngeller\n").expect("error: ");
    after("z1000x1000\nThex\n").expect("up to 250000 cells");
}

#[test]
fn a_stroke_of_the_mouse_or_the_pen_is_one_undo() {
    let mut app = after("\t\tW");
    let before = app.picture();
    app.drag(Button::Right, (3, 2), (75, 2));
    app.expect("seed 7*");
    let built = app.picture();
    assert_eq!(built.lines().nth(1).unwrap().matches('│').count(), 22, "{app}");
    app.press(&"h".repeat(18));
    app.press("cjjjju");
    app.press("ckkkku");
    assert_eq!(app.picture(), before);
    app.press_for("u", "nothing to undo");
}

#[test]
fn the_walls_of_a_tile_map_are_dug_and_filled() {
    let mut app = after("");
    app.paste("#####\n#S#G#\n#####");
    app.press_for("sbfs\n\n", "no path");
    app.press_for("WL\n\x1b", "reached, route 2 ");
    app.press_for("u\n", "no path");
}

#[test]
fn a_file_that_holds_less_does_not_count_as_saved() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = after("\t\t");
    app.press("WLJ");
    app.expect("seed 7*");
    for name in ["a.num", "a.svg"] {
        app.press(&format!("w{}\n", folder.path().join(name).display()));
        assert!(folder.path().join(name).exists(), "{app}");
        app.expect("seed 7*");
    }
    app.press(&format!("w{}\n", folder.path().join("a.txt").display()));
    app.expect_no("seed 7*");
}
