//! crrl behind the C interface of peers/crate.h.

mod operations;

use core::ffi::c_char;

type Bytes = [u8; 32];

#[no_mangle]
pub extern "C" fn crate_version() -> *const c_char {
    concat!(env!("PEER_VERSION"), "\0").as_ptr().cast()
}

#[no_mangle]
pub extern "C" fn crate_x25519(product: &mut Bytes, scalar: &Bytes, point: &Bytes) {
    *product = crrl::x25519::x25519(point, scalar);
}

macro_rules! export {
    ($curve:ident, $load:ident, $multiply:ident, $encode:ident, $bytes:literal) => {
        mod $curve {
            use crrl::$curve::{Point, Scalar};

            static mut OPERANDS: (Scalar, Point) = (Scalar::ZERO, Point::NEUTRAL);

            #[no_mangle]
            pub extern "C" fn $load(scalar: &super::Bytes, point: &[u8; $bytes]) -> bool {
                let Some(point) = Point::decode(point) else {
                    return false;
                };
                // SAFETY: the harness calls a one-thread kernel from one thread.
                unsafe { OPERANDS = (Scalar::decode_reduce(scalar), point) };
                true
            }

            #[no_mangle]
            pub extern "C" fn $multiply(product: &mut [u8; $bytes]) {
                // SAFETY: as above.
                let (scalar, point) = unsafe { OPERANDS };
                *product = (point * scalar).$encode();
            }
        }
    };
}

export!(
    ed25519,
    crate_edwards25519_load,
    crate_edwards25519_multiply,
    encode,
    32
);
export!(
    p256,
    crate_p256_load,
    crate_p256_multiply,
    encode_uncompressed,
    65
);
export!(
    secp256k1,
    crate_secp256k1_load,
    crate_secp256k1_multiply,
    encode_uncompressed,
    65
);
