//! A rule with few states, compiled to a table.

use std::array;

use rustc_hash::FxHashMap;

use super::{Captures, Identity, Rule, Steady};
use crate::error::{Error, Limit, Result};
use crate::grid::band::zeros;
use crate::grid::{Band, Edges, Grid, Neighbourhood};
use crate::kernel::{self, Diagram, widest};

/// Six states have ten million neighbourhoods.
const MAX_STATES: usize = 6;

/// The `(x, y)` of the 3x3 cells, as the digits of an index from the highest. With the centre
/// last, a rule that counts its neighbours has a narrow diagram.
const ORDER: [(usize, usize); 9] =
    [(0, 0), (1, 0), (2, 0), (0, 2), (1, 2), (2, 2), (0, 1), (2, 1), (1, 1)];

/// The code of a cell that is none of the states.
const STRAY: u8 = 0x80;

/// Compiles a rule of radius 1 with up to six `states`, by trying it on every 3x3 square. However
/// the rule branches, a step is then a few instructions for a whole vector of cells.
///
/// The rule must go by those nine cells alone: not by its position, the generation, dice or a
/// cell further off. Rows near a cell that is none of the states are left to the rule itself.
///
/// ```
/// use automata_core::{Grid, Neighbourhood, rule};
///
/// #[derive(Clone, Copy, Debug, PartialEq)]
/// enum Cell { Empty, Head, Tail, Wire }
/// use Cell::*;
///
/// let wireworld = rule::from_fn(|around: Neighbourhood<'_, Cell>| match around.centre() {
///     Empty => Empty,
///     Head => Tail,
///     Wire if matches!(around.count(|&cell| cell == Head), 1 | 2) => Head,
///     Tail | Wire => Wire,
/// });
/// let wireworld = rule::table([Empty, Head, Tail, Wire], wireworld)?;
/// let mut circuit = Grid::from_vec(3, 1, vec![Tail, Head, Wire]);
/// circuit.step(&wireworld);
/// assert_eq!(circuit.as_slice(), [Wire, Tail, Head]);
/// # Ok::<(), automata_core::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::TooLarge`] for more than six states. [`Error::Unsupported`] if there are none, if the
/// rule's radius is not 1, or if it gives a state that is not among them.
pub fn table<T, R, const K: usize>(states: [T; K], rule: R) -> Result<Table<T, R, K>>
where
    T: Copy + PartialEq,
    R: Rule<Cell = T>,
{
    let refuse = |cause: &str| Error::Unsupported(format!("cannot make a table: {cause}"));
    if K > MAX_STATES {
        return Err(Error::TooLarge(
            Limit::States,
            format!("a table has at most {MAX_STATES} states, not {K}"),
        ));
    }
    if rule.radius() != 1 {
        return Err(refuse(&format!("the rule's radius is {}, not 1", rule.radius())));
    }
    let mut square =
        Grid::filled(3, 3, *states.first().ok_or_else(|| refuse("there are no states"))?);
    let mut answers = Vec::with_capacity(K.pow(9));
    for index in 0..K.pow(9) {
        for (position, digit) in ORDER.into_iter().zip(digits::<K>(index)) {
            square[position] = states[digit];
        }
        match encode(&states, rule.next(square.neighbourhood(1, 1))) {
            STRAY => return Err(refuse("the rule gives a state that is not in the list")),
            code => answers.push(code),
        }
    }
    let (diagram, captures) = (diagram(&answers, K), Captures::of::<Vec<u8>>());
    let mut table = Table { diagram, answers, beyond: None, states, rule, captures };
    table.beyond = (0..K as u8).find(|&code| table.stands_for_nothing(code.into()));
    Ok(table)
}

/// The rule that [`table`] makes.
#[derive(Clone)]
pub struct Table<T, R, const K: usize> {
    states: [T; K],
    rule: R,
    answers: Vec<u8>,
    /// The same answers, if they are regular enough.
    diagram: Option<Box<Diagram>>,
    /// A state that acts as the lack of a cell beyond a dead edge does, if there is one.
    beyond: Option<u8>,
    captures: Captures,
}

debug_by_name!(Table<T, R; K>);

impl<T: Copy + PartialEq, R: Rule<Cell = T>, const K: usize> Rule for Table<T, R, K> {
    type Cell = T;

    fn next(&self, around: Neighbourhood<'_, T>) -> T {
        self.rule.next(around)
    }

    fn apply(&self, grid: &mut Grid<T>, generations: u64) {
        grid.advance_as_band(self, generations);
    }

    fn fill_band(&self, Band { grid, top, cells, scratch }: Band<'_, T>) {
        let (width, beyond) = (grid.width, self.beyond.unwrap_or(0));
        let length = width.next_multiple_of(64);
        // A row's codes start on a cache line, with room for a neighbour on each side.
        let stride = length + 128;
        let mut room = zeros(&mut scratch.bytes, 4 * stride).chunks_exact_mut(stride);
        let [mut rows @ .., (answers, _)] =
            [(); 4].map(|()| (room.next().expect("four rows"), false));
        let load = |(codes, has_strays): &mut (&mut [u8], bool), row: Option<&[T]>| {
            *has_strays = row.is_some_and(|row| self.encode_row(&mut codes[64..], row));
            if row.is_none() {
                codes.fill(beyond);
            }
            grid.edges.pad(&mut codes[63..][..width + 2], 1, width, beyond);
        };
        load(&mut rows[1], grid.row_from(top, -1));
        load(&mut rows[2], grid.row_from(top, 0));
        for (y, out) in (top..).zip(cells.chunks_exact_mut(width)) {
            rows.swap(0, 1);
            rows.swap(1, 2);
            load(&mut rows[2], grid.row_from(y, 1));
            let lacks_cells = grid.edges == Edges::Dead && self.beyond.is_none();
            let is_outer = y == 0 || y + 1 == grid.height;
            let ask_rule = |x: usize| self.rule.next(grid.neighbourhood(x, y));
            if rows.iter().any(|&(_, has_strays)| has_strays) || (lacks_cells && is_outer) {
                out.iter_mut().enumerate().for_each(|(x, cell)| *cell = ask_rule(x));
                continue;
            }
            let codes = array::from_fn(|at| &rows[ORDER[at].1].0[63 + ORDER[at].0..][..length]);
            match &self.diagram {
                Some(diagram) if kernel::has_shuffles() => {
                    kernel::walk_diagram(diagram, codes, &mut answers[..length]);
                }
                _ => look_up::<K>(&self.answers, codes, &mut answers[..length]),
            }
            self.decode_row(out, answers);
            if lacks_cells {
                [out[0], out[width - 1]] = [0, width - 1].map(ask_rule);
            }
        }
    }
}

