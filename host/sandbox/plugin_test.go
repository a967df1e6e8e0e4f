package sandbox

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/flowtest"
	asm "github.com/runnelhq/runnel/host/sandbox/internal/assemble"
	"github.com/runnelhq/runnel/sdk"
)

func TestBadModulesAreRefusedByName(t *testing.T) {
	for want, change := range map[string]func(g *tiny){
		"time limit":                         func(g *tiny) { g.Start = g.Function("", "", "", asm.Forever("")) },
		"session outside a trigger":          func(g *tiny) { g.Function(exportInitialize, "", "", g.call("settle")) },
		`imports "env.system"`:               func(g *tiny) { g.Import("env", "system", "i", "i") },
		`imports "runnel_v1.http"`:           func(g *tiny) { g.Import(abiModule, "http", "i", "i") },
		"runnel_v1.next with the wrong":      func(g *tiny) { g.Import(abiModule, "next", "", "") },
		"exports runnel_stop with the wrong": func(g *tiny) { g.Function(exportStop, "i", "", "") },
		"-buildmode=c-shared":                func(g *tiny) { g.Function("_start", "", "", "") },
		"more memory than the limit":         func(g *tiny) { g.Pages = 5000 },
		"not valid":                          func(g *tiny) { g.Function("", "", "", asm.Drop) },
	} {
		g, cache := newTiny(), t.TempDir()
		change(g)
		module := g.finish("")
		for range 2 { // the cache lets nothing through
			_, err := Load(t.Context(), module, Options{Limits: Limits{Time: shortTime / 2}, CacheDir: cache})
			require.ErrorContains(t, err, want)
		}
	}
	_, err := Load(t.Context(), (&asm.Module{}).Bytes(), Options{})
	require.ErrorContains(t, err, "does not export runnel_describe")
}

func TestCacheIsUsedMendedOrDoneWithout(t *testing.T) {
	module, dir := newTiny().finish(""), t.TempDir()
	works := func(cache string) []string {
		plugin, err := Load(t.Context(), module, Options{CacheDir: cache})
		require.NoError(t, err)
		defer plugin.Close()
		require.Len(t, flowtest.New(t, flowtest.Setup{Type: plugin.Processors()[0]}).Enqueue("").Process(), 1)
		files, err := filepath.Glob(filepath.Join(cacheEntry(dir, module), "*", "*"))
		require.NoError(t, err)
		return files
	}
	files := works(dir)
	require.Len(t, files, 1)
	first, err := os.Stat(files[0])
	require.NoError(t, err)
	second, err := os.Stat(works(dir)[0])
	require.NoError(t, err)
	require.True(t, os.SameFile(first, second))

	require.NoError(t, os.Truncate(files[0], first.Size()/2))
	works(dir)
	mended, err := os.Stat(works(dir)[0])
	require.NoError(t, err)
	require.Equal(t, first.Size(), mended.Size())

	works(filepath.Join(files[0], "not a directory"))
}

func TestCacheKeepsTheLatestModules(t *testing.T) {
	dir := t.TempDir()
	old := func(i int) string { return cacheEntry(dir, []byte{byte(i)}) }
	for i := range 3 {
		require.NoError(t, os.Mkdir(old(i), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(old(i), "code"), make([]byte, 400<<10), 0o600))
		require.NoError(t, os.Chtimes(old(i), time.Time{}, time.Unix(int64(1000+i), 0)))
	}
	module := newTiny().finish("")
	plugin, err := Load(t.Context(), module, Options{CacheDir: dir, Limits: Limits{Cache: 1 << 20}})
	require.NoError(t, err)
	require.NoError(t, plugin.Close())
	require.NoDirExists(t, old(0))
	require.DirExists(t, old(1))
	require.DirExists(t, cacheEntry(dir, module))
}

func manifestOf(fields string) string { return `{"abi":1,"processors":[{"type":"P",` + fields + `}]}` }

