//go:build !wasip1

package main

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/runnelhq/runnel/host/flowtest"
	"github.com/runnelhq/runnel/host/sandbox"
	"github.com/runnelhq/runnel/host/sandbox/sandboxtest"
	"github.com/runnelhq/runnel/sdk"
)

func masked(t require.TestingT, text string) string {
	var out strings.Builder
	require.NoError(t, (&masker{kinds: email | card | iban | ssn, mask: "#"}).stream(strings.NewReader(text), &out))
	return out.String()
}

func TestFinds(t *testing.T) {
	for text, want := range map[string]string{
		"write to a.b+c@mail.example.com.":           "write to #.",
		"<o'brien@example.co.uk>,'x@example.org'":    "<#>,'#'",
		"josé@bücher.example;A@EXAMPLE.COM\r\n":      "#;#\r\n",
		"jos\xe9@example.com":                        "#",
		"\ufeffa@example.com":                        "\ufeff#",
		"4111111111111111@example.com":               "#",
		"4111 1111 1111 1111, 5555-5555-5555-4444":   "#, #",
		"3782 822463 10005;4222222222222":            "#;#",
		"4111\u00a01111\u00a01111\u00a01111":         "#",
		"order 2024 4111 1111 1111 1111 123 expires": "order 2024 # 123 expires",
		`{"pan":4111111111111111}`:                   `{"pan":#}`,
		"GB82 WEST 1234 5698 7654 32 paid":           "# paid",
		"de89370400440532013000":                     "#",
		"4111111111111111 078-05-1120":               "# #",
		"4111 1111 1111 1111 078-05-1120":            "#", // the first 19 digits pass for a card too
		"jo.4111111111111111.x@example.com":          "#",
		"ssn=078-05-1120":                            "ssn=#",
	} {
		require.Equal(t, want, masked(t, text))
	}
}

func TestLeavesTheRest(t *testing.T) {
	for _, text := range []string{
		"", "@", "@example.com", "root@localhost", "react@18.2.10", "a@b.c",
		"4111 1111 1111 1112", "41111111111111110000000", "a4111111111111111", "4111111111111111f", "1798912697004",
		"GB83 WEST 1234 5698 7654 32", "000-12-3456", "078-05-11200", "2027-01-02 18:00:00", "4 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1",
	} {
		require.Equal(t, text, masked(t, text))
	}
}

// scanned masks a text that is all in memory.
func scanned(text string) string {
	var out strings.Builder
	at := 0
	for _, s := range (email | card | iban | ssn).find(nil, []byte(text), 0, len(text)) {
		out.WriteString(text[at:s.from] + "#")
		at = s.to
	}
	return out.String() + text[at:]
}

func TestChunksMakeNoDifference(t *testing.T) {
	piece := rapid.SampledFrom([]string{
		"a@example.com", "4111 1111 1111 1111", "GB82WEST12345698765432", "078-05-1120", " ", "\n", "@", "é", "7", ".", strings.Repeat("x", 250),
	})
	rapid.Check(t, func(t *rapid.T) {
		edge := chunkBytes - rapid.IntRange(0, 2).Draw(t, "edge")*reach
		text := strings.Repeat(" ", edge-rapid.IntRange(0, 300).Draw(t, "before")) +
			strings.Join(rapid.SliceOfN(piece, 1, 30).Draw(t, "pieces"), "") + strings.Repeat(" ", rapid.IntRange(0, 3*reach).Draw(t, "after"))
		require.Equal(t, strings.TrimLeft(scanned(text), " "), strings.TrimLeft(masked(t, text), " "))
		require.Len(t, masked(t, text), len(scanned(text)))
	})
}

func TestSkipPlainMissesNoAnchor(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.SliceOfN(rapid.Byte(), 8, 64).Draw(t, "text")
		require.NotRegexp(t, "[0-9@]", string(text[:skipPlain(text, 0)]))
	})
}

func FuzzStream(f *testing.F) {
	f.Add("a@example.com 4111 1111 1111 1111 GB82WEST12345698765432 078-05-1120", uint8(9))
	f.Fuzz(func(t *testing.T, text string, before uint8) {
		text = strings.Repeat("\n", chunkBytes-reach-int(before)) + strings.ReplaceAll(text, "\x00", "") + strings.Repeat("\n", 2*reach)
		require.True(t, scanned(text) == masked(t, text))
	})
}

func plugin(t testing.TB) sdk.ProcessorType {
	module, err := sandboxtest.Build(".")
	require.NoError(t, err)
	loaded, err := sandbox.Load(t.Context(), module, sandbox.Options{})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, loaded.Close()) })
	return loaded.Processors()[0]
}

func TestRedact(t *testing.T) {
	const lines = 20_000
	for _, redact := range []sdk.ProcessorType{redactType(), plugin(t)} {
		results := flowtest.New(t, flowtest.Setup{Type: redact, Properties: map[string]string{"Mask": "<${team}>", "Kinds": "Email,card"}}).
			Enqueue(strings.Repeat("a@example.com 4111111111111111 078-05-1120\n", lines), "team", "ops").
			Enqueue("a\x00@\x00").Enqueue("").Process()
		require.True(t, results[0].Content == strings.Repeat("<ops> <ops> 078-05-1120\n", lines))
		require.Equal(t, strconv.Itoa(2*lines), results[0].Attributes[countAttribute])
		require.Equal(t, sdk.Failure, results[1].Relationship)
		require.Contains(t, results[1].Attributes[sdk.ErrorAttribute], "UTF-16")
		require.Equal(t, "0", results[2].Attributes[countAttribute])

		_, err := flowtest.Open(flowtest.Setup{Type: redact, Properties: map[string]string{"Kinds": "email, phone"}})
		require.EqualError(t, err, `property "Kinds": "phone" is not one of: email, card, iban, ssn`)
	}
}

func BenchmarkRedact(b *testing.B) {
	text := strings.Repeat("2027-01-02T18:00:00Z INFO order 5521 of a.b@example.com was paid in 231 ms with 4111 1111 1111 1111\n", 100_000)
	for way, redact := range map[string]sdk.ProcessorType{"native": redactType(), "plugin": plugin(b)} {
		b.Run(way, func(b *testing.B) {
			test := flowtest.New(b, flowtest.Setup{Type: redact})
			for range b.N {
				test.Enqueue(text)
			}
			b.SetBytes(int64(len(text)))
			b.ResetTimer()
			require.NoError(b, test.Run(b.Context()))
			require.Empty(b, test.Status().LastError)
		})
	}
}
