package flowformat_test

import (
	"encoding/xml"
	"slices"
	"strings"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"
)

const null = "\x00null"

type xmlNode struct {
	XMLName    xml.Name
	Attributes []xml.Attr `xml:",any,attr"`
	Text       string     `xml:",chardata"`
	Children   []xmlNode  `xml:",any"`
}

func (n xmlNode) get(name string) string {
	for _, child := range n.members() {
		if child.XMLName.Local == name {
			return child.Text
		}
	}
	return null
}

func (n xmlNode) members() []xmlNode {
	members := slices.Clone(n.Children)
	for _, a := range n.Attributes {
		members = append(members, xmlNode{XMLName: a.Name, Text: a.Value})
	}
	return members
}

func (n xmlNode) all(name string) []xmlNode {
	return slices.DeleteFunc(slices.Clone(n.Children), func(child xmlNode) bool { return child.XMLName.Local != name })
}

// needed has the elements without which NiFi 1.28.1 fails to instantiate a component.
var needed = map[string]string{
	"processors": "position/x position/y name type state config/bulletinLevel config/yieldDuration config/penaltyDuration " +
		"config/concurrentlySchedulableTaskCount config/schedulingPeriod",
	"controllerServices":  "name type properties",
	"inputPorts":          "position/x name state concurrentlySchedulableTaskCount",
	"outputPorts":         "position/x name state concurrentlySchedulableTaskCount",
	"funnels":             "position/x",
	"labels":              "position/x label style",
	"processGroups":       "position/x name contents",
	"remoteProcessGroups": "position/x targetUris communicationsTimeout yieldDuration",
	"connections":         "backPressureObjectThreshold backPressureDataSizeThreshold flowFileExpiration source/type destination/type",
}

// requireNiFiWouldImport checks what NiFi takes for granted in a template.
func requireNiFiWouldImport(t require.TestingT, text string) {
	var template xmlNode
	require.NoError(t, xml.Unmarshal([]byte(text), &template))
	require.Equal(t, "1.3", template.get("encoding-version"), "or NiFi spreads the positions out")
	requireContents(t, template.all("snippet")[0])
}

// requireContents gives the contents' endpoints as NiFi looks them up: by group and ID.
func requireContents(t require.TestingT, contents xmlNode) (ends []string) {
	for kind, paths := range needed {
		for _, component := range contents.all(kind) {
			require.NoError(t, uuid.Validate(component.get("id")))
			ends = append(ends, component.get("parentGroupId")+component.get("id"))
			for path := range strings.FieldsSeq(paths) {
				at := component
				for name := range strings.SplitSeq(path, "/") {
					require.Len(t, at.all(name), 1, "%s of %s", path, kind)
					at = at.all(name)[0]
				}
			}
		}
	}
	reachable := slices.Clone(ends)
	for _, group := range contents.all("processGroups") {
		reachable = append(reachable, requireContents(t, group.all("contents")[0])...)
	}
	for _, remote := range contents.all("remoteProcessGroups") {
		for _, port := range remote.all("contents")[0].Children {
			reachable = append(reachable, remote.get("id")+port.get("id"))
		}
	}
	for _, connection := range contents.all("connections") {
		for _, end := range slices.Concat(connection.all("source"), connection.all("destination")) {
			require.Contains(t, reachable, end.get("groupId")+end.get("id"))
		}
	}
	return ends
}