func TestBadManifests(t *testing.T) {
	lattice := `{"name":"p0"}`
	for i := 1; i < 60; i++ {
		lattice += fmt.Sprintf(`,{"name":"p%d","when":[{"property":"p%d"},{"property":"p%[2]d"}]}`, i, i-1)
	}
	for want, manifest := range map[string]string{
		"gave none":                  "",
		"unexpected end":             `{"abi":1`,
		"for ABI 2":                  `{"abi":2,"more":1}`,
		"declares 0 processors":      `{"abi":1}`,
		`"P" is declared twice`:      `{"abi":1,"processors":[{"type":"a.P"},{"type":"b.P"}]}`,
		"its type must be":           `{"abi":1,"processors":[{"type":"../P"}]}`,
		"NiFi class name":            `{"abi":1,"processors":[{"type":"org.apache.nifi.processors.PutSQL"}]}`,
		`name "My Plugin"`:           `{"abi":1,"name":"My Plugin","processors":[{"type":"P"}]}`,
		`version "../1"`:             `{"abi":1,"version":"../1","processors":[{"type":"P"}]}`,
		`"connect:" is not a grant`:  `{"abi":1,"grants":["connect:"],"processors":[{"type":"P","needs":["connect"]}]}`,
		`no processor needs "read"`:  `{"abi":1,"grants":["read:/"],"processors":[{"type":"P","needs":["connect"]}]}`,
		`unknown field "root"`:       manifestOf(`"root":true`),
		"earlier types":              manifestOf(`"earlierTypes":["PutFile"]`),
		"listener":                   manifestOf(`"listener":true`),
		"grants":                     manifestOf(`"needs":["read"]`),
		"controller services":        manifestOf(`"properties":[{"name":"a","service":"Cache"}]`),
		`input "sometimes"`:          manifestOf(`"input":"sometimes"`),
		"at most 10000":              manifestOf(`"takes":10001`),
		"not a duration":             manifestOf(`"schedule":"often"`),
		`kind "colour"`:              manifestOf(`"dynamic":{"kind":"colour"}`),
		`"a" is declared twice`:      manifestOf(`"properties":[{"name":"a"},{"name":"b","earlierNames":["a"]}]`),
		"without control characters": manifestOf(`"relationships":[{"name":"a\nb"}]`),
		"has control characters":     manifestOf(`"description":"\u001b[2J"`),
		"over the limit of 16 KiB":   manifestOf(`"description":"` + strings.Repeat("x", 16<<10+1) + `"`),
		`unknown property "b"`:       manifestOf(`"relationships":[{"name":"a","when":[{"property":"b"}]}]`),
		"form a circle":              manifestOf(`"properties":[{"name":"a","when":[{"property":"a"}]}]`),
		"more than 200 others":       manifestOf(`"properties":[` + lattice + `]`),
	} {
		_, err := parseManifest([]byte(manifest))
		require.ErrorContains(t, err, want)
	}
}

func FuzzManifest(f *testing.F) {
	f.Add([]byte(tinyManifest))
	f.Add([]byte(manifestOf(`"properties":[{"name":"a","allowed":[{"value":"x"}]},{"name":"b","when":[{"property":"a","values":["x"]}]}]`)))
	f.Fuzz(func(t *testing.T, manifest []byte) {
		declared, err := parseManifest(manifest)
		if err != nil {
			return
		}
		again, err := json.Marshal(declared)
		require.NoError(t, err)
		_, err = parseManifest(again)
		require.NoError(t, err)
		for _, d := range declared.Processors {
			require.NotEmpty(t, d.Name())
			require.Subset(t, []sdk.Grant{sdk.Connect, sdk.Environment}, d.Needs)
		}
	})
}

func TestTheReferenceHasEveryHostFunction(t *testing.T) {
	reference, err := os.ReadFile("../../docs/abi.md")
	require.NoError(t, err)
	for name := range abiFunctions() {
		require.Contains(t, string(reference), "| `"+name+"(")
	}
}
