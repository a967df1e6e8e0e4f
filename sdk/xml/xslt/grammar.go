package xslt

import (
	"slices"
	"strings"

	"github.com/runnelhq/runnel/sdk/xml/tree"
	"github.com/runnelhq/runnel/sdk/xml/xpath"
)

// grammar lists the attributes that Runnel honours, by element. A "!" marks one that is required.
var grammar = map[string]string{
	"stylesheet": "version! id input-type-annotations", "transform": "version! id input-type-annotations",
	"template": "match name priority mode as", "function": "name! as override", "key": "name! match! use", "mode": "name on-no-match",
	"variable": "name! select as", "param": "name! select as required tunnel", "with-param": "name! select as tunnel",
	"attribute-set": "name! use-attribute-sets", "strip-space": "elements!", "preserve-space": "elements!",
	"namespace-alias": "stylesheet-prefix! result-prefix!", "character-map": "name! use-character-maps", "output-character": "character! string!",
	"decimal-format": "name decimal-separator grouping-separator infinity minus-sign NaN percent per-mille zero-digit digit pattern-separator",
	"output": "name method byte-order-mark cdata-section-elements doctype-public doctype-system encoding escape-uri-attributes html-version " +
		"include-content-type indent media-type omit-xml-declaration standalone use-character-maps suppress-indentation",

	"apply-templates": "select mode", "call-template": "name!", "apply-imports": "", "next-match": "",
	"for-each": "select!", "perform-sort": "select", "sort": "select lang order data-type case-order stable collation",
	"for-each-group": "select! group-by group-adjacent group-starting-with group-ending-with collation",
	"if":             "test!", "choose": "", "when": "test!", "otherwise": "", "sequence": "select", "fallback": "", "message": "select terminate",
	"analyze-string": "select! regex! flags", "matching-substring": "", "non-matching-substring": "",
	"text": "disable-output-escaping", "value-of": "select separator disable-output-escaping",
	"element": "name! namespace use-attribute-sets validation", "attribute": "name! namespace select separator validation",
	"comment": "select", "processing-instruction": "name! select", "namespace": "name! select", "document": "validation",
	"copy": "use-attribute-sets copy-namespaces validation", "copy-of": "select! copy-namespaces validation",
	"number": "value select level count from format lang letter-value ordinal grouping-separator grouping-size",
}

var (
	everywhere = strings.Fields("version exclude-result-prefixes extension-element-prefixes xpath-default-namespace expand-text default-collation default-validation")
	// lackedElements and lackedAttributes are XSLT's, and not Runnel's.
	lackedElements = strings.Fields(`result-document import-schema iterate try evaluate merge fork map map-entry accumulator assert on-empty
		on-non-empty where-populated source-document use-package global-context-item context-item`)
	lackedAttributes = strings.Fields(`use-when default-mode type inherit-namespaces normalization-form undeclare-prefixes item-separator composite
		static start-at streamable visibility exponent-separator error-code build-tree on-multiple-match warning-on-no-match cache select collation`)
)

// check holds an element of XSLT's to the grammar, so that nothing is silently ignored.
func (c *compiler) check(n *tree.Node) {
	c.at = n
	attributes, known := grammar[n.Name.Local]
	if slices.Contains(lackedElements, n.Name.Local) {
		tree.Lack("xsl:%s", n.Name.Local)
	} else if !known {
		tree.Fail("XTSE0010", "XSLT has no such element")
	}
	allowed := strings.Fields(attributes)
	for i, name := range allowed {
		if allowed[i] = strings.TrimSuffix(name, "!"); allowed[i] != name && !n.Has(allowed[i]) {
			tree.Fail("XTSE0010", "the attribute %s is missing", allowed[i])
		}
	}
	for a := n.Attributes; a != nil; a = a.Next {
		if a.Name.Space == "" {
			checkAttribute(a, allowed)
		}
	}
}

func checkAttribute(a *tree.Node, allowed []string) {
	switch name := a.Name.Local; {
	case name == "inherit-namespaces" && a.Value == "yes":
	case strings.HasSuffix(name, "validation") && a.Value != "strip" && a.Value != "preserve":
		tree.Lack("validation against a schema")
	case name == "default-collation" || name == "collation" && !isXSL(a.Parent, "sort"):
		xpath.RequireCodepoints(a.Value)
	case slices.Contains(allowed, name) || slices.Contains(everywhere, name):
	case slices.Contains(lackedAttributes, name) || name[0] == '_':
		tree.Lack("the attribute %s", name)
	case version(a.Parent) <= 3:
		tree.Fail("XTSE0090", "it cannot have the attribute %s", name)
	}
}
