package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/runnelhq/runnel/builtin/internal/httpclient"
	"github.com/runnelhq/runnel/builtin/internal/packaging"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/tlscontext"
)

const transactionHeader = "x-nifi-transaction-id"

// posting is FlowFiles on their way to one URL.
type posting struct {
	*poster
	*exchange
	files []sdk.FlowFile
	shown string

	target      *url.URL
	transaction httpclient.Header
	serverName  string
}

// ability is what a server says that it accepts.
type ability struct {
	version      packaging.Version
	gzip, legacy bool
}

// send posts as many of the first FlowFiles as the server takes at once, and gives those.
func (p *posting) send(ctx context.Context) (sent []sdk.FlowFile, err error) {
	if p.target, err = httpclient.ParseURL(p.shown); err != nil {
		return p.files, err
	}
	p.exchange, p.transaction, p.serverName = beginExchange(), httpclient.Header{{Name: transactionHeader, Value: uuid.NewString()}}, "null"
	defer p.end()
	able, err := p.ask(ctx)
	if err != nil {
		return p.files, err
	}
	if sent = p.files; able.version == packaging.V1 {
		sent = sent[:1]
	}
	request, err := p.build(ctx, sent, able)
	if err != nil {
		return sent, err
	}
	response, err := p.exchangeWith(ctx, request)
	if err == nil && response.Status == http.StatusSeeOther {
		response, err = p.confirm(ctx, response)
	}
	if err = cmp.Or(p.fault, err); err == nil && response.Status >= 300 {
		err = fmt.Errorf("%s answered %d %s", p.shown, response.Status, response.Message)
	}
	return sent, err
}

func (p *posting) succeed(s sdk.Session, files []sdk.FlowFile) {
	for _, ff := range files {
		s.Report(ff, sdk.Event{Type: sdk.Send, TransitURI: p.shown, Details: "Remote DN=" + p.serverName})
		s.Transfer(ff, sdk.Success)
	}
}

// exchangeWith gives a response that is closed.
func (p *posting) exchangeWith(ctx context.Context, request httpclient.Request) (*httpclient.Response, error) {
	response, _, err := p.do(ctx, p.exchange, p.sendAsItIs, request)
	if err != nil {
		return nil, err
	}
	p.wait(func() {
		defer response.Close()
		_, _ = io.CopyN(io.Discard, response.Body, smallBody) // only so that the connection can be used again
		if response.Status < 400 {
			err = response.Delivered()
		}
	})
	if response.TLS != nil && len(response.TLS.PeerCertificates) > 0 {
		p.serverName = tlscontext.Name(response.TLS.PeerCertificates[0].RawSubject, tlscontext.NiFi1)
	}
	return response, err
}

func (p *posting) sendAsItIs(ctx context.Context, client *httpclient.Client, request httpclient.Request) (r *httpclient.Response, _ io.Reader, err error) {
	p.wait(func() { r, err = client.Do(ctx, request) })
	return r, nil, err
}

// ask finds out what a server accepts, once.
func (p *posting) ask(ctx context.Context) (able ability, _ error) {
	origin := p.target.Scheme + "://" + p.target.Host
	if known, ok := p.abilities.Load(origin); ok {
		return known.(ability), nil
	}
	request := httpclient.Request{Method: http.MethodHead, URL: p.target}
	if p.packages {
		request.Header = p.transaction
	}
	response, err := p.exchangeWith(ctx, request)
	if err != nil {
		return able, err
	}
	able = ability{version: packaging.V1, legacy: true}
	if header := response.Header.Joined(); response.Status == http.StatusOK {
		able.gzip, able.legacy = slices.Contains(commaList(strings.ToLower(header.Get("Accept-Encoding"))), "gzip"), header.Get(protocolVersion) == ""
		for _, version := range []packaging.Version{packaging.V2, packaging.V3} {
			if slices.Contains(commaList(header.Get("Accept")), packageType(version)) {
				able.version = version
			}
		}
	} else if response.Status != http.StatusMethodNotAllowed && p.packages {
		return able, fmt.Errorf("%s answered %d %s when asked which packages it accepts", p.shown, response.Status, response.Message)
	}
	p.abilities.Store(origin, able)
	return able, nil
}

