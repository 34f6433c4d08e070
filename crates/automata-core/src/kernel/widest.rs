//! Compiling plain loops, with a user's rule inside them, for each instruction set.
//!
//! All here is `#[inline]`, so that it is compiled in the same unit as the rule.

use std::mem::MaybeUninit;
use std::sync::LazyLock;

use super::Backend;

#[derive(Clone, Copy, PartialEq)]
enum Level {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

/// The chosen back end, if the processor also has what the compiler likes to use beside it.
static LEVEL: LazyLock<Level> = LazyLock::new(|| match Backend::chosen().name() {
    #[cfg(target_arch = "x86_64")]
    "avx512" if is_x86_feature_detected!("avx512dq") => Level::Avx512,
    #[cfg(target_arch = "x86_64")]
    "avx512" | "avx2" if is_x86_feature_detected!("fma") => Level::Avx2,
    _ => Level::Portable,
});

/// Runs `work`, which must be `#[inline(always)]`, with the widest vectors. As an argument of its
/// own, `out` is known to overlap nothing that the work reads.
#[inline(always)]
pub(crate) fn widest<O: ?Sized, R>(out: &mut O, work: impl FnOnce(&mut O) -> R) -> R {
    widest_over(
        out,
        [&(); 3],
        #[inline(always)]
        |out, _| work(out),
    )
}

/// As [`widest`], with three rows that are known to be readable throughout. So a read that a rule
/// makes only on some condition does not stop a loop being vectorised.
#[inline(always)]
pub(crate) fn widest_over<'a, O: ?Sized, A, R>(
    out: &mut O,
    [a, b, c]: [&'a A; 3],
    work: impl FnOnce(&mut O, [&'a A; 3]) -> R,
) -> R {
    macro_rules! compiled {
        ($(#[$features:meta])? $name:ident) => {
            $(#[$features])?
            #[inline]
            fn $name<'a, O: ?Sized, A, R>(
                out: &mut O,
                a: &'a A,
                b: &'a A,
                c: &'a A,
                work: impl FnOnce(&mut O, [&'a A; 3]) -> R,
            ) -> R {
                work(out, [a, b, c])
            }
        };
    }
    compiled!(portable);
    #[cfg(target_arch = "x86_64")]
    compiled!(
        #[target_feature(enable = "avx2,fma,popcnt")]
        avx2
    );
    #[cfg(target_arch = "x86_64")]
    compiled!(
        #[target_feature(
            enable = "avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi,avx512vpopcntdq,popcnt"
        )]
        avx512
    );

    match *LEVEL {
        // Inlined, it would lose what its arguments say.
        Level::Portable => {
            std::hint::black_box(portable as fn(&mut O, _, _, _, _) -> R)(out, a, b, c, work)
        }
        // SAFETY: the back end has detected AVX2 and POPCNT, and `LEVEL` FMA.
        #[cfg(target_arch = "x86_64")]
        Level::Avx2 => unsafe { avx2(out, a, b, c, work) },
        // SAFETY: `LEVEL` has detected AVX-512 DQ, and the back end the others.
        #[cfg(target_arch = "x86_64")]
        Level::Avx512 => unsafe { avx512(out, a, b, c, work) },
    }
}

/// As `array::from_fn`, which is not always inlined, and then lacks the wide instructions.
#[inline(always)]
pub(crate) fn array_of<T, const N: usize>(mut item: impl FnMut(usize) -> T) -> [T; N] {
    let mut items = MaybeUninit::<[T; N]>::uninit();
    for at in 0..N {
        // SAFETY: `at` is within the array. A panic leaks the items so far, which is sound.
        unsafe { items.as_mut_ptr().cast::<T>().add(at).write(item(at)) }
    }
    // SAFETY: every item has been written.
    unsafe { items.assume_init() }
}

/// A user's function, called so that it is inlined however large it is.
///
/// LLVM inlines a large function only if it is called from one place, and we have a loop for each
/// instruction set. So the one place is `relay`, which the loops call through a pointer. By the
/// time that the optimiser sees through the pointer, the function is inside `relay`, and goes
/// with it into every loop. Make one inside [`widest`], and lend it to the function with the loop.
pub(crate) struct Inlined<'a, F: ?Sized, A, R> {
    function: &'a F,
    relay: fn(&F, A) -> R,
}

impl<'a, F: ?Sized, A, R> Inlined<'a, F, A, R> {
    /// `relay` must be `#[inline(always)]`, and the only caller of `function`.
    #[inline(always)]
    pub(crate) fn new(function: &'a F, relay: fn(&F, A) -> R) -> Self {
        Self { function, relay }
    }

    #[inline(always)]
    pub(crate) fn call(&self, argument: A) -> R {
        (self.relay)(self.function, argument)
    }
}

impl<'a, F: Fn(A) -> R, A, R> Inlined<'a, F, A, R> {
    #[inline(always)]
    pub(crate) fn closure(function: &'a F) -> Self {
        Self::new(
            function,
            #[inline(always)]
            |function, argument| function(argument),
        )
    }
}
