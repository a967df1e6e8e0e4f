package main

import (
	"errors"
	"net/url"
	"strings"

	"github.com/runnelhq/runnel/sdk"
)

// template is a URL whose expressions cannot choose another resource than their own.
type template struct {
	sdk.Value
	expressions int
}

func newTemplate(value sdk.Value) template {
	t, depth, quote := template{Value: value}, 0, byte(0)
	for i := 0; i < len(value.Text); i++ {
		switch c := value.Text[i]; {
		case quote != 0 && c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case depth > 0 && (c == '"' || c == '\''):
			quote = c
		case c == '{':
			if depth++; depth == 1 && i > 0 && value.Text[i-1] == '$' && value.Expression != nil {
				t.expressions++
			}
		case c == '}':
			depth = max(depth-1, 0)
		}
	}
	return t
}

func (t template) address(ff sdk.FlowFile) (*url.URL, error) {
	// An expression that gives null is not escaped, and so is missing from the count.
	results, unsafe := 0, false
	text, err := t.EvalWith(sdk.Inputs{FlowFile: ff, Escape: func(result string) string {
		results, unsafe = results+1, unsafe || result == "" || result == "." || result == ".."
		return strings.ReplaceAll(url.QueryEscape(result), "+", "%20")
	}})
	if err != nil {
		return nil, err
	} else if unsafe || results < t.expressions {
		return nil, errors.New(`an expression in the URL gives nothing, "." or "..", which would name another resource`)
	}
	address, err := url.Parse(text)
	if err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Host == "" {
		return nil, errors.New("the URL is not a valid http or https address") // quoting it could show a secret
	}
	return address, nil
}
