package expr

import (
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"github.com/runnelhq/runnel/sdk/digest"
)

func hashFunctions() family {
	return family{
		"hash":  {subject: kindText, args: []kind{kindText}, result: kindText, build: hashText},
		"UUID3": nameBasedUUID(uuid.NewMD5),
		"UUID5": nameBasedUUID(uuid.NewSHA1),
	}
}

func findDigest(name string) (func([]byte) []byte, error) {
	newHash := digest.Named(name)
	if newHash == nil {
		return nil, fmt.Errorf("unknown algorithm %.80q; use MD2, MD5, SHA-1, SHA-224 to SHA-512, or SHA3-224 to SHA3-512", name)
	}
	return func(data []byte) []byte {
		h := newHash()
		h.Write(data)
		return h.Sum(nil)
	}, nil
}

func hashText(c *call) evaluator {
	sum := prepare(c, c.args[0], findDigest)
	return c.unlessNull(value{}, func(s scope, v value) value {
		return text(hex.EncodeToString(sum.required(s)([]byte(wellFormed(v.text)))))
	})
}

func nameBasedUUID(derive func(uuid.UUID, []byte) uuid.UUID) function {
	return function{subject: kindText, args: []kind{kindText}, result: kindText, build: func(c *call) evaluator {
		namespace := prepare(c, c.args[0], parseUUID)
		return c.unlessNull(value{}, func(s scope, v value) value {
			id, _ := namespace.optional(s)
			return text(derive(id, []byte(wellFormed(v.text))).String())
		})
	}}
}

// parseUUID takes five hexadecimal numbers of any width, as Java does.
func parseUUID(s string) (id uuid.UUID, err error) {
	groups := strings.Split(s, "-")
	out := id[:0]
	for i, size := range []int{4, 2, 2, 2, 6} {
		n, err := strconv.ParseInt(groups[min(i, len(groups)-1)], 16, 64)
		if err != nil || len(groups) != 5 || len(s) > 36 {
			return id, fmt.Errorf("the namespace %.80q is not a UUID", s)
		}
		out = append(out, binary.BigEndian.AppendUint64(nil, uint64(n))[8-size:]...)
	}
	return uuid.UUID(out), nil
}
