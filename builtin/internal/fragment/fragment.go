// Package fragment labels the parts of a split, so that MergeContent can put them together again.
package fragment

import (
	"fmt"
	"strconv"

	"github.com/google/uuid"

	"github.com/runnelhq/runnel/sdk"
)

// The attributes of a part.
const (
	Identifier       = "fragment.identifier"
	Index            = "fragment.index"
	Count            = "fragment.count"
	OriginalFilename = "segment.original.filename"
)

// Original is the relationship of the FlowFile that was split.
const Original = "original"

// OriginalRelationship declares [Original].
func OriginalRelationship() sdk.Relationship {
	return sdk.Relationship{Name: Original, Description: "The FlowFile that was split, with fragment.identifier and fragment.count."}
}

// Writes declares the attributes of parts that are numbered from first.
func Writes(first int) []sdk.Attribute {
	return []sdk.Attribute{
		{Name: Identifier, Description: "A UUID that all the parts of one FlowFile share."},
		{Name: Index, Description: fmt.Sprintf("The part's number, from %d.", first)},
		{Name: Count, Description: "How many parts there are."},
		{Name: OriginalFilename, Description: "The filename of the FlowFile that was split."},
	}
}

// Series makes the parts of one FlowFile, in order. Transfer each before making
// the next, so that a split of any size fits in memory.
type Series struct {
	// Filename is the parts' segment.original.filename, and starts as the parent's filename.
	Filename string

	session sdk.Session
	parent  sdk.FlowFile
	next    int64
}

// Begin starts count parts, numbered from first. It gives the parent the
// identifier and count, which the parts then inherit.
func Begin(s sdk.Session, parent sdk.FlowFile, first int, count int64) Series {
	parent.Set(Identifier, uuid.NewString())
	parent.Set(Count, strconv.FormatInt(count, 10))
	return Series{Filename: parent.Get(sdk.Filename), session: s, parent: parent, next: int64(first)}
}

// Create makes the next part, empty.
func (f *Series) Create() sdk.FlowFile { return f.label(f.session.Create(f.parent)) }

// Slice makes the next part, which shares some of the parent's bytes.
func (f *Series) Slice(offset, length int64) sdk.FlowFile {
	part := f.session.Clone(f.parent)
	if length != part.Size() { // the whole stays a clone in provenance, as in NiFi
		part.Slice(offset, length)
	}
	return f.label(part)
}

func (f *Series) label(part sdk.FlowFile) sdk.FlowFile {
	part.Set(Index, strconv.FormatInt(f.next, 10))
	part.Set(OriginalFilename, f.Filename)
	f.next++
	return part
}
