package transfer

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/record"
)

// Entry is a listed file.
type Entry struct {
	// Path names it, and no other file in any listing.
	Path string
	fs.FileInfo
}

// Source is a place whose files can be listed.
type Source interface {
	// Open starts one listing.
	Open(ctx context.Context) (Listing, error)
}

// Listing is one look at a [Source].
type Listing interface {
	// Walk visits the files that pass the filters as of now.
	Walk(ctx context.Context, now time.Time, visit func(Entry)) error
	// Describe gives a file's attributes. With false the file is left for a later listing.
	Describe(e Entry, set func(name, value string)) bool
	// Record is Describe for a Record Writer.
	Record(e Entry) (*record.Record, bool)
	// Incomplete says that an error which may pass has kept some file out.
	Incomplete() bool
	Close()
}

const (
	strategyProperty  = "Listing Strategy"
	precisionProperty = "Target System Timestamp Precision"
	windowProperty    = "Entity Tracking Time Window"
	initialProperty   = "Entity Tracking Initial Listing Target"
)

// ListProperties declares the settings of a [Lister].
func ListProperties() []sdk.Property {
	const cacheAPI = "org.apache.nifi.distributed.cache.client.DistributedMapCacheClient"
	return []sdk.Property{
		{Name: strategyProperty, EarlierNames: []string{"listing-strategy"}, Default: "timestamps", Required: true,
			Description: "How it knows what it has listed.", Allowed: []sdk.Choice{
				{Value: "timestamps", Description: "It lists what is at least as new as the newest file so far."},
				{Value: "entities", Description: "It lists whatever is new or changed within a time window."},
				{Value: "none", Description: "It lists everything each time."},
			}},
		{Name: "Record Writer", EarlierNames: []string{"record-writer"}, Service: record.WriterFactoryAPI,
			Description: "Writes each listing as one FlowFile of records."},
		{Name: precisionProperty, EarlierNames: []string{"target-system-timestamp-precision"}, Default: "auto-detect", Required: true,
			Allowed:     sdk.Choices("auto-detect", "millis", "seconds", "minutes"),
			Description: "How fine the files' times are. Under timestamps, a file waits until its time can no longer be that of a later change."},
		{Name: windowProperty, EarlierNames: []string{"et-time-window"}, Kind: sdk.Duration, Default: "3 hours", Expressions: sdk.EnvironmentScope,
			Description: "Under entities, how old a new file's time may be."},
		{Name: initialProperty, EarlierNames: []string{"et-initial-listing-target"}, Default: "all", Allowed: sdk.Choices("window", "all"),
			Description: "Under entities, whether the first listing has files from before the window."},
		{Name: "Entity Tracking State Cache", EarlierNames: []string{"et-state-cache"}, Service: cacheAPI, Ignored: true,
			Description: "Not needed: listed files are kept in the processor's state."},
		{Name: "Entity Tracking Node Identifier", EarlierNames: []string{"et-node-identifier"}, Default: "${hostname()}",
			Expressions: sdk.EnvironmentScope, Ignored: true, Description: "Not needed: each node has its own state."},
		{Name: "Distributed Cache Service", Service: cacheAPI, Ignored: true, Description: "Where NiFi once kept its state."},
	}
}

// Lister is a processor that makes FlowFiles of what is new in a [Source].
type Lister struct {
	source  Source
	scope   sdk.StateScope
	tracker tracker
	writers record.WriterFactory
}

// NewLister reads the [ListProperties]. It starts afresh when one of the defining properties changes.
func NewLister(c sdk.Config, source Source, filter *Filter, scope sdk.StateScope, defining ...string) *Lister {
	l := &Lister{source: source, scope: scope, tracker: tracker{
		strategy: c.Get(strategyProperty).Text, precision: c.Get(precisionProperty).Text, minAge: filter.minAge,
		window: c.Get(windowProperty).Duration(), startsInWindow: c.Get(initialProperty).Text == "window",
		settings: Fingerprint(c, defining...),
	}}
	l.writers, _ = c.Get("Record Writer").Service.(record.WriterFactory)
	return l
}

// Trigger makes one listing.
func (l *Lister) Trigger(ctx context.Context, s sdk.Session) error {
	listing, err := l.source.Open(ctx)
	if err != nil {
		return err
	}
	defer listing.Close()
	r := l.tracker.begin(s.State(l.scope), time.Now())
	if err := listing.Walk(ctx, r.now, r.consider); err != nil {
		return err
	}
	entries := r.ripe()
	slices.SortFunc(entries, func(a, b Entry) int { return cmp.Or(a.ModTime().Compare(b.ModTime()), strings.Compare(a.Path, b.Path)) })
	if l.writers == nil {
		entries = emitEach(ctx, s, listing, entries)
	} else if entries, err = l.emitRecords(ctx, s, listing, entries); err != nil {
		return fmt.Errorf("the listing cannot be written: %w", err)
	}
	if r.remember(entries, listing.Incomplete()); len(entries) == 0 {
		s.Yield()
	}
	return ctx.Err()
}

func emitEach(ctx context.Context, s sdk.Session, listing Listing, entries []Entry) (emitted []Entry) {
	var ff sdk.FlowFile
	set := func(name, value string) {
		if ff == nil {
			ff = s.Create()
		}
		ff.Set(name, value)
	}
	emitted = entries[:0]
	for _, e := range entries {
		if ff = nil; ctx.Err() == nil && listing.Describe(e, set) {
			s.Transfer(ff, sdk.Success)
			emitted = append(emitted, e)
		}
	}
	return emitted
}

func (l *Lister) emitRecords(ctx context.Context, s sdk.Session, listing Listing, entries []Entry) (written []Entry, err error) {
	var writer record.Writer
	ff := s.Create()
	out := ff.Writer()
	for _, e := range entries {
		r, ok := listing.Record(e)
		if !ok {
			continue
		}
		if writer == nil {
			if writer, err = l.writers.NewWriter(ff, r.Schema, out); err != nil {
				return nil, err
			}
		}
		if err := cmp.Or(writer.Write(r), ctx.Err()); err != nil {
			return nil, err
		}
		written = append(written, e)
	}
	if writer == nil {
		s.Remove(ff)
		return nil, nil
	}
	attributes, err := writer.Finish()
	if err = cmp.Or(err, out.Close()); err != nil {
		return nil, err
	}
	for name, value := range attributes {
		ff.Set(name, value)
	}
	ff.Set("record.count", strconv.Itoa(len(written)))
	s.Transfer(ff, sdk.Success)
	return written, nil
}

// FileSchema is the schema of listings of files. Its fields are filename, path,
// directory, size, lastModified, permissions, owner and group.
func FileSchema() *record.Schema {
	schema := new(record.Schema)
	kinds := map[string]record.Kind{"directory": record.Boolean, "size": record.Long, "lastModified": record.Timestamp}
	for i, name := range []string{"filename", "path", "directory", "size", "lastModified", "permissions", "owner", "group"} {
		_ = schema.Add(record.Field{Name: name, Type: record.Type{Kind: cmp.Or(kinds[name], record.String)}, Nullable: i > 4}) // the names differ
	}
	return schema
}
