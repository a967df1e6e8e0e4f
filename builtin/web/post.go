package web

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/runnelhq/runnel/builtin/internal/packaging"
	"github.com/runnelhq/runnel/sdk"
)

const (
	// A body up to smallBody is read before a session is opened for it.
	smallBody = 64 << 10
	// maxStreaming bounds the others, which each hold a buffer. More wait their turn.
	maxStreaming = 256

	protocolVersion = "X-Nifi-Transfer-Protocol-Version"
)

// upload is one POST on its way to becoming FlowFiles.
type upload struct {
	*listener
	request  *http.Request
	paced    pacedBody
	body     io.Reader
	captured []header
	peer     peer
}

func (l *listener) post(w http.ResponseWriter, r *http.Request) {
	peer, ok := l.admit(w, r)
	if !ok {
		return
	}
	control := http.NewResponseController(w)
	if r.ProtoMajor == 2 {
		_ = control.SetWriteDeadline(time.Time{}) // it would end a long upload's stream
	}
	u := &upload{listener: l, request: r, peer: peer, paced: pacedBody{body: r.Body, control: control, patience: patience}}
	confirmation, err := u.store()
	_ = control.SetWriteDeadline(time.Now().Add(patience)) // a broken connection shows when it is written to
	if err != nil {
		l.reject(w, r.RemoteAddr, err, http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/plain")
	if confirmation == "" {
		w.WriteHeader(l.status)
		return
	}
	w.Header().Set("Location", confirmation)
	w.Header().Set("X-Location-Uri-Intent", "flowfile-hold")
	w.WriteHeader(http.StatusSeeOther)
	_, _ = io.WriteString(w, confirmation)
}

// reject answers a request that was not stored. status is for data that cannot be read.
func (e *endpoint) reject(w http.ResponseWriter, client string, err error, status int) {
	switch {
	case errors.Is(err, sdk.ErrBackPressure):
		refuse(w, http.StatusServiceUnavailable)
		return
	case errors.Is(err, errInflated), errors.Is(err, packaging.ErrTooLarge):
		status = http.StatusRequestEntityTooLarge
	case is[recordError](err):
		status = http.StatusBadRequest
	case errors.Is(err, os.ErrDeadlineExceeded):
		status = http.StatusRequestTimeout
	}
	e.host.Log().Warn("a request was refused", "client", client, "error", err)
	http.Error(w, err.Error(), status)
}

// store returns once the FlowFiles are synced or, if the client is to confirm
// them first, with the path for that.
func (u *upload) store() (confirmation string, err error) {
	r := u.request
	if err := u.captureHeaders(); err != nil {
		return "", err
	}
	u.body = &u.paced
	compressed := u.isTrue("Flowfile-Gzipped") || strings.EqualFold(r.Header.Get("Content-Encoding"), "gzip")
	if compressed {
		if u.body, err = inflate(&u.paced); err != nil {
			return "", err
		}
	}
	if u.throttle.perSecond > 0 {
		u.body = throttledBody{r.Context(), u.body, &u.throttle}
	}

	receive, held := u.receiver(), u.isTrue("X-Prefer-Acknowledge-Uri")
	if receive == nil && !compressed && !held && isSmall(r) {
		return "", withSmallBody(r, u.body, u.storeSmall)
	}
	if receive == nil {
		receive = func(s sdk.Session) error { return u.receiveOne(s, nil, u.body) }
	}
	err = u.whileStreaming(func() error {
		if !held {
			return u.transact(receive)
		}
		id, err := u.holds.open(u.host, receive)
		confirmation = u.path + "/holds/" + id
		return err
	})
	return confirmation, err
}

func (u *upload) isTrue(header string) bool {
	return strings.EqualFold(u.request.Header.Get(header), "true")
}

// transact goes on when the client half-closes its connection, which ends the request's context.
func (u *upload) transact(receive func(sdk.Session) error) error {
	return u.host.Transact(context.WithoutCancel(u.request.Context()), receive)
}

func (u *upload) storeSmall(content []byte) error {
	return u.transact(func(s sdk.Session) error {
		ff := s.Create()
		if err := ff.SetBytes(content); err != nil {
			return err
		}
		u.nameFromHeader(ff)
		u.deliver(s, ff)
		return nil
	})
}

// receiver gives nil for a body that is itself the content.
func (u *upload) receiver() func(sdk.Session) error {
	var version packaging.Version
	switch mediaType := u.request.Header.Get("Content-Type"); {
	case isForm(u.request):
		return u.receiveForm
	case mediaType == "application/flowfile-v3":
		version = packaging.V3
	case mediaType == "application/flowfile-v2":
		version = packaging.V2
	case strings.HasPrefix(mediaType, "application/flowfile"):
		version = packaging.V1
	case u.records != nil:
		return u.receiveRecords
	default:
		return nil
	}
	return func(s sdk.Session) error {
		return packaging.Read(u.body, version, func(attributes map[string]string, content io.Reader) error {
			u.renameLegacy(attributes)
			return u.receiveOne(s, attributes, content)
		})
	}
}

func (u *upload) receiveForm(s sdk.Session) error {
	parts, err := u.readForm(s, u.request, u.body)
	for _, ff := range parts {
		u.deliver(s, ff)
	}
	return err
}

// recordError is a body that is not the records it should be.
type recordError struct{ error }

// receiveRecords stores the body first, as a reader may need to go through it twice.
func (u *upload) receiveRecords(s sdk.Session) error {
	ff := s.Create()
	if err := sdk.Import(ff, u.body); err != nil {
		return err
	}
	out := ff.Writer()
	if _, err := u.records.Copy(ff, out); err != nil {
		return recordError{err}
	}
	if err := out.Close(); err != nil {
		return err
	}
	u.nameFromHeader(ff)
	u.deliver(s, ff)
	return nil
}

// renameLegacy serves senders older than the protocol version header, as NiFi 1 does.
func (u *upload) renameLegacy(attributes map[string]string) {
	if u.dialect != sdk.NiFi1 || u.request.Header.Get(protocolVersion) != "" {
		return
	}
	for old, name := range map[string]string{"nf.file.name": sdk.Filename, "nf.file.path": sdk.Path} {
		if value, ok := attributes[old]; ok {
			attributes[name] = value
			delete(attributes, old)
		}
	}
}

func (u *upload) receiveOne(s sdk.Session, attributes map[string]string, content io.Reader) error {
	ff := s.Create()
	if err := sdk.Import(ff, content); err != nil {
		return err
	}
	for name, value := range attributes {
		if name == "" {
			return errors.New("a packaged attribute has no name")
		}
		ff.Set(name, value)
	}
	if u.dialect == sdk.NiFi1 || strings.TrimSpace(attributes[sdk.Filename]) == "" {
		u.nameFromHeader(ff)
	}
	u.deliver(s, ff)
	return nil
}

func (u *upload) nameFromHeader(ff sdk.FlowFile) {
	if name := u.request.Header.Get("Filename"); name != "" {
		ff.Set(sdk.Filename, headerText(name))
	}
}

// deliver adds what the request tells, and sends the FlowFile on.
func (u *upload) deliver(s sdk.Session, ff sdk.FlowFile) {
	for _, h := range u.captured {
		ff.Set(h.name, h.value)
	}
	client, _, _ := net.SplitHostPort(u.request.RemoteAddr)
	path := u.request.URL.EscapedPath()
	ff.Set("restlistener.remote.source.host", client)
	ff.Set("restlistener.request.uri", path)
	ff.Set("restlistener.remote.user.dn", u.peer.subject)
	ff.Set("restlistener.remote.issuer.dn", u.peer.issuer)
	scheme, details := "http://", "Remote DN=none, Issuer DN=none"
	if u.request.TLS != nil {
		scheme, details = "https://", "Remote DN="+u.peer.subject+", Issuer DN="+u.peer.issuer
	}
	s.Report(ff, sdk.Event{Type: sdk.Receive, TransitURI: scheme + u.request.Host + path, Details: details})
	s.Transfer(ff, sdk.Success)
}
