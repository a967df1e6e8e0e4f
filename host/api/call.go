package api

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"mime"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/labstack/echo/v4"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/audit"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/monitor"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/tenant"
	"github.com/runnelhq/runnel/host/workspace"
)

const maxClientID = 256

// call is one request.
type call struct {
	echo.Context
	server *Server
	who    auth.Identity
	tenant *tenant.Tenant
	live   *tenant.Live

	// view is the flow that the reply tells of.
	view    *workspace.View
	reading *monitor.Reading

	// These spare a large reply from working things out for each component.
	base, now   string
	descriptors map[descriptorKey]jsontext.Value
}

func (c *call) ctx() context.Context { return c.Request().Context() }

func (c *call) see(view *workspace.View) {
	c.view, c.reading, c.now, c.descriptors = view, c.live.Monitor.Read(view), formatTime(time.Now()), nil
}

func (c *call) param(name string) string {
	value := c.Param(name)
	if unescaped, err := url.PathUnescape(value); err == nil && c.Request().URL.RawPath != "" {
		return unescaped
	}
	return value
}

// item finds the item that the path's id names.
func (c *call) item(kinds ...flow.Kind) (*workspace.Item, error) {
	return c.view.Find(c.param("id"), kinds...)
}

// about adapts an answer that is about the path's item.
func about[Out any](kind flow.Kind, answer func(*call, *workspace.Item) (Out, error)) func(*call) (Out, error) {
	return func(c *call) (out Out, err error) {
		item, err := c.item(kind)
		if err != nil {
			return out, err
		}
		return answer(c, item)
	}
}

// aboutWith is about for a route that takes JSON.
func aboutWith[In, Out any](kind flow.Kind, answer func(*call, *workspace.Item, *In) (Out, error)) func(*call, *In) (Out, error) {
	return func(c *call, in *In) (Out, error) {
		return about(kind, func(c *call, item *workspace.Item) (Out, error) { return answer(c, item, in) })(c)
	}
}

// showing is about for an answer that cannot fail.
func showing[Out any](kind flow.Kind, show func(*call, *workspace.Item) Out) func(*call) (Out, error) {
	return about(kind, func(c *call, item *workspace.Item) (Out, error) { return show(c, item), nil })
}

func each[In, Out any](c *call, all []In, show func(*call, In) Out) []Out {
	shown := make([]Out, len(all))
	for i, one := range all {
		shown[i] = show(c, one)
	}
	return shown
}

func (c *call) flag(name string, fallback bool) bool {
	if text := c.QueryParam(name); text != "" {
		return strings.EqualFold(text, "true")
	}
	return fallback
}

func (c *call) number(name string, fallback int64) (int64, error) {
	text := c.QueryParam(name)
	if text == "" {
		return fallback, nil
	}
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil || n < 0 {
		return 0, refusal.Invalid.Errorf("The parameter %s must be a whole number, 0 or more.", name)
	}
	return n, nil
}

// body reads all of the request.
func (c *call) body() ([]byte, error) {
	data, err := io.ReadAll(c.Request().Body)
	return data, refusal.Invalid.Wrap(err)
}

func (c *call) decode(into any) error {
	data, err := c.body()
	if err != nil {
		return err
	}
	// A byte order mark is what Windows' tools save.
	if data = bytes.TrimPrefix(data, []byte("\ufeff")); len(bytes.TrimSpace(data)) == 0 {
		return nil
	}
	err = json.Unmarshal(data, into, dto.Lenient())
	// The library's messages quote the value, which may be a secret.
	if semantic, ok := errors.AsType[*json.SemanticError](err); ok {
		return refusal.Invalid.Errorf("The request has the wrong kind of value at %q.", semantic.JSONPointer)
	} else if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return refusal.Invalid.Errorf("The request is not JSON in UTF-8: see byte %d.", syntax.ByteOffset)
	}
	return refusal.Invalid.Wrap(err)
}

// form reads the parts of a multipart request.
func (c *call) form() (map[string][]byte, error) {
	const maxParts = 100
	reader, err := c.Request().MultipartReader()
	parts := map[string][]byte{}
	for range maxParts {
		if err != nil {
			break
		}
		part, next := reader.NextPart()
		if err = next; err == nil {
			parts[part.FormName()], err = io.ReadAll(part)
		}
	}
	if err == nil || err == io.EOF { //nolint:errorlint // a wrapped one means that the form is cut short
		return parts, nil
	}
	return nil, refusal.Invalid.Errorf("The request is not a whole multipart form: %w", err)
}

