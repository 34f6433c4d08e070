//! Golly's macrocell format: a quadtree, a node a line, children first.
//!
//! The root's south-east child starts at (0, 1), so a tree moves by a row on its way in and out.

use std::io::Write;

use rustc_hash::FxHashMap;

use super::text::{Line, Lines, after};
use super::{FileRule, Out};
use crate::error::{NoRoom, Result};
use crate::kernel::{MAX_PLANES, block};
use crate::life::plane_count;
use crate::pattern::patch::{NO_PLANES, has_bit};
use crate::pattern::tree::{Builder, EMPTY, Id, LEAF_LEVEL, Square, Stack, Store, Tree};
use crate::pattern::{Notes, Patch, Pattern};

/// A two-state file's leaves are 8x8 pictures.
const PICTURE_LEVEL: u32 = 3;
/// Deeper than the plane needs, for files whose root has a wide empty margin.
const MAX_LEVEL: u32 = 127;
/// The most memory for a file's squares.
const MAX_BYTES: usize = 1 << 29;

/// A square below the tree's leaves in size, as rows.
type Small = [u16; 16];

pub(super) fn parse_generation(line: Line<'_>, number: &str) -> Result<u128> {
    number
        .replace(',', "")
        .parse()
        .map_err(|_| line.error_at(number, "expected a generation, from 0 to 2^128 - 1"))
}

pub(super) fn read(lines: Lines<'_>, notes: &mut Notes) -> Result<Pattern> {
    let mut nodes = Nodes {
        rule: FileRule::default(),
        planes: 1,
        levels: Vec::new(),
        ids: Vec::new(),
        smalls: vec![[0; 16]],
        store: Store::new(MAX_BYTES),
    };
    let mut generation = 0;
    for line in lines.filter(|line| !line.text.is_empty() && after(line.text, "[M2]").is_none()) {
        let field = |tag| {
            after(line.text, tag)
                .filter(|rest| rest.starts_with(char::is_whitespace))
                .map(str::trim_start)
        };
        if let Some(rule) = field("#R") {
            if !nodes.levels.is_empty() {
                return Err(line.error(0, "the rule must come before the nodes"));
            }
            nodes.rule = FileRule::parse(rule)?;
            nodes.planes = plane_count(nodes.rule.spec.states());
        } else if let Some(number) = field("#G") {
            generation = parse_generation(line, number)?;
        } else if line.text.starts_with('#') {
            notes.add_tagged(line.text)?;
        } else if line.text.starts_with(['.', '*', '$']) {
            nodes.read_picture(line)?;
        } else {
            nodes.read_node(line)?;
        }
    }
    let rule = nodes.rule.spec.clone();
    Ok(Pattern::new(nodes.finish()?.translated(0, 1)?, rule, generation, Notes::default()))
}

/// The nodes of a file so far.
struct Nodes {
    rule: FileRule,
    planes: usize,
    levels: Vec<u8>,
    /// For each node and plane: an id in `store`, or below the leaf level an index into `smalls`.
    ids: Vec<Id>,
    smalls: Vec<Small>,
    store: Store,
}

impl Nodes {
    fn push(
        &mut self,
        level: u32,
        mut square: impl FnMut(&mut Self, usize) -> Result<Id, NoRoom>,
    ) -> Result<(), NoRoom> {
        if size_of_val(&*self.smalls) + size_of_val(&*self.ids) > MAX_BYTES {
            return Err(NoRoom);
        }
        self.ids.try_reserve(self.planes)?;
        self.levels.try_reserve(1)?;
        for plane in 0..self.planes {
            let id = square(self, plane)?;
            self.ids.push(id);
        }
        self.levels.push(level as u8);
        Ok(())
    }

    fn small(&mut self, rows: Small) -> Result<Id, NoRoom> {
        if rows == [0; 16] {
            return Ok(EMPTY);
        }
        self.smalls.try_reserve(1)?;
        self.smalls.push(rows);
        Ok(self.smalls.len() as Id - 1)
    }

