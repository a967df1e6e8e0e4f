package merge

import (
	"cmp"
	"context"
	"errors"
	"io"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/runnelhq/runnel/builtin/internal/fragment"
	"github.com/runnelhq/runnel/sdk"
)

const (
	strategyProperty = "Merge Strategy"
	binPacking       = "Bin-Packing Algorithm"
	defragment       = "Defragment"

	attributeStrategy = "Attribute Strategy"
	keepCommon        = "Keep Only Common Attributes"
	keepUnique        = "Keep All Unique Attributes"

	merged   = "merged"
	mimeType = "mime.type"
)

// Content declares MergeContent.
func Content() sdk.ProcessorType {
	packing := sdk.If(strategyProperty, binPacking)
	return sdk.ProcessorType{New: newContentMerger, Descriptor: sdk.Descriptor{
		Type: "org.apache.nifi.processors.standard.MergeContent", Bundle: "nifi-standard-nar", Serial: true, Takes: sdk.AnyNumber,
		Description: "Gathers FlowFiles in bins, and joins each bin into one. FlowFiles in a bin stay in their queue until then, and count toward its back pressure.",
		Tags:        []string{"merge", "concatenate", "tar", "zip", "defragment"},
		Properties: slices.Concat([]sdk.Property{
			{Name: strategyProperty, Default: binPacking, Required: true, Description: "Which FlowFiles belong together.", Allowed: []sdk.Choice{
				{Value: binPacking, Description: "As many as the limits allow."},
				{Value: defragment, Description: "The parts of a split, by fragment.identifier, fragment.index and fragment.count."},
			}},
			{Name: attributeStrategy, Default: keepCommon, Required: true, Description: "Which attributes the result has.", Allowed: []sdk.Choice{
				{Value: keepCommon, Description: "Those that all have, with one value."}, {Value: keepUnique, Description: "Those that have one value wherever they occur."},
			}},
			{Name: "Correlation Attribute Name", Expressions: sdk.FlowFileScope, When: packing, Description: "Gives each value of this attribute bins of its own."},
			{Name: "Minimum Number of Entries", Kind: sdk.PositiveInteger, Default: "1", Required: true, When: packing, Description: "The fewest FlowFiles in a bin."},
			{Name: "Maximum Number of Entries", Kind: sdk.PositiveInteger, Default: "1000", Required: true, When: packing, Description: "The most."},
			{Name: "Minimum Group Size", Kind: sdk.DataSize, Default: "0 B", Required: true, When: packing, Description: "The least content in a bin."},
			{Name: "Maximum Group Size", Kind: sdk.DataSize, When: packing, Description: "The most. A larger FlowFile has a bin to itself."},
			{Name: "Bin Termination Check", Kind: sdk.Predicate, Expressions: sdk.FlowFileScope, When: packing, Description: "A FlowFile for which this is true ends its bin."},
			{Name: "FlowFile Insertion Strategy", Allowed: sdk.Choices(lastInBin, firstInNewBin, isolated), Default: lastInBin, Required: true,
				When: sdk.If("Bin Termination Check"), Description: "Where that FlowFile goes."},
			{Name: "Max Bin Age", Kind: sdk.Duration, Description: "When a bin is merged, however little it has. At least a second."},
			{Name: "Maximum Number of Bins", EarlierNames: []string{"Maximum number of Bins"}, Kind: sdk.PositiveInteger, Default: "5", Required: true,
				Description: "With more bins than this, the oldest is merged as it is."},
		}, formatProperties()),
		Relationships: []sdk.Relationship{
			{Name: merged, Description: "The results."},
			{Name: fragment.Original, Description: "The FlowFiles that went into them."},
			{Name: sdk.Failure, Description: "FlowFiles that could not be merged, such as the parts of a split that lacks some."},
		},
		Writes: []sdk.Attribute{
			{Name: sdk.Filename, Description: "That of a lone FlowFile, or the segment.original.filename, or a number; then .tar, .zip or .pkg."},
			{Name: mimeType, Description: "The format's, or the one that all the FlowFiles have."},
			{Name: "merge.count", Description: "How many FlowFiles the bin had."},
			{Name: "merge.bin.age", Description: "Its age in milliseconds."},
			{Name: "merge.reason", Description: "Why it was merged then."},
			{Name: "merge.uuid", Description: "On an original, the result's uuid."},
		},
	}}
}

type contentMerger struct {
	format               format
	defragments, unique  bool
	segmentsAreFragments bool
	// lastName keeps the numbers that name results apart.
	lastName int64
}

