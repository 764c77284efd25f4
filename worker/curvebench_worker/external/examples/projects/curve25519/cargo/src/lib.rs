//! X25519 (RFC 7748) by the Montgomery ladder: short and constant time, but not fast.

use std::array::from_fn;
use std::hint::black_box;

/// An element modulo p = 2^255 - 19, in radix 2^51. Products have limbs below 2^52.
type Fe = [u64; 5];

const MASK: u64 = (1 << 51) - 1;
const ONE: Fe = [1, 0, 0, 0, 0];
const A24: Fe = [121665, 0, 0, 0, 0];

fn add(a: Fe, b: Fe) -> Fe {
    from_fn(|i| a[i] + b[i])
}

/// Adds 4p, whose limbs are above those of any product.
fn sub(a: Fe, b: Fe) -> Fe {
    from_fn(|i| a[i] + 4 * if i == 0 { MASK - 18 } else { MASK } - b[i])
}

/// In: limbs below 2^54.
fn mul(a: Fe, b: Fe) -> Fe {
    let (mut product, mut column) = ([0; 5], 0u128);
    for k in 0..5 {
        for i in 0..5 {
            let factor = if i <= k { b[k - i] } else { 19 * b[5 + k - i] };
            column += a[i] as u128 * factor as u128;
        }
        product[k] = column as u64 & MASK;
        column >>= 51;
    }
    column = 19 * column + product[0] as u128;
    product[0] = column as u64 & MASK;
    product[1] += (column >> 51) as u64;
    product
}

/// By Fermat: of the 255 bits of p - 2, only the bits 2 and 4 are clear.
fn invert(a: Fe) -> Fe {
    (0..254).rev().fold(a, |power, bit| match bit {
        2 | 4 => mul(power, power),
        _ => mul(mul(power, power), a),
    })
}

fn swap_if(bit: u8, a: &mut Fe, b: &mut Fe) {
    // Hidden from the optimiser, which would make a branch of it.
    let mask = black_box(u64::from(bit).wrapping_neg());
    for (x, y) in a.iter_mut().zip(b) {
        let difference = mask & (*x ^ *y);
        *x ^= difference;
        *y ^= difference;
    }
}

fn decode(bytes: &[u8; 32]) -> Fe {
    from_fn(|i| {
        let start = (51 * i / 8).min(24);
        let word = u64::from_le_bytes(from_fn(|j| bytes[start + j]));
        (word >> (51 * i - 8 * start)) & MASK
    })
}

/// In: a product, which is below 2p.
fn encode(mut a: Fe) -> [u8; 32] {
    let is_above_p = a.iter().fold(19, |carry, limb| (carry + limb) >> 51);
    let mut carry = 19 * is_above_p;
    for limb in &mut a {
        carry += *limb;
        *limb = carry & MASK;
        carry >>= 51;
    }
    from_fn(|i| {
        let (index, shift) = (8 * i / 51, 8 * i % 51);
        let next = a.get(index + 1).map_or(0, |limb| limb << (51 - shift));
        ((a[index] >> shift) | next) as u8
    })
}

#[no_mangle]
pub extern "C" fn multiply(product: &mut [u8; 32], scalar: &[u8; 32], point: &[u8; 32]) {
    let mut k = *scalar;
    k[0] &= 248;
    k[31] |= 64;
    let u = decode(point);
    let (mut x2, mut z2, mut x3, mut z3) = (ONE, [0; 5], u, ONE);
    for i in (0..255).rev() {
        let bit = (k[i / 8] >> (i % 8)) & 1;
        swap_if(bit, &mut x2, &mut x3);
        swap_if(bit, &mut z2, &mut z3);
        let (a, b) = (add(x2, z2), sub(x2, z2));
        let (aa, bb) = (mul(a, a), mul(b, b));
        let (da, cb) = (mul(sub(x3, z3), a), mul(add(x3, z3), b));
        let (sum, difference, e) = (add(da, cb), sub(da, cb), sub(aa, bb));
        (x3, z3) = (mul(sum, sum), mul(u, mul(difference, difference)));
        (x2, z2) = (mul(aa, bb), mul(e, add(aa, mul(A24, e))));
        swap_if(bit, &mut x2, &mut x3);
        swap_if(bit, &mut z2, &mut z3);
    }
    *product = encode(mul(x2, invert(z2)));
}

#[no_mangle]
pub extern "C" fn public_key(key: &mut [u8; 32], secret: &[u8; 32]) {
    multiply(key, secret, &from_fn(|i| if i == 0 { 9 } else { 0 }));
}
