// Package flowxml reads NiFi 1's XML: templates and flow.xml. It restates them in
// the shape of NiFi's JSON, and leaves their meaning to flowjson.
package flowxml

import (
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flow/flowjson"
	"github.com/runnelhq/runnel/sdk"
)

// Read reads a template or a flow.xml.
func Read(data []byte) (*flow.Flow, error) {
	root, err := parse(data)
	if err != nil {
		return nil, err
	}
	switch {
	case root.name == "template" && root.child("snippet") != nil:
		return flowjson.Decode(template(root), sdk.NiFi1)
	case root.name == "template":
		return nil, root.Errorf("the template has no <snippet>")
	case root.name == "flowController":
		return flowjson.Decode(controller(root), sdk.NiFi1)
	}
	return nil, root.Errorf("this is not a NiFi flow: it starts with <%s>, not <template> or <flowController>", root.name)
}
