//! Hints for the processor's cache. They change no result, and do nothing but on x86-64, where they were measured.

const LINE: usize = 64;

/// Starts to fetch a value that will soon be needed, without waiting for it.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    prefetch_after(value, 0);
}

/// The same for what lies that many places after it in its list, or past the end of that.
#[inline(always)]
pub(crate) fn prefetch_after<T>(value: &T, places: usize) {
    let first = std::ptr::from_ref(value).wrapping_add(places).cast::<i8>();
    for line in 0..size_of::<T>().div_ceil(LINE) {
        prefetch_line(first.wrapping_add(line * LINE));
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
