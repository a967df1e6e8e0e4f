package scan_test

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/sdk/xml/scan"
)

// tokens spells out what a scanner gives, whatever pieces its text comes in.
func tokens(s *scan.Scanner) (string, error) {
	var all strings.Builder
	for {
		switch kind, err := s.Next(); {
		case err != nil:
			return "", err
		case kind == scan.EOF:
			return all.String(), nil
		case kind == scan.Start:
			fmt.Fprintf(&all, "(%v", s.Name.Key())
			for _, a := range s.Attrs {
				fmt.Fprintf(&all, " %s=%q", a.Name.Raw, a.Value)
			}
			all.WriteString(":")
		case kind == scan.End:
			all.WriteString(")")
		case kind == scan.Text:
			all.Write(s.Text)
		default:
			fmt.Fprintf(&all, "[%s]", s.Text)
		}
	}
}

func whole(document string) (string, error) {
	var s scan.Scanner
	s.ResetBytes([]byte(document), scan.Options{Doctype: scan.ReadDoctype})
	return tokens(&s)
}

var samples = map[string]string{
	"\uFEFF<?xml version='1.0'?>\r\n<a x='1\r\n&lt;&#10;'>é😀\r\n\r]]&amp;<![CDATA[😀\r\n]]]>]<!--c--><?p d?></a>": "(a x=\"1 <\\n\":é😀\n\n]]&😀\n]][c][d])",
	"<a xmlns='u' xmlns:p='v'><p:b/><b xmlns=''/><b/></a>":                                                       `({u}a xmlns="u" xmlns:p="v":({v}b:)(b xmlns="":)({u}b:))`,
	"<?xml version='1.0' encoding='windows-1252'?><a>\x80</a>":                                                   "(a:€)",
	"\xff\xfe<\x00a\x00>\x00\xe9\x00<\x00/\x00a\x00>\x00":                                                        "(a:é)",
	"<!DOCTYPE a [<!ENTITY e '<b>&f;</b>'><!ENTITY f 'x'><!ATTLIST b d CDATA '&f;'>]><a>1&e;2</a>":               `(a:1(b d="x":x)2)`,
}

func TestTokens(t *testing.T) {
	for document, want := range samples {
		got, err := whole(document)
		require.NoError(t, err)
		require.Equal(t, want, got)
	}
}

func FuzzStreamAgreesWithWhole(f *testing.F) {
	for document := range samples {
		f.Add([]byte(document))
	}
	f.Fuzz(func(t *testing.T, document []byte) {
		want, wantErr := whole(string(document))
		var s scan.Scanner
		s.Reset(iotest.OneByteReader(bytes.NewReader(document)), scan.Options{Doctype: scan.ReadDoctype})
		got, err := tokens(&s)
		require.Equal(t, wantErr == nil, err == nil, "%v, %v", wantErr, err)
		require.Equal(t, want, got)
	})
}

func TestRefusals(t *testing.T) {
	laughs := "<!DOCTYPE a [<!ENTITY e0 'ha ha ha ha ha ha ha ha ha ha'>"
	for i := range 12 {
		laughs += fmt.Sprintf("<!ENTITY e%d '%s'>", i+1, strings.Repeat(fmt.Sprintf("&e%d;", i), 10))
	}
	for document, reason := range map[string]string{
		"<a>\n é</b>":                 "line 2, column 3: </a> is expected, not </b>",
		"<a>\xe9 </a>":                "the byte 0xE9 is not UTF-8",
		laughs + "]><a>&e12;</a>":     "add more than 16 MB",
		laughs + "]><a b='&e12;'/>":   "add more than 16 MB",
		strings.Repeat("<a>", 10_000): "nested more than 5000 deep",
		"<!DOCTYPE a [<!ENTITY e SYSTEM 'other.xml'>]><a>&e;</a>": "is external",
	} {
		_, err := whole(document)
		require.ErrorContains(t, err, reason)
	}
}

func TestLongTextIsNotHeld(t *testing.T) {
	var s scan.Scanner
	text := strings.Repeat("é]\r\n", 1<<18)
	s.Reset(io.MultiReader(strings.NewReader("<a>"+text), strings.NewReader("<![CDATA["+text+"]]></a>")), scan.Options{})
	size := 0
	for kind, err := s.Next(); kind != scan.EOF || err != nil; kind, err = s.Next() {
		if require.NoError(t, err); kind == scan.Text {
			require.LessOrEqual(t, len(s.Text), 64<<10)
			size += len(s.Text)
		}
	}
	require.Equal(t, 2*4<<18, size)
}
