package crypto

import (
	"context"
	"encoding/hex"
	"errors"
	"hash"
	"io"
	"strconv"
	"strings"

	"golang.org/x/crypto/blake2b"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/digest"
)

const hashAlgorithm = "Hash Algorithm"

func javaDigests(more ...string) []sdk.Choice {
	choices := sdk.Choices(append([]string{
		"SHA-1", "MD2", "MD5", "SHA-224", "SHA-256", "SHA-384", "SHA-512", "SHA-512/224", "SHA-512/256", "SHA3-224", "SHA3-256", "SHA3-384", "SHA3-512",
	}, more...)...)
	choices[0].Aliases = []string{"SHA"}
	return choices
}

// CryptographicHashContent declares the processor of that name.
func CryptographicHashContent() sdk.ProcessorType {
	build := func(c sdk.Config) (sdk.Processor, error) {
		name := c.Get(hashAlgorithm).Text
		return contentHasher(name, "content_"+name, c.Get("Fail When Content Empty").Bool()), nil
	}
	return sdk.ProcessorType{New: build, Descriptor: sdk.Descriptor{
		Type: standard + "CryptographicHashContent", Bundle: bundle,
		Description: "Puts a hash of the content into an attribute that is named after the algorithm.",
		Tags:        []string{"hash", "digest", "checksum"},
		Properties: []sdk.Property{
			{Name: "Fail When Content Empty", EarlierNames: []string{"fail_when_empty"}, Kind: sdk.Boolean, Default: "false", Required: true, Description: "Whether empty content fails."},
			{Name: hashAlgorithm, EarlierNames: []string{"hash_algorithm"}, Allowed: javaDigests("BLAKE2-160", "BLAKE2-256", "BLAKE2-384", "BLAKE2-512"),
				Default: "SHA-256", Required: true, Description: "The algorithm. MD2, MD5 and SHA-1 do not withstand someone who wants a collision."},
		},
		Relationships: []sdk.Relationship{{Name: sdk.Success, Description: "FlowFiles with their hashes."}, {Name: sdk.Failure, Description: "Empty FlowFiles, if they are to fail."}},
		Writes:        []sdk.Attribute{{Name: "content_ALGORITHM", Description: "The hash, in hexadecimal."}},
	}}
}

// HashContent declares the processor of that name, which NiFi 2 lacks.
func HashContent() sdk.ProcessorType {
	build := func(c sdk.Config) (sdk.Processor, error) {
		return contentHasher(c.Get(hashAlgorithm).Text, c.Get("Hash Attribute Name").Text, false), nil
	}
	return sdk.ProcessorType{New: build, Descriptor: sdk.Descriptor{
		Type: standard + "HashContent", Bundle: bundle,
		Description: "Puts a hash of the content into an attribute of your choice.",
		Tags:        []string{"hash", "digest", "checksum"},
		Properties: []sdk.Property{
			{Name: "Hash Attribute Name", Default: "hash.value", Required: true, Description: "The attribute, which gets the hash in hexadecimal."},
			{Name: hashAlgorithm, Allowed: javaDigests(), Default: "MD5", Required: true, Description: "The algorithm."},
		},
		Relationships: []sdk.Relationship{{Name: sdk.Success, Description: "FlowFiles with their hashes."}, {Name: sdk.Failure, Description: "FlowFiles that cannot be read."}},
	}}
}

func contentHasher(algorithm, attribute string, refusesEmpty bool) sdk.Processor {
	newHash := digest.Named(algorithm)
	if size, isBlake := strings.CutPrefix(algorithm, "BLAKE2-"); isBlake {
		bits, _ := strconv.Atoi(size)
		newHash = func() hash.Hash {
			h, _ := blake2b.New(bits/8, nil) // it takes each of the allowed sizes
			return h
		}
	}
	return sdk.Each(func(_ context.Context, _ sdk.Session, ff sdk.FlowFile) (string, error) {
		if refusesEmpty && ff.Size() == 0 {
			return "", errors.New("it is empty")
		}
		h := newHash()
		_, err := io.Copy(h, ff.Reader())
		ff.Set(attribute, hex.EncodeToString(h.Sum(nil)))
		return sdk.Success, err
	})
}
