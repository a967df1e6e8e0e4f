package socket

import (
	"io"
	"regexp"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
)

func FuzzFramesAreTheSameHoweverTheyArrive(f *testing.F) {
	f.Add("a\r\n\r\ntoo long\r\nb\rc", "\r\n", uint8(3))
	f.Add("aaaaaabaab", "aab", uint8(1))
	f.Add(strings.Repeat("abc\n", 5000), "\n", uint8(3))
	f.Fuzz(func(t *testing.T, text, delimiter string, maxSize uint8) {
		if delimiter == "" {
			return
		}
		var want []string
		wantDropped, pieces := 0, strings.Split(text, delimiter)
		for i, piece := range pieces {
			if len(piece) > int(maxSize) {
				wantDropped++
			} else if piece != "" || i < len(pieces)-1 {
				want = append(want, piece)
			}
		}
		for _, r := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text)), iotest.DataErrReader(strings.NewReader(text))} {
			var got []string
			dropped, frames := 0, framer{delimiter: []byte(delimiter), maxSize: int(maxSize)}
			for ended := false; !ended; {
				bodies, tooLong, err := frames.read(r)
				for _, body := range bodies {
					got = append(got, string(body))
				}
				dropped, ended = dropped+tooLong, err != nil
			}
			require.Equal(t, want, got)
			require.Equal(t, wantDropped, dropped)
			require.Less(t, cap(frames.buffer), 256<<10)
		}
	})
}

func FuzzSyslogFollowsItsGrammar(f *testing.F) {
	for _, seed := range []string{"<34>Oct  1 22:14:15 fe80::1 su: é", "<165>1 2003-10-11T22:14:15.003Z a.b c", "<1>2003-10-11T22:14:15+02:00 - ", "<1>- - a\nb"} {
		f.Add(seed)
	}
	grammar := func(middle string) *regexp.Regexp {
		return regexp.MustCompile(strings.ReplaceAll(`^<(\d{1,3})>(\d)?\s?`+middle+`\s([^\n\r\x{85}\x{2028}\x{2029}]*)$`, `\s`, `[ \t-\r]`))
	}
	modern := grammar(`(?:(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d{1,6})?(?:[+-]\d\d:\d\d|Z)?)|-)\s(?:(\w[\w.@-]*)|-)`)
	traditional := grammar(`([A-Z][a-z]{2}\s\s?\d\d?\s\d\d:\d\d:\d\d)\s(\w[\w(.|:)@-]*)`)
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			return
		}
		want := modern.FindStringSubmatch(text)
		if want == nil {
			want = traditional.FindStringSubmatch(text)
		}
		m, ok := parseSyslog(text)
		if require.Equal(t, want != nil, ok); ok {
			require.Equal(t, want[1:], []string{m.priority, m.version, m.timestamp, m.host, m.body})
		}
	})
}
