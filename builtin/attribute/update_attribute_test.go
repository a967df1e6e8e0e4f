package attribute_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/builtin/attribute"
	"github.com/runnelhq/runnel/host/flowtest"
	"github.com/runnelhq/runnel/sdk"
)

type settings = map[string]string

func updater(t *testing.T, properties settings, rules string) *flowtest.Test {
	return flowtest.New(t, flowtest.Setup{Type: attribute.UpdateAttribute(), Properties: properties, Annotation: rules})
}

func TestUpdatesSeeTheAttributesThatCameIn(t *testing.T) {
	results := updater(t, settings{"a": "${b}", "b": "${a}", "empty": ""}, "").Enqueue("", "a", "1", "b", "2").Process()
	require.Subset(t, results[0].Attributes, settings{"a": "2", "b": "1", "empty": ""})
}

func TestDeletionWinsButOnlyOverWhatCameIn(t *testing.T) {
	test := updater(t, settings{"Delete Attributes Expression": "${kind}\\..*|uuid", "tmp.old": "x", "tmp.new": "${tmp.old}"}, "")
	got := test.Enqueue("", "kind", "tmp", "tmp.old", "1", "not.tmp.old", "2").Process()[0].Attributes
	require.NotContains(t, got, "tmp.old")
	require.Contains(t, got, "uuid")
	require.Subset(t, got, settings{"tmp.new": "1", "not.tmp.old": "2"})
}

func TestStateLagsByOneFlowFileAndSurvivesARestart(t *testing.T) {
	test := updater(t, settings{
		"Store State": "Store state locally", "Stateful Variables Initial Value": "0",
		"sum": "${getStateValue('sum'):plus(${n})}", "was": "${getStateValue('sum')}",
	}, "")
	results := test.Enqueue("", "n", "3").Enqueue("", "n", "4").Process()
	require.Subset(t, results[1].Attributes, settings{"sum": "7", "was": "3"})
	require.NoError(t, test.Restart())
	require.Equal(t, "12", test.Enqueue("", "n", "5").Process()[0].Attributes["sum"])
}

func TestABadValueLeavesOnlyThatFlowFileQueued(t *testing.T) {
	test := updater(t, settings{"half": "${literal(10):divide(${n})}"}, "")
	results := test.Enqueue("", "n", "0").Enqueue("", "n", "2").Process()
	require.Len(t, results, 1)
	require.Equal(t, "5", results[0].Attributes["half"])
	require.EqualValues(t, 1, test.Queued())
}

func TestAnAlternateIdentifierIsReported(t *testing.T) {
	results := updater(t, settings{"alternate.identifier": "urn:order:7"}, "").Enqueue("").Process()
	require.Contains(t, results[0].Events, sdk.Event{Type: sdk.AddInfo, TransitURI: "urn:order:7"})
}

const sizeRules = `<criteria><flowFilePolicy>%s</flowFilePolicy>
	<rules><id>1</id><name>big</name>
		<conditions><expression>${n:gt(10)}</expression></conditions>
		<conditions><expression>${n:lt(1000)}</expression></conditions>
		<actions><attribute>size</attribute><value>big</value></actions>
		<actions><attribute>n</attribute><value>0</value></actions></rules>
	<rules><id>2</id><name>huge</name>
		<conditions><expression>${n:gt(100)}</expression></conditions>
		<actions><attribute>size</attribute><value>huge ${n}</value></actions></rules></criteria>`

func TestRules(t *testing.T) {
	for _, c := range []struct {
		policy, n string
		want      []string
	}{
		{"USE_CLONE", "1", []string{"small, 1, "}},
		{"USE_CLONE", "5000", []string{"huge 5000, 5000, huge"}},
		{"USE_CLONE", "500", []string{"big, 0, big", "huge 500, 500, huge"}},
		{"USE_ORIGINAL", "500", []string{"huge 500, 0, huge"}},
	} {
		var got []string
		for _, r := range updater(t, settings{"size": "small"}, fmt.Sprintf(sizeRules, c.policy)).Enqueue("data", "n", c.n).Process() {
			require.Equal(t, "data", r.Content)
			got = append(got, r.Attributes["size"]+", "+r.Attributes["n"]+", "+r.Attributes["UpdateAttribute.matchedRule"])
		}
		require.ElementsMatch(t, c.want, got)
	}
}

func TestBadRulesAreNamed(t *testing.T) {
	const action = `<actions><attribute>a</attribute><value/></actions>`
	for rules, want := range map[string]string{
		`<criteria>`:                      "not readable as XML",
		fmt.Sprintf(sizeRules, "USE_ALL"): "neither USE_CLONE nor USE_ORIGINAL",
		`<criteria><rules><name>r</name>` + action + `</rules></criteria>`:                                                       `rule "r": it needs`,
		`<criteria><rules><name>r</name><conditions><expression>${a}</expression></conditions>` + action + `</rules></criteria>`: "true or false",
	} {
		_, err := flowtest.Open(flowtest.Setup{Type: attribute.UpdateAttribute(), Annotation: rules})
		require.ErrorContains(t, err, want)
	}
}
