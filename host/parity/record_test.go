//go:build parity

package parity_test

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestRecordingsAreFresh(t *testing.T) {
	for _, r := range releases() {
		t.Run(r.name, func(t *testing.T) {
			t.Parallel()
			n := startNiFi(t, r)
			for _, p := range comparableProcessors() {
				t.Run(p.Name(), func(t *testing.T) {
					if !loadSuite(t, p.Name()).covers(r) {
						return
					}
					declared, err := json.Marshal(struct {
						Source string `json:"source"`
						declaration
					}{r.String(), n.describe(t, p.Descriptor)})
					require.NoError(t, err)
					keepOrCheck(t, r.path(p.Name()+".json"), strings.ReplaceAll(string(declared), `{"name"`, "\n"+`{"name"`)+"\n")
					keepOrCheck(t, r.path(p.Name()+".txt"), transcript(t, r, n, p.Name()))
				})
			}
		})
	}
}

func transcript(t *testing.T, r release, n *nifi, processor string) string {
	var out strings.Builder
	fmt.Fprintf(&out, "# Recorded from %s by `make parity RECORD=1`.\n", r)
	for _, c := range loadSuite(t, processor).Cases {
		answers := recording{nifi: ask(t, n, processor, c.question)}
		if c.Differs[r.name] != "" {
			answers.runnel = ask(t, &runnel{dialect: r.dialect}, processor, c.question)
		}
		out.WriteString(answers.format(c.heading(t)))
	}
	return out.String()
}

func keepOrCheck(t *testing.T, path, fresh string) {
	if os.Getenv("RECORD") != "" {
		require.NoError(t, os.WriteFile(path, []byte(fresh), 0o644))
	}
	recorded, err := os.ReadFile(path)
	require.NoError(t, err, rerecord)
	require.Equal(t, string(recorded), fresh, "%s is stale; %s", path, rerecord)
}
