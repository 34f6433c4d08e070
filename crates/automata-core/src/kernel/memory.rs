//! Memory that suits the kernel: aligned, fetched early, and in large pages.

use std::mem::MaybeUninit;
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;
use std::sync::atomic::{AtomicU32, AtomicU64};

use crate::error::NoRoom;

const LINE_BYTES: usize = 64;

/// How many bytes after `start` a cache line starts.
fn skip_to_line<T>(start: *const T) -> usize {
    start.addr().wrapping_neg() % LINE_BYTES
}

/// `length` words of `buffer` that start on a cache line. Their content is left over.
pub(crate) fn aligned(buffer: &mut Vec<u64>, length: usize) -> &mut [u64] {
    buffer.resize(length + LINE_BYTES / 8, 0);
    let start = skip_to_line(buffer.as_ptr()) / 8;
    &mut buffer[start..][..length]
}

/// Starts to load the item at `index` into the cache, if there is one.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let item = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch of any address affects only speed.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(item.cast());
    }
    #[cfg(all(target_arch = "aarch64", not(miri)))]
    // SAFETY: a prefetch of any address affects only speed.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) item, options(nostack, readonly, preserves_flags));
    }
    let _ = item;
}

/// The same words, for several threads to read and write.
pub(crate) fn atomics(words: &mut [u64]) -> &[AtomicU64] {
    let start = words.as_mut_ptr().cast::<AtomicU64>();
    assert!(start.is_aligned());
    // SAFETY: an `AtomicU64` is laid out as an aligned `u64`, and the words are lent to nobody else.
    unsafe { std::slice::from_raw_parts(start, words.len()) }
}

/// The halves of the same words, for several threads to read and write.
pub(crate) fn atomic_halves(words: &mut [u64]) -> &[AtomicU32] {
    // SAFETY: a `u64` is laid out as two `AtomicU32`s, and the words are lent to nobody else.
    unsafe { std::slice::from_raw_parts(words.as_mut_ptr().cast(), 2 * words.len()) }
}

/// A `Vec<u64>` that starts on a cache line, fails gently, and on Linux lies in huge pages when large.
pub(crate) struct Words {
    /// Within `memory`, which has room there for `capacity` words. The first `length` are set.
    start: NonNull<u64>,
    length: usize,
    capacity: usize,
    memory: Memory,
}

// SAFETY: it owns its words, as a `Vec` does.
unsafe impl Send for Words {}
// SAFETY: as above.
unsafe impl Sync for Words {}

impl Words {
    pub(crate) fn zeroed(length: usize) -> Result<Self, NoRoom> {
        let mut words = Self::default();
        // New pages are zero already.
        words.lengthen(length).map(|()| words)
    }

    /// Adds words up to `length`, and need not touch their memory. They are zero unless the words
    /// have been shrunk.
    pub(crate) fn lengthen(&mut self, length: usize) -> Result<(), NoRoom> {
        self.reserve(length - self.length)?;
        match self.memory {
            Memory::Heap { .. } => self.grow_to(length)?,
            // Every byte of a mapping is set.
            #[cfg(all(target_os = "linux", not(miri)))]
            Memory::Pages(_) => self.length = length,
        }
        Ok(())
    }

    /// Adds zeros up to `length`.
    #[inline]
    pub(crate) fn grow_to(&mut self, length: usize) -> Result<(), NoRoom> {
        self.reserve(length - self.length)?;
        // SAFETY: there is room for `length` words.
        unsafe { self.start.add(self.length).write_bytes(0, length - self.length) };
        self.length = length;
        Ok(())
    }

    #[inline]
    pub(crate) fn extend(&mut self, words: &[u64]) -> Result<(), NoRoom> {
        self.reserve(words.len())?;
        // SAFETY: there is room for the words, which cannot be ours while we are borrowed.
        unsafe {
            self.start
                .add(self.length)
                .as_ptr()
                .copy_from_nonoverlapping(words.as_ptr(), words.len())
        };
        self.length += words.len();
        Ok(())
    }

    /// Keeps the first `length` words, and gives back the memory of the rest.
    pub(crate) fn shrink_to(&mut self, length: usize) {
        self.length = self.length.min(length);
        // If that fails, the memory only stays ours.
        _ = self.set_capacity(self.length);
    }

    #[inline]
    fn reserve(&mut self, more: usize) -> Result<(), NoRoom> {
        if more > self.capacity - self.length {
            self.set_capacity(self.length.saturating_add(more).max(2 * self.capacity))?;
        }
        Ok(())
    }

