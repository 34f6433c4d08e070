//! A GIF's compression, for frames in which nearly all pixels are the same.
//!
//! LZW looks each pixel up in a table of the strings that it has met, which in a general encoder
//! is most of an animation's time. This one also lists the runs of one pixel by their length, and
//! so takes a whole run in one step.

const CLEAR: u32 = 256;
const END: u32 = 257;
const MAX_CODES: u32 = 1 << 12;
const SLOTS: usize = 4 * MAX_CODES as usize;

/// The bits in a pixel, and then the codes, as in appendix F of the GIF89a specification.
pub(super) fn compress(mut pixels: &[u8], common: u8) -> Vec<u8> {
    let mut out = Codes { bytes: vec![8], pending: 0, pending_bits: 0, next: END + 1 };
    // A slot has a string's code in its low 12 bits. Above them are its last pixel, and the code of
    // the rest.
    let mut slots = vec![0_u32; SLOTS];
    let (mut runs, all_common) = (vec![u32::from(common)], [common; 32]);
    out.put(CLEAR);
    while let Some(&first) = pixels.first() {
        let known = &pixels[..runs.len().min(pixels.len())];
        let whole = 32 * known.as_chunks().0.iter().take_while(|&it| *it == all_common).count();
        let run = whole + known[whole..].iter().take_while(|&&pixel| pixel == common).count();
        let mut code = if run == 0 { first.into() } else { runs[run - 1] };
        pixels = &pixels[run.max(1)..];
        while let Some((&pixel, rest)) = pixels.split_first() {
            let key = code << 8 | u32::from(pixel);
            let mut at = (key.wrapping_mul(0x9E37_79B9) >> 16) as usize % SLOTS;
            while slots[at] != 0 && slots[at] >> 12 != key {
                at = (at + 1) % SLOTS;
            }
            if slots[at] == 0 {
                slots[at] = key << 12 | out.next;
                runs.extend((pixel == common && runs.last() == Some(&code)).then_some(out.next));
                break;
            }
            (code, pixels) = (slots[at] % MAX_CODES, rest);
        }
        out.put(code);
        out.next += 1;
        if out.next == MAX_CODES {
            out.put(CLEAR);
            out.next = END + 1;
            slots.fill(0);
            runs.truncate(1);
        }
    }
    out.put(END);
    out.bytes.extend((out.pending_bits > 0).then_some(out.pending as u8));
    out.bytes
}

struct Codes {
    bytes: Vec<u8>,
    pending: u32,
    pending_bits: u32,
    /// The code that the next new string gets.
    next: u32,
}

impl Codes {
    /// In as many bits as the highest code so far needs.
    fn put(&mut self, code: u32) {
        self.pending |= code << self.pending_bits;
        self.pending_bits += (self.next - 1).ilog2() + 1;
        while self.pending_bits >= 8 {
            self.bytes.push(self.pending as u8);
            (self.pending, self.pending_bits) = (self.pending >> 8, self.pending_bits - 8);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use weezl::{BitOrder, decode::Decoder};

    proptest! {
        #[test]
        fn a_general_decoder_gives_the_pixels_back(
            runs in prop::collection::vec((prop_oneof![Just(255), 0..3_u8, any::<u8>()], 1..4_usize), 0..6000),
            stretch in prop_oneof![Just(1_usize), 1..60_usize],
        ) {
            let run = |&(pixel, length): &(u8, usize)| vec![pixel; if pixel == 255 { length * stretch } else { length }];
            let pixels: Vec<u8> = runs.iter().flat_map(run).collect();
            let bytes = super::compress(&pixels, 255);
            prop_assert!(Decoder::new(BitOrder::Lsb, bytes[0]).decode(&bytes[1..]).unwrap() == pixels);
        }
    }
}