impl<T: Copy + PartialEq, R: Rule<Cell = T>, const K: usize> Steady for Table<T, R, K> {
    fn identity(&self) -> Identity {
        Identity::of::<Self>(self.captures, [0; 2])
    }
}

impl<T: Copy + PartialEq, R: Rule<Cell = T>, const K: usize> Table<T, R, K> {
    /// Whether the rule, by every kind of edge and corner, acts as if this state lay beyond.
    fn stands_for_nothing(&self, code: usize) -> bool {
        let spans = [(0, 3), (1, 2), (0, 2), (1, 1)];
        let shapes = spans.into_iter().flat_map(|across| spans.map(|down| (across, down)));
        shapes.skip(1).all(|((left, width), (top, height))| {
            let mut grid = Grid::filled(width, height, self.states[0]);
            (0..K.pow((width * height) as u32)).all(|index| {
                let codes = &digits::<K>(index)[9 - width * height..];
                grid.iter_mut().zip(codes).for_each(|(cell, &code)| *cell = self.states[code]);
                let index = ORDER.into_iter().fold(0, |index, (x, y)| {
                    let cell = grid.get(x.wrapping_sub(left), y.wrapping_sub(top));
                    index * K + cell.map_or(code, |&cell| encode(&self.states, cell).into())
                });
                self.rule.next(grid.neighbourhood(1 - left, 1 - top))
                    == self.states[usize::from(self.answers[index])]
            })
        })
    }

    /// Says whether there were strays.
    #[inline]
    fn encode_row(&self, codes: &mut [u8], row: &[T]) -> bool {
        widest(
            codes,
            #[inline(always)]
            |codes| {
                let (states, mut all) = (self.states, 0);
                for (code, &cell) in codes.iter_mut().zip(row) {
                    *code = encode(&states, cell);
                    all |= *code;
                }
                all >= STRAY
            },
        )
    }

    #[inline]
    fn decode_row(&self, row: &mut [T], codes: &[u8]) {
        widest(
            row,
            #[inline(always)]
            |row| {
                let state = |code: usize| self.states[code.min(K - 1)];
                let (a, b, c, d, e, f) =
                    (state(0), state(1), state(2), state(3), state(4), state(5));
                // Choices are vectorised, where indexing would not be.
                for (cell, &code) in row.iter_mut().zip(codes) {
                    let by = |bit: u8, clear: T, set: T| if code & bit == 0 { clear } else { set };
                    let low = by(2, by(1, a, b), by(1, c, d));
                    *cell = if K > 4 { by(4, low, by(1, e, f)) } else { low };
                }
            },
        );
    }
}

#[inline(always)]
fn encode<T: Copy + PartialEq, const K: usize>(states: &[T; K], cell: T) -> u8 {
    let mut code = STRAY;
    for (at, &state) in states.iter().enumerate() {
        code = if cell == state { at as u8 } else { code };
    }
    code
}

/// In base `K`, from the highest.
#[inline]
fn digits<const K: usize>(mut index: usize) -> [usize; 9] {
    let mut digits = [0; 9];
    for digit in digits.iter_mut().rev() {
        (index, *digit) = (index / K, index % K);
    }
    digits
}

/// Three digits fit a byte, so they are put together in vectors.
fn look_up<const K: usize>(table: &[u8], codes: [&[u8]; 9], answers: &mut [u8]) {
    for (at, answers) in answers.as_chunks_mut::<64>().0.iter_mut().enumerate() {
        let mut threes = [[0; 64]; 3];
        for (three, codes) in threes.iter_mut().zip(codes.as_chunks::<3>().0) {
            let [a, b, c] = codes.map(|codes| &codes[64 * at..][..64]);
            for x in 0..64 {
                three[x] = (a[x] * K as u8 + b[x]) * K as u8 + c[x];
            }
        }
        for (x, answer) in answers.iter_mut().enumerate() {
            *answer = table
                [threes.iter().fold(0, |index, three| index * K.pow(3) + usize::from(three[x]))];
        }
    }
}

/// Merges the beginnings of an index that have the same answers from there on, from the last
/// digit back; or gives up if a level has more nodes than a shuffle reaches.
fn diagram(answers: &[u8], states: usize) -> Option<Box<Diagram>> {
    let stride = states.next_power_of_two();
    let mut diagram = Box::new([[0; 64]; 9]);
    let mut targets = answers.to_vec();
    for level in diagram.iter_mut().rev() {
        let mut nodes = FxHashMap::default();
        let sources = targets.chunks_exact(states).map(|branches| {
            let unused = nodes.len() * stride;
            let node = *nodes.entry(branches).or_insert(unused);
            level.get_mut(node..node + states)?.copy_from_slice(branches);
            Some(node as u8)
        });
        targets = sources.collect::<Option<_>>()?;
    }
    Some(diagram)
}
