//! The moves that a router can make, and what they cost.

use super::best_first::Moves;
use crate::bits::set_bits;
use crate::lattice::Lattice;
use crate::maze::Layout;
use crate::memory::{self, Fallible};
use crate::{Direction, Error, GraphMaze, Maze, MazeLike, Position};

/// No sum of costs up to this can overflow.
pub(super) const MAX_COST: f64 = 1e100;

/// √2 to 40 binary places. Sums of it are exact, so routes of one length tie whatever their order.
pub(super) const DIAGONAL: f64 = (std::f64::consts::SQRT_2 * SCALE + 0.5) as u64 as f64 / SCALE;
const SCALE: f64 = (1_u64 << 40) as f64;

/// The eight headings, clockwise from north. The odd ones are diagonal.
pub(super) const HEADINGS: [(isize, isize); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
const STRAIGHT: u8 = 0b0101_0101;

/// How callers name cells: by position, or by number.
#[derive(Clone)]
pub(super) struct Naming<C> {
    /// Numbered cells are one long row.
    size: (usize, usize),
    name: fn(usize, usize) -> C,
    number: fn((usize, usize), C) -> Result<usize, Error>,
}

impl Naming<Position> {
    pub(super) fn positions(maze: &Maze) -> Self {
        Self {
            size: (maze.width(), maze.height()),
            name: |width, cell| Position::new(cell % width, cell / width),
            number: |(width, height), position| match position.x < width && position.y < height {
                true => Ok(position.y * width + position.x),
                false => Err(Error::Outside { position, width, height }),
            },
        }
    }
}

impl Naming<usize> {
    pub(super) fn numbers(maze: &GraphMaze) -> Self {
        Self {
            size: (maze.cell_count(), 1),
            name: |_, cell| cell,
            number: |(cells, _), cell| {
                if cell < cells { Ok(cell) } else { Err(Error::NoSuchCell { cell, cells }) }
            },
        }
    }
}

impl<C> Naming<C> {
    pub(super) fn name(&self, cell: usize) -> C {
        (self.name)(self.size.0, cell)
    }

    pub(super) fn number(&self, cell: C) -> Result<usize, Error> {
        (self.number)(self.size, cell)
    }
}

#[derive(Clone)]
pub(super) enum Floor {
    Square(Box<SquareFloor>),
    Graph(GraphMaze),
}

#[derive(Clone)]
pub(super) struct SquareFloor {
    maze: Maze,
    /// For each cell, a bit for each heading in which it can be left.
    pub(super) exits: Vec<u8>,
    /// What a move adds to a cell's number, by heading.
    pub(super) strides: [isize; 8],
}

impl Floor {
    pub(super) fn square(maze: &Maze) -> Fallible<Self> {
        let strides = HEADINGS.map(|(dx, dy)| dy * maze.width() as isize + dx);
        let exits = memory::filled(0, maze.cell_count())?;
        let mut floor = SquareFloor { maze: maze.clone(), exits, strides };
        floor.survey(|_| true);
        Ok(Self::Square(Box::new(floor)))
    }
}

impl SquareFloor {
    pub(super) fn layout(&self) -> &Layout {
        self.maze.layout()
    }

    fn survey(&mut self, is_passable: impl Fn(usize) -> bool) {
        let Self { maze, exits, strides } = self;
        for (cell, exits) in exits.iter_mut().enumerate() {
            let is_exit = |&way: &Direction| {
                is_passable(cell) && is_passable(maze.layout().beside(cell, way))
            };
            *exits = maze.ways(cell).filter(is_exit).map(|way| 1 << (2 * way as u8)).sum();
        }
        for cell in 0..exits.len() {
            let straight = exits[cell];
            for heading in set_bits((straight & straight.rotate_right(2)).into()) {
                let (left, right) = (heading, (heading + 2) % 8);
                let leads_on = |first: usize, then: usize| {
                    exits[cell.wrapping_add_signed(strides[first])] >> then & 1
                };
                exits[cell] |= (leads_on(left, right) & leads_on(right, left)) << (heading + 1);
            }
        }
    }
}

#[derive(Clone)]
pub(super) struct Ground {
    floor: Floor,
    /// What it costs to enter each cell. Empty if that is always 1.
    terrain: Vec<f64>,
    cheapest: f64,
    /// Whether every cell that can be entered costs the same.
    is_even: bool,
    pub(super) has_diagonals: bool,
    pub(super) turn: f64,
}

impl Ground {
    pub(super) fn new(floor: Floor) -> Self {
        Self {
            floor,
            terrain: Vec::new(),
            cheapest: 1.0,
            is_even: true,
            has_diagonals: false,
            turn: 0.0,
        }
    }

    pub(super) fn set_terrain(&mut self, mut cost: impl FnMut(usize) -> f64) -> Result<(), Error> {
        let costs = (0..self.cells())
            .map(|cell| if self.require_open(cell).is_ok() { cost(cell) } else { f64::INFINITY });
        let terrain = memory::collect(costs)?;
        let passable = || terrain.iter().copied().filter(|&cost| cost != f64::INFINITY);
        if let Some(cost) = passable().find(|&cost| !(cost > 0.0 && cost <= MAX_COST)) {
            let rule = "terrain costs more than 0 and at most 1e100, or infinity";
            return Err(Error::BadCost(format!("{rule}, not {cost}")));
        }
        self.cheapest = passable().reduce(f64::min).unwrap_or(1.0);
        self.is_even = passable().all(|cost| cost == self.cheapest);
        if let Floor::Square(floor) = &mut self.floor {
            floor.survey(|cell| terrain[cell].is_finite());
        }
        self.terrain = terrain;
        Ok(())
    }

    fn cells(&self) -> usize {
        match &self.floor {
            Floor::Square(floor) => floor.exits.len(),
            Floor::Graph(maze) => maze.cell_count(),
        }
    }

    pub(super) fn require_open(&self, cell: usize) -> Result<usize, Error> {
        match &self.floor {
            Floor::Square(floor) if !floor.maze.is_open_cell(cell) => {
                Err(Error::Solid(floor.layout().position(cell)))
            }
            _ => Ok(cell),
        }
    }

    pub(super) fn is_passable(&self, cell: usize) -> bool {
        self.terrain_at(cell).is_finite()
    }

    #[inline(always)]
    fn terrain_at(&self, cell: usize) -> f64 {
        self.terrain.get(cell).copied().unwrap_or(1.0)
    }

    /// The floor and the cost of a straight move, if a search can leap across it.
    pub(super) fn even_floor(&self) -> Option<(&SquareFloor, f64)> {
        let Floor::Square(floor) = &self.floor else { return None };
        let is_plain = self.is_even && self.turn == 0.0 && floor.maze.is_tile_map();
        (self.has_diagonals && is_plain).then_some((floor, self.cheapest))
    }

    /// A state is a cell's number, followed by this many bits of heading if turns have a cost.
    #[inline]
    pub(super) fn heading_bits(&self) -> u32 {
        if self.turn > 0.0 { 3 } else { 0 }
    }

    pub(super) fn state_count(&self) -> usize {
        self.cells().saturating_mul(1 << self.heading_bits())
    }

    /// Every state of each cell that can be stood on.
    pub(super) fn states(&self, cells: &[usize]) -> impl Iterator<Item = usize> {
        let (cells, bits) =
            (cells.iter().filter(|&&cell| self.is_passable(cell)), self.heading_bits());
        cells.flat_map(move |cell| cell << bits..(cell + 1) << bits)
    }

    /// The moves of a search that heads for `goals`. With none it has no estimate.
    pub(super) fn towards(&self, goals: &[usize]) -> Travel<'_> {
        let mut places = goals.iter().map(|&goal| match &self.floor {
            Floor::Square(floor) => floor.layout().position(goal),
            Floor::Graph(maze) => maze.tiling().position(goal),
        });
        let (first, mut target) = (places.next(), Target::ANYWHERE);
        if let Some(first) = first {
            target = places.fold(Target::at(first), Target::including);
        }
        Travel { ground: self, target, is_backwards: false }
    }

    /// The moves of a search that begins where the routes end.
    pub(super) fn backwards(&self) -> Travel<'_> {
        Travel { is_backwards: true, ..self.towards(&[]) }
    }
}

