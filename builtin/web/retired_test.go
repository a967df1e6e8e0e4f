package web_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/builtin/web"
	"github.com/runnelhq/runnel/host/flowtest"
	"github.com/runnelhq/runnel/sdk"
)

func TestGetHTTPFetchesEachVersionOnceAcrossRestarts(t *testing.T) {
	for _, byTag := range []bool{true, false} {
		var version atomic.Int64
		site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			changed := time.Unix(1e9+version.Load(), 0)
			if byTag {
				w.Header().Set("ETag", fmt.Sprintf(`"%d"`, version.Load()))
				changed = time.Time{}
			}
			http.ServeContent(w, r, "", changed, strings.NewReader(fmt.Sprint(version.Load())))
		}))
		t.Cleanup(site.Close)
		test := flowtest.New(t, flowtest.Setup{Type: web.GetHTTP(), Properties: settings{"URL": site.URL, "Filename": "a"}})
		require.Equal(t, "0", test.Process()[0].Content)
		require.NoError(t, test.Restart())
		require.Empty(t, test.Process())
		version.Add(1)
		require.Equal(t, "1", test.Process()[0].Content)
	}
}

func TestPostHTTPCarriesFlowFilesToListenHTTP(t *testing.T) {
	for _, more := range []settings{{}, {"Compression Level": "1"}, {"Max Batch Size": "100 KB", "Max Data to Post per Second": "100 MB"}} {
		receiver := listen(t, sdk.NiFi2, nil)
		more["URL"], more["Send as FlowFile"] = "http://"+receiver.addresses[0]+"/in", "true"
		test, want := flowtest.New(t, flowtest.Setup{Type: web.PostHTTP(), Properties: more}), map[string]string{}
		for n := range 12 {
			name := fmt.Sprint("é", n)
			want[name] = strings.Repeat(name, n*n*500)
			test.Enqueue(want[name], "filename", name, "note", "a\nb")
		}
		for _, sent := range test.Process() {
			require.Equal(t, sdk.Success, sent.Relationship, sent.Attributes[sdk.ErrorAttribute])
		}
		received := receiver.Results()
		require.Len(t, received, len(want))
		for _, ff := range received {
			require.True(t, want[ff.Attributes[sdk.Filename]] == ff.Content)
			require.Equal(t, "a\nb", ff.Attributes["note"])
		}
	}
}

func TestPostHTTPFailsWhatAFullListenerRefuses(t *testing.T) {
	receiver := listen(t, sdk.NiFi2, nil)
	receiver.full = true
	test := flowtest.New(t, flowtest.Setup{Type: web.PostHTTP(), Properties: settings{"URL": "http://" + receiver.addresses[0] + "/in", "Send as FlowFile": "true"}})
	result := test.Enqueue("a").Process()[0]
	require.Equal(t, sdk.Failure, result.Relationship)
	require.Contains(t, result.Attributes[sdk.ErrorAttribute], "503")
}
