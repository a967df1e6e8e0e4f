// Package xslt compiles and runs stylesheets of XSLT 1.0 and 2.0.
package xslt

import (
	"io"

	"github.com/runnelhq/runnel/sdk/javaregex"
	"github.com/runnelhq/runnel/sdk/xml/scan"
	"github.com/runnelhq/runnel/sdk/xml/serial"
	"github.com/runnelhq/runnel/sdk/xml/tree"
	"github.com/runnelhq/runnel/sdk/xml/xpath"
)

// Namespace is that of XSLT.
const Namespace = "http://www.w3.org/1999/XSL/Transform"

type (
	expr    = xpath.Expr
	context = xpath.Context
)

// Stylesheet is a compiled stylesheet, safe for concurrent use.
type Stylesheet struct {
	output  serial.Options
	program xpath.Program
	modes   map[scan.Key]*mode
	spaces  []spaceRule
	load    tree.Loader
}

// Compile compiles a stylesheet, and those that it includes or imports.
func Compile(source tree.Source, load tree.Loader) (_ *Stylesheet, err error) {
	defer tree.Catch(&err)
	c := newCompiler(&Stylesheet{modes: map[scan.Key]*mode{}, load: load})
	c.compile(source)
	return c.Stylesheet, nil
}

// Job is one use of a stylesheet.
type Job struct {
	Document []byte
	// Parameters are by local name, or as {namespace}name.
	Parameters map[string]string
	// Message, if set, hears each xsl:message.
	Message   func(text string)
	Indent    bool
	MaxOutput int
}

// place is what instructions change for those inside them.
type place struct {
	invocation
	current  xpath.Item
	group    group
	searched string
	match    javaregex.Match
}

// run is the state of one Job.
type run struct {
	Job
	place
	indexes   map[indexID]index
	documents map[string]*tree.Node
	locations map[*tree.Node]string // of the documents
	numbered  map[*counter]counted
	messages  int
}

func runOf(c *context) *run { return c.Host.(*run) }

// Transform writes the result of a job. c must have been Reset.
func (s *Stylesheet) Transform(c *context, job Job, w io.Writer) (err error) {
	defer tree.Catch(&err)
	document, err := s.parse(c, job.Document)
	if err != nil {
		return err
	}
	c.Begin(&s.program, document)
	c.Host = &run{Job: job, place: place{invocation: invocation{mode: s.modes[scan.Key{}]}}}
	defer func() { c.Host = nil }()
	result := xpath.Document(xpath.Writer(apply)).First(c).(*tree.Node)
	options := s.output
	options.Indent = job.Indent
	return serial.Write(w, result, &options, job.MaxOutput)
}

type spaceRule struct {
	xpath.Alternative
	precedence int
	strip      bool
}

func (s *Stylesheet) parse(c *context, text []byte) (*tree.Node, error) {
	var strip func(*tree.Node) bool
	if len(s.spaces) > 0 {
		strip = func(n *tree.Node) bool {
			for _, rule := range s.spaces {
				if rule.Matches(c, n) {
					return rule.strip
				}
			}
			return false
		}
	}
	return c.Parse(text, scan.Options{Doctype: scan.ReadDoctype}, strip)
}
