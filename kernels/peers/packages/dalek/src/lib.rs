//! curve25519-dalek behind the C interface of peers/crate.h.

mod operations;

use core::ffi::c_char;

use curve25519_dalek::edwards::CompressedEdwardsY;
use curve25519_dalek::{EdwardsPoint, MontgomeryPoint, Scalar};

type Bytes = [u8; 32];

static mut OPERANDS: Option<(Scalar, EdwardsPoint)> = None;

#[no_mangle]
pub extern "C" fn crate_version() -> *const c_char {
    concat!(env!("PEER_VERSION"), "\0").as_ptr().cast()
}

#[no_mangle]
pub extern "C" fn crate_x25519(product: &mut Bytes, scalar: &Bytes, point: &Bytes) {
    *product = MontgomeryPoint(*point).mul_clamped(*scalar).to_bytes();
}

#[no_mangle]
pub extern "C" fn crate_edwards25519_load(scalar: &Bytes, point: &Bytes) -> bool {
    let Some(point) = CompressedEdwardsY(*point).decompress() else {
        return false;
    };
    // SAFETY: the harness calls a one-thread kernel from one thread.
    unsafe { OPERANDS = Some((Scalar::from_bytes_mod_order(*scalar), point)) };
    true
}

#[no_mangle]
pub extern "C" fn crate_edwards25519_multiply(product: &mut Bytes) {
    // SAFETY: as above.
    if let Some((scalar, point)) = unsafe { OPERANDS } {
        *product = (point * scalar).compress().to_bytes();
    }
}
