//! Between a `bool` a cell and a bit a cell.

use super::backend::Job;
use super::{Backend, Shape, Vector};

pub(crate) fn pack(shape: Shape, cells: &[bool], words: &mut [u64]) {
    Backend::chosen().run(Pack { shape, cells, words });
}

pub(crate) fn unpack(shape: Shape, words: &[u64], cells: &mut [bool]) {
    Backend::chosen().run(Unpack { shape, words, cells });
}

pub(super) struct Pack<'a> {
    pub(super) shape: Shape,
    pub(super) cells: &'a [bool],
    pub(super) words: &'a mut [u64],
}

impl Job for Pack<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { shape, cells, words } = self;
        let (width, used) = (shape.width, shape.row_words());
        for (y, words) in words.chunks_exact_mut(shape.stride().max(1)).enumerate() {
            // A row's last word takes in the start of the next row, and then masks it off.
            let (whole, rest) = cells[y * width..].as_chunks();
            for (word, cells) in words[..used].iter_mut().zip(whole) {
                *word = V::pack(cells);
            }
            if whole.len() < used {
                let mut padded = [false; 64];
                padded[..rest.len()].copy_from_slice(rest);
                words[used - 1] = V::pack(&padded);
            }
            words[used - 1] &= shape.last_word_mask();
        }
    }
}

pub(super) struct Unpack<'a> {
    pub(super) shape: Shape,
    pub(super) words: &'a [u64],
    pub(super) cells: &'a mut [bool],
}

impl Job for Unpack<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { shape, words, cells } = self;
        let (width, used) = (shape.width, shape.row_words());
        for (y, words) in words.chunks_exact(shape.stride().max(1)).enumerate() {
            // A row's last word spills into the next row, which is written afterwards.
            let (whole, rest) = cells[y * width..].as_chunks_mut();
            for (&word, cells) in words[..used].iter().zip(&mut *whole) {
                V::unpack(word, cells);
            }
            if whole.len() < used {
                let mut padded = [false; 64];
                V::unpack(words[used - 1], &mut padded);
                rest.copy_from_slice(&padded[..rest.len()]);
            }
        }
    }
}
