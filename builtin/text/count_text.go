package text

import (
	"bytes"
	"context"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding"

	"github.com/runnelhq/runnel/builtin/internal/scan"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/charset"
	"github.com/runnelhq/runnel/sdk/javatext"
)

type metric struct{ property, earlierName, byDefault, attribute, counter, description string }

// metrics are in the order of a tally's totals.
func metrics() [4]metric {
	return [...]metric{
		{"Count Lines", "text-line-count", "true", "text.line.count", "Lines Counted", "lines"},
		{"Count Non-Empty Lines", "text-line-nonempty-count", "false", "text.line.nonempty.count", "Lines (non-empty) Counted", "lines that are not blank"},
		{"Count Words", "text-word-count", "false", "text.word.count", "Words Counted", "words"},
		{"Count Characters", "text-character-count", "false", "text.character.count", "Characters Counted", "characters, without line endings"},
	}
}

// CountText declares the processor of that name.
func CountText() sdk.ProcessorType {
	d := sdk.Descriptor{
		Type:        "org.apache.nifi.processors.standard.CountText",
		Bundle:      "nifi-standard-nar",
		Description: "Counts a text's lines, words and characters, into attributes and counters.",
		Tags:        []string{"text", "count"},
		Relationships: []sdk.Relationship{
			{Name: sdk.Success, Description: "FlowFiles with their counts."},
			{Name: sdk.Failure, Description: "FlowFiles that could not be read."},
		},
	}
	for _, m := range metrics() {
		d.Properties = append(d.Properties, sdk.Property{Name: m.property, EarlierNames: []string{m.earlierName}, Kind: sdk.Boolean,
			Default: m.byDefault, Required: true, Description: "Whether to count " + m.description + "."})
		d.Writes = append(d.Writes, sdk.Attribute{Name: m.attribute, Description: "The number of " + m.description + "."})
	}
	d.Properties = append(d.Properties,
		sdk.Property{Name: "Split Words on Symbols", EarlierNames: []string{"split-words-on-symbols"}, Kind: sdk.Boolean, Default: "false", Required: true,
			Description: "Whether a hyphen, dot or underscore ends a word."},
		sdk.Property{Name: "Character Encoding", EarlierNames: []string{"character-encoding"}, Default: "UTF-8", Required: true,
			Allowed: sdk.Choices("UTF-8", "US-ASCII", "ISO-8859-1", "UTF-16", "UTF-16LE", "UTF-16BE"), Description: "How the content is encoded."},
		sdk.Property{Name: "Call Immediate Adjustment", EarlierNames: []string{"ajust-immediately"}, Kind: sdk.Boolean, Default: "false", Required: true,
			Ignored: true, Description: "Whether NiFi's counters change before the commit."})
	return sdk.ProcessorType{New: newCounter, Descriptor: d}
}

// What a character is to the counts.
const (
	endsWord = 1 << iota
	isInk
)

type counter struct {
	metrics   [4]metric
	wanted    [4]bool
	encoding  encoding.Encoding
	asciiRole [utf8.RuneSelf]uint8
	isBlank   func(rune) bool
}

func newCounter(c sdk.Config) (sdk.Processor, error) {
	enc, err := charset.Lookup(c.Get("Character Encoding").Text)
	p := &counter{metrics: metrics(), encoding: enc, isBlank: javatext.IsWhitespace}
	for i, m := range p.metrics {
		p.wanted[i] = c.Get(m.property).Bool()
	}
	if c.Dialect == sdk.NiFi1 {
		p.isBlank = func(r rune) bool { return r <= ' ' }
	}
	separators := " \t\n\v\f\r"
	if c.Get("Split Words on Symbols").Bool() {
		separators += "-._"
	}
	for r := range rune(utf8.RuneSelf) {
		if strings.ContainsRune(separators, r) {
			p.asciiRole[r] |= endsWord
		}
		if !p.isBlank(r) {
			p.asciiRole[r] |= isInk
		}
	}
	return sdk.Each(p.count), err
}

func (p *counter) count(ctx context.Context, s sdk.Session, ff sdk.FlowFile) (string, error) {
	lines := scan.Lines{Window: scan.OpenText(ctx, ff, p.encoding)}
	if lines.StartsWith([]byte(byteOrderMark)) {
		lines.Bytes = bytes.TrimPrefix(lines.Bytes, []byte(byteOrderMark))
	}
	var t tally
	for piece, ends := lines.Piece(); len(piece) > 0 || ends; piece, ends = lines.Piece() {
		if t.inLine = true; p.wanted[1] || p.wanted[2] || p.wanted[3] {
			t.add(p, piece)
		}
		if ends {
			t.endLine()
		}
	}
	if t.inLine {
		t.endLine()
	}
	for i, total := range [...]int64{t.lines, t.inkedLines, t.words, t.characters} {
		if !p.wanted[i] {
			total = 0
		} else {
			ff.Set(p.metrics[i].attribute, strconv.FormatInt(total, 10))
		}
		s.Count(p.metrics[i].counter, total)
	}
	return sdk.Success, lines.Err()
}

type tally struct {
	lines, inkedLines, words, characters int64
	inLine                               bool
	// roles are those of the line's characters so far. inWord is 1 or 0.
	roles, inWord uint8
}

func (t *tally) add(p *counter, text []byte) {
	words, characters, roles, inWord := t.words, t.characters+int64(len(text)), t.roles, t.inWord
	for i := 0; i < len(text); i++ {
		role := uint8(isInk)
		if c := text[i]; c < utf8.RuneSelf {
			role = p.asciiRole[c]
		} else {
			r, width := utf8.DecodeRune(text[i:])
			if i, characters = i+width-1, characters+int64(utf16.RuneLen(r)-width); p.isBlank(r) {
				role = 0
			}
		}
		// Without branches, as word boundaries cannot be predicted.
		now := (inWord | role/isInk) &^ role & 1
		words, roles, inWord = words+int64(now&^inWord), roles|role, now
	}
	t.words, t.characters, t.roles, t.inWord = words, characters, roles, inWord
}

func (t *tally) endLine() {
	t.lines, t.inkedLines = t.lines+1, t.inkedLines+int64(t.roles/isInk)
	t.inLine, t.roles, t.inWord = false, 0, 0
}