/// The smallest rectangle around some goals.
#[derive(Clone, Copy)]
pub(super) struct Target {
    low: Position,
    high: Position,
}

impl Target {
    const ANYWHERE: Self =
        Self { low: Position::new(0, 0), high: Position::new(usize::MAX, usize::MAX) };

    pub(super) fn at(goal: Position) -> Self {
        Self { low: goal, high: goal }
    }

    fn including(self, Position { x, y }: Position) -> Self {
        let Self { low, high } = self;
        Self {
            low: Position::new(low.x.min(x), low.y.min(y)),
            high: Position::new(high.x.max(x), high.y.max(y)),
        }
    }

    /// The columns and the rows from a position.
    #[inline(always)]
    fn apart(&self, Position { x, y }: Position) -> (u32, u32) {
        let Self { low, high } = *self;
        (x.abs_diff(x.max(low.x).min(high.x)) as u32, y.abs_diff(y.max(low.y).min(high.y)) as u32)
    }

    /// The length of a route with nothing in its way, where a step both ways is `corner` long.
    #[inline(always)]
    pub(super) fn length(&self, from: Position, corner: f64) -> f64 {
        let (across, down) = self.apart(from);
        f64::from(across.abs_diff(down)) + corner * f64::from(across.min(down))
    }
}

