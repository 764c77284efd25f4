// Ed25519 from Go's standard library, behind functions that take bytes.
package main

import "C"

import (
	"crypto/ed25519"
	"unsafe"
)

var own ed25519.PrivateKey

//export public_key
func public_key(key, seed *byte) {
	copy(unsafe.Slice(key, 32), ed25519.NewKeyFromSeed(unsafe.Slice(seed, 32))[32:])
}

// The key stays in Go's memory, as the library's cache of expanded keys requires.
//
//export signing_key
func signing_key(_, seed *byte) {
	own = ed25519.NewKeyFromSeed(unsafe.Slice(seed, 32))
}

//export sign
func sign(signature, _, message *byte, size uintptr) {
	copy(unsafe.Slice(signature, 64), ed25519.Sign(own, unsafe.Slice(message, size)))
}

//export verify
func verify(signature, key, message *byte, size uintptr) bool {
	signed := unsafe.Slice(message, size)
	return ed25519.Verify(unsafe.Slice(key, 32), signed, unsafe.Slice(signature, 64))
}

func main() {}
