package xml

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/xml/scan"
	"github.com/runnelhq/runnel/sdk/xml/tree"
	"github.com/runnelhq/runnel/sdk/xml/xpath"
)

// The limits on a FlowFile that is held as a tree.
const (
	maxDocument   = 256 << 20
	maxOutput     = 1 << 30
	maxAttributes = 16 << 20
	maxTime       = 2 * time.Minute
)

func limitsFor(size int) xpath.Limits {
	return xpath.Limits{Memory: int(min(256<<20+32*int64(size), 2<<30-1)), Time: maxTime}
}

// pool keeps one processor's working memory between FlowFiles.
type pool[T any] struct{ idle sync.Pool }

func (p *pool[T]) get() *T {
	if kept, ok := p.idle.Get().(*T); ok {
		return kept
	}
	return new(T)
}

func (p *pool[T]) put(used *T) { p.idle.Put(used) }

// begin reads a FlowFile whole, and readies c for it.
func begin(ctx context.Context, c *xpath.Context, ff sdk.FlowFile) ([]byte, error) {
	content, err := ff.Bytes(maxDocument)
	c.Reset(ctx, limitsFor(len(content)))
	return content, err
}

// stream points a scanner at a FlowFile's content.
func stream(s *scan.Scanner, ff sdk.FlowFile, doctype scan.Doctype) error {
	const small = 64 << 10
	if ff.Size() > small {
		s.Reset(ff.Reader(), scan.Options{Doctype: doctype})
		return nil
	}
	content, err := ff.Bytes(small)
	s.ResetBytes(content, scan.Options{Doctype: doctype})
	return err
}

// countElements reads to the end, and counts the elements at a depth.
func countElements(ctx context.Context, s *scan.Scanner, depth int) (count int64, err error) {
	for tokens := 1; ; tokens++ {
		kind, err := s.Next()
		if err == nil && tokens%4096 == 0 {
			err = ctx.Err()
		}
		if err != nil || kind == scan.EOF {
			return count, err
		} else if kind == scan.Start && s.Depth() == depth {
			count++
		}
	}
}

// settingError reports a query, stylesheet or schema that does not compile.
func settingError(property string, err error) error {
	if failure := (*tree.Error)(nil); errors.As(err, &failure) && failure.Unsupported {
		return sdk.Unsupported(property, "%v", err)
	} else if err != nil {
		return sdk.Invalid(property, "%v", err)
	}
	return nil
}
