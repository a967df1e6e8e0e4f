// Package flowxml reads NiFi 1's templates and flow.xml, and writes templates. It
// restates them to and from NiFi's JSON, and leaves their meaning to flowjson.
package flowxml

import (
	"bytes"
	"errors"
	"fmt"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flow/flowjson"
	"github.com/runnelhq/runnel/host/flow/internal/tree"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/javatime"
)

// Read reads a template or a flow.xml.
func Read(data []byte) (*flow.Flow, error) {
	root, err := parse(data)
	if err != nil {
		return nil, err
	}
	switch root.name {
	case "template":
		return decodeTemplate(root)
	case "flowController":
		return decode(root, controller(root))
	}
	return nil, root.Errorf("this is not a NiFi flow: it starts with <%s>, not <template> or <flowController>", root.name)
}

// ReadTemplate reads a template, and nothing else. A timestamp that it cannot make
// out gives the zero Time.
func ReadTemplate(data []byte) (Template, *flow.Flow, error) {
	if len(data) > tree.MaxSize {
		return Template{}, nil, fmt.Errorf("the template is larger than %d MB", tree.MaxSize>>20)
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return Template{}, nil, err
	}
	switch start := bytes.TrimLeft(data, " \t\r\n"); {
	case len(start) == 0:
		return Template{}, nil, errors.New("this is not a NiFi template: it is empty")
	case start[0] == '{':
		return Template{}, nil, errors.New("this is not a NiFi template: it is JSON, as a flow definition is, and a template is XML")
	case start[0] != '<':
		return Template{}, nil, errors.New("this is not a NiFi template: it is not XML")
	}
	root, err := parse(data)
	if err != nil {
		return Template{}, nil, err
	} else if root.name != "template" {
		return Template{}, nil, root.Errorf("this is not a NiFi template: it starts with <%s>, not <template>", root.name)
	}
	f, err := decodeTemplate(root)
	if err != nil {
		return Template{}, nil, err
	}
	return Template{root.textOf("name"), root.textOf("description"), root.textOf("groupId"), parseTimestamp(root.textOf("timestamp"))}, f, nil
}

func parseTimestamp(text string) time.Time {
	if made, err := timestampPattern.Parse(text, javatime.UTC()); err == nil {
		return made.UTC()
	}
	return time.Time{}
}

// timestampPattern knows zones by their abbreviations, which package time does not.
var timestampPattern = javatime.MustCompile("MM/dd/yyyy HH:mm:ss z", javatime.Simple)

func decodeTemplate(root *element) (*flow.Flow, error) {
	if root.child("snippet") == nil {
		return nil, root.Errorf("the template has no <snippet>")
	}
	return decode(root, template(root))
}

func decode(root *element, restated *tree.Node) (*flow.Flow, error) {
	f, err := flowjson.Decode(restated, sdk.NiFi1)
	if err == nil {
		spreadOldLayout(root, f)
	}
	return f, err
}
