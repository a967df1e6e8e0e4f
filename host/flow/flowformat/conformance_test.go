//go:build conformance

package flowformat_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/runnelhq/runnel/host/flow/flowformat"
	"github.com/runnelhq/runnel/host/flow/flowxml"
	"github.com/runnelhq/runnel/host/flowdiff"
)

func TestPublishedFlowsSurviveConversion(t *testing.T) {
	corpus := os.Getenv("RUNNEL_CORPUS")
	require.NotEmpty(t, corpus, "RUNNEL_CORPUS must name the corpus")
	flows, templates, settings := 0, 0, 0
	require.NoError(t, filepath.WalkDir(filepath.Join(corpus, "flows"), func(path string, _ fs.DirEntry, err error) error {
		if !slices.Contains([]string{".xml", ".json", ".snapshot", ".gz"}, filepath.Ext(path)) {
			return err
		}
		flows++
		t.Run(filepath.Base(path), func(t *testing.T) {
			f, err := flowformat.ReadFile(path)
			require.NoError(t, err)
			asYAML, asJSON := requireRoundTrips(t, f)
			require.Equal(t, asJSON, toJSON(t, read(t, asYAML)), "the YAML holds all that the JSON does")

			original := parseGeneric(t, contentOf(t, path))
			settings += requireSettings(t, original, parseGeneric(t, []byte(asJSON)))
			requireInYAML(t, original, asYAML)
			require.Empty(t, flowdiff.Compare(f, read(t, asJSON), nil))

			if template, same, err := flowxml.ReadTemplate(contentOf(t, path)); err == nil {
				templates++
				require.Equal(t, f, same)
				require.Equal(t, f.Extra["timestamp"] == nil, template.Time.IsZero())
				asXML := requireTemplateRoundTrip(t, template, f)
				requireNiFiWouldImport(t, asXML)
				settings += requireSettings(t, original, parseGeneric(t, []byte(toJSON(t, read(t, asXML)))))
			}
		})
		return err
	}))
	require.Equal(t, 178, flows)
	require.Equal(t, 104, templates)
	t.Logf("%d flows, %d settings compared", flows, settings)
}

func contentOf(t *testing.T, path string) []byte {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	if filepath.Ext(path) == ".gz" {
		r, err := gzip.NewReader(bytes.NewReader(data))
		require.NoError(t, err)
		data, err = io.ReadAll(r)
		require.NoError(t, err)
	}
	return data
}

// notSettings are the paths that need not be found in a result.
var notSettings = regexp.MustCompile(`^(` + strings.Join([]string{
	// The file's encoding, and what follows from where a component stands.
	`encoding-version|(header|encodingVersion)/.*|componentType|parentGroupId|groupIdentifier|parent/.*`,
	// A connection's copy of what its ends say themselves.
	`(source|destination)/(name|comments|groupId|instanceIdentifier|versionedComponentId)`,
	// The state of a running NiFi.
	`validationErrors|referencingComponents/.*|loadBalanceStatus|connected|exists|targetRunning`,
	`(running|stopped|invalid|disabled|.*Port)Count`,
	// Facts about a type.
	`supports[A-Za-z]+|persistsState|executionNodeRestricted|default(ConcurrentTasks|SchedulingPeriod)/.*`,
	`propertyDescriptors/(?s:.*)/(name|displayName|dynamic|resourceDefinition/.*|listenPortDefinition/.*|identifiesControllerService)`,
}, "|") + `)$`)

// xmlNames gives the JSON paths of XML's settings.
var xmlNames = map[string]string{
	"id": "identifier", "class": "type", "comment": "comments", "state": "scheduledState", "value": "label",
	"maxConcurrentTasks": "concurrentlySchedulableTaskCount", "penalizationPeriod": "penaltyDuration", "yieldPeriod": "yieldDuration",
	"flowfileConcurrency": "flowFileConcurrency", "flowfileOutboundPolicy": "flowFileOutboundPolicy", "targetUri": "targetUris",
	"maxWorkQueueSize": "backPressureObjectThreshold", "maxWorkQueueDataSize": "backPressureDataSizeThreshold",
	"relationship": "selectedRelationships", "autoTerminatedRelationship": "autoTerminatedRelationships",
	"queuePrioritizerClass": "prioritizers", "loadBalancePartitionAttribute": "partitioningAttribute",
	"sourceId": "source/id", "sourceType": "source/type", "sourceGroupId": "source/groupId",
	"destinationId": "destination/id", "destinationType": "destination/type", "destinationGroupId": "destination/groupId",
	"bendPoints/bendPoint/x": "bends/x", "bendPoints/bendPoint/y": "bends/y", "size/width": "width", "size/height": "height",
}

type setting struct{ path, value string }

// part is a component, a parameter or its context, or the file around them.
type part struct {
	kind     string
	settings []setting
}

func (p *part) add(path, value string) { p.settings = append(p.settings, setting{path, value}) }

