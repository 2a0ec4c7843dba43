//! An instruction that the portable vectors lack.

use fearless_simd::{prelude::*, u16x32};

/// Interleaves each group of eight lanes with the same group of `b`, if there is AVX-512.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(super) fn zip_groups<S: Simd>(a: u16x32<S>, b: u16x32<S>) -> Option<(u16x32<S>, u16x32<S>)> {
    use core::arch::x86_64::{__m512i, _mm512_unpackhi_epi16, _mm512_unpacklo_epi16};
    fearless_simd::kernel!(
        #[inline(always)]
        fn unpack(token: Avx512, a: __m512i, b: __m512i) -> (__m512i, __m512i) {
            (_mm512_unpacklo_epi16(a, b), _mm512_unpackhi_epi16(a, b))
        }
    );
    let (simd, token) = (a.simd, a.simd.level().as_avx512()?);
    let raw = |lanes: u16x32<S>| u16x32::simd_from(token, lanes.to_array()).into();
    let lanes = |raw: __m512i| u16x32::simd_from(simd, u16x32::simd_from(token, raw).to_array());
    let (low, high) = unpack(token, raw(a), raw(b));
    Some((lanes(low), lanes(high)))
}

#[cfg(not(target_arch = "x86_64"))]
pub(super) fn zip_groups<S: Simd>(_: u16x32<S>, _: u16x32<S>) -> Option<(u16x32<S>, u16x32<S>)> {
    None
}
