//! The sweep with 256-bit vectors, chosen at run time. It keeps exactly the lanes that the portable filter keeps.

use super::{Index, Sweep};

impl Index {
    /// [`Index::sweep`] in the best instruction set that the processor has.
    #[inline(always)]
    pub fn sweep_fastest(&self, sweep: &Sweep, visit: impl FnMut(u32) -> Option<f64>) {
        #[cfg(target_arch = "x86_64")]
        if std::arch::is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has AVX2.
            return unsafe { avx2::sweep(self, sweep, visit) };
        }
        portable(self, sweep, visit);
    }
}

#[inline(never)]
fn portable(index: &Index, sweep: &Sweep, visit: impl FnMut(u32) -> Option<f64>) {
    index.sweep(*sweep, visit);
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use super::super::block::{Block, Filter, RayFilter, Run, SweepFilter};
    use super::{Index, Sweep};
    use std::arch::x86_64::*;

    #[target_feature(enable = "avx2")]
    pub fn sweep(index: &Index, sweep: &Sweep, mut visit: impl FnMut(u32) -> Option<f64>) {
        index.sweep_with(*sweep, WideFilter::new(&sweep.filter()), &mut visit);
    }

    /// One can only be made where AVX2 is known to be there, which is what makes its methods sound.
    pub struct WideFilter {
        direction: [__m256; 2],
        low: [__m256; 2],
        high: [__m256; 2],
        skipped: [[__m256i; 2]; 2],
    }

    impl WideFilter {
        #[inline]
        #[target_feature(enable = "avx2")]
        pub fn new(filter: &RayFilter) -> WideFilter {
            let splat = |pair: glam::Vec2| [_mm256_set1_ps(pair.x), _mm256_set1_ps(pair.y)];
            let run = |run: Run| [_mm256_set1_epi32(run.first as i32), _mm256_set1_epi32(run.more as i32)];
            let skipped = [run(filter.skipped[0]), run(filter.skipped[1])];
            WideFilter { direction: splat(filter.direction), low: splat(filter.low), high: splat(filter.high), skipped }
        }

        #[inline]
        #[target_feature(enable = "avx2")]
        fn select_wide(&self, block: &Block) -> u32 {
            // SAFETY: each array is 32 bytes long.
            let load = |values: &[f32; 8]| unsafe { _mm256_loadu_ps(values.as_ptr()) };
            // SAFETY: as above.
            let ids = unsafe { _mm256_loadu_si256(block.ids.as_ptr().cast()) };
            let ([cosine, sine], radius) = (self.direction, load(&block.radius));
            let project = |x: __m256, y: __m256| {
                let along = _mm256_add_ps(_mm256_mul_ps(x, cosine), _mm256_mul_ps(y, sine));
                [along, _mm256_sub_ps(_mm256_mul_ps(y, cosine), _mm256_mul_ps(x, sine))]
            };
            let (start, end) =
                (project(load(&block.start_x), load(&block.start_y)), project(load(&block.end_x), load(&block.end_y)));
            let within = |axis: usize| {
                let least = _mm256_sub_ps(_mm256_min_ps(start[axis], end[axis]), radius);
                let most = _mm256_add_ps(_mm256_max_ps(start[axis], end[axis]), radius);
                _mm256_and_ps(
                    _mm256_cmp_ps::<_CMP_LE_OQ>(least, self.high[axis]),
                    _mm256_cmp_ps::<_CMP_GE_OQ>(most, self.low[axis]),
                )
            };
            let is_in = |[first, more]: [__m256i; 2]| {
                let place = _mm256_sub_epi32(ids, first);
                _mm256_cmpeq_epi32(_mm256_min_epu32(place, more), place)
            };
            let skipped = _mm256_or_si256(is_in(self.skipped[0]), is_in(self.skipped[1]));
            _mm256_movemask_ps(_mm256_andnot_ps(_mm256_castsi256_ps(skipped), _mm256_and_ps(within(0), within(1)))) as u32
        }
    }

    impl Filter for WideFilter {
        #[inline(always)]
        fn select(&self, block: &Block) -> u32 {
            // SAFETY: see the type.
            unsafe { self.select_wide(block) }
        }
    }

    impl SweepFilter for WideFilter {
        #[inline(always)]
        fn set_front(&mut self, along: f32) {
            // SAFETY: see the type.
            self.high[0] = unsafe { _mm256_set1_ps(along) };
        }
    }
}