// encoding spares the search for repeated names, which no struct or map can have.
func encoding() json.Options {
	return json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
}

func encode(value any) ([]byte, error) { return json.Marshal(value, encoding()) }

func (c *call) reply(status int, value any) error {
	c.Response().Header().Set(echo.HeaderContentType, echo.MIMEApplicationJSON)
	c.Response().WriteHeader(status)
	// The encoder writes a few KB at a time, and a large flow is megabytes.
	buffered := bufio.NewWriterSize(c.Response(), 64<<10)
	return errors.Join(json.MarshalWrite(buffered, value, encoding()), buffered.Flush())
}

// attach serves users' bytes so that a browser saves them, and never runs them.
func (c *call) attach(filename, media string, content io.ReadSeeker) error {
	c.Response().Header().Set(echo.HeaderContentType, media)
	c.Response().Header().Set(echo.HeaderContentDisposition, mime.FormatMediaType("attachment", map[string]string{"filename": filename}))
	http.ServeContent(c.Response(), c.Request(), "", time.Time{}, content)
	return nil
}

// root is the server's address as the client knows it.
func (c *call) root() string {
	if c.base == "" {
		if c.base = map[bool]string{false: "http://", true: "https://"}[c.IsTLS()] + c.Request().Host; c.server.PublicURL != nil {
			c.base = c.server.PublicURL.String()
		}
	}
	return c.base
}

func (c *call) uri(parts ...string) string {
	return c.root() + nifiAPI + "/" + strings.Join(parts, "/")
}

func (c *call) author(revision *dto.RevisionDTO) workspace.Author {
	clientID := c.QueryParam("clientId")
	if revision != nil {
		clientID = cmp.Or(revision.ClientID, clientID)
	}
	return workspace.Author{User: c.who.User, ClientID: clientID[:min(len(clientID), maxClientID)]}
}

// edit changes the flow, and makes the reply tell of the result.
func (c *call) edit(revision *dto.RevisionDTO, change func(*workspace.Draft) error) error {
	var draft *workspace.Draft
	view, err := c.live.Edit(c.author(revision), func(d *workspace.Draft) error { draft = d; return change(d) })
	if err == nil {
		c.see(view)
		c.offerUndo(draft)
	}
	return err
}

// editAt is edit for an item that must be at a revision. It gives the item as it is
// afterwards, or nil if it is gone.
func (c *call) editAt(item *workspace.Item, revision *dto.RevisionDTO, change func(*workspace.Draft) error) (*workspace.Item, error) {
	err := c.edit(revision, func(d *workspace.Draft) error {
		if err := expect(d, item.ID, revision); err != nil {
			return err
		}
		return change(d)
	})
	return c.view.Item(item.ID), err
}

func versionOf(revision *dto.RevisionDTO) (int64, error) {
	if revision == nil || revision.Version == nil {
		return 0, refusal.Invalid.Errorf("Revision must be specified.")
	}
	return *revision.Version, nil
}

func expect(d *workspace.Draft, id string, revision *dto.RevisionDTO) error {
	version, err := versionOf(revision)
	if err == nil {
		_, err = d.Expect(id, version)
	}
	return err
}

// queryRevision reads the revision of a DELETE.
func (c *call) queryRevision() (*dto.RevisionDTO, error) {
	version, err := c.number("version", -1)
	if version < 0 {
		return nil, err
	}
	return &dto.RevisionDTO{Version: &version}, err
}

// record audits something that is not an edit of the flow.
func (c *call) record(action audit.Action) error {
	if c.live == nil {
		c.server.Hub.Log.Info(action.Operation, "user", c.who.User, "of", action.SourceName, "details", action.Details)
		return nil
	}
	action.User = c.who.User
	return c.live.Audit.Record([]audit.Action{action})
}

func missing(what string) error { return refusal.Invalid.Errorf("%s must be specified.", what) }

// assign sets a setting that the request gives.
func assign[T any](setting *T, given *T) {
	if given != nil {
		*setting = *given
	}
}

func assignText[T ~string](setting *T, given string) {
	if given != "" {
		*setting = T(given)
	}
}
