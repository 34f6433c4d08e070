//! Memory that suits the kernel: aligned, fetched early, and in large pages.

use std::ops::{Deref, DerefMut};

use crate::error::NoRoom;

const LINE_WORDS: usize = 8;

/// How many words into `buffer` a cache line starts.
fn skip_to_line(buffer: &[u64]) -> usize {
    (buffer.as_ptr().addr() / 8).wrapping_neg() % LINE_WORDS
}

/// `length` words of `buffer` that start on a cache line. Their content is left over.
pub(crate) fn aligned(buffer: &mut Vec<u64>, length: usize) -> &mut [u64] {
    buffer.resize(length + LINE_WORDS, 0);
    let start = skip_to_line(buffer);
    &mut buffer[start..][..length]
}

/// A growable run of words that starts on a cache line.
///
/// A `Vec` of an over-aligned type would do, but it copies itself whenever it grows, where this
/// lets the allocator move the pages.
#[derive(Default)]
pub(crate) struct Words {
    buffer: Vec<u64>,
    start: usize,
}

impl Words {
    pub(crate) fn zeroed(length: usize) -> Result<Self, NoRoom> {
        let mut words = Self::default();
        words.grow_to(length)?;
        Ok(words)
    }

    /// Adds zeros up to `length`.
    #[inline]
    pub(crate) fn grow_to(&mut self, length: usize) -> Result<(), NoRoom> {
        self.reserve(length - self.len())?;
        self.buffer.resize(self.start + length, 0);
        Ok(())
    }

    #[inline]
    pub(crate) fn extend(&mut self, words: &[u64]) -> Result<(), NoRoom> {
        self.reserve(words.len())?;
        self.buffer.extend_from_slice(words);
        Ok(())
    }

    /// Keeps the first `length` words, and gives back the memory of the rest.
    pub(crate) fn shrink_to(&mut self, length: usize) {
        self.buffer.truncate(self.start + length);
        self.buffer.shrink_to(length + LINE_WORDS);
        self.realign();
    }

    #[inline]
    fn reserve(&mut self, more: usize) -> Result<(), NoRoom> {
        if more > self.buffer.capacity() - self.buffer.len() {
            self.buffer.try_reserve(more.saturating_add(LINE_WORDS))?;
            self.realign();
        }
        Ok(())
    }

    /// Puts the words back on a cache line after the allocator has moved them.
    #[cold]
    fn realign(&mut self) {
        prefer_huge_pages(&self.buffer);
        let (old_start, length) = (self.start, self.len());
        self.start = skip_to_line(&self.buffer);
        if self.start != old_start {
            self.buffer.resize(old_start.max(self.start) + length, 0);
            self.buffer.copy_within(old_start..old_start + length, self.start);
            self.buffer.truncate(self.start + length);
        }
    }
}

impl Deref for Words {
    type Target = [u64];

    #[inline]
    fn deref(&self) -> &[u64] {
        &self.buffer[self.start..]
    }
}

impl DerefMut for Words {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u64] {
        &mut self.buffer[self.start..]
    }
}

impl From<&[u64]> for Words {
    fn from(words: &[u64]) -> Self {
        let mut buffer = Vec::with_capacity(words.len() + LINE_WORDS);
        let start = skip_to_line(&buffer);
        buffer.resize(start, 0);
        buffer.extend_from_slice(words);
        Self { buffer, start }
    }
}

impl Clone for Words {
    fn clone(&self) -> Self {
        Self::from(&**self)
    }
}

pub(crate) fn zeroed_in_huge_pages(length: usize) -> Result<Vec<u64>, NoRoom> {
    let mut words = Vec::new();
    words.try_reserve_exact(length)?;
    prefer_huge_pages(&words);
    words.resize(length, 0);
    Ok(words)
}

/// Starts to load `item` into the cache.
#[inline(always)]
pub(crate) fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch has no effect but on speed.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}

/// Asks Linux to back a large allocation with huge pages, which spares most page faults and
/// address translations in a table that is read at random.
#[allow(clippy::ptr_arg, reason = "the spare capacity counts too")]
pub(crate) fn prefer_huge_pages<T>(items: &Vec<T>) {
    #[cfg(all(target_os = "linux", target_arch = "x86_64", not(miri)))]
    {
        const PAGE: usize = 4096;
        const MADV_HUGEPAGE: i32 = 14;
        unsafe extern "C" {
            fn madvise(start: *mut std::ffi::c_void, bytes: usize, advice: i32) -> i32;
        }
        let bytes = items.capacity() * size_of::<T>();
        if bytes >= 4 << 20 {
            // Whole pages, so that the mapping is not split and can still be moved in one piece.
            let into_page = items.as_ptr().addr() % PAGE;
            let start = items.as_ptr().cast::<u8>().wrapping_sub(into_page);
            // SAFETY: the pages are mapped, and this advice never changes what they hold.
            unsafe { madvise(start.cast_mut().cast(), bytes + into_page, MADV_HUGEPAGE) };
        }
    }
    #[cfg(not(all(target_os = "linux", target_arch = "x86_64", not(miri))))]
    let _ = items;
}
