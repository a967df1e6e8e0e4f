package e2e

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// killFlow numbers what comes in, in state, and writes it under its uuid. A repeat
// after a kill replaces its own file, so only doubling inside the flow adds one.
const killFlow = `
processors:
  - {type: ListenHTTP, properties: {Listening Port: "#{port}"}}
  - type: UpdateAttribute
    properties:
      Store State: Store state locally
      Stateful Variables Initial Value: 0
      number: ${getStateValue('number'):plus(1)}
    terminate: set state fail
  - type: ReplaceText
    properties: {Replacement Strategy: Prepend, Evaluation Mode: Entire text, Replacement Value: "${number} "}
    terminate: failure
  - {type: PutFile, properties: {Directory: out, Conflict Resolution Strategy: replace}, terminate: [success, failure]}
connections:
  - {from: ListenHTTP, to: UpdateAttribute}
  - {from: UpdateAttribute, to: ReplaceText}
  - {from: ReplaceText, to: PutFile, maxCount: 200}
`

// postUntilRefused posts distinct bodies until the server is gone, and gives the
// ones that it acknowledged.
func postUntilRefused(client *http.Client, port, prefix string) (acked []string) {
	for i := range 100_000 {
		body := fmt.Sprint(prefix, "-", i, strings.Repeat(".", i%7*150))
		response, err := client.Post("http://127.0.0.1:"+port+"/contentListener", "text/plain", strings.NewReader(body))
		if err != nil {
			break
		}
		response.Body.Close()
		if response.StatusCode == http.StatusOK {
			acked = append(acked, body)
		}
	}
	return acked
}

func killUnderLoad(t *testing.T, kills int) {
	s, random := newShell(t), rand.New(rand.NewPCG(1, 1))
	s.write("flow.yaml", killFlow)
	run := func(port string, more ...string) []string {
		return append([]string{"run", "flow.yaml", "--bind", "127.0.0.1", "--param", "port=" + port}, more...)
	}
	var mu sync.Mutex
	var acked []string
	for life := range kills {
		port := freePort(t)
		server := s.start(run(port, "--for", "1m")...)
		var clients sync.WaitGroup
		// Some kills come during recovery.
		if random.IntN(5) > 0 {
			awaitPort(t, port)
			for number := range 8 {
				clients.Go(func() {
					client := &http.Client{Transport: &http.Transport{}, Timeout: time.Minute}
					bodies := postUntilRefused(client, port, fmt.Sprint(life, "-", number))
					mu.Lock()
					defer mu.Unlock()
					acked = append(acked, bodies...)
				})
			}
		}
		time.Sleep(time.Duration(random.IntN(60_000)) * time.Microsecond)
		require.NoError(t, server.Process.Kill())
		server.exits(-1)
		clients.Wait()
	}
	require.Zero(t, s.summary(run("0", "--for", "1ms")...).Queued)
	s.ok("store", "verify", "runnel-data/flow.yaml")

	files := s.files("out")
	bodies, numbers := map[string]bool{}, map[int]bool{}
	for name, content := range files {
		text, body, _ := strings.Cut(content, " ")
		number, _ := strconv.Atoi(text)
		require.False(t, bodies[body] || numbers[number], "%s is doubled: %.40s", name, content)
		require.True(t, number >= 1 && number <= len(files), "%s: state ran apart from the FlowFiles: %.40s", name, content)
		bodies[body], numbers[number] = true, true
	}
	require.NotEmpty(t, acked)
	for _, body := range acked {
		require.True(t, bodies[body], "%.40s was acknowledged and lost", body)
	}
	t.Logf("%d kills, %d acknowledged, %d delivered", kills, len(acked), len(files))
}

func TestKillsLoseAndDoubleNothing(t *testing.T) { killUnderLoad(t, 10) }
