package compression

import (
	"context"
	"fmt"
	"io"
)

// Compressed data may always grow to maxInflated, and past that by maxInflation times.
const (
	maxInflated  = 1 << 30
	maxInflation = 200
)

// ErrBomb is the error of an Allowance that is used up.
var ErrBomb = fmt.Errorf("it grows to over %d GB, and over %d times its size", maxInflated>>30, maxInflation)

// Allowance is how much may still come out of some compressed content.
type Allowance struct {
	ctx  context.Context
	left int64
}

// AllowanceFor is for content of a size. It also ends with ctx.
func AllowanceFor(ctx context.Context, size int64) *Allowance {
	return &Allowance{ctx, max(maxInflated, size*maxInflation)}
}

// Spend takes from it.
func (a *Allowance) Spend(bytes int64) error {
	if bytes < 0 || bytes > a.left {
		return ErrBomb
	}
	a.left -= bytes
	return a.ctx.Err()
}

// Limit gives a writer that spends it.
func (a *Allowance) Limit(w io.Writer) io.Writer { return limitedWriter{w, a} }

type limitedWriter struct {
	io.Writer
	allowance *Allowance
}

func (w limitedWriter) Write(data []byte) (int, error) {
	if err := w.allowance.Spend(int64(len(data))); err != nil {
		return 0, err
	}
	return w.Writer.Write(data)
}
