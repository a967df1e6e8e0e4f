//go:build conformance

package e2e

import (
	"bytes"
	"context"
	"mime/multipart"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/builtin"
	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/client"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flow/flowformat"
	"github.com/runnelhq/runnel/host/flowdiff"
	"github.com/runnelhq/runnel/host/plan"
	"github.com/runnelhq/runnel/host/workspace"
)

func TestCorpusTheAPIGuideRunsAsItStands(t *testing.T) {
	s := newServer(t)
	guide, err := os.ReadFile(filepath.Join(repository, "docs", "api.md"))
	require.NoError(t, err)
	var script string
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(string(guide), -1) {
		script += block[1]
	}
	require.NoError(t, os.Symlink(corpus(t, "tutorials/hello-world.xml"), s.path("hello-world.xml")))
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	bash := exec.CommandContext(ctx, "bash", "-euo", "pipefail", "-c", script)
	bash.Dir, bash.Env = s.dir, append(os.Environ(), s.env...)
	output, err := bash.CombinedOutput()
	require.NoError(t, err, "%s", output)
	require.Equal(t, `admin
DISABLED
RUNNING
hello world
["CREATE","CONTENT_MODIFIED"]
REPLAY
UP_TO_DATE
STOPPED
Property Value Changed
UP_TO_DATE
hello world
`, string(output))
	require.EqualValues(t, 6, s.status().Queued, "five, and the replayed one")
}

func (s *server) upload(path string) dto.ProcessGroupEntity {
	data, err := os.ReadFile(path)
	require.NoError(s.t, err)
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	require.NoError(s.t, form.WriteField("file", string(data)))
	require.NoError(s.t, form.Close())
	return call[dto.ProcessGroupEntity](s, http.MethodPost, "/nifi-api/process-groups/root/process-groups/upload", client.Body{Media: form.FormDataContentType(), Reader: &body})
}

// Each flow has a tenant to itself, so that none meets another's parameter contexts.
func TestCorpusFlowsComeBackFromAServerAsTheyWent(t *testing.T) {
	s := newServer(t)
	catalog := &plan.Catalog{}
	require.NoError(t, catalog.AddProcessors(builtin.Processors()...))
	require.NoError(t, catalog.AddServices(builtin.Services()...))
	names := corpusFlows(t)
	for _, name := range names {
		s.addTenant("corpus")
		s.admin.Tenant = "corpus"
		path := corpus(t, "flows/"+name)
		group := s.upload(path)
		assert.Zero(t, group.RunningCount, name)

		sent, err := flowformat.ReadFile(path)
		require.NoError(t, err)
		workspace.StripSecrets(sent, catalog)
		back, err := flowformat.Read(bytes.NewReader(get[[]byte](s, "/nifi-api/process-groups/"+group.ID+"/download")))
		require.NoError(t, err, name)
		assert.Empty(t, differences(sent, back, catalog), name)

		assert.Equal(t, "UP_TO_DATE", s.commit(group.ID, "Flow").State, name)
		s.admin.Tenant = ""
		call[dto.Tenant](s, http.MethodDelete, "/runnel-api/tenants/corpus", nil)
	}
	t.Logf("%d flows", len(names))
}

// differences leaves out what is not the group's own: its place in its parent, what
// the file says around it, such as when it was saved, and that anything was running.
func differences(sent, back *flow.Flow, catalog *plan.Catalog) []flowdiff.Difference {
	sent.Extra, sent.Root.Position = back.Extra, back.Root.Position
	return slices.DeleteFunc(flowdiff.Compare(sent, back, catalog.Descriptor), func(d flowdiff.Difference) bool {
		return d.Description == `The state changed from "running" to "stopped"`
	})
}
