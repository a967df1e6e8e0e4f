package agreement

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/sdk/xml/scan"
	"github.com/runnelhq/runnel/sdk/xml/tree"
	"github.com/runnelhq/runnel/sdk/xml/xpath"
	"github.com/runnelhq/runnel/sdk/xml/xsd"
)

func program(text string) example {
	if text[0] == '2' {
		return example{kind: "xslt", program: stylesheetOf(text), document: "<a/>"}
	}
	return example{kind: "xquery", program: text, document: "<a/>"}
}

const endless = "some $a in 1 to 9999, $b in 1 to 9999, $c in 1 to 9999 satisfies $a = 0"

func TestRunawaysAreStopped(t *testing.T) {
	for text, reason := range map[string]string{
		"declare function local:f() { local:f() }; local:f()":                       "nested too deeply",
		"declare function local:f() { try { local:f() } catch * { 1 } }; local:f()": "nested too deeply",
		"declare function local:f($s) { local:f($s || $s) }; local:f('a')":          "more than 32 MB",
		"declare function local:f($s) { local:f(($s, $s)) }; local:f(1)":            "sequences hold more than",
		"declare function local:f($e) { local:f(<a>{$e, $e}</a>) }; local:f(/)":     "more than 32 MB",
		"declare function local:f($n) { local:f($n * $n) }; local:f(3)":             "more than 10000 digits",
		"count(1 to 9999999999)":                                                             "sequences hold more than",
		"(" + strings.Repeat("(", 1000):                                                      "nested too deeply",
		`2 §<x:apply-templates select="."/>`:                                                 "nested too deeply",
		`2 §<x:for-each select="1 to 200000">0123456789</x:for-each>`:                        "the output is over 1 MB",
		`2 <x:attribute-set name="s" use-attribute-sets="s"/>§<a x:use-attribute-sets="s"/>`: "nested too deeply",
		`2 §<x:copy-of select="document(concat('..', '/shop.xml'))"/>`:                       "must stay in the stylesheet's directory",
		`2 <x:key name="k" match="*" use="key('k', 1)"/>§<x:value-of select="key('k', 1)"/>`: "depends on itself",
	} {
		_, err := answer(program(text), xpath.Limits{Memory: 32 << 20, Time: time.Minute})
		require.ErrorContains(t, err, reason, text)
	}
	_, err := answer(program(endless), xpath.Limits{Memory: 32 << 20, Time: time.Millisecond})
	require.ErrorContains(t, err, "took more than 1ms")
}

func TestAStopEndsAnEvaluation(t *testing.T) {
	ctx, stop := context.WithCancel(context.Background())
	stop()
	var c xpath.Context
	c.Reset(ctx, roomy)
	_, err := query(&c, program(endless))
	require.ErrorIs(t, err, context.Canceled)
}

func TestWhatIsLackedIsNamed(t *testing.T) {
	for text, name := range map[string]string{
		"map { 1: 2 }": "a map or array", "function($a) { 1 }": "a function as a value", "unparsed-text('a')": "unparsed-text()",
		"(1 instance of xs:int)": "xs:int", "import module namespace a = 'a'; 1": "import module", "compare('a', 'b', 'urn:c')": "urn:c",
		`2 §<x:result-document/>`: "xsl:result-document", `2 §<x:if test="1" use-when="0"/>`: "use-when",
		`2 §<x:value-of xmlns:j="java:java.lang.Math" select="j:random()"/>`: "random",
	} {
		_, err := answer(program(text), roomy)
		var failure *tree.Error
		require.ErrorAs(t, err, &failure, text)
		require.True(t, failure.Unsupported, "%s: %v", text, err)
		require.ErrorContains(t, err, name)
	}
}

func TestLargeCountsAreExact(t *testing.T) {
	const most = 60_000 // enough for the validator to forget its states on the way
	e := schemaExamples(`<sequence maxOccurs="60000"><element name="a"/><element name="b"/></sequence> § ∅`)[0]
	schema, err := xsd.Compile(tree.Source{Text: []byte(e.program)}, load)
	require.NoError(t, err)
	validator, s := schema.NewValidator(), &scan.Scanner{}
	for _, count := range []int{most, most + 1, 1} {
		s.ResetBytes([]byte("<r>"+strings.Repeat("<a/><b/>", count)+"</r>"), scan.Options{})
		require.Equal(t, count <= most, validator.Validate(context.Background(), s) == nil, count)
	}
}

func TestUnparsedEntitiesAreAsWritten(t *testing.T) {
	e := program(`2 <x:output method="text"/>§<x:value-of select="unparsed-entity-uri('e'), unparsed-entity-public-id('e'), unparsed-entity-uri('z')" separator="|"/>`)
	e.document = `<!DOCTYPE a [<!ENTITY e PUBLIC "-//E" "e.gif" NDATA gif>]><a/>`
	got, err := answer(e, roomy)
	require.NoError(t, err)
	require.Equal(t, "e.gif|-//E|", got)
}

// With work that grew as the square of the rows, each of these would need five billion steps.
func TestLoopsOverRowsAreLinear(t *testing.T) {
	const rows = 100_000
	for body, want := range map[string]string{
		"count(following-sibling::o[position() < 3])": fmt.Sprint(2*rows - 3),
		"(//o)[1]/@n": fmt.Sprint(rows), "sum(/r/o/@n) idiv count(//o)": fmt.Sprint(rows),
	} {
		e := program("string(xs:integer(sum(/r/o ! (" + body + "))))")
		e.document = "<r>" + strings.Repeat(`<o n="1"/>`, rows) + "</r>"
		got, err := answer(e, xpath.Limits{Memory: 256 << 20, Time: time.Minute})
		require.NoError(t, err, body)
		require.Contains(t, got, want, body)
	}
}
