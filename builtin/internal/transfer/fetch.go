package transfer

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"log/slog"

	"github.com/runnelhq/runnel/sdk"
)

// The further relationships of processors that fetch.
const (
	NotFound         = "not.found"
	PermissionDenied = "permission.denied"
)

// Fetched is an open file that is to become a FlowFile's content.
type Fetched interface {
	io.ReadCloser
	URI() string
	// Completion checks that the file can be moved or deleted as configured. Unless it
	// gives nil, its result is called once: with true when the content is safely in the flow.
	Completion() (func(stored bool) error, error)
}

// Fetcher replaces FlowFiles' content with that of files.
type Fetcher struct {
	Host sdk.Host
	// NotFoundLevel and DeniedLevel are among the [LogLevels].
	NotFoundLevel, DeniedLevel string
}

// LogLevels lists NiFi's levels for a property.
func LogLevels() []sdk.Choice {
	return sdk.Choices("TRACE", "DEBUG", "INFO", "WARN", "ERROR", "FATAL", "NONE")
}

// Fetch gives the relationship for a FlowFile. open's errors are told apart by
// [fs.ErrNotExist] and [fs.ErrPermission].
func (f *Fetcher) Fetch(ctx context.Context, s sdk.Session, ff sdk.FlowFile, open func() (Fetched, error)) (string, error) {
	file, err := open()
	if err != nil {
		ff.Penalize()
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return f.refuse(ctx, ff, NotFound, f.NotFoundLevel, err), nil
	case errors.Is(err, fs.ErrPermission):
		return f.refuse(ctx, ff, PermissionDenied, f.DeniedLevel, err), nil
	case err != nil:
		return f.refuse(ctx, ff, sdk.Failure, "ERROR", err), nil
	}
	defer file.Close()
	complete, err := file.Completion()
	if err != nil {
		return f.refuse(ctx, ff, sdk.Failure, "ERROR", err), nil
	}
	uri, stored := file.URI(), false
	if complete != nil {
		s.After(func(undone error) {
			if err := complete(stored && undone == nil); err != nil {
				f.Host.Log().Warn("a fetched file stays where it was", "file", uri, "error", err)
			}
		})
	}
	if err := Import(ctx, ff, file); ctx.Err() != nil {
		return "", ctx.Err()
	} else if err != nil {
		ff.Penalize()
		return f.refuse(ctx, ff, sdk.Failure, "ERROR", err), nil
	}
	stored = true
	s.Report(ff, sdk.Event{Type: sdk.Fetch, TransitURI: uri, Details: "Replaced content of FlowFile with contents of " + uri})
	return sdk.Success, nil
}

func (f *Fetcher) refuse(ctx context.Context, ff sdk.FlowFile, relationship, level string, cause error) string {
	levels := map[string]slog.Level{
		"TRACE": slog.LevelDebug - 4, "DEBUG": slog.LevelDebug, "INFO": slog.LevelInfo, "WARN": slog.LevelWarn, "ERROR": slog.LevelError, "FATAL": slog.LevelError,
	}
	if level, logged := levels[level]; logged {
		f.Host.Log().Log(ctx, level, "cannot fetch "+ff.Get(sdk.Filename)+": "+cause.Error(), "uuid", ff.Get(sdk.UUID))
	}
	if relationship == sdk.Failure {
		ff.Set(sdk.ErrorAttribute, cause.Error())
	}
	return relationship
}

// Import is [sdk.Import], which a stop cuts short.
func Import(ctx context.Context, ff sdk.FlowFile, r io.Reader) error {
	return sdk.Import(ff, interruptible{ctx, r})
}

type interruptible struct {
	ctx    context.Context
	source io.Reader
}

func (r interruptible) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.source.Read(p)
}