    /// `capacity` is at least the length.
    #[cold]
    fn set_capacity(&mut self, capacity: usize) -> Result<(), NoRoom> {
        let bytes = capacity.checked_mul(size_of::<u64>()).filter(|&bytes| bytes < usize::MAX / 4);
        let used = self.length * size_of::<u64>();
        self.start = self.memory.resize(bytes.ok_or(NoRoom::System)?, used)?.cast();
        self.capacity = capacity;
        Ok(())
    }
}

impl Default for Words {
    fn default() -> Self {
        let memory = Memory::Heap { bytes: Vec::new(), skipped: 0 };
        Self { start: NonNull::dangling(), length: 0, capacity: 0, memory }
    }
}

impl Deref for Words {
    type Target = [u64];

    #[inline]
    fn deref(&self) -> &[u64] {
        // SAFETY: these words are set, and ours.
        unsafe { NonNull::slice_from_raw_parts(self.start, self.length).as_ref() }
    }
}

impl DerefMut for Words {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u64] {
        // SAFETY: these words are set, and ours.
        unsafe { NonNull::slice_from_raw_parts(self.start, self.length).as_mut() }
    }
}

impl From<&[u64]> for Words {
    fn from(words: &[u64]) -> Self {
        let mut buffer = Self::default();
        if buffer.extend(words).is_err() {
            std::alloc::handle_alloc_error(std::alloc::Layout::for_value(words));
        }
        buffer
    }
}

impl Clone for Words {
    fn clone(&self) -> Self {
        Self::from(&**self)
    }
}

enum Memory {
    /// A `Vec` of an over-aligned type would copy itself whenever it grew, where this lets the
    /// allocator move its pages.
    Heap { bytes: Vec<MaybeUninit<u8>>, skipped: usize },
    /// A mapping of our own, so that the advice reaches no page of any other allocation. Huge pages
    /// spare most page faults, and most address translations in a table that is read at random.
    #[cfg(all(target_os = "linux", not(miri)))]
    Pages(memmap2::MmapRaw),
}

impl Memory {
    /// Returns the start of `size` bytes on a cache line, of which the first `used` are as before.
    /// After an error, nothing has changed.
    fn resize(&mut self, size: usize, used: usize) -> Result<NonNull<u8>, NoRoom> {
        #[cfg(all(target_os = "linux", not(miri)))]
        if let Some(start) = self.resize_as_pages(size, used)? {
            return Ok(start);
        }
        #[allow(irrefutable_let_patterns, reason = "only Linux has another kind")]
        let Self::Heap { bytes, skipped } = self else { unreachable!("pages stay pages") };
        let length = size + LINE_BYTES;
        bytes.try_reserve_exact(length.saturating_sub(bytes.len()))?;
        // SAFETY: there is room, and the bytes need not be set.
        unsafe { bytes.set_len(length) };
        bytes.shrink_to_fit();
        let old = std::mem::replace(skipped, skip_to_line(bytes.as_ptr()));
        if old != *skipped {
            bytes.copy_within(old..old + used, *skipped);
        }
        Ok(NonNull::from(&mut bytes[*skipped..]).cast())
    }

    /// `None` if the memory is small, and stays on the heap.
    #[cfg(all(target_os = "linux", not(miri)))]
    fn resize_as_pages(&mut self, size: usize, used: usize) -> Result<Option<NonNull<u8>>, NoRoom> {
        use memmap2::{Advice, MmapMut, MmapRaw, RemapOptions};

        const HUGE_PAGE: usize = 2 << 20;

        // Linux aligns a mapping to a huge page if its size is a multiple of one.
        let rounded = size.max(1).next_multiple_of(HUGE_PAGE);
        match self {
            Self::Heap { .. } if size < HUGE_PAGE => return Ok(None),
            Self::Heap { bytes, skipped } => {
                let pages = MmapRaw::from(MmapMut::map_anon(rounded).map_err(|_| NoRoom::System)?);
                // If the advice is refused, the pages only stay small.
                _ = pages.advise(Advice::HugePage);
                let old = &bytes[*skipped..][..used];
                // SAFETY: the new pages have room for the bytes in use.
                unsafe {
                    std::ptr::copy_nonoverlapping(old.as_ptr().cast(), pages.as_mut_ptr(), used)
                };
                *self = Self::Pages(pages);
            }
            // SAFETY: the mapping has no file whose end it could pass.
            Self::Pages(pages) => unsafe {
                pages
                    .remap(rounded, RemapOptions::new().may_move(true))
                    .map_err(|_| NoRoom::System)?;
            },
        }
        let Self::Pages(pages) = self else { unreachable!("it has just been made so") };
        Ok(NonNull::new(pages.as_mut_ptr()))
    }
}
