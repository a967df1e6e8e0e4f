package json

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"unicode/utf8"
	"unsafe"

	"github.com/runnelhq/runnel/builtin/internal/resource"
	"github.com/runnelhq/runnel/builtin/internal/scan"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/javatext"
	"github.com/runnelhq/runnel/sdk/jsonpath"
	"github.com/runnelhq/runnel/sdk/jsontree"
)

// maxContent bounds JSON that is in memory whole.
const maxContent = 1 << 30

func maxStringProperty() sdk.Property {
	return sdk.Property{Name: "Max String Length", Kind: sdk.DataSize, Default: "20 MB", Required: true,
		Description: "JSON with a longer string fails."}
}

// syntax says what JSON a processor takes.
type syntax struct {
	maxString int64
	comments  bool
	// ignoresRest allows more after the first value, where that loses nothing.
	ignoresRest bool
	// anyBytes allows strings that are not UTF-8, for a processor that checks those it uses.
	anyBytes bool
}

// workspace is the memory for one FlowFile at a time. Strings from its
// document are the content's own bytes, and must be copied to be kept.
type workspace struct {
	syntax
	doc        jsonpath.Document
	arena      jsontree.Arena
	out, spare []byte
	// transcoded means that offsets in the document are not those of the content.
	transcoded bool
}

// withWorkspace makes a processor that lends handle a workspace.
func withWorkspace(accepted syntax, handle func(context.Context, sdk.Session, sdk.FlowFile, *workspace) (string, error)) sdk.Each {
	pool := sync.Pool{New: func() any { return &workspace{syntax: accepted} }}
	return func(ctx context.Context, s sdk.Session, ff sdk.FlowFile) (string, error) {
		w := pool.Get().(*workspace)
		defer pool.Put(w)
		return handle(ctx, s, ff, w)
	}
}

func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

func (w *workspace) loadContent(ff sdk.FlowFile) error {
	content, err := ff.Bytes(maxContent)
	if err != nil {
		return err
	}
	text := view(content)
	if w.transcoded = bytes.HasPrefix(content, []byte("\xff\xfe")) || bytes.HasPrefix(content, []byte("\xfe\xff")); w.transcoded {
		if text, err = resource.Text(content); err != nil {
			return err
		}
	}
	return w.load(text)
}

var (
	errEmpty   = errors.New("there is no JSON, as the text is empty")
	errNotUTF8 = errors.New("the JSON is not UTF-8; convert it with ConvertCharacterSet")
)

func (w *workspace) load(text string) (err error) {
	if w.comments {
		err = w.doc.LoadCommented(text)
	} else {
		err = w.doc.LoadAny(text)
	}
	switch rest := w.doc.Rest(); {
	case err != nil && javatext.IsBlank(strings.TrimPrefix(text, "\ufeff")):
		return errEmpty
	case !w.anyBytes && !utf8.ValidString(text):
		return errNotUTF8
	case err != nil:
		return err
	case rest != "" && !w.ignoresRest:
		line := 1 + strings.Count(text[:len(text)-len(rest)], "\n")
		return fmt.Errorf("more text follows the JSON value, at line %d; if each line has a value, split them with SplitText", line)
	case int64(len(text)) > w.maxString && int64(w.doc.LongestString()) > w.maxString:
		return fmt.Errorf("a string is longer than the Max String Length of %d", w.maxString)
	}
	return nil
}

// eachLine loads the lines that are not blank in turn, while visit says to go on.
func (w *workspace) eachLine(ctx context.Context, ff sdk.FlowFile, visit func(number, size int) (more bool, err error)) error {
	lines := scan.Lines{Window: scan.Open(ctx, ff)}
	for number, more := 1, true; more; number++ {
		line, _ := lines.Next()
		if len(line) == 0 {
			break
		}
		err := w.load(view(line))
		if err == nil {
			more, err = visit(number, len(line))
		}
		if err != nil && !errors.Is(err, errEmpty) {
			return errors.Join(fmt.Errorf("line %d of the content: %w", number, err), lines.Err())
		}
	}
	return lines.Err()
}

// restyle replaces the output with what style makes of it.
func (w *workspace) restyle(style func(dst, compact []byte) []byte) {
	w.out, w.spare = style(w.spare[:0], w.out), w.out
}

// isInline tells JSON that a property holds from the name of a file.
func isInline(text string) bool {
	text = strings.TrimLeft(text, " \t\r\n\ufeff")
	return text == "" || text[0] == '{' || text[0] == '[' || strings.HasPrefix(text, "/*") || strings.Contains(text, "\n") && strings.HasPrefix(text, "//")
}
