package api

import (
	"regexp"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"
)

func TestEachPageHasItsOwnNonce(t *testing.T) {
	r := newRig(t, func(r *rig) {
		r.options.UI = fstest.MapFS{"index.html": {Data: []byte("nonce=" + nonceMark)}, "assets/app.js": {Data: []byte("run()")}}
	})
	visitor := client{t: t, url: r.url}
	require.Equal(t, r.url+uiPath, visitor.do("GET", "/nifi", nil).is(302).header.Get("Location"))

	page := visitor.get(uiPath)
	policy := page.header.Get("Content-Security-Policy")
	require.NotContains(t, policy, "unsafe")
	require.Equal(t, "nonce="+regexp.MustCompile(`'nonce-(\w{26})'`).FindStringSubmatch(policy)[1], page.text)
	require.NotEqual(t, page.text, visitor.get(uiPath).text)

	asset := visitor.get(uiPath + "assets/app.js")
	require.Equal(t, "run()", asset.text)
	require.Contains(t, asset.header.Get("Cache-Control"), "immutable")
	require.NotContains(t, visitor.do("GET", uiPath+"assets/gone.js", nil).is(404).header.Get("Cache-Control"), "immutable")
}

func TestABuildWithoutTheUISaysHowToAddIt(t *testing.T) {
	require.Contains(t, newRig(t).get(uiPath).text, "make build")
}
