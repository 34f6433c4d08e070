//! Writing SVG.

use std::io::{self, Write};

use super::figure::{Batch, Figure, GraphDrawing, Paint};
use super::picture::{Form, Picture, Shape};
use super::style::{Colour, USUAL_PIXELS};
use super::{BackEnd, Drawing, MazePart, SquareDrawing};
use crate::MazeCell;

/// XML readers refuse very long attributes.
const SHAPES_A_PATH: usize = 2000;

impl<C: MazeCell> Drawing<'_, C> {
    /// Writes the picture as SVG: the walls, a disc on the start and a square on each goal.
    ///
    /// # Errors
    ///
    /// If the writer fails.
    pub fn write_svg(&self, mut out: impl Write) -> io::Result<()> {
        let mut out = Out::new(&mut out);
        match self.back_end() {
            BackEnd::Square(drawing) => drawing.write_svg(&mut out),
            BackEnd::Graph(drawing) => drawing.write_svg(&mut out),
        }?;
        writeln!(out, "</svg>")?;
        out.flush()
    }
}

type Out<'a> = io::BufWriter<&'a mut dyn Write>;

impl SquareDrawing<'_> {
    fn write_svg(&self, out: &mut Out) -> io::Result<()> {
        let picture = Picture::new(*self);
        write_head(picture.size(), picture.colour(MazePart::Paper), out)?;
        let wall = picture.colour(MazePart::Wall);

        let holes = picture.holes()?;
        let ground = || (0..picture.tiles.height()).flat_map(|y| picture.ground(y, &holes));
        if self.heat.is_some() || holes.count() > 0 {
            // Crisp edges leave no seams between colours. On thin walls they would lose some.
            writeln!(out, r#"<g shape-rendering="crispEdges">"#)?;
            write_shapes(ground().filter(|shape| shape.colour != wall), out)?;
            writeln!(out, "</g>")?;
        }
        write_shapes(ground().filter(|shape| shape.colour == wall).chain(picture.marks()), out)
    }
}

impl GraphDrawing<'_> {
    fn write_svg(&self, out: &mut Out) -> io::Result<()> {
        let figure = Figure::new(*self, USUAL_PIXELS);
        write_head(figure.size(), figure.colour(MazePart::Paper), out)?;
        figure.draw(|batch| write_batch(batch, out))
    }
}

fn write_head((width, height): (u64, u64), paper: Colour, out: &mut impl Write) -> io::Result<()> {
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#
    )?;
    writeln!(out, r#"<rect width="{width}" height="{height}" fill="{}"/>"#, hex(paper))
}

fn write_batch(batch: &Batch, out: &mut impl Write) -> io::Result<()> {
    let (colour, short) = (hex(batch.colour), |length: f64| (length * 100.0).round() / 100.0);
    match batch.paint {
        Paint::Floor => write!(out, r#"<path fill="{colour}" shape-rendering="crispEdges""#)?,
        Paint::Fill => write!(out, r#"<path fill="{colour}""#)?,
        Paint::Stroke(width) => {
            write!(out, r#"<path fill="none" stroke="{colour}" stroke-width="{}""#, short(width))?;
            write!(out, r#" stroke-linecap="round" stroke-linejoin="round""#)?;
        }
    }
    write!(out, r#" d=""#)?;
    for (index, &(x, y)) in batch.shapes.iter().flat_map(|shape| shape.iter().enumerate()) {
        write!(out, "{}{} {}", if index == 0 { 'M' } else { 'L' }, short(x), short(y))?;
    }
    writeln!(out, r#""/>"#)
}

/// Successive rectangles of one colour share a path.
fn write_shapes(shapes: impl Iterator<Item = Shape>, out: &mut impl Write) -> io::Result<()> {
    let mut shapes = shapes.peekable();
    while let Some(first) = shapes.next() {
        let colour = first.colour;
        if first.form == Form::Disc {
            write_disc(&first, out)?;
            continue;
        }
        write!(out, r#"<path fill="{}" d=""#, hex(colour))?;
        let alike = std::iter::from_fn(|| {
            shapes.next_if(|next| next.colour == colour && next.form != Form::Disc)
        });
        for Shape { x, y, form, .. } in [first].into_iter().chain(alike.take(SHAPES_A_PATH)) {
            let Form::Diagonal { side, falls } = form else {
                write!(out, "M{} {}H{}V{}H{}z", x.start, y.start, x.end, y.end, x.start)?;
                continue;
            };
            // Clockwise like the rectangles, or where they overlap they would cancel.
            let (left, top, right, bottom) = (x.start, y.start, x.end, y.end);
            match falls {
                true => write!(
                    out,
                    "M{left} {top}h{side}L{right} {}v{side}h-{side}L{left} {}z",
                    bottom - side,
                    top + side
                )?,
                false => write!(
                    out,
                    "M{right} {top}v{side}L{} {bottom}h-{side}v-{side}L{} {top}z",
                    left + side,
                    right - side
                )?,
            }
        }
        writeln!(out, r#""/>"#)?;
    }
    Ok(())
}

fn write_disc(Shape { x, y, colour, .. }: &Shape, out: &mut impl Write) -> io::Result<()> {
    let [cx, cy, r] =
        [x.start + x.end, y.start + y.end, x.end - x.start].map(|twice| twice as f64 / 2.0);
    writeln!(out, r#"<circle cx="{cx}" cy="{cy}" r="{r}" fill="{}"/>"#, hex(*colour))
}

fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
