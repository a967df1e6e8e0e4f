package flowfile

import (
	"github.com/runnelhq/runnel/host/store/content"
	"github.com/runnelhq/runnel/host/store/wire"
)

// A FlowFile is written as flags, and then the parts that the flags name. A part
// that is left out is as in the base: the same FlowFile before a step or, lacking
// that, the FlowFile written before it. Its ID is written apart, since a reader
// needs it to find the base.
const (
	hasAttributes = 1 << iota
	hasContent
	hasExtent // else that of the last content written
	hasOffset // else where the last content ended
	hasSize   // else that of the last content
	hasQueued // else one more than the last FlowFile's
	hasTimes
	hasDelay // else no penalty and no retries
)

// Attributes are written as one of these, then as their changes if they are new.
const (
	noAttributes = iota
	baseAttributes
	newLayer
	// lastAttributes plus n is the nth parent of the last attributes written.
	lastAttributes
)

// A change is flags, and then the name and value unless they are the same as in
// the same place of the last layer written.
const (
	sameName = 1 << iota
	sameValue
	deleted
)

// Codec writes or reads a run of FlowFiles, each in terms of those before. The
// zero Codec starts a run.
type Codec struct {
	id         uint64
	queued     int64
	whole      FlowFile // the last that had no base
	attributes *Attributes
	changes    []Change
	content    content.Claim
}

// WriteID writes a FlowFile's ID.
func (c *Codec) WriteID(w *wire.Writer, id uint64) {
	w.Int(int64(id - c.id))
	c.id = id
}

// ReadID reads what WriteID wrote.
func (c *Codec) ReadID(r *wire.Reader) uint64 {
	c.id += uint64(r.Int())
	return c.id
}

func flag(condition bool, bit byte) byte {
	if condition {
		return bit
	}
	return 0
}

// Write writes all of f but its ID. base may be nil.
func (c *Codec) Write(w *wire.Writer, f, base *FlowFile) {
	from := base
	if from == nil {
		from = &c.whole
	}
	flags := flag(f.Attributes != from.Attributes, hasAttributes) |
		flag(f.Queued != c.queued+1, hasQueued) |
		flag(f.Entered != from.Entered || f.LineageStart != from.LineageStart, hasTimes) |
		flag(f.PenalizedUntil != 0 || f.Retries != 0, hasDelay)
	if f.Content != from.Content {
		flags |= hasContent | flag(f.Content.Extent != c.content.Extent, hasExtent) |
			flag(f.Content.Offset != c.content.Offset+c.content.Size, hasOffset) |
			flag(f.Content.Size != c.content.Size, hasSize)
	}
	w.Uint(uint64(flags))
	if flags&hasAttributes != 0 {
		c.writeAttributes(w, f.Attributes, from.Attributes)
		c.attributes = f.Attributes
	}
	if flags&hasContent != 0 {
		c.writeContent(w, f.Content, flags)
	}
	if flags&hasQueued != 0 {
		w.Int(f.Queued - c.queued)
	}
	if flags&hasTimes != 0 {
		w.Int(f.Entered - from.Entered)
		w.Int(f.Entered - f.LineageStart)
	}
	if flags&hasDelay != 0 {
		w.Int(f.PenalizedUntil)
		w.Uint(uint64(f.Retries))
	}
	c.remember(f, base)
}

// Read reads what Write wrote into f, leaving its ID.
func (c *Codec) Read(r *wire.Reader, f, base *FlowFile) {
	from := base
	if from == nil {
		from = &c.whole
	}
	*f = FlowFile{
		ID: f.ID, Attributes: from.Attributes, Content: from.Content,
		Entered: from.Entered, LineageStart: from.LineageStart, Queued: c.queued + 1,
	}
	flags := r.Uint()
	if flags&hasAttributes != 0 {
		f.Attributes = c.readAttributes(r, from.Attributes, 0)
		c.attributes = f.Attributes
	}
	if flags&hasContent != 0 {
		f.Content = c.readContent(r, flags)
	}
	if flags&hasQueued != 0 {
		f.Queued = c.queued + r.Int()
	}
	if flags&hasTimes != 0 {
		f.Entered += r.Int()
		f.LineageStart = f.Entered - r.Int()
	}
	if flags&hasDelay != 0 {
		f.PenalizedUntil, f.Retries = r.Int(), uint32(r.Uint())
	}
	c.remember(f, base)
}

func (c *Codec) remember(f, base *FlowFile) {
	c.queued = f.Queued
	if base == nil {
		c.whole = *f
	}
}

