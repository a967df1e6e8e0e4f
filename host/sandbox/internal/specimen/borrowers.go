package specimen

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/guest/http"
	"github.com/runnelhq/runnel/sdk/guest/jsonpath"
	"github.com/runnelhq/runnel/sdk/guest/regex"
)

// Borrowers gives those that use what the host lends, and so run only as a plugin.
func Borrowers() []sdk.ProcessorType {
	needing := func(kind sdk.Grant) func(*sdk.Descriptor) {
		return func(d *sdk.Descriptor) { d.Needs = []sdk.Grant{kind} }
	}
	return []sdk.ProcessorType{
		declare("Regex", nil, each(search)),
		declare("Path", nil, each(selectJSON)),
		declare("Fetch", needing(sdk.Connect), each(fetch)),
		declare("FetchUndeclared", needing(sdk.Environment), each(fetch)),
		declare("Peek", needing(sdk.Environment), newPeek),
		declare("PeekUndeclared", needing(sdk.Connect), newPeek),
	}
}

func search(_ context.Context, _ sdk.Session, ff sdk.FlowFile) (string, error) {
	content, err := ff.Bytes(1 << 20)
	if err != nil {
		return "", err
	}
	pattern, text := regex.Pattern(ff.Get("pattern")), string(content)
	names, err := pattern.GroupNames()
	if err != nil {
		return "", err
	}
	all, err := pattern.ReplaceAll(text, ff.Get("with"))
	if err != nil {
		return "", err
	}
	whole, wholeErr := pattern.Matches(text)
	anywhere, anywhereErr := pattern.FoundIn(text)
	first, firstErr := pattern.ReplaceFirst(text, ff.Get("with"))
	_, found, findErr := pattern.Find(text)
	matches, allErr := pattern.FindAll(text)
	var groups []string
	for _, match := range matches {
		for group := range names {
			start, _ := match.Span(group)
			groups = append(groups, fmt.Sprint(match.Group(group), "@", start))
		}
	}
	ff.Set("seen", fmt.Sprintf("%q %v %v %v %s %v", names, whole, anywhere, found, first, groups))
	return sdk.Success, errors.Join(wholeErr, anywhereErr, firstErr, findErr, allErr, ff.SetBytes([]byte(all)))
}

func selectJSON(_ context.Context, _ sdk.Session, ff sdk.FlowFile) (string, error) {
	path := ff.Get("path to read")
	definite, err := jsonpath.Check(path)
	if err != nil {
		return "", err
	}
	document, err := jsonpath.Open(ff)
	if err != nil {
		return "", err
	}
	text, err := document.Text(path) // Settle closes this one
	if err != nil {
		return "", err
	}
	content, err := ff.Bytes(1 << 20)
	if err == nil {
		document, err = jsonpath.Parse(content)
	}
	if err != nil {
		return "", err
	}
	defer document.Close()
	encoded, err := document.JSON(path)
	return sdk.Success, errors.Join(err, ff.SetBytes(fmt.Appendf(nil, "%v|%s|%s", definite, text, encoded)))
}

// fetch makes the request that the attributes describe, and keeps the response.
func fetch(_ context.Context, _ sdk.Session, ff sdk.FlowFile) (string, error) {
	request := &http.Request{Method: ff.Get("method"), URL: ff.Get("url"), Header: http.Header{}}
	request.Timeout, _ = time.ParseDuration(ff.Get("timeout"))
	for name, value := range ff.Attributes() {
		if name, ok := strings.CutPrefix(name, "header."); ok {
			request.Header.Add(name, value)
		}
	}
	switch ff.Get("body") {
	case "content":
		request.Content = ff
	case "stream":
		request.Body = ff.Reader()
	case "whole":
		content, err := io.ReadAll(ff.Reader())
		if request.Body = strings.NewReader(string(content)); err != nil {
			return "", err
		}
	}
	response, err := http.Do(request)
	if errors.Is(err, sdk.ErrDenied) {
		return "", fmt.Errorf("denied: %w", err)
	} else if err != nil {
		return "", err
	}
	defer response.Body.Close()
	ff.Set("answer", fmt.Sprint(response.StatusCode, " ", response.URL, " ", response.Header.Values("x-seen")))
	if ff.Get("body") == "stream" {
		return sdk.Success, sdk.Import(ff, response.Body)
	}
	return sdk.Success, response.SaveTo(ff)
}

// newPeek looks for a name as a variable, and through an expression.
func newPeek(c sdk.Config) (sdk.Processor, error) {
	return sdk.Each(func(_ context.Context, _ sdk.Session, ff sdk.FlowFile) (string, error) {
		value, ok := c.Host.Getenv(ff.Get("name"))
		expression, err := c.Compile(ff.Get("expression"))
		if err != nil {
			return "", err
		}
		result, err := expression.Eval(sdk.Inputs{FlowFile: ff})
		return sdk.Success, errors.Join(err, ff.SetBytes(fmt.Appendf(nil, "%s|%v|%s", value, ok, result)))
	}), nil
}
