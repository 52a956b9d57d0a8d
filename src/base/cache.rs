//! Cache prefetch hints. They never change a result, and do nothing except on x86-64, where they were measured.

const CACHE_LINE_BYTES: usize = 64;

/// Starts to fetch a value that will soon be needed, without waiting for it.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    prefetch_after(value, 0);
}

/// Prefetches the element `distance` places after `value` in its slice. That may lie past the slice's end.
#[inline(always)]
pub(crate) fn prefetch_after<T>(value: &T, distance: usize) {
    let first = std::ptr::from_ref(value).wrapping_add(distance).cast::<i8>();
    for line in 0..size_of::<T>().div_ceil(CACHE_LINE_BYTES) {
        prefetch_line(first.wrapping_add(line * CACHE_LINE_BYTES));
    }
}

#[inline(always)]
#[allow(unsafe_code, unused_unsafe)]
fn prefetch_line(_address: *const i8) {
    // SAFETY: a prefetch reads nothing and cannot fault, whatever the address, and every x86-64 has SSE.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address);
    }
}
