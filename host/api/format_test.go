package api

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/store/backup"
	"github.com/runnelhq/runnel/host/store/disk"
)

var keepFormat = flag.Bool("keep-format", false, "write a server's data directory of the current format version to testdata")

// everyKind has each kind of component, and few settings at their defaults.
const everyKind = `
variables: {second: b}
services:
  - {name: Reader, type: CSVReader, properties: {Value Separator: "#{separator}"}}
parameters: {separator: ";"}
processors:
  - {name: Make, type: GenerateFlowFile, schedule: 1 hour, properties: {Custom Text: hello}}
  - {name: Own, type: Teller, state: disabled, tasks: 3, properties: {Password: hunter2-own}, meta: {at: [5, 6]}}
connections:
  - {from: Make, to: Own, maxCount: 7, maxSize: 8 MB}
  - {from: Own, to: Own}
`

// tellAll gives what a server has stored, apart from what changes when it runs.
func (r *rig) tellAll() string {
	guest := r.with(tenantHeader, "guest")
	template := guest.get("/flow/templates").str("templates/0/id")
	context := guest.get("/flow/parameter-contexts").str("parameterContexts/0/id")
	asset := guest.get("/parameter-contexts/" + context + "/assets").str("assets/0/asset/id")
	group := guest.get("/runnel-api/flow/group?group=g")
	return strings.Join([]string{
		guest.get("/runnel-api/flow/export").text, guest.get("/templates/" + template + "/download").text,
		guest.get("/parameter-contexts/" + context + "/assets/" + asset).text, guest.get("/runnel-api/users").text,
		guest.get("/versions/process-groups/" + group.str("id")).text, group.str("runningCount"),
		guest.get("/runnel-api/usage").str("grants"), guest.get("/runnel-api/usage").str("quotas/cpuShare"),
		fmt.Sprint(guest.get("/flow/history?sortOrder=asc&count=12").all("history/actions", "action/operation")),
	}, "\n")
}

func (r *rig) fillForFormat() {
	guest := r.addUser("guest", "guest", auth.Editor)
	r.do("PUT", "/runnel-api/tenants/guest", object{"grants": []string{"env:X"}, "quotas": object{"cpuShare": 7}}).is(200)
	ids := guest.apply("g", everyKind)
	for kind, component := range map[string]object{"labels": {"label": "note"}, "funnels": {}, "input-ports": {"name": "in"}, "output-ports": {"name": "out"}} {
		guest.create(ids[""], kind, component)
	}
	context := guest.get("/flow/parameter-contexts").str("parameterContexts/0/id")
	guest.with("Filename", "words.txt").do("POST", "/parameter-contexts/"+context+"/assets", "some words").is(200)
	guest.do("POST", "/process-groups/root/templates", object{"name": "t", "snippetId": guest.snippet("root", "/process-groups/"+ids[""])}).is(201)
	guest.commit(ids[""], object{"flowName": "kept"}).is(200)
	guest.setState("/processors/"+ids["Make"], "RUNNING").is(200)
	guest.awaitQueued(ids["Make>Own"], 1)
}

// None of these backups may be written again once its version is released: every
// later release must open it.
func TestEveryFormatVersionOpensWhole(t *testing.T) {
	current := fmt.Sprint("testdata/format-", disk.Version)
	if *keepFormat {
		r := newRig(t)
		r.fillForFormat()
		require.NoError(t, os.WriteFile(current+".txt", []byte(r.tellAll()), 0o644))
		r.stop()
		defer r.open()
		require.NoError(t, os.RemoveAll(current+".tar"))
		require.NoError(t, backup.Write(r.dir, current+".tar"))
		return
	}
	require.FileExists(t, current+".tar", "run with -keep-format")
	kept, err := filepath.Glob("testdata/format-*.tar")
	require.NoError(t, err)
	for _, file := range kept {
		t.Run(file, func(t *testing.T) {
			r := newRig(t, func(r *rig) {
				_, err := backup.Restore(file, r.dir)
				require.NoError(t, err)
			})
			want, err := os.ReadFile(strings.TrimSuffix(file, ".tar") + ".txt")
			require.NoError(t, err)
			require.Equal(t, string(want), r.tellAll())

			guest := r.logIn("guest")
			ids := guest.idsIn(guest.get("/runnel-api/flow/group?group=g").str("id"))
			guest.setState("/processors/"+ids["Own"], "STOPPED").is(200)
			guest.runOnce(ids["Own"])
			require.Equal(t, "11", guest.get("/processors/"+ids["Own"]+"/state").str("componentState/localState/state/0/value"), "the secret's length")
		})
	}
}
