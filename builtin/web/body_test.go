package web

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestAClientThatTricklesRunsOutOfPatience(t *testing.T) {
	outcome := make(chan error, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, err := io.ReadAll(&pacedBody{body: r.Body, control: http.NewResponseController(w), patience: 100 * time.Millisecond})
		outcome <- err
	}))
	defer server.Close()
	if response, err := http.Post(server.URL, "text/plain", io.LimitReader(trickle{}, 20)); err == nil {
		response.Body.Close()
	}
	require.ErrorIs(t, <-outcome, os.ErrDeadlineExceeded)
}

type trickle struct{}

func (trickle) Read([]byte) (int, error) {
	time.Sleep(30 * time.Millisecond)
	return 1, nil
}