func (p *part) get(path string) string {
	if i := slices.IndexFunc(p.settings, func(s setting) bool { return s.path == path }); i >= 0 {
		return p.settings[i].value
	}
	return ""
}

type parts map[string][]*part

func (all parts) start(kind string) *part {
	p := &part{kind: kind}
	all[kind] = append(all[kind], p)
	return p
}

func kindOf(key string) string {
	switch key = strings.TrimSuffix(key, "s"); key {
	case "flowContent", "rootGroup":
		return "processGroup"
	case "processor", "controllerService", "connection", "inputPort", "outputPort", "funnel", "label",
		"processGroup", "remoteProcessGroup", "parameterContext", "parameter":
		return key
	}
	return ""
}

func parseGeneric(t *testing.T, data []byte) parts {
	all := parts{}
	file := all.start("file")
	if bytes.HasPrefix(data, []byte("<")) {
		var root xmlNode
		require.NoError(t, xml.Unmarshal(data, &root))
		if all.addXML(file, "", root); file.get("encoding-version") == "" {
			all.spread()
		}
	} else {
		var root any
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.UseNumber()
		require.NoError(t, decoder.Decode(&root))
		all.addJSON(file, "", root)
	}
	return all
}

// spread moves things as NiFi's PositionScaler does for a file from before 1.0.
func (all parts) spread() {
	factors := map[string]float64{"position/x": 1.5, "bends/x": 1.5, "width": 1.5, "position/y": 1.34, "bends/y": 1.34, "height": 1.34}
	for _, p := range slices.Concat(slices.Collect(maps.Values(all))...) {
		for i, s := range p.settings {
			if n, _ := strconv.ParseFloat(s.value, 64); n*factors[s.path] != 0 {
				p.settings[i].value = fmt.Sprint(n * factors[s.path])
			}
		}
	}
}

func join(path, key string) string { return strings.TrimPrefix(path+"/"+key, "/") }

func (all parts) addJSON(p *part, path string, value any) {
	switch value := value.(type) {
	case nil:
		p.add(path, null)
	case []any:
		for _, item := range value {
			all.addJSON(p, path, item)
		}
	case map[string]any:
		if path == "parameterContexts" && value["name"] == nil {
			for _, context := range value {
				all.addJSON(p, path, context)
			}
			return
		}
		if kind := kindOf(path); kind != "" {
			p, path = all.start(kind), ""
		} else if path == "content" || path == "flowSnapshot" {
			path = ""
		}
		for key, member := range value {
			all.addJSON(p, join(path, key), member)
		}
	default:
		p.add(path, fmt.Sprint(value))
	}
}

func (all parts) addXML(p *part, path string, n xmlNode) {
	for _, child := range n.members() {
		name := child.XMLName.Local
		switch own := join(path, name); {
		case own == "snippet":
			root := all.start("processGroup")
			root.settings = []setting{{"name", n.get("name")}, {"comments", n.get("description")}, {"identifier", n.get("groupId")}}
			all.addXML(root, "", child)
		case n.XMLName.Local == "template" && (name == "name" || name == "description" || name == "groupId"):
		case own == "config" || own == "contents":
			all.addXML(p, "", child)
		case own == "template":
			all["file"][0].add("templates", child.get("name"))
		case kindOf(own) != "" && len(child.Children) > 0:
			all.addXML(all.start(kindOf(own)), "", child)
		case p.addEntry(path, child):
		case len(child.members()) > 0:
			all.addXML(p, own, child)
		case xmlNames[own] != "":
			p.add(xmlNames[own], child.Text)
		default:
			p.add(own, child.Text)
		}
	}
}

// addEntry takes the elements that XML uses for the entries of maps and sets.
func (p *part) addEntry(path string, n xmlNode) bool {
	switch own := join(path, n.XMLName.Local); own {
	case "properties/entry", "style/entry", "variables/entry":
		p.add(join(path, n.get("key")), n.get("value"))
	case "property":
		p.add("properties/"+n.get("name"), n.get("value"))
	case "variable":
		p.add("variables/"+n.get("name"), n.get("value"))
	case "styles/style":
		p.add("style/"+n.get("name"), n.Text)
	case "descriptors/entry":
		p.add("propertyDescriptors/"+n.get("key")+"/sensitive", n.Children[len(n.Children)-1].get("sensitive"))
	case "relationships":
		for flag, list := range map[string]string{"autoTerminate": "autoTerminatedRelationships", "retry": "retriedRelationships"} {
			if n.get(flag) == "true" {
				p.add(list, n.get("name"))
			}
		}
	default:
		return false
	}
	return true
}

