// Package digest finds hash functions by the names that Java has for them.
package digest

import (
	"crypto"
	_ "crypto/md5" // each of these makes its crypto.Hash available
	_ "crypto/sha1"
	_ "crypto/sha256"
	_ "crypto/sha3"
	_ "crypto/sha512"
	"hash"
	"strings"
)

var digests = map[string]crypto.Hash{
	"MD5": crypto.MD5, "SHA": crypto.SHA1, "SHA1": crypto.SHA1, "SHA-1": crypto.SHA1,
	"SHA-224": crypto.SHA224, "SHA224": crypto.SHA224, "SHA-256": crypto.SHA256, "SHA256": crypto.SHA256,
	"SHA-384": crypto.SHA384, "SHA384": crypto.SHA384, "SHA-512": crypto.SHA512, "SHA512": crypto.SHA512,
	"SHA-512/224": crypto.SHA512_224, "SHA512/224": crypto.SHA512_224,
	"SHA-512/256": crypto.SHA512_256, "SHA512/256": crypto.SHA512_256,
	"SHA3-224": crypto.SHA3_224, "SHA3-256": crypto.SHA3_256, "SHA3-384": crypto.SHA3_384, "SHA3-512": crypto.SHA3_512,
}

// Named takes the name in any letter case, and gives nil if it is unknown.
func Named(name string) func() hash.Hash {
	if strings.EqualFold(name, "MD2") {
		return func() hash.Hash { return &md2{} }
	}
	if algorithm, known := digests[strings.ToUpper(name)]; known {
		return algorithm.New
	}
	return nil
}
