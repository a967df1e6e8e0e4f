package xsd

import (
	"slices"
	"strings"

	"github.com/runnelhq/runnel/sdk/xml/atom"
	"github.com/runnelhq/runnel/sdk/xml/tree"
)

const occurs = " minOccurs maxOccurs"

// ownAttributes are those that each element of a schema may have, besides id. Any other element is a facet.
var ownAttributes = map[string]string{
	"schema":  "targetNamespace version elementFormDefault attributeFormDefault blockDefault finalDefault",
	"include": "schemaLocation", "redefine": "schemaLocation", "import": "namespace schemaLocation",
	"element":     "name ref type default fixed nillable abstract substitutionGroup block final form" + occurs,
	"attribute":   "name ref type default fixed use form",
	"complexType": "name mixed abstract block final", "simpleType": "name final",
	"complexContent": "mixed", "simpleContent": "", "restriction": "base", "extension": "base", "list": "itemType", "union": "memberTypes",
	"group": "name ref" + occurs, "attributeGroup": "name ref", "sequence": occurs, "choice": occurs, "all": occurs,
	"any": "namespace processContents" + occurs, "anyAttribute": "namespace processContents",
	"key": "name", "unique": "name", "keyref": "name refer", "selector": "xpath", "field": "xpath",
	"notation": "name public system", "annotation": "",
}

const truths, forms = "true false 1 0", "qualified unqualified"

var attributeChoices = map[string]string{
	"use": "optional required prohibited", "processContents": "strict lax skip", "nillable": truths, "abstract": truths, "mixed": truths,
	"form": forms, "elementFormDefault": forms, "attributeFormDefault": forms,
}

// checkAttributes refuses a misspelling, which would else leave a rule unchecked.
func (c *compiler) checkAttributes(n *tree.Node) {
	allowed, listed := ownAttributes[n.Name.Local]
	if !listed {
		allowed = "value fixed"
	}
	for a := n.Attributes; a != nil; a = a.Next {
		switch name, choices := a.Name.Local, attributeChoices[a.Name.Local]; {
		case a.Name.Space != "" || name == "id":
		case !slices.Contains(strings.Fields(allowed), name):
			c.fail(n, "<%s> can have no attribute %s", n.Name.Raw, name)
		case choices != "" && !slices.Contains(strings.Fields(choices), atom.Trim(a.Value)):
			c.fail(n, "%s is %.40q, and not one of: %s", name, a.Value, choices)
		}
	}
}
