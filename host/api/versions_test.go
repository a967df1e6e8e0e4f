package api

import (
	"maps"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func (c client) commit(group string, settings object) reply {
	c.t.Helper()
	versioned := object{"registryId": c.get("/flow/registries").str("registries/0/id"), "bucketId": "default", "action": "COMMIT"}
	maps.Copy(versioned, settings)
	return c.do("POST", "/versions/process-groups/"+group, object{"processGroupRevision": c.revision("/process-groups/" + group), "versionedFlow": versioned})
}

func (c client) reset(kind, group, version string) reply {
	c.t.Helper()
	return c.do("POST", "/versions/"+kind+"-requests/process-groups/"+group, object{
		"processGroupRevision": c.revision("/process-groups/" + group), "versionControlInformation": object{"version": version},
	})
}

func TestVersionsAreCommittedSharedAndChangedAroundQueuedData(t *testing.T) {
	r := newRig(t)
	state := func(group string) string { return r.get("/process-groups/" + group).str("versionedFlowState") }
	first := r.apply("first", line)
	committed := r.commit(first[""], object{"flowName": "My Line", "description": "Says bye", "comments": "one"}).is(200, "UP_TO_DATE").at("versionControlInformation")
	second := r.idsIn(r.create("root", "process-groups", object{"versionControlInformation": committed.value}))
	require.NotEqual(t, first["Make"], second["Make"])
	r.commit(r.create("root", "process-groups", object{}), object{"flowName": "My Line"}).is(409)

	r.schedule(second[""], "RUNNING")
	r.awaitQueued(second["Change>End"], 3)
	require.Equal(t, "UP_TO_DATE", state(second[""]))
	r.configure(first["Change"], object{"Replacement Value": "ciao"}).is(200)
	require.Equal(t, "LOCALLY_MODIFIED", state(first[""]))
	r.get("/process-groups/"+first[""]+"/local-modifications").is(200, first["Change"], "Property Value Changed", "ciao")
	newer := r.commit(first[""], object{"comments": "two"}).is(200, "UP_TO_DATE").str("versionControlInformation/version")
	require.Equal(t, "STALE", state(second[""]))

	r.create(second[""], "labels", object{"label": "mine"})
	require.Equal(t, "LOCALLY_MODIFIED_AND_STALE", state(second[""]))
	r.commit(second[""], nil).is(409)
	r.reset("update", second[""], newer).is(409, "local changes")
	r.reset("revert", second[""], "").is(200, `"state":"STALE"`)
	r.reset("update", second[""], newer).is(200, "UP_TO_DATE")
	require.Equal(t, second, r.idsIn(second[""]))
	r.get("/processors/"+second["Change"]).is(200, "ciao", `"physicalState":"RUNNING"`)
	r.awaitQueued(second["Change>End"], 3)

	r.remove("/connections/" + first["Change>End"]).is(200)
	without := r.commit(first[""], object{"comments": "three"}).is(200).str("versionControlInformation/version")
	r.schedule(second[""], "STOPPED")
	r.reset("update", second[""], without).is(409, "wait in")

	r.restart()
	require.Equal(t, "STALE", r.get("/versions/process-groups/"+second[""]).str("versionControlInformation/state"))
	flow := "/flow/registries/" + committed.str("registryId") + "/buckets/default/flows/" + committed.str("flowId")
	require.Equal(t, []string{"three", "two", "one"}, r.get(flow+"/versions").all("versionedFlowSnapshotMetadataSet", "versionedFlowSnapshotMetadata/comments"))
	r.get(flow+"/details").is(200, "Says bye")
	r.remove("/controller/registry-clients/"+committed.str("registryId")).is(409, "is versioned in it")

	// Two copies of one flow within a third.
	r.commit(r.get("/process-groups/root").str("id"), object{"flowName": "All"}).is(200, "UP_TO_DATE")
}

func TestServicesFromOutsideAreFoundByName(t *testing.T) {
	r := newRig(t)
	services, rest, _ := strings.Cut(converting, "processors:")
	r.apply("here", services)
	there := r.apply("there", services)
	committed := r.commit(r.apply("here/inner", "processors:"+rest)[""], object{"flowName": "inner"}).is(200, "UP_TO_DATE")
	imported := r.create(there[""], "process-groups", object{"versionControlInformation": committed.at("versionControlInformation").value})
	require.Equal(t, there["Reader"], r.get("/processors/"+r.idsIn(imported)["Convert"]).str("component/config/properties/Record Reader"))
	require.Equal(t, "UP_TO_DATE", r.get("/process-groups/"+imported).str("versionedFlowState"))
}
