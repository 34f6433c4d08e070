//! Allocations that fail with an error instead of ending the process.

use std::collections::TryReserveError;
use std::io;

/// Has no size, so that a `Result` with it costs an inner loop nothing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OutOfMemory;

impl From<TryReserveError> for OutOfMemory {
    fn from(_: TryReserveError) -> Self {
        Self
    }
}

impl From<OutOfMemory> for io::Error {
    fn from(_: OutOfMemory) -> Self {
        io::ErrorKind::OutOfMemory.into()
    }
}

pub(crate) type Fallible<T> = Result<T, OutOfMemory>;

pub(crate) fn with_capacity<T>(capacity: usize) -> Fallible<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(capacity)?;
    Ok(items)
}

pub(crate) fn filled<T: Clone>(value: T, len: usize) -> Fallible<Vec<T>> {
    let mut items = with_capacity(len)?;
    items.resize(len, value);
    Ok(items)
}

#[inline]
pub(crate) fn make_room<T>(items: &mut Vec<T>, more: usize) -> Fallible<()> {
    if items.capacity() - items.len() < more {
        items.try_reserve(more)?;
    }
    Ok(())
}

#[inline]
pub(crate) fn push<T>(items: &mut Vec<T>, item: T) -> Fallible<()> {
    make_room(items, 1)?;
    items.push(item);
    Ok(())
}

pub(crate) fn collect<T>(source: impl IntoIterator<Item = T>) -> Fallible<Vec<T>> {
    let source = source.into_iter();
    let mut items = with_capacity(source.size_hint().0)?;
    for item in source {
        push(&mut items, item)?;
    }
    Ok(items)
}