    /// `.**$**$.*$`
    fn read_picture(&mut self, line: Line<'_>) -> Result<()> {
        let (mut rows, mut x, mut y) = ([0; 16], 0, 0);
        for (at, symbol) in line.text.bytes().enumerate() {
            match symbol {
                b'$' => (x, y) = (0, y + 1),
                b'.' => x += 1,
                b'*' if x < 8 && y < 8 => {
                    rows[y] |= 1 << x;
                    x += 1;
                }
                b'*' => return Err(line.error(at, "this cell is outside its 8x8 leaf")),
                _ => return Err(line.unexpected(at, "., * or $")),
            }
        }
        Ok(self.push(
            PICTURE_LEVEL,
            |nodes, plane| if plane == 0 { nodes.small(rows) } else { Ok(EMPTY) },
        )?)
    }

    /// `4 1 0 0 2`: a level and four children, which at level 1 are states.
    fn read_node(&mut self, line: Line<'_>) -> Result<()> {
        let mut words = line.text.split_whitespace();
        let mut number = || {
            let word = words.next().unwrap_or(&line.text[line.text.len()..]);
            word.parse::<u32>()
                .map(|number| (number, word))
                .map_err(|_| line.error_at(word, "expected a level and four node numbers"))
        };
        let (level, _) = number()?;
        let children = [number()?, number()?, number()?, number()?];
        if let Some(extra) = words.next() {
            return Err(line.error_at(extra, "a node has only four children"));
        }
        if !(1..=MAX_LEVEL).contains(&level) {
            return Err(
                line.error(0, format!("a node's level must be from 1 to {MAX_LEVEL}, not {level}"))
            );
        }
        let mut parts = [0; 4];
        for (part, (child, word)) in parts.iter_mut().zip(children) {
            *part = self.check_child(level, child).map_err(|cause| line.error_at(word, cause))?;
        }
        Ok(self.push(level, |nodes, plane| nodes.join(level, parts, plane))?)
    }

    fn check_child(&self, level: u32, child: u32) -> Result<usize, String> {
        if level == 1 {
            return self.rule.state(child.into()).map(usize::from);
        }
        match (child as usize).checked_sub(1).map(|index| self.levels.get(index)) {
            Some(None) => Err(format!("node {child} is not defined before this line")),
            Some(Some(&found)) if u32::from(found) != level - 1 => {
                Err(format!("node {child} has level {found}, not {}", level - 1))
            }
            _ => Ok(child as usize),
        }
    }

    fn join(&mut self, level: u32, parts: [usize; 4], plane: usize) -> Result<Id, NoRoom> {
        if level == 1 {
            let [nw, ne, sw, se] = parts.map(|state| u16::from(has_bit(state as u8, plane)));
            return self.small(std::array::from_fn(|y| [nw | ne << 1, sw | se << 1, 0][y.min(2)]));
        }
        let ids = parts.map(|number| self.id(number, plane));
        if level > LEAF_LEVEL {
            return self.store.join(ids);
        }
        let half = 1 << (level - 1);
        let row = |y: usize| {
            let side =
                |east: usize| u32::from(self.smalls[ids[y / half * 2 + east] as usize][y % half]);
            if y < 2 * half { side(0) | side(1) << half } else { 0 }
        };
        if level == LEAF_LEVEL {
            self.store.leaf(&block::from_rows(row))
        } else {
            self.small(std::array::from_fn(|y| row(y) as u16))
        }
    }

    fn id(&self, number: usize, plane: usize) -> Id {
        number.checked_sub(1).map_or(EMPTY, |index| self.ids[index * self.planes + plane])
    }

    fn finish(self) -> Result<Tree> {
        let level = self.levels.last().map_or(1, |&level| u32::from(level));
        let roots: Stack = std::array::from_fn(|plane| {
            if plane < self.planes { self.id(self.levels.len(), plane) } else { EMPTY }
        });
        if level > LEAF_LEVEL {
            return Tree::in_transit(self.store, roots, self.planes, level);
        }
        let planes = roots.map(|id| match level {
            LEAF_LEVEL => *self.store.cells(id),
            _ => block::from_rows(|y| self.smalls[id as usize].get(y).map_or(0, |&row| row.into())),
        });
        let corner = -1 << (level - 1);
        let mut builder = Builder::new(self.planes);
        builder.add(Patch { left: corner, top: corner, planes: &planes[..self.planes] })?;
        builder.finish()
    }
}

