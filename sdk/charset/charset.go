// Package charset finds text encodings by the names that Java knows them by.
package charset

import (
	_ "embed"
	"fmt"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// Lookup returns the encoding with the given Java name or alias, in any letter case.
// Its encoder writes '?' for a character it lacks, and its decoder U+FFFD for bytes it cannot read.
func Lookup(javaName string) (encoding.Encoding, error) {
	name := canonicalName(javaName)
	switch name {
	case "UTF-8":
		return unicode.UTF8, nil
	case "UTF-16":
		return marked{unicode.UTF16(unicode.BigEndian, unicode.UseBOM)}, nil
	case "x-UTF-16LE-BOM":
		return marked{unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)}, nil
	case "UTF-16BE":
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), nil
	case "UTF-16LE":
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), nil
	case "UTF-32", "UTF-32BE":
		return unmarked{utf32.UTF32(utf32.BigEndian, utf32.UseBOM), utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)}, nil
	case "UTF-32LE":
		return unmarked{utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)}, nil
	case "x-windows-874", "TIS-620":
		return newSingleByte(name, charmap.Windows874), nil
	case "x-MacRoman":
		return newSingleByte(name, charmap.Macintosh), nil
	case "GB2312", "x-mswin-936":
		return substituting{simplifiedchinese.GBK}, nil
	case "windows-31j":
		name = "Shift_JIS"
	case "x-windows-949":
		name = "EUC-KR"
	case "x-windows-950":
		name = "Big5"
	}
	found, err := ianaindex.IANA.Encoding(name)
	if err != nil || found == nil {
		return nil, fmt.Errorf("character set %q is not supported", javaName)
	}
	if table, ok := found.(*charmap.Charmap); ok {
		return newSingleByte(name, table), nil
	}
	return substituting{found}, nil
}

// IsUTF8 reports whether e is UTF-8, so that a caller can skip converting.
func IsUTF8(e encoding.Encoding) bool { return e == unicode.UTF8 }

// aliases has a line for each charset: its name, then Java's other names for it.
//
//go:embed aliases.txt
var aliases string

// canonicalName returns "" for a name that is not listed.
func canonicalName(javaName string) string {
	for line := range strings.Lines(aliases) {
		if line[0] == '#' {
			continue
		}
		for name := range strings.FieldsSeq(line) {
			if strings.EqualFold(name, javaName) {
				return strings.Fields(line)[0]
			}
		}
	}
	return ""
}
