package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/guest/http"
	"github.com/runnelhq/runnel/sdk/guest/jsonpath"
)

const (
	urlProperty           = "URL"
	authorizationProperty = "Authorization"
	timeoutProperty       = "Timeout"

	notFound = "not found"
	retry    = "retry"

	reasonAttribute = "enrich.retry.reason"

	maxResponseBytes = 4 << 20
)

func enrichType() sdk.ProcessorType {
	return sdk.ProcessorType{
		Descriptor: sdk.Descriptor{
			Type:        "EnrichOverHTTP",
			Description: "Looks a FlowFile up in an HTTP service, and copies values from the JSON answer to attributes. The content is unchanged.",
			Tags:        []string{"enrich", "lookup", "http", "json"},
			Needs:       []sdk.Grant{sdk.Connect},
			Properties: []sdk.Property{
				{
					Name: urlProperty, Required: true, Expressions: sdk.FlowFileScope,
					Description: "What to GET. The result of each expression is escaped and may not be empty, so write the server's part out or use a parameter.",
				},
				{Name: authorizationProperty, Description: "The header's value, such as a bearer token after the word Bearer.", Sensitive: true},
				{Name: timeoutProperty, Description: "How long to wait for the service.", Kind: sdk.Duration, Default: "10 sec"},
			},
			Dynamic: &sdk.DynamicProperty{Name: "An attribute", Description: "The JSONPath of its value. If that is absent, so is the attribute."},
			Relationships: []sdk.Relationship{
				{Name: sdk.Success, Description: "The FlowFile with its new attributes."},
				{Name: notFound, Description: "The service answered 404."},
				{Name: retry, Description: "The service could not be reached, or answered 408, 429 or 5xx. The FlowFile is penalized."},
				{Name: sdk.Failure, Description: "Any other answer, one that is not JSON or is over 4 MiB, or an address that is not granted."},
			},
			Writes: []sdk.Attribute{{Name: reasonAttribute, Description: "Why it went to retry."}},
		},
		New: newEnrich,
	}
}

type enricher struct {
	url     template
	header  http.Header
	timeout time.Duration
	paths   []sdk.Value
}

func newEnrich(config sdk.Config) (sdk.Processor, error) {
	e := &enricher{newTemplate(config.Get(urlProperty)), http.Header{"Accept": {"application/json"}}, config.Get(timeoutProperty).Duration(), config.Dynamic}
	if authorization := config.Get(authorizationProperty); authorization.IsSet {
		e.header.Set("Authorization", strings.TrimSpace(authorization.Text))
	}
	var problems []error
	if !strings.HasPrefix(e.url.Text, "http://") && !strings.HasPrefix(e.url.Text, "https://") && !strings.HasPrefix(e.url.Text, "#{") {
		problems = append(problems, sdk.Invalid(urlProperty, "must start with http://, https:// or a parameter"))
	}
	for _, path := range e.paths {
		if _, err := jsonpath.Check(path.Text); err != nil {
			problems = append(problems, sdk.Invalid(path.Name, "%v", err))
		}
	}
	return sdk.Each(e.enrich), errors.Join(problems...)
}

func (e *enricher) enrich(_ context.Context, s sdk.Session, ff sdk.FlowFile) (string, error) {
	address, err := e.url.address(ff)
	if err != nil {
		return "", err
	}
	ff.Delete(reasonAttribute)
	status, body, err := e.get(address)
	switch {
	case errors.Is(err, sdk.ErrDenied):
		return "", err
	case err != nil:
		return later(ff, err.Error())
	case status == 408 || status == 429 || status >= 500:
		return later(ff, "the service answered "+strconv.Itoa(status))
	case status == 404:
		return notFound, nil
	case status/100 != 2:
		return "", fmt.Errorf("the service answered %d", status)
	case len(body) > maxResponseBytes:
		return "", errors.New("the answer is over the limit of 4 MiB")
	}
	s.Report(ff, sdk.Event{Type: sdk.RemoteInvocation, TransitURI: address.Scheme + "://" + address.Host + address.EscapedPath()})
	return sdk.Success, e.copyValues(body, ff)
}

func later(ff sdk.FlowFile, reason string) (string, error) {
	ff.Set(reasonAttribute, reason)
	ff.Penalize()
	return retry, nil
}

func (e *enricher) get(address *url.URL) (status int, body []byte, err error) {
	response, err := http.Do(&http.Request{URL: address.String(), Header: e.header, Timeout: e.timeout})
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	body, err = io.ReadAll(io.LimitReader(response.Body, maxResponseBytes+1))
	return response.StatusCode, body, err
}

func (e *enricher) copyValues(body []byte, ff sdk.FlowFile) error {
	document, err := jsonpath.Parse(body)
	if err != nil {
		return fmt.Errorf("the answer: %w", err)
	}
	defer document.Close()
	for _, path := range e.paths {
		if value, err := document.Text(path.Text); errors.Is(err, jsonpath.ErrNotFound) {
			ff.Delete(path.Name)
		} else if err != nil {
			return fmt.Errorf("property %q: %w", path.Name, err)
		} else {
			ff.Set(path.Name, value)
		}
	}
	return nil
}