pub(super) fn write(pattern: &Pattern, out: &mut Out<'_>) -> Result<()> {
    writeln!(out, "[M2] (gridlab)\n#R {}", pattern.rule)?;
    if pattern.generation > 0 {
        writeln!(out, "#G {}", pattern.generation)?;
    }
    pattern.notes.write(["#N", "#O", "#C"], out)?;
    let tree = &pattern.tree.shifted(0, -1)?;
    let mut writer =
        Writer { tree, out, stacks: FxHashMap::default(), lines: FxHashMap::default() };
    writer.square(tree.roots, tree.level).map(drop)
}

/// Each method writes a node unless it is written already, and returns its number; 0 is empty.
struct Writer<'a, 'sink> {
    tree: &'a Tree,
    out: &'a mut Out<'sink>,
    stacks: FxHashMap<Stack, u32>,
    /// By level and children. A picture's children are its rows.
    lines: FxHashMap<(u32, [u32; 4]), u32>,
}

impl Writer<'_, '_> {
    fn square(&mut self, stack: Stack, level: u32) -> Result<u32> {
        if stack == [EMPTY; MAX_PLANES] {
            return Ok(0);
        }
        if let Some(&number) = self.stacks.get(&stack) {
            return Ok(number);
        }
        let number = if level == LEAF_LEVEL {
            let mut planes = NO_PLANES;
            self.part(
                self.tree.patch(&Square { left: 0, top: 0, stack }, &mut planes),
                (0, 0),
                level,
            )?
        } else {
            let quarters = self.tree.quarters(&stack);
            self.node(level, |writer, at| writer.square(quarters[at], level - 1))?
        };
        self.stacks.try_reserve(1).map_err(NoRoom::from)?;
        self.stacks.insert(stack, number);
        Ok(number)
    }

    /// The square of `level` at `(x, y)` in a leaf; at level 0, the state there.
    fn part(&mut self, leaf: Patch<'_>, (x, y): (usize, usize), level: u32) -> Result<u32> {
        if level == 0 {
            return Ok(leaf.state(x, y).into());
        }
        if level == PICTURE_LEVEL && self.tree.planes == 1 {
            let rows: [u8; 8] =
                std::array::from_fn(|row| (block::row(&leaf.planes[0], y + row) >> x) as u8);
            let key = std::array::from_fn(|pair| {
                u32::from(rows[2 * pair]) << 8 | u32::from(rows[2 * pair + 1])
            });
            return self.line((level, key), || picture(rows));
        }
        let half = 1 << (level - 1);
        self.node(level, |writer, at| {
            writer.part(leaf, (x + at % 2 * half, y + at / 2 * half), level - 1)
        })
    }

    fn node(
        &mut self,
        level: u32,
        mut child: impl FnMut(&mut Self, usize) -> Result<u32>,
    ) -> Result<u32> {
        let children @ [nw, ne, sw, se] =
            [child(self, 0)?, child(self, 1)?, child(self, 2)?, child(self, 3)?];
        self.line((level, children), || format!("{level} {nw} {ne} {sw} {se}"))
    }

    fn line(&mut self, key: (u32, [u32; 4]), text: impl FnOnce() -> String) -> Result<u32> {
        if key.1 == [0; 4] {
            return Ok(0);
        }
        let next = self.lines.len() as u32 + 1;
        self.lines.try_reserve(1).map_err(NoRoom::from)?;
        let number = *self.lines.entry(key).or_insert(next);
        if number == next {
            writeln!(self.out, "{}", text())?;
        }
        Ok(number)
    }
}

fn picture(rows: [u8; 8]) -> String {
    let used = rows.iter().rposition(|&row| row != 0).map_or(0, |last| last + 1);
    let cells = |row: u8| {
        (0..8 - row.leading_zeros()).map(move |x| if row >> x & 1 == 1 { '*' } else { '.' })
    };
    rows[..used].iter().flat_map(|&row| cells(row).chain(['$'])).collect()
}
