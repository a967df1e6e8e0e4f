//go:build conformance

package api

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/flow/flowformat"
)

func TestNeedsOfPublishedFlowsHaveAllThatCheckFinds(t *testing.T) {
	r := newRig(t)
	paths, err := filepath.Glob(filepath.Join(os.Getenv("RUNNEL_CORPUS"), "flows", "*", "*"))
	require.NoError(t, err)
	paths = slices.DeleteFunc(paths, func(path string) bool { return filepath.Base(filepath.Dir(path)) == "LICENSES" })
	require.NotEmpty(t, paths)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		f, err := flowformat.ReadFile(path)
		require.NoError(t, err)
		report := r.do("POST", "/runnel-api/process-groups/root/needs", string(data))
		if report.status != 200 {
			t.Errorf("%s: %s", path, report.text)
			continue
		}
		checked := r.options.Hub.Compiler.Compile(f).Problems
		blocking := slices.DeleteFunc(report.all("needs", "kind"), func(kind string) bool { return kind == "optional-secret" || kind == "disabled-service" })
		if len(checked) > 0 != (len(blocking) > 0) {
			t.Errorf("%s: check finds %v, and the report has %v", path, checked, report.all("needs", "message"))
		}
	}
}