pub(super) struct Travel<'a> {
    ground: &'a Ground,
    target: Target,
    is_backwards: bool,
}

impl Travel<'_> {
    /// A move pays for the cell that the traveller enters.
    #[inline(always)]
    fn terrain(&self, cell: usize, next: usize) -> f64 {
        self.ground.terrain_at(if self.is_backwards { cell } else { next })
    }

    #[inline(always)]
    fn expand_square(
        &self,
        floor: &SquareFloor,
        state: usize,
        parent: usize,
        mut each: impl FnMut(usize, f64, f64),
    ) {
        let (ground, bits) = (self.ground, self.ground.heading_bits());
        let (cell, width) = (state >> bits, floor.layout().width as u32);
        let (x, y) = ((cell as u32 % width) as usize, (cell as u32 / width) as usize);
        let (mut allowed, corner) =
            if ground.has_diagonals { (!0, DIAGONAL) } else { (STRAIGHT, 2.0) };
        if ground.even_floor().is_some() {
            allowed = floor.onward(
                cell,
                floor
                    .strides
                    .iter()
                    .position(|&stride| parent.wrapping_add_signed(stride) == cell)
                    .filter(|_| width > 2),
            );
        }
        for heading in set_bits((floor.exits[cell] & allowed).into()).map(|heading| heading % 8) {
            let (mut next, (dx, dy)) =
                (cell.wrapping_add_signed(floor.strides[heading]), HEADINGS[heading]);
            let mut cost = [1.0, DIAGONAL][heading % 2] * self.terrain(cell, next);
            if bits > 0 {
                let eighths = (state % 8).abs_diff(heading);
                cost += eighths.min(8 - eighths) as f64 * ground.turn / 2.0;
                next = next << bits | heading;
            }
            let there = Position::new(x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
            each(next, cost, ground.cheapest * self.target.length(there, corner));
        }
    }

    fn expand_graph(&self, maze: &GraphMaze, cell: usize, mut each: impl FnMut(usize, f64, f64)) {
        let tiling = maze.tiling();
        for next in maze.exits(cell).filter(|&next| self.ground.is_passable(next)) {
            // A move goes at most one column and one row, or one ring. A tunnel goes two.
            let (across, down) = self.target.apart(tiling.position(next));
            let moves = match tiling.size() {
                Some(_) => f64::from(across.max(down)) / if tiling.is_weave() { 2.0 } else { 1.0 },
                None => down.into(),
            };
            each(next, self.terrain(cell, next), self.ground.cheapest * moves);
        }
    }
}

impl Moves for Travel<'_> {
    #[inline(always)]
    fn expand(&self, state: usize, parent: usize, each: impl FnMut(usize, f64, f64)) {
        match &self.ground.floor {
            Floor::Square(floor) => self.expand_square(floor, state, parent, each),
            Floor::Graph(maze) => self.expand_graph(maze, state, each),
        }
    }
}
