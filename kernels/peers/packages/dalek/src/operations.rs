//! x25519-dalek and ed25519-dalek behind the C interface of peers/operations/crate.c.

use core::cell::RefCell;
use core::ffi::c_char;
use core::slice::from_raw_parts;

use ed25519_dalek::{Signature, Signer, SigningKey, Verifier, VerifyingKey};
use x25519_dalek::{PublicKey, StaticSecret};

use crate::Bytes;

thread_local! {
    static EXCHANGING: RefCell<StaticSecret> = RefCell::new([0; 32].into());
    static SIGNING: RefCell<SigningKey> = RefCell::new([0; 32].into());
}

#[no_mangle]
pub extern "C" fn crate_companions() -> *const c_char {
    concat!(env!("PEER_COMPANIONS"), "\0").as_ptr().cast()
}

#[no_mangle]
pub extern "C" fn crate_curve25519_adopt(secret: &Bytes) {
    EXCHANGING.set((*secret).into());
}

#[no_mangle]
pub extern "C" fn crate_curve25519_keygen(public: &mut Bytes, secret: &Bytes) -> bool {
    *public = PublicKey::from(&StaticSecret::from(*secret)).to_bytes();
    true
}

#[no_mangle]
pub extern "C" fn crate_curve25519_shared_secret(shared: &mut Bytes, public: &Bytes) -> bool {
    let agreed = EXCHANGING.with_borrow(|own| own.diffie_hellman(&(*public).into()));
    *shared = agreed.to_bytes();
    agreed.was_contributory()
}

#[no_mangle]
pub extern "C" fn crate_edwards25519_adopt(secret: &Bytes) {
    SIGNING.set(SigningKey::from_bytes(secret));
}

#[no_mangle]
pub extern "C" fn crate_edwards25519_keygen(public: &mut Bytes, secret: &Bytes) -> bool {
    *public = SigningKey::from_bytes(secret).verifying_key().to_bytes();
    true
}

/// # Safety
/// `message` has `size` bytes.
#[no_mangle]
pub unsafe extern "C" fn crate_edwards25519_sign(
    signature: &mut [u8; 64],
    message: *const u8,
    size: usize,
) -> bool {
    let message = from_raw_parts(message, size);
    *signature = SIGNING.with_borrow(|own| own.sign(message)).to_bytes();
    true
}

/// # Safety
/// `message` has `size` bytes.
#[no_mangle]
pub unsafe extern "C" fn crate_edwards25519_verify(
    public: &Bytes,
    message: *const u8,
    size: usize,
    signature: &[u8; 64],
) -> bool {
    let message = from_raw_parts(message, size);
    VerifyingKey::from_bytes(public)
        .and_then(|signer| signer.verify(message, &Signature::from_bytes(signature)))
        .is_ok()
}
