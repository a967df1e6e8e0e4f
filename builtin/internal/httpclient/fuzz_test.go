package httpclient

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzParsedURLsAreSafeToSend(f *testing.F) {
	for _, seed := range []string{"http://u:p@127.0.0.1:80/a b/../é%zz?q=' \r\nX: y#f", `HTTPS://[::1]:443\a`, "http://127.0.0.1:99999", "x", "http://a@b:p@127.0.0.1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if u, err := ParseURL(text); err == nil {
			require.Nil(t, u.User)
			require.False(t, strings.ContainsFunc(u.RequestURI(), func(r rune) bool { return r <= ' ' || r > '~' }), u.RequestURI())
		} else {
			require.Equal(t, errURL, err, "an error must not quote the URL")
		}
	})
}

func FuzzAHeadIsTheSameInAnyPieces(f *testing.F) {
	f.Add([]byte("HTTP/1.1 100 Continue\r\nA: b\r\n\r\nHTTP/1.1 200 OK\nETag: x\r\n y\r\n\r\nbody: no\r\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		var whole, pieces head
		whole.add(data)
		for i := 0; i < len(data) && !pieces.add(data[i:i+1]); {
			i++
		}
		require.Equal(t, whole.header, pieces.header)
	})
}