func packageType(version packaging.Version) string {
	return fmt.Sprint("application/flowfile-v", int(version))
}

func (p *posting) build(ctx context.Context, files []sdk.FlowFile, able ability) (httpclient.Request, error) {
	e, mediaType, compressed := &evaluation{ff: files[0]}, packageType(able.version), p.level > 0 && able.gzip
	var header httpclient.Header
	if !p.packages {
		mediaType, header = cmp.Or(e.trimmed(p.contentType), "application/octet-stream"), p.attributeHeaders(e)
	}
	header = header.With("Content-Type", mediaType).With("x-prefer-acknowledge-uri", "true").With(protocolVersion, "3").With(transactionHeader, p.transaction[0].Value)
	if compressed && p.packages {
		header = header.With("flowfile-gzipped", "true")
	} else if compressed {
		header = header.With("Content-Encoding", "gzip")
	}

	parts := make([]payload, len(files))
	for i, ff := range files {
		parts[i] = payload{content: p.share(ff.Reader()), size: ff.Size()}
		if p.packages {
			parts[i].before, parts[i].after = packaging.Frame(able.version, packagedAttributes(ff, able), ff.Size())
		}
	}
	body := &httpclient.Body{Length: -1, Open: func() io.Reader {
		readers := make([]io.Reader, len(parts))
		for i := range parts {
			readers[i] = parts[i].open()
		}
		var r io.Reader = filling{io.MultiReader(readers...)}
		if compressed {
			r = deflate(r, p.level)
		}
		if p.throttle.perSecond > 0 {
			r = throttledBody{ctx, r, &p.throttle}
		}
		return r
	}}
	if !p.packages && !p.chunked && p.level == 0 {
		if body.Length = files[0].Size(); p.throttle.perSecond == 0 && e.err == nil {
			p.wait(func() { body, e.err = parts[0].prepare() })
		}
	}
	return httpclient.Request{Method: http.MethodPost, URL: p.target, Header: header, Body: body}, e.err
}

func (p *posting) attributeHeaders(e *evaluation) (header httpclient.Header) {
	if p.attributes == nil {
		return nil
	}
	for name, value := range e.ff.Attributes() {
		matches, err := p.attributes.Matches(name)
		if e.err = cmp.Or(e.err, err); matches && name != sdk.ErrorAttribute {
			header = append(header, httpclient.Field{Name: name, Value: value})
		}
	}
	return header
}

func packagedAttributes(ff sdk.FlowFile, able ability) iter.Seq2[string, string] {
	if !able.legacy {
		return ff.Attributes()
	}
	all := maps.Collect(ff.Attributes())
	all["nf.file.name"], all["nf.file.path"] = all[sdk.Filename], all[sdk.Path]
	return maps.All(all)
}

// confirm deletes the hold that ListenHTTP keeps on what it was sent.
func (p *posting) confirm(ctx context.Context, held *httpclient.Response) (*httpclient.Response, error) {
	location := held.Header.Get("Location")
	if location == "" || held.Header.Get("X-Location-Uri-Intent") != "flowfile-hold" {
		return nil, errors.New("the server answered 303, and named no hold")
	}
	// Behind a proxy, the listener's own path need not be the one that was posted to.
	if rest, ok := strings.CutPrefix(location, "/contentListener/"); ok {
		location = rest
	}
	hold, err := p.target.JoinPath("/").Parse(location)
	if err != nil || hold.Host != p.target.Host || hold.Scheme != p.target.Scheme {
		return nil, errors.New("the server named a hold that is not its own")
	}
	return p.exchangeWith(ctx, httpclient.Request{Method: http.MethodDelete, URL: hold, Header: p.transaction})
}

// filling joins small pieces, each of which would be a chunk and a write of its own.
type filling struct{ source io.Reader }

func (f filling) Read(p []byte) (n int, err error) {
	for n < len(p) && err == nil {
		var more int
		more, err = f.source.Read(p[n:])
		n += more
	}
	return n, err
}
