//! A font in a PDF, which embeds only the letters that are printed.

use std::collections::BTreeMap;
use std::io;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str};
use subsetter::GlyphRemapper;
use ttf_parser::Face;

use crate::font::glyph;
use crate::{Error, Font, Point};

/// A PDF measures glyphs in thousandths of the font's size.
const UNITS: f64 = 1000.0;
const OWN_NUMBERING: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

pub(super) struct Typeface<'a> {
    /// It must begin with six capitals and a plus, which say that the font is not whole.
    pub(super) name: Name<'static>,
    font: &'a Font,
    face: Face<'a>,
    numbering: GlyphRemapper,
    /// The letter and the width of each glyph that has been printed, by its new number.
    printed: BTreeMap<u16, (char, f64)>,
}

impl<'a> Typeface<'a> {
    pub(super) fn new(name: &'static str, font: &'a Font) -> Self {
        let (name, numbering) = (Name(name.as_bytes()), GlyphRemapper::new());
        Self { name, font, face: font.face(), numbering, printed: BTreeMap::new() }
    }

    /// Each letter with its glyph and its width. One that the font lacks becomes `?`.
    fn glyphs(&self, text: &str) -> Vec<(char, u16, f64)> {
        let find = |letter| glyph(&self.face, letter).ok().map(|(id, width)| (letter, id.0, width));
        text.chars().filter_map(|letter| find(letter).or_else(|| find('?'))).collect()
    }

    pub(super) fn width(&self, text: &str, size: f64) -> f64 {
        size * self.glyphs(text).iter().map(|glyph| glyph.2).sum::<f64>()
    }

    /// Prints from the left end of a baseline, on a page whose y goes down.
    pub(super) fn print(&mut self, page: &mut Content, text: &str, size: f64, (x, y): Point) {
        let mut codes = Vec::new();
        for (letter, glyph, width) in self.glyphs(text) {
            let code = self.numbering.remap(glyph);
            self.printed.insert(code, (letter, width));
            codes.extend(code.to_be_bytes());
        }
        page.begin_text().set_font(self.name, size as f32);
        page.set_text_matrix([1.0, 0.0, 0.0, -1.0, x as f32, y as f32])
            .show(Str(&codes))
            .end_text();
    }

    /// Writes the font as the object `id`, with a table that lets readers search and copy its text.
    pub(super) fn embed(&self, pdf: &mut Pdf, id: Ref, next: &mut Ref) -> io::Result<()> {
        let [glyphs, descriptor, letters, file] = [(); 4].map(|()| next.bump());
        let is_true_type = self.face.tables().glyf.is_some();
        let mut font = pdf.type0_font(id);
        font.base_font(self.name).encoding_predefined(Name(b"Identity-H"));
        font.descendant_font(glyphs).to_unicode(letters);
        font.finish();

        let mut font = pdf.cid_font(glyphs);
        font.subtype(if is_true_type { CidFontType::Type2 } else { CidFontType::Type0 });
        font.base_font(self.name).system_info(OWN_NUMBERING).font_descriptor(descriptor);
        if is_true_type {
            font.cid_to_gid_map_predefined(Name(b"Identity"));
        }
        let (mut widths, mut table) =
            (font.widths(), UnicodeCmap::new(Name(b"Letters"), OWN_NUMBERING));
        for (&code, &(letter, width)) in &self.printed {
            widths.consecutive(code, [(UNITS * width) as f32]);
            table.pair(code, letter);
        }
        widths.finish();
        font.finish();
        pdf.cmap(letters, &table.finish());

        let scaled =
            |units: i16| (UNITS * f64::from(units) / f64::from(self.face.units_per_em())) as f32;
        let ttf_parser::Rect { x_min, y_min, x_max, y_max } = self.face.global_bounding_box();
        let mut about = pdf.font_descriptor(descriptor);
        about.name(self.name).flags(FontFlags::SYMBOLIC).italic_angle(self.face.italic_angle());
        about.bbox(Rect::new(scaled(x_min), scaled(y_min), scaled(x_max), scaled(y_max)));
        about.ascent(scaled(self.face.ascender())).descent(scaled(self.face.descender()));
        // The width of a stem is required, but only used where a font is not embedded.
        about
            .cap_height(scaled(self.face.capital_height().unwrap_or(self.face.ascender())))
            .stem_v(100.0);
        if is_true_type {
            about.font_file2(file)
        } else {
            about.font_file3(file)
        };
        about.finish();

        let part = subsetter::subset(self.font.bytes(), 0, &self.numbering);
        let part = part.map_err(|cause| io::Error::other(Error::BadFont(cause.to_string())))?;
        let packed = super::packed(&part)?;
        let mut stream = pdf.stream(file, &packed);
        stream.filter(Filter::FlateDecode);
        match is_true_type {
            true => stream.pair(Name(b"Length1"), part.len() as i32),
            false => stream.pair(Name(b"Subtype"), Name(b"OpenType")),
        };
        Ok(())
    }
}