func (c *Codec) writeContent(w *wire.Writer, claim content.Claim, flags byte) {
	if flags&hasExtent != 0 {
		WriteExtent(w, claim.Extent)
	}
	if flags&hasOffset != 0 {
		w.Int(claim.Offset - c.content.Offset)
	}
	if flags&hasSize != 0 {
		w.Uint(uint64(claim.Size))
	}
	c.content = claim
}

func (c *Codec) readContent(r *wire.Reader, flags uint64) content.Claim {
	claim := content.Claim{Extent: c.content.Extent, Offset: c.content.Offset + c.content.Size, Size: c.content.Size}
	if flags&hasExtent != 0 {
		claim.Extent = ReadExtent(r)
	}
	if flags&hasOffset != 0 {
		claim.Offset = c.content.Offset + r.Int()
	}
	if flags&hasSize != 0 {
		claim.Size = int64(r.Uint())
	}
	if claim != (content.Claim{}) && (claim.Extent == nil || claim.Offset < 0 || claim.Size < 0 || claim.Size > claim.Extent.Length-claim.Offset) {
		r.Fail("content lies outside its extent")
		claim = content.Claim{}
	}
	c.content = claim
	return claim
}

// WriteExtent writes where an extent is, or that there is none.
func WriteExtent(w *wire.Writer, extent *content.Extent) {
	if extent == nil {
		w.Uint(0)
		return
	}
	w.Uint(uint64(extent.Segment))
	w.Int(extent.Start)
	w.Int(extent.Length)
}

// ReadExtent reads what WriteExtent wrote.
func ReadExtent(r *wire.Reader) *content.Extent {
	segment := uint32(r.Uint())
	if segment == 0 {
		return nil
	}
	return &content.Extent{Segment: segment, Start: r.Int(), Length: r.Int()}
}

func (c *Codec) writeAttributes(w *wire.Writer, a, base *Attributes) {
	if a == nil {
		w.Uint(noAttributes)
		return
	}
	if a == base {
		w.Uint(baseAttributes)
		return
	}
	for last, code := c.attributes, uint64(lastAttributes); last != nil; last, code = last.parent, code+1 {
		if a == last {
			w.Uint(code)
			return
		}
	}
	w.Uint(newLayer)
	c.writeAttributes(w, a.parent, base)
	w.Uint(uint64(len(a.changes)))
	for i, change := range a.changes {
		var last Change
		if i < len(c.changes) {
			last = c.changes[i]
		}
		w.Uint(uint64(flag(change.Name == last.Name, sameName) | flag(change.Value == last.Value, sameValue) | flag(change.Deleted, deleted)))
		if change.Name != last.Name {
			w.Text(change.Name)
		}
		if change.Value != last.Value {
			w.Text(change.Value)
		}
	}
	c.changes = a.changes
}

func (c *Codec) readAttributes(r *wire.Reader, base *Attributes, depth int) *Attributes {
	switch code := r.Uint(); {
	case code == noAttributes:
		return nil
	case code == baseAttributes:
		return base
	case code == newLayer && depth < maxDepth:
		parent := c.readAttributes(r, base, depth+1)
		return layer(parent, c.readChanges(r))
	case code >= lastAttributes:
		for last := c.attributes; last != nil; last, code = last.parent, code-1 {
			if code == lastAttributes {
				return last
			}
		}
	}
	r.Fail("attributes refer to a layer that is not there")
	return nil
}

func (c *Codec) readChanges(r *wire.Reader) []Change {
	changes := make([]Change, r.Count())
	copy(changes, c.changes)
	for i := range changes {
		flags := r.Uint()
		if flags&sameName == 0 {
			changes[i].Name = r.Text()
		}
		if flags&sameValue == 0 {
			changes[i].Value = r.Text()
		}
		changes[i].Deleted = flags&deleted != 0
	}
	c.changes = changes
	return changes
}

// WriteAll writes FlowFiles that have no bases.
func WriteAll(w *wire.Writer, files []FlowFile) {
	var codec Codec
	w.Uint(uint64(len(files)))
	for i := range files {
		codec.WriteID(w, files[i].ID)
		codec.Write(w, &files[i], nil)
	}
}

// ReadAll reads what WriteAll wrote.
func ReadAll(r *wire.Reader) []FlowFile {
	var codec Codec
	files := make([]FlowFile, r.Count())
	for i := range files {
		files[i].ID = codec.ReadID(r)
		codec.Read(r, &files[i], nil)
	}
	return files
}
