//! Any bytes are an error, or a maze that can be solved, and reads back with the same solution.

#![no_main]

use maze_core::{AnyMaze, Drawing, GraphMaze, Maze, Solver};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match AnyMaze::read(bytes) {
    // A few bytes of a compressed picture can be a maze too large to read back as text.
    Ok(AnyMaze::Square(maze)) if maze.width() * maze.height() > 1 << 20 => {}
    Ok(AnyMaze::Square(maze)) => {
        let mut num = Vec::new();
        maze.write_num(&mut num).unwrap();
        assert!(Maze::read(&num[..]).unwrap().passages().eq(maze.passages()));
        let read: Maze = maze.to_string().parse().unwrap();
        let [before, after] = [maze, read].map(|maze| Solver::Bfs.solve(&maze).unwrap().length());
        assert_eq!(before, after);
    }
    Ok(AnyMaze::Graph(maze)) => {
        let mut json = Vec::new();
        maze.write_json(&mut json).unwrap();
        assert_eq!(GraphMaze::read(&json[..]).unwrap(), maze);
        for solver in Solver::ALL {
            let solution = solver.solve(&maze).unwrap();
            let drawing = Drawing::new(&maze).with_route(solution.route());
            drawing.write_svg(std::io::sink()).unwrap();
        }
    }
    Err(_) => {}
});