// holds reports whether a result has a setting, in NiFi 2's spelling.
func (p *part) holds(s setting) bool {
	if slices.Contains(p.settings, s) {
		return true
	}
	got := p.get(s.path)
	if strings.HasPrefix(s.path, "properties/") || strings.HasPrefix(s.path, "variables/") || s.path == "value" {
		return false
	}
	switch s {
	case setting{"scheduledState", "STOPPED"}, setting{"scheduledState", "ENABLING"}:
		return got == "ENABLED"
	case setting{"enabled", "false"}:
		return p.get("scheduledState") == "DISABLED"
	case setting{"transmitting", "true"}:
		return p.get("scheduledState") == "RUNNING"
	case setting{"runDurationNanos", "0"}:
		return p.get("runDurationMillis") == "0"
	case setting{"schedulingStrategy", "PRIMARY_NODE_ONLY"}:
		return p.get("executionNode") == "PRIMARY"
	case setting{"schedulingStrategy", "EVENT_DRIVEN"}:
		return p.get("runnel/schedule/strategy") == s.value
	}
	return slices.ContainsFunc(p.settings, func(other setting) bool {
		switch {
		case s.path == "schedulingPeriod":
			return other == setting{"runnel/schedule/period", s.value}
		case s.path == "targetUri":
			return other == setting{"targetUris", s.value}
		case other.path != s.path:
			return false
		case s.path == "templates":
			return strings.Contains(other.value, "<name>"+s.value+"</name>")
		}
		a, errA := strconv.ParseFloat(s.value, 64)
		b, errB := strconv.ParseFloat(other.value, 64)
		return errA == nil && errB == nil && a == b
	}) || saysNothing(s, got)
}

// saysNothing allows a setting to be left out where that means the same.
func saysNothing(s setting, got string) bool {
	if strings.HasPrefix(s.path, "position/") && (s.value == "0" || s.value == "0.0") || s.value == "false" {
		return got == ""
	}
	return s.value == null || strings.TrimSpace(s.value) == ""
}

// requireSettings pairs each original part with a result that has all its settings.
func requireSettings(t *testing.T, original, result parts) (compared int) {
	uses := map[string]int{}
	for _, ofKind := range original {
		for _, p := range ofKind {
			uses[p.get("identifier")]++
		}
	}
	require.Len(t, result, len(original))
	for kind, ofKind := range original {
		left := result[kind]
		require.Len(t, left, len(ofKind), kind)
		// Those with IDs of their own choose first, as the others may fit several.
		slices.SortStableFunc(ofKind, func(a, b *part) int { return uses[a.get("identifier")] - uses[b.get("identifier")] })
		for _, p := range ofKind {
			wanted := slices.DeleteFunc(slices.Clone(p.settings), func(s setting) bool {
				return notSettings.MatchString(s.path) || s.value != "" && uses[s.value] > 1 // a repeated ID must change
			})
			missing := func(r *part) []setting { return slices.DeleteFunc(slices.Clone(wanted), r.holds) }
			i := slices.IndexFunc(left, func(r *part) bool {
				return !slices.ContainsFunc(wanted, func(s setting) bool { return !r.holds(s) })
			})
			if i < 0 {
				nearest := slices.MinFunc(left, func(a, b *part) int { return len(missing(a)) - len(missing(b)) })
				t.Fatalf("%s %q lost %q", kind, p.get("name"), missing(nearest))
			}
			left, compared = slices.Delete(left, i, i+1), compared+len(wanted)
		}
	}
	return compared
}

// requireInYAML counts components and finds property values with the plain YAML library.
func requireInYAML(t *testing.T, original parts, text string) {
	var document yaml.Node
	require.NoError(t, yaml.Unmarshal([]byte(text), &document))
	counts, properties := map[string]int{}, map[setting]int{}
	var visit func(n *yaml.Node)
	visit = func(n *yaml.Node) {
		for i, child := range n.Content {
			if n.Kind == yaml.MappingNode && i%2 == 1 {
				key := n.Content[i-1].Value
				if child.Kind == yaml.SequenceNode && child.Style != yaml.FlowStyle {
					counts[key] += len(child.Content)
				}
				for j := 0; key == "properties" && j < len(child.Content); j += 2 {
					properties[setting{"properties/" + child.Content[j].Value, child.Content[j+1].Value}]++
				}
			}
			visit(child)
		}
	}
	visit(&document)
	counts["groups"]++
	for key, kind := range map[string]string{"processors": "processor", "services": "controllerService", "connections": "connection",
		"inputs": "inputPort", "outputs": "outputPort", "funnels": "funnel", "labels": "label", "groups": "processGroup"} {
		require.Equal(t, len(original[kind]), counts[key], key)
	}
	serviceNames := map[string]string{}
	for _, service := range original["controllerService"] {
		serviceNames[service.get("identifier")] = service.get("name")
	}
	for _, p := range slices.Concat(original["processor"], original["controllerService"]) {
		for _, s := range p.settings {
			if !strings.HasPrefix(s.path, "properties/") || s.value == null {
				continue
			}
			if name, ok := serviceNames[s.value]; ok && properties[s] == 0 {
				s.value = name
			}
			require.Positive(t, properties[s], "%q", s)
			properties[s]--
		}
	}
}
