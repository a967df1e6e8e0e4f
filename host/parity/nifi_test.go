//go:build parity

package parity_test

import (
	"encoding/json"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/builtin"
	"github.com/runnelhq/runnel/host/bench/peers"
	"github.com/runnelhq/runnel/sdk"
)

// nifi is NiFi's test runner, behind java/Driver.java.
type nifi struct {
	calls    io.Writer
	answers  *json.Decoder
	log      string
	services []sdk.ServiceType
}

// startNiFi gives the JVM a network of its own with only loopback, as ListenHTTP
// listens on every address.
func startNiFi(t *testing.T, r release) *nifi {
	jdk, err := peers.FindJDK()
	require.NoError(t, err)
	dir := t.TempDir()
	output, err := exec.CommandContext(t.Context(), "mvn", "--batch-mode", "--quiet", "--file", "java/pom.xml", "-Dnifi="+r.version,
		"-Dmdep.outputFile="+filepath.Join(dir, "classpath"), "-DincludeTypes=jar",
		"org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath").CombinedOutput()
	require.NoError(t, err, "Maven: %s", output)
	classPath, err := os.ReadFile(filepath.Join(dir, "classpath"))
	require.NoError(t, err)
	sources, err := filepath.Glob("java/*.java")
	require.NoError(t, err)
	flags := []string{"-proc:none", "-d", dir, "-cp", string(classPath), "../bench/peers/java/StandIns.java"}
	output, err = exec.CommandContext(t.Context(), filepath.Join(jdk.Home, "bin", "javac"), append(flags, sources...)...).CombinedOutput()
	require.NoError(t, err, "javac: %s", output)
	log, err := os.Create(filepath.Join(dir, "log"))
	require.NoError(t, err)
	defer log.Close()

	cmd := exec.CommandContext(t.Context(), "unshare", "--map-root-user", "--net", "sh", "-c", `ip link set lo up && exec "$@"`, "sh",
		filepath.Join(jdk.Home, "bin", "java"), "-XX:TieredStopAtLevel=1",
		"-Dorg.slf4j.simpleLogger.log.org.apache.nifi.processors=trace", "-cp", dir+":"+string(classPath), "Driver")
	cmd.Dir, cmd.Stderr, cmd.Env = dir, log, append(os.Environ(), "LC_ALL=C.UTF-8", "TZ=UTC")
	calls, err := cmd.StdinPipe()
	require.NoError(t, err)
	answers, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // the context has ended it
	return &nifi{calls, json.NewDecoder(answers), log.Name(), builtin.Services()}
}

func call[Answer any](t *testing.T, n *nifi, verb string, argument any) (answer Answer) {
	err := json.NewEncoder(n.calls).Encode(map[string]any{"verb": verb, "argument": argument})
	if err == nil {
		err = n.answers.Decode(&answer)
	}
	if err != nil {
		log, _ := os.ReadFile(n.log)
		t.Fatalf("NiFi failed to %s: %v\n%s", verb, err, log[max(0, len(log)-4000):])
	}
	return answer
}

func (n *nifi) describe(t *testing.T, component sdk.Descriptor) declaration {
	return call[declaration](t, n, "describe", typesOf(component))
}

func (n *nifi) open(t *testing.T, processor sdk.ProcessorType, properties map[string]string) bool {
	return call[bool](t, n, "open", configure(processor.Descriptor, properties, n.services))
}

func (n *nifi) feed(t *testing.T, input flowFile) { call[bool](t, n, "feed", input) }

func (n *nifi) feedTogether(t *testing.T, inputs []flowFile) {
	call[bool](t, n, "feedTogether", inputs)
}

func (n *nifi) begin(t *testing.T, _ bool) { call[bool](t, n, "forget", nil) }

func (n *nifi) trigger(t *testing.T) { call[bool](t, n, "trigger", nil) }

func (n *nifi) exchange(t *testing.T, port int, request []byte) []byte {
	return call[[]byte](t, n, "exchange", map[string]any{"port": port, "request": request})
}

// reach crosses into the JVM's network through a socket file.
func (n *nifi) reach(t *testing.T, listener net.Listener) []net.Listener {
	port := listener.Addr().(*net.TCPAddr).Port
	path := filepath.Join(filepath.Dir(n.log), strconv.Itoa(port))
	bridge, err := net.Listen("unix", path)
	require.NoError(t, err)
	call[bool](t, n, "bridge", map[string]any{"port": port, "path": path})
	return []net.Listener{listener, bridge}
}

// triggerAgain waits first, as ListFile lets a second pass between listings of one timestamp.
func (n *nifi) triggerAgain(t *testing.T) {
	time.Sleep(1100 * time.Millisecond)
	n.trigger(t)
}

func (n *nifi) send(t *testing.T, network string, port int, messages [][]byte) {
	call[bool](t, n, "send", map[string]any{"network": network, "port": port, "messages": messages})
}

func (n *nifi) sink(t *testing.T, network string, port int) func() [][]byte {
	call[bool](t, n, "sink", map[string]any{"network": network, "port": port})
	return func() [][]byte { return call[[][]byte](t, n, "sunk", nil) }
}

func (n *nifi) serve(t *testing.T, port int) {
	front := processorNamed(t, "HandleHttpRequest")
	call[bool](t, n, "serve", configure(front.Descriptor, frontProperties(port), n.services))
}

func (n *nifi) finish(t *testing.T) outcome { return call[outcome](t, n, "finish", nil) }

// account is root, as whom the namespace shows any user.
func (n *nifi) account(*testing.T) (string, string) { return "root", "root" }
