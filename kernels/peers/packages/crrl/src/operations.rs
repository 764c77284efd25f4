//! crrl behind the C interface of peers/operations/crate.c.
//!
//! # Safety
//! Each `message` has `size` bytes.

use core::cell::Cell;
use core::ffi::c_char;
use core::slice::from_raw_parts;

use crrl::{ed25519, x25519};

use crate::Bytes;

type Signature = [u8; 64];

thread_local! {
    static EXCHANGING: Cell<Bytes> = const { Cell::new([0; 32]) };
    static SIGNING: Cell<Option<ed25519::PrivateKey>> = const { Cell::new(None) };
}

#[no_mangle]
pub extern "C" fn crate_companions() -> *const c_char {
    concat!(env!("PEER_COMPANIONS"), "\0").as_ptr().cast()
}

#[no_mangle]
pub extern "C" fn crate_curve25519_adopt(secret: &Bytes) {
    EXCHANGING.set(*secret);
}

#[no_mangle]
pub extern "C" fn crate_curve25519_keygen(public: &mut Bytes, secret: &Bytes) -> bool {
    *public = x25519::x25519_base(secret);
    true
}

#[no_mangle]
pub extern "C" fn crate_curve25519_shared_secret(shared: &mut Bytes, public: &Bytes) -> bool {
    *shared = x25519::x25519(public, &EXCHANGING.get());
    true
}

#[no_mangle]
pub extern "C" fn crate_edwards25519_adopt(secret: &Bytes) {
    SIGNING.set(Some(ed25519::PrivateKey::from_seed(secret)));
}

#[no_mangle]
pub extern "C" fn crate_edwards25519_keygen(public: &mut Bytes, secret: &Bytes) -> bool {
    *public = ed25519::PrivateKey::from_seed(secret).public_key.encode();
    true
}

#[no_mangle]
pub unsafe extern "C" fn crate_edwards25519_sign(
    signature: &mut Signature,
    message: *const u8,
    size: usize,
) -> bool {
    let message = from_raw_parts(message, size);
    let signed = SIGNING.get().map(|own| *signature = own.sign_raw(message));
    signed.is_some()
}

#[no_mangle]
pub unsafe extern "C" fn crate_edwards25519_verify(
    public: &Bytes,
    message: *const u8,
    size: usize,
    signature: &Signature,
) -> bool {
    let message = from_raw_parts(message, size);
    ed25519::PublicKey::decode(public).is_some_and(|signer| signer.verify_raw(signature, message))
}

macro_rules! sec1 {
    ($curve:ident) => {
        mod $curve {
            use crrl::$curve::{Point, PrivateKey, PublicKey, Scalar};
            use sha2::{Digest, Sha256};

            use super::{from_raw_parts, Bytes, Cell, Signature};

            type Public = [u8; 65];

            thread_local! {
                static OWN: Cell<Option<(PrivateKey, Scalar)>> = const { Cell::new(None) };
            }

            #[export_name = concat!("crate_", stringify!($curve), "_adopt")]
            pub extern "C" fn adopt(secret: &Bytes) {
                let mut reversed = *secret;
                reversed.reverse();
                OWN.set(PrivateKey::decode(secret).zip(Scalar::decode(&reversed)));
            }

            #[export_name = concat!("crate_", stringify!($curve), "_keygen")]
            pub extern "C" fn keygen(public: &mut Public, secret: &Bytes) -> bool {
                PrivateKey::decode(secret)
                    .map(|own| *public = own.to_public_key().encode_uncompressed())
                    .is_some()
            }

            #[export_name = concat!("crate_", stringify!($curve), "_shared_secret")]
            pub extern "C" fn shared_secret(shared: &mut Bytes, public: &Public) -> bool {
                let Some((peer, (_, scalar))) = Point::decode(public).zip(OWN.get()) else {
                    return false;
                };
                shared.copy_from_slice(&(peer * scalar).encode_compressed()[1..]);
                true
            }

            #[export_name = concat!("crate_", stringify!($curve), "_sign")]
            pub unsafe extern "C" fn sign(
                signature: &mut Signature,
                message: *const u8,
                size: usize,
            ) -> bool {
                let digest = Sha256::digest(from_raw_parts(message, size));
                let own = OWN.get();
                own.map(|(key, _)| *signature = key.sign_hash(&digest, &[]))
                    .is_some()
            }

            #[export_name = concat!("crate_", stringify!($curve), "_verify")]
            pub unsafe extern "C" fn verify(
                public: &Public,
                message: *const u8,
                size: usize,
                signature: &Signature,
            ) -> bool {
                let digest = Sha256::digest(from_raw_parts(message, size));
                PublicKey::decode(public).is_some_and(|key| key.verify_hash(signature, &digest))
            }
        }
    };
}

sec1!(p256);
sec1!(secp256k1);
