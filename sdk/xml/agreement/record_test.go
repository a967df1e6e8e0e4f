//go:build record

package agreement

import (
	"encoding/base64"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func saxonClassPath(t *testing.T) string {
	home, err := os.UserHomeDir()
	require.NoError(t, err)
	var jars []string
	for _, jar := range []string{"net/sf/saxon/Saxon-HE/12.9/Saxon-HE-12.9.jar", "org/xmlresolver/xmlresolver/5.3.3/xmlresolver-5.3.3.jar"} {
		jars = append(jars, filepath.Join(home, ".m2/repository", jar))
	}
	if _, err := os.Stat(jars[0]); err != nil {
		require.NoError(t, exec.Command("mvn", "-q", "dependency:get", "-Dartifact=net.sf.saxon:Saxon-HE:12.9").Run())
	}
	return strings.Join(jars, string(os.PathListSeparator))
}

func askJava(t *testing.T, cases []example) (answers []string) {
	var questions strings.Builder
	encode := func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }
	for _, c := range cases {
		fmt.Fprintln(&questions, encode(c.kind), encode(c.program), encode(c.document))
	}
	java := exec.Command("java", "-XX:TieredStopAtLevel=1", "-cp", saxonClassPath(t), "testdata/Answer.java")
	java.Stdin = strings.NewReader(questions.String())
	out, err := java.Output()
	require.NoError(t, err)
	for line := range strings.Lines(string(out)) {
		answer, err := base64.StdEncoding.DecodeString(line)
		require.NoError(t, err)
		answers = append(answers, string(answer))
	}
	return answers
}

func askXmllint(t *testing.T, c example) string {
	args := []string{"--noout", "--nonet", "--noent", "-"}
	if c.kind == "xsd" {
		schema := filepath.Join("testdata", "case.xsd")
		require.NoError(t, os.WriteFile(schema, []byte(c.program), 0o600))
		defer os.Remove(schema)
		args = append(args, "--schema", schema)
	}
	xmllint := exec.Command("xmllint", args...)
	xmllint.Stdin = strings.NewReader(c.document)
	out, err := xmllint.CombinedOutput()
	require.NotNil(t, xmllint.ProcessState, err)
	if xmllint.ProcessState.ExitCode() == 5 {
		return "error"
	} else if err != nil || strings.Contains(string(out), "namespace error") {
		return "invalid"
	}
	return "valid"
}

// TestRecord writes each case's answer and, where xmllint says otherwise than Java, its answer too.
func TestRecord(t *testing.T) {
	cases := examples(t)
	answers := askJava(t, cases)
	require.Len(t, answers, len(cases))
	var recording strings.Builder
	for i, c := range cases {
		if c.kind == "syntax" {
			answers[i] = askXmllint(t, c)
		}
		if recording.WriteString(c.id() + " " + strconv.Quote(answers[i])); c.kind == "xsd" {
			if second := askXmllint(t, c); second != answers[i] {
				recording.WriteString(" but xmllint says " + second)
			}
		}
		recording.WriteString("\n")
	}
	require.NoError(t, os.WriteFile(answersFile, []byte(recording.String()), 0o600))
}
