//! Ed25519 from a crate, behind functions that take bytes.

use ed25519_dalek::{Signature, Signer, SigningKey, Verifier, VerifyingKey};
use std::{mem::MaybeUninit, slice};

#[no_mangle]
pub extern "C" fn public_key(key: &mut [u8; 32], seed: &[u8; 32]) {
    *key = SigningKey::from_bytes(seed).verifying_key().to_bytes();
}

#[no_mangle]
pub extern "C" fn signing_key(key: &mut MaybeUninit<SigningKey>, seed: &[u8; 32]) {
    key.write(SigningKey::from_bytes(seed));
}

/// # Safety
/// `message` points to `size` bytes.
#[no_mangle]
pub unsafe extern "C" fn sign(
    signature: &mut [u8; 64],
    key: &SigningKey,
    message: *const u8,
    size: usize,
) {
    *signature = key.sign(slice::from_raw_parts(message, size)).to_bytes();
}

/// # Safety
/// `message` points to `size` bytes.
#[no_mangle]
pub unsafe extern "C" fn verify(
    signature: &[u8; 64],
    key: &[u8; 32],
    message: *const u8,
    size: usize,
) -> bool {
    let message = slice::from_raw_parts(message, size);
    VerifyingKey::from_bytes(key)
        .and_then(|key| key.verify(message, &Signature::from_bytes(signature)))
        .is_ok()
}
