//! Memory that suits the kernel: aligned, fetched early, and in large pages.

use std::mem::MaybeUninit;
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;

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

pub(crate) type Words = Buffer<u64>;

/// A `Vec` that starts on a cache line, fails gently, and on Linux lies in huge pages when large.
pub(crate) struct Buffer<T> {
    /// Within `memory`, which has room there for `capacity` items. The first `length` are set.
    start: NonNull<T>,
    length: usize,
    capacity: usize,
    memory: Memory,
}

// SAFETY: a buffer owns its items, as a `Vec` does.
unsafe impl<T: Send> Send for Buffer<T> {}
// SAFETY: as above.
unsafe impl<T: Sync> Sync for Buffer<T> {}

impl<T: Copy> Buffer<T> {
    /// Adds copies of `value` up to `length`.
    #[inline]
    pub(crate) fn fill_to(&mut self, length: usize, value: T) -> Result<(), NoRoom> {
        self.reserve(length - self.length)?;
        // SAFETY: there is room for `length` items.
        (self.length..length).for_each(|at| unsafe { self.start.add(at).write(value) });
        self.length = length;
        Ok(())
    }

    #[inline]
    pub(crate) fn extend(&mut self, items: &[T]) -> Result<(), NoRoom> {
        self.reserve(items.len())?;
        // SAFETY: there is room for the items, which cannot be ours while we are borrowed.
        unsafe {
            self.start
                .add(self.length)
                .as_ptr()
                .copy_from_nonoverlapping(items.as_ptr(), items.len())
        };
        self.length += items.len();
        Ok(())
    }

    /// Keeps the first `length` items, and gives back the memory of the rest.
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
        const { assert!(align_of::<T>() <= LINE_BYTES) };
        let bytes = capacity.checked_mul(size_of::<T>()).filter(|&bytes| bytes < usize::MAX / 4);
        let used = self.length * size_of::<T>();
        self.start = self.memory.resize(bytes.ok_or(NoRoom::System)?, used)?.cast();
        self.capacity = capacity;
        Ok(())
    }
}

impl Words {
    pub(crate) fn zeroed(length: usize) -> Result<Self, NoRoom> {
        let mut words = Self::default();
        words.reserve(length)?;
        match words.memory {
            Memory::Heap { .. } => words.grow_to(length)?,
            // New pages are zero already.
            #[cfg(all(target_os = "linux", not(miri)))]
            Memory::Pages(_) => words.length = length,
        }
        Ok(words)
    }

    /// Adds zeros up to `length`.
    #[inline]
    pub(crate) fn grow_to(&mut self, length: usize) -> Result<(), NoRoom> {
        self.fill_to(length, 0)
    }
}

impl<T> Default for Buffer<T> {
    fn default() -> Self {
        let memory = Memory::Heap { bytes: Vec::new(), skipped: 0 };
        Self { start: NonNull::dangling(), length: 0, capacity: 0, memory }
    }
}

impl<T> Deref for Buffer<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        // SAFETY: these items are set, and ours.
        unsafe { NonNull::slice_from_raw_parts(self.start, self.length).as_ref() }
    }
}

impl<T> DerefMut for Buffer<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: these items are set, and ours.
        unsafe { NonNull::slice_from_raw_parts(self.start, self.length).as_mut() }
    }
}

impl<T: Copy> From<&[T]> for Buffer<T> {
    fn from(items: &[T]) -> Self {
        let mut buffer = Self::default();
        if buffer.extend(items).is_err() {
            std::alloc::handle_alloc_error(std::alloc::Layout::for_value(items));
        }
        buffer
    }
}

impl<T: Copy> Clone for Buffer<T> {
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
