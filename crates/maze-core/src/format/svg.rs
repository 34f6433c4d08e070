//! Writing SVG.

use std::io::{self, Write};

use super::Drawing;
use super::picture::{Colour, PAPER, Picture, Shape, WALL};

/// XML readers refuse very long attributes.
const SHAPES_A_PATH: usize = 2000;

impl Drawing<'_> {
    /// Writes the picture as SVG: dark walls on white, a disc on the start and a square on each goal.
    ///
    /// # Errors
    ///
    /// If the writer fails.
    pub fn write_svg(&self, out: impl Write) -> io::Result<()> {
        let mut out = io::BufWriter::new(out);
        let picture = Picture::new(*self);
        let (width, height) = picture.size();
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#
        )?;
        writeln!(out, r#"<rect width="{width}" height="{height}" fill="{}"/>"#, hex(PAPER))?;

        let ground = || (0..picture.tiles.height()).flat_map(|y| picture.ground(y));
        if self.heat.is_some() {
            // Crisp edges leave no seams between colours. On thin walls they would lose some.
            writeln!(out, r#"<g shape-rendering="crispEdges">"#)?;
            write_shapes(ground().filter(|shape| shape.colour != WALL), &mut out)?;
            writeln!(out, "</g>")?;
        }
        write_shapes(
            ground().filter(|shape| shape.colour == WALL).chain(picture.marks()),
            &mut out,
        )?;
        writeln!(out, "</svg>")?;
        out.flush()
    }
}

/// Successive rectangles of one colour share a path.
fn write_shapes(shapes: impl Iterator<Item = Shape>, out: &mut impl Write) -> io::Result<()> {
    let mut shapes = shapes.peekable();
    while let Some(first) = shapes.next() {
        let colour = first.colour;
        if first.is_round {
            write_disc(&first, out)?;
            continue;
        }
        write!(out, r#"<path fill="{}" d=""#, hex(colour))?;
        let alike =
            std::iter::from_fn(|| shapes.next_if(|next| next.colour == colour && !next.is_round));
        for Shape { x, y, .. } in [first].into_iter().chain(alike.take(SHAPES_A_PATH)) {
            write!(out, "M{} {}H{}V{}H{}z", x.start, y.start, x.end, y.end, x.start)?;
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
