package tree

import (
	"fmt"

	"github.com/runnelhq/runnel/sdk/xml/scan"
)

// Source is the text of a stylesheet or schema.
type Source struct {
	Text []byte
	// Location is what its references are relative to. It is empty for text that
	// was never a file, which is UTF-8 whatever it declares.
	Location string
}

// Loader reads what a reference names, from the Source at base.
type Loader func(reference, base string) (Source, error)

// The limits on one stylesheet or schema, with all that it includes.
const (
	maxSources    = 1000
	maxSourceTree = 256 << 20
)

// Library parses the sources of one stylesheet or schema. It panics with an [*Error].
type Library struct {
	Load Loader

	arena   Arena
	scanner scan.Scanner
	sources map[*Node]Source
}

// Parse gives a source's root element.
func (l *Library) Parse(source Source) *Node {
	if l.sources == nil {
		l.sources = map[*Node]Source{}
		l.arena.Reset(maxSourceTree)
	} else if len(l.sources) >= maxSources {
		Fail("", "more than %d files are included, or one includes itself", maxSources)
	}
	l.scanner.ResetBytes(source.Text, scan.Options{Doctype: scan.ReadDoctype, Decoded: source.Location == ""})
	document, err := l.arena.Parse(&l.scanner, nil)
	if err != nil && len(l.sources) > 0 {
		err = fmt.Errorf("%s: %w", source.Location, err)
	}
	if err != nil {
		panic(&Error{Reason: err.Error(), Cause: err})
	}
	l.sources[document] = source
	return document.Elements()[0]
}

// SourceOf gives the source that a node was parsed from.
func (l *Library) SourceOf(n *Node) Source { return l.sources[n.Root()] }

// Follow loads what a reference at n names.
func (l *Library) Follow(n *Node, reference string) Source {
	source, err := l.Load(reference, l.SourceOf(n).Location)
	if err != nil {
		panic(&Error{Reason: fmt.Sprintf("<%s>: %v", n.Name.Raw, err), Cause: err})
	}
	return source
}
