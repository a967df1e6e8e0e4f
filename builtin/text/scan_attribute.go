package text

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/runnelhq/runnel/builtin/internal/pattern"
	"github.com/runnelhq/runnel/builtin/internal/resource"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/javaregex"
	"github.com/runnelhq/runnel/sdk/javatext"
)

const allMustMatch = "All Must Match"

// ScanAttribute declares the processor of that name.
func ScanAttribute() sdk.ProcessorType {
	return sdk.ProcessorType{New: newAttributeScanner, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.processors.standard.ScanAttribute",
		Bundle:      "nifi-standard-nar",
		Description: "Routes a FlowFile by whether its attributes' values are in a dictionary.",
		Tags:        []string{"route", "attributes", "dictionary"},
		Needs:       []sdk.Grant{sdk.ReadFiles},
		Takes:       50,
		Properties: []sdk.Property{
			{Name: "Dictionary File", Required: true, Expressions: sdk.EnvironmentScope, Description: "A file with a term on each line. It is read again when it changes."},
			{Name: "Attribute Pattern", Kind: sdk.Regex, Default: ".*", Required: true, Description: "Matches the names of the attributes to look up."},
			{Name: "Match Criteria", Allowed: sdk.Choices("At Least 1 Must Match", allMustMatch), Default: "At Least 1 Must Match", Required: true,
				Description: "How many of those attributes must be in the dictionary."},
			{Name: "Dictionary Filter Pattern", Kind: sdk.Regex, Description: "Only lines that match this count. If it has a group, that is the term."},
		},
		Relationships: []sdk.Relationship{
			{Name: matched, Description: "FlowFiles whose attributes are in the dictionary."},
			{Name: unmatched, Description: "The others."},
		},
	}}
}

type attributeScanner struct {
	sdk.Each
	resource.Watched[map[string]bool]
	names, filter *javaregex.Regexp
	needsAll      bool
}

func newAttributeScanner(c sdk.Config) (sdk.Processor, error) {
	path, badPath := resource.Path("Dictionary File", c.Get("Dictionary File").Text)
	names, badNames := pattern.Optional(c.Get("Attribute Pattern"))
	filter, badFilter := pattern.Optional(c.Get("Dictionary Filter Pattern"))
	if filter != nil && filter.NumGroups() > 1 {
		badFilter = sdk.Invalid("Dictionary Filter Pattern", "may have one capturing group at most")
	}
	p := &attributeScanner{names: names, filter: filter, needsAll: c.Get("Match Criteria").Text == allMustMatch}
	p.Each, p.Host, p.Path, p.Parse = p.scan, c.Host, path, p.parse
	return p, errors.Join(badPath, badNames, badFilter)
}

// dictionaryLines yields the lines that are not empty.
func dictionaryLines(data []byte) (iter.Seq[string], error) {
	text, err := resource.Text(data)
	return strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\r' || r == '\n' }), err
}

func (p *attributeScanner) parse(data []byte) (map[string]bool, error) {
	terms := map[string]bool{}
	lines, err := dictionaryLines(data)
	for line := range lines {
		switch {
		case javatext.IsBlank(line):
		case !utf8.ValidString(line):
			return nil, errors.New("it is not UTF-8, so some terms could never match; save it as UTF-8")
		case p.filter == nil:
			terms[line] = true
		default:
			if match, err := p.filter.MatchWhole([]byte(line), nil); err != nil {
				return nil, fmt.Errorf("the Dictionary Filter Pattern: %w", err)
			} else if term := match[max(len(match)-2, 0):]; match != nil && term[0] >= 0 {
				terms[line[term[0]:term[1]]] = true
			}
		}
	}
	return terms, err
}

func (p *attributeScanner) scan(_ context.Context, _ sdk.Session, ff sdk.FlowFile) (string, error) {
	terms, outcome := p.Current(), p.needsAll
	for name, value := range ff.Attributes() {
		if terms[value] == p.needsAll {
			continue
		}
		if counts, err := p.names.Matches(name); err != nil {
			return "", fmt.Errorf("the Attribute Pattern: %w", err)
		} else if counts {
			outcome = !p.needsAll
			break
		}
	}
	if outcome {
		return matched, nil
	}
	return unmatched, nil
}
