package text

import (
	"context"
	"encoding/binary"
	"fmt"
	"strings"

	"github.com/coregx/ahocorasick"

	"github.com/runnelhq/runnel/builtin/internal/resource"
	"github.com/runnelhq/runnel/builtin/internal/scan"
	"github.com/runnelhq/runnel/sdk"
)

// maxTermBytes bounds a dictionary, whose search table takes up to a thousand times as much.
const maxTermBytes = 4 << 20

// ScanContent declares the processor of that name.
func ScanContent() sdk.ProcessorType {
	return sdk.ProcessorType{New: newContentScanner, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.processors.standard.ScanContent",
		Bundle:      "nifi-standard-nar",
		Description: "Routes a FlowFile by whether its content has a term from a dictionary.",
		Tags:        []string{"route", "search", "dictionary"},
		Needs:       []sdk.Grant{sdk.ReadFiles},
		Properties: []sdk.Property{
			{Name: "Dictionary File", Required: true, Description: "The file of terms. It is read again when it changes."},
			{Name: "Dictionary Encoding", Default: "text", Required: true, Description: "How the file holds its terms.", Allowed: []sdk.Choice{
				{Value: "text", Description: "One on each line."},
				{Value: "binary", Description: "Each after its length, which is four bytes, big-endian."},
			}},
		},
		Relationships: []sdk.Relationship{{Name: matched, Description: "FlowFiles that have a term."}, {Name: unmatched, Description: "The others."}},
		Writes:        []sdk.Attribute{{Name: "matching.term", Description: "The term that ends first in the content."}},
	}}
}

type dictionary struct {
	// automaton is nil if there are no terms.
	automaton *ahocorasick.Automaton
	longest   int
}

type contentScanner struct {
	sdk.Each
	resource.Watched[dictionary]
}

func newContentScanner(c sdk.Config) (sdk.Processor, error) {
	path, err := resource.Path("Dictionary File", c.Get("Dictionary File").Text)
	readTerms := textTerms
	if c.Get("Dictionary Encoding").Text == "binary" {
		readTerms = binaryTerms
	}
	p := new(contentScanner)
	p.Each, p.Host, p.Path = p.scan, c.Host, path
	p.Parse = func(data []byte) (dictionary, error) {
		terms, err := readTerms(data)
		if err != nil {
			return dictionary{}, err
		}
		return newDictionary(terms)
	}
	return p, err
}

func textTerms(data []byte) (terms [][]byte, err error) {
	lines, err := dictionaryLines(data)
	for line := range lines {
		terms = append(terms, []byte(line))
	}
	return terms, err
}

func binaryTerms(data []byte) (terms [][]byte, err error) {
	for len(data) > 0 {
		if len(data) < 4 || int64(binary.BigEndian.Uint32(data)) > int64(len(data)-4) {
			return nil, fmt.Errorf("term %d is cut short; if the file is text, set Dictionary Encoding to text", len(terms)+1)
		}
		end := 4 + int(binary.BigEndian.Uint32(data))
		if end > 4 {
			terms = append(terms, data[4:end])
		}
		data = data[end:]
	}
	return terms, nil
}

func newDictionary(terms [][]byte) (d dictionary, err error) {
	builder, total := ahocorasick.NewBuilder(), 0
	for _, term := range terms {
		builder.AddPattern(term)
		d.longest, total = max(d.longest, len(term)), total+len(term)
	}
	if total > maxTermBytes {
		return d, fmt.Errorf("its terms are over %d MB in all", maxTermBytes>>20)
	} else if total > 0 {
		d.automaton, err = builder.Build()
	}
	return d, err
}

// find gives the term that ends first, or nil.
func (d dictionary) find(text []byte) (term []byte) {
	for match, found := d.automaton.Find(text, 0); found; match, found = d.automaton.Find(text, 0) {
		term, text = text[match.Start:match.End], text[match.Start:match.End-1]
	}
	return term
}

func (p *contentScanner) scan(ctx context.Context, _ sdk.Session, ff sdk.FlowFile) (string, error) {
	d := p.Current()
	if d.automaton == nil {
		return unmatched, nil
	}
	in := scan.Open(ctx, ff)
	for more := true; more; more = in.Fill() {
		if term := d.find(in.Bytes); term != nil {
			ff.Set("matching.term", strings.ToValidUTF8(string(term), "\ufffd"))
			return matched, nil
		}
		in.Bytes = in.Bytes[max(len(in.Bytes)-d.longest+1, 0):]
	}
	return unmatched, in.Err()
}
