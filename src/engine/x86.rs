//! Two instructions that the portable vectors lack. Other processors do without them.

use fearless_simd::{prelude::*, u16x32};

#[cfg(target_arch = "x86_64")]
mod present {
    use super::*;
    use core::arch::x86_64::{__m512i, _MM_HINT_T0, _mm_prefetch};
    use core::arch::x86_64::{_mm512_unpackhi_epi16, _mm512_unpacklo_epi16};
    use fearless_simd::{Level, kernel};

    kernel!(
        #[inline(always)]
        fn unpack(token: Avx512, a: __m512i, b: __m512i) -> (__m512i, __m512i) {
            (_mm512_unpacklo_epi16(a, b), _mm512_unpackhi_epi16(a, b))
        }
    );

    kernel!(
        #[inline(always)]
        fn fetch(token: Sse2, address: *const i8) {
            _mm_prefetch::<_MM_HINT_T0>(address);
        }
    );

    /// Interleaves each group of eight lanes with the same group of `b`.
    #[inline(always)]
    pub(in crate::engine) fn zip_groups<S: Simd>(
        a: u16x32<S>,
        b: u16x32<S>,
    ) -> Option<(u16x32<S>, u16x32<S>)> {
        let (simd, token) = (a.simd, a.simd.level().as_avx512()?);
        let raw = |lanes: u16x32<S>| u16x32::simd_from(token, lanes.to_array()).into();
        let lanes =
            |raw: __m512i| u16x32::simd_from(simd, u16x32::simd_from(token, raw).to_array());
        let (low, high) = unpack(token, raw(a), raw(b));
        Some((lanes(low), lanes(high)))
    }

    /// Starts to bring an entry into the cache. It need not exist.
    #[inline(always)]
    pub(crate) fn prefetch<T>(entries: &[T], index: usize) {
        if let Some(token) = Level::baseline().as_sse2() {
            fetch(token, entries.as_ptr().wrapping_add(index).cast());
        }
    }
}

#[cfg(not(target_arch = "x86_64"))]
mod present {
    use super::*;

    pub(in crate::engine) fn zip_groups<S: Simd>(
        _: u16x32<S>,
        _: u16x32<S>,
    ) -> Option<(u16x32<S>, u16x32<S>)> {
        None
    }

    #[inline(always)]
    pub(crate) fn prefetch<T>(_: &[T], _: usize) {}
}

pub(crate) use present::prefetch;
pub(super) use present::zip_groups;