func newContentMerger(c sdk.Config) (sdk.Processor, error) {
	m := &contentMerger{
		format: newFormat(c), defragments: c.Get(strategyProperty).Text == defragment, unique: c.Get(attributeStrategy).Text == keepUnique,
		segmentsAreFragments: c.Dialect == sdk.NiFi1,
	}
	b := newBinner(m.merge)
	b.maxAge, b.maxBins = c.Get("Max Bin Age").Duration().Truncate(time.Second), c.Get("Maximum Number of Bins").Int()
	if c.Get("Max Bin Age").IsSet && b.maxAge == 0 {
		return nil, sdk.Invalid("Max Bin Age", "must be a second or more")
	}
	if m.defragments {
		b.least, b.most, b.identify = amount{math.MaxInt, 0}, amount{math.MaxInt, math.MaxInt64}, m.identifyFragment
		return b, nil
	}
	b.least = amount{c.Get("Minimum Number of Entries").Int(), c.Get("Minimum Group Size").Size()}
	b.most = amount{c.Get("Maximum Number of Entries").Int(), math.MaxInt64}
	if limit := c.Get("Maximum Group Size"); limit.IsSet {
		b.most.bytes = limit.Size()
	}
	b.identify, b.insertion = correlate(c.Get("Correlation Attribute Name"), c.Get("Bin Termination Check")), c.Get("FlowFile Insertion Strategy").Text
	switch {
	case b.least.count > b.most.count:
		return nil, sdk.Invalid("Minimum Number of Entries", "is above the maximum")
	case b.least.bytes > b.most.bytes:
		return nil, sdk.Invalid("Minimum Group Size", "is above the maximum")
	case c.Get(formatProperty).Text == packageV1:
		b.most.count = 1
	}
	return b, nil
}

func correlate(attribute, check sdk.Value) func(sdk.FlowFile) (member, error) {
	return func(ff sdk.FlowFile) (m member, err error) {
		name, nameErr := attribute.Eval(ff)
		ends, endsErr := check.Eval(ff)
		if m.ends = ends == "true"; attribute.IsSet {
			m.group.value, m.group.set = ff.Lookup(name)
		}
		return m, errors.Join(nameErr, endsErr)
	}
}

func (m *contentMerger) merge(ctx context.Context, s sdk.Session, b *bin, files []sdk.FlowFile) error {
	if m.defragments {
		if err := m.order(files, b); err != nil {
			return err
		}
	}
	result := s.Create(files...)
	w := result.Writer()
	left, err := m.format.write(ctx, w, files)
	if err == nil {
		err = w.Close()
	}
	if err != nil {
		s.Remove(result)
		return err
	}
	m.describe(result, b, files)
	id := result.Get(sdk.UUID)
	s.Transfer(result, merged)
	for _, l := range left {
		reject(s, l.cause, s.Clone(l.file))
	}
	for _, ff := range files {
		ff.Set("merge.uuid", id)
		s.Transfer(ff, fragment.Original)
	}
	return nil
}

func (m *contentMerger) describe(result sdk.FlowFile, b *bin, files []sdk.FlowFile) {
	name := result.Get(sdk.Filename)
	if m.unique {
		copyUnique(result, files)
	} else if path, same := common(files, sdk.Path); same {
		result.Set(sdk.Path, path)
	}
	if m.format.named {
		name = m.nameFor(files) + m.format.extension
	}
	shared, _ := common(files, mimeType)
	result.Set(sdk.Filename, name)
	result.Set(mimeType, cmp.Or(m.format.mimeType, shared, "application/octet-stream"))
	result.Set("merge.count", strconv.Itoa(len(files)))
	result.Set("merge.bin.age", strconv.FormatInt(time.Since(b.since).Milliseconds(), 10))
	result.Set("merge.reason", b.reason)
}

func (m *contentMerger) nameFor(files []sdk.FlowFile) string {
	if len(files) == 1 {
		return files[0].Get(sdk.Filename)
	} else if name, split := files[0].Lookup(fragment.OriginalFilename); split {
		return name
	}
	m.lastName = max(m.lastName+1, time.Now().UnixNano())
	return strconv.FormatInt(m.lastName, 10)
}

// common gives an attribute's value, if all have the same.
func common(files []sdk.FlowFile, name string) (string, bool) {
	first, _ := files[0].Lookup(name)
	for _, ff := range files {
		if value, found := ff.Lookup(name); !found || value != first {
			return "", false
		}
	}
	return first, true
}

func copyUnique(to sdk.FlowFile, files []sdk.FlowFile) {
	values, conflicts := map[string]string{}, map[string]bool{}
	for _, ff := range files {
		for name, value := range ff.Attributes() {
			if earlier, seen := values[name]; !seen {
				values[name] = value
			} else if earlier != value {
				conflicts[name] = true
			}
		}
	}
	for name, value := range values {
		if !conflicts[name] {
			to.Set(name, value)
		}
	}
}

// export writes a FlowFile's content. Small content needs no reader of its own.
func export(ctx context.Context, w io.Writer, ff sdk.FlowFile) error {
	const small = 64 << 10
	if ff.Size() > small {
		_, err := io.Copy(w, ff.Reader())
		return cmp.Or(err, ctx.Err())
	}
	content, err := ff.Bytes(small)
	if err == nil {
		_, err = w.Write(content)
	}
	return err
}
