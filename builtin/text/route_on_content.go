package text

import (
	"context"
	"errors"
	"fmt"

	"github.com/runnelhq/runnel/builtin/internal/pattern"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/javaregex"
)

const (
	matchWhole   = "content must match exactly"
	contentRoute = "RouteOnContent.Route"
)

// RouteOnContent declares the processor of that name.
func RouteOnContent() sdk.ProcessorType {
	return sdk.ProcessorType{New: newContentRouter, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.processors.standard.RouteOnContent",
		Bundle:      "nifi-standard-nar",
		Description: "Sends a FlowFile to each relationship whose regular expression its content matches.",
		Tags:        []string{"route", "text", "regex"},
		Properties: []sdk.Property{
			{Name: "Match Requirement", Allowed: sdk.Choices(matchWhole, "content must contain match"), Default: matchWhole, Required: true,
				Description: "Whether all that is searched must match, or any part of it."},
			charsetProperty(),
			{Name: "Content Buffer Size", Kind: sdk.DataSize, Default: "1 MB", Required: true, Description: "How much of the content's beginning is searched."},
		},
		Dynamic: &sdk.DynamicProperty{Name: "A relationship's name", Kind: sdk.AnyText, Expressions: sdk.FlowFileScope, Routes: true,
			Description: "A regular expression. What expressions in it give is plain text."},
		Relationships: []sdk.Relationship{{Name: unmatched, Description: "FlowFiles that match none."}},
		Writes:        []sdk.Attribute{{Name: contentRoute, Description: "The relationship that it went to."}},
	}}
}

type contentRouter struct {
	searched beginning
	names    []string
	patterns []*pattern.Property
	matches  func(*javaregex.Regexp, []byte) (bool, error)
}

func newContentRouter(c sdk.Config) (sdk.Processor, error) {
	searched, err := newBeginning(c, "Content Buffer Size")
	r, problems := &contentRouter{searched: searched, matches: (*javaregex.Regexp).FindBytes}, []error{err}
	if c.Get("Match Requirement").Text == matchWhole {
		r.matches = (*javaregex.Regexp).MatchesBytes
	}
	for _, value := range c.Dynamic {
		p, err := pattern.New(value, javaregex.Quote)
		r.names, r.patterns, problems = append(r.names, value.Name), append(r.patterns, p), append(problems, err)
	}
	return sdk.Each(r.route), errors.Join(problems...)
}

func (r *contentRouter) route(_ context.Context, s sdk.Session, ff sdk.FlowFile) (string, error) {
	var head loan
	defer head.end()
	text, err := r.searched.unmarked(ff, &head)
	if err != nil {
		return "", err
	}
	first := unmatched
	for i, p := range r.patterns {
		re, err := p.For(ff)
		if err != nil {
			return "", err
		}
		switch found, err := r.matches(re, text); {
		case err != nil:
			return "", fmt.Errorf("property %q: %w", r.names[i], err)
		case found && first == unmatched:
			first = r.names[i]
		case found:
			clone := s.Clone(ff)
			clone.Set(contentRoute, r.names[i])
			s.Transfer(clone, r.names[i])
		}
	}
	ff.Set(contentRoute, first)
	return first, nil
}
