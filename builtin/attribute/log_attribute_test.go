package attribute_test

import (
	"bytes"
	"encoding/json"
	"log/slog"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/builtin/attribute"
	"github.com/runnelhq/runnel/host/flowtest"
)

// logged gives the message for one FlowFile, less its first line.
func logged(t *testing.T, properties settings) string {
	var log bytes.Buffer
	test := flowtest.New(t, flowtest.Setup{Type: attribute.LogAttribute(), Properties: properties, Log: slog.New(slog.NewJSONHandler(&log, nil))})
	require.Equal(t, "caf\xe9", test.Enqueue("caf\xe9", "a", "1", "b", "2", "c", "3").Process()[0].Content)
	for line := range bytes.Lines(log.Bytes()) {
		var record struct{ Msg string }
		require.NoError(t, json.Unmarshal(line, &record))
		if first, rest, _ := strings.Cut(record.Msg, "\n"); strings.HasPrefix(first, "logging for FlowFile") {
			return rest
		}
	}
	return ""
}

func TestLogsALinePerAttribute(t *testing.T) {
	require.Equal(t, `-----------------------in 1-----------------------
FlowFile Attribute Map Content
Key: 'b'
	Value: '2'
-----------------------in 1-----------------------
café`, logged(t, settings{
		"Attributes to Log": "a, b", "Attributes to Ignore": "a", "Log prefix": "in ${a}",
		"Log FlowFile Properties": "false", "Log Payload": "true", "Character Set": "ISO-8859-1",
	}))
}

func TestLogsASingleLine(t *testing.T) {
	require.Regexp(t, `^FlowFile Properties: \{a=1, c=3, entryDate=\w{3} \w{3} \d\d [^,]+, fileSize=4, lineageStartDate=[^,]+\}$`,
		logged(t, settings{"Output Format": "Single Line", "attributes-to-log-regex": ".", "attributes-to-ignore-regex": "b"}))
}

func TestLogsNothingBelowTheLevel(t *testing.T) {
	require.Empty(t, logged(t, settings{"Log Level": "debug"}))
}
