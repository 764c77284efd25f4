// X25519 from Go's standard library, behind functions that take bytes.
package main

import "C"

import (
	"crypto/ecdh"
	"unsafe"
)

func bytesAt(start *byte) []byte { return unsafe.Slice(start, 32) }

// NewPrivateKey also computes the public key, so this takes two multiplications.
//
//export multiply
func multiply(product, scalar, point *byte) {
	own, _ := ecdh.X25519().NewPrivateKey(bytesAt(scalar))
	other, _ := ecdh.X25519().NewPublicKey(bytesAt(point))
	shared, err := own.ECDH(other)
	if err != nil {
		shared = make([]byte, 32) // It refuses only a product of zero.
	}
	copy(bytesAt(product), shared)
}

//export public_key
func public_key(key, secret *byte) {
	own, _ := ecdh.X25519().NewPrivateKey(bytesAt(secret))
	copy(bytesAt(key), own.PublicKey().Bytes())
}

func main() {}
