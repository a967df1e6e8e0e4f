package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/runnelhq/runnel/builtin/internal/pattern"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/javaregex"
)

// HandleHTTPResponse declares HandleHttpResponse.
func HandleHTTPResponse() sdk.ProcessorType {
	return sdk.ProcessorType{New: newResponder, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.processors.standard.HandleHttpResponse",
		Bundle:      "nifi-standard-nar",
		Description: "Answers a request that HandleHttpRequest took, with a FlowFile's content. It does so only once that FlowFile is safely on disk.",
		Tags:        []string{"http", "https", "response", "api"},
		Effects:     true,
		Properties: []sdk.Property{
			{Name: "HTTP Status Code", Kind: sdk.NonNegativeInteger, Required: true, Expressions: sdk.FlowFileScope, Description: "From 200 to 999."},
			{Name: contextMapProperty, Service: contextMapAPI, Required: true, Description: "Where the request waits."},
			{Name: "Attributes for HTTP Response", EarlierNames: was("Attributes to add to the HTTP Response (Regex)"), Kind: sdk.Regex,
				Description: "Attributes whose names match become headers."},
		},
		Dynamic: &sdk.DynamicProperty{Name: "A header's name", Description: "Its value. A blank one is not sent.", Expressions: sdk.FlowFileScope},
		Relationships: []sdk.Relationship{
			{Name: sdk.Success, Description: "FlowFiles that were sent."},
			{Name: sdk.Failure, Description: "FlowFiles that were not, as their request was answered already, had expired or had lost its client."},
		},
	}}
}

type responder struct {
	host       sdk.Host
	contexts   *contextMap
	status     sdk.Value
	headers    []sdk.Value
	attributes *javaregex.Regexp
}

func newResponder(c sdk.Config) (sdk.Processor, error) {
	attributes, err := pattern.Optional(c.Get("Attributes for HTTP Response"))
	p := &responder{host: c.Host, contexts: c.Get(contextMapProperty).Service.(*contextMap), status: c.Get("HTTP Status Code"), headers: c.Dynamic, attributes: attributes}
	return sdk.Each(p.process), err
}

func (p *responder) process(ctx context.Context, s sdk.Session, ff sdk.FlowFile) (string, error) {
	if err := p.respond(ctx, ff); err != nil {
		p.host.Log().Error("cannot answer with "+ff.Get(sdk.Filename)+": "+err.Error(), "uuid", ff.Get(sdk.UUID))
		ff.Set(sdk.ErrorAttribute, err.Error())
		return sdk.Failure, nil
	}
	s.Report(ff, sdk.Event{Type: sdk.Send, TransitURI: callURI(ff)})
	return sdk.Success, nil
}

func (p *responder) respond(ctx context.Context, ff sdk.FlowFile) error {
	id, ok := ff.Lookup(contextID)
	if !ok {
		return errors.New("it has no " + contextID)
	}
	status, headers, err := p.head(ff)
	if err != nil {
		return err
	}
	c := p.contexts.take(id)
	if c == nil {
		return errors.New("its request has been answered, or has expired")
	}
	defer close(c.answered)
	sent := c.w.Header()
	sent["Content-Type"] = nil // or one would be guessed, and a user's text could pass for a page
	for _, h := range headers {
		sent.Set(h.name, latin1(h.value))
	}
	sent.Del("Transfer-Encoding")
	sent.Set("Content-Length", strconv.FormatInt(ff.Size(), 10))
	c.w.WriteHeader(status)
	return sendContent(ctx, c.w, ff)
}

func (p *responder) head(ff sdk.FlowFile) (status int, headers []header, _ error) {
	e := &evaluation{ff: ff}
	text := e.exact(p.status)
	status, err := strconv.Atoi(text)
	if e.err == nil && (err != nil || status < 200 || status > 999) {
		return 0, nil, fmt.Errorf("the status %.20q is not a number from 200 to 999", text)
	}
	add := func(name, value string) {
		if strings.TrimSpace(value) != "" {
			headers = append(headers, header{name, value})
		}
	}
	for _, value := range p.headers {
		add(value.Name, e.exact(value))
	}
	if p.attributes != nil {
		for name, value := range ff.Attributes() {
			matches, err := p.attributes.Matches(name)
			if e.err = cmp.Or(e.err, err); matches {
				add(name, value)
			}
		}
	}
	return status, headers, e.err
}

// latin1 writes a header's value as NiFi does, with a blank for what cannot be in one.
func latin1(value string) string {
	encoded := make([]byte, 0, len(value))
	for _, r := range value {
		if r > 0xFF || r < ' ' && r != '\t' || r == 0x7F {
			r = ' '
		}
		encoded = append(encoded, byte(r))
	}
	return string(encoded)
}

// sendContent gives up on a client that does not take a buffer within patience.
func sendContent(ctx context.Context, w http.ResponseWriter, ff sdk.FlowFile) error {
	control, content, buffer := http.NewResponseController(w), ff.Reader(), copyBuffers.Get().(*[32 << 10]byte)
	defer copyBuffers.Put(buffer)
	for left := ff.Size(); ; {
		n, err := io.ReadFull(content, buffer[:min(left, int64(len(buffer)))])
		if err == nil {
			err = control.SetWriteDeadline(time.Now().Add(patience))
		}
		if err == nil {
			_, err = w.Write(buffer[:n])
		}
		if left -= int64(n); errors.Is(err, http.ErrBodyNotAllowed) || err == nil && left == 0 {
			return control.Flush()
		} else if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
	}
}
