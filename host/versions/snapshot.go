package versions

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"strconv"

	"github.com/go-git/go-git/v5/plumbing"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flow/flowformat"
)

// rootID is the root group's ID in every snapshot, whichever instance it came from.
const rootID = "flow-contents-group"

// header is what a snapshot says of its flow. Times are in Unix milliseconds.
type header struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Created     int64  `json:"createdTimestamp"`
	Modified    int64  `json:"lastModifiedTimestamp"`

	hasContents bool
}

func (r *Registry) header(blob plumbing.Hash) (header, error) {
	if h, known := r.headers[blob]; known {
		return h, nil
	}
	content, err := r.store.Blob(blob)
	if err != nil {
		return header{}, err
	}
	defer content.Close()
	h := readHeader(content)
	r.headers[blob] = h
	return h, nil
}

// readHeader stops ahead of the flow's contents where it can. A damaged file gives
// what was read so far, as it must not keep its bucket from being listed.
func readHeader(content io.Reader) (h header) {
	buffered := bufio.NewReader(content)
	if mark, _, err := buffered.ReadRune(); err == nil && mark != '\uFEFF' {
		_ = buffered.UnreadRune() // it follows a read, so cannot fail
	}
	decoder, described := json.NewDecoder(buffered), false
	_, err := decoder.Token()
	for err == nil && decoder.More() {
		var key json.Token
		key, err = decoder.Token()
		h.hasContents = h.hasContents || key == "flowContents"
		switch {
		case err != nil || described && h.hasContents:
			return h
		case key == "flow":
			described, err = true, decoder.Decode(&h)
		default:
			err = decoder.Decode(new(json.RawMessage))
		}
	}
	return h
}

func encodeSnapshot(c Change, h header) ([]byte, error) {
	number := func(n int64) json.Number { return json.Number(strconv.FormatInt(n, 10)) }
	root := *c.Flow.Root
	root.ID, root.Position = rootID, flow.Position{}
	root.Extra = without(root.Extra, "versionedFlowCoordinates", "instanceIdentifier")
	extra := flow.Extra{
		"flow": map[string]any{
			"identifier": c.FlowID, "name": h.Name, "description": h.Description,
			"createdTimestamp": number(h.Created), "lastModifiedTimestamp": number(h.Modified),
		},
		"snapshotMetadata": map[string]any{"author": c.Author, "flowIdentifier": c.FlowID, "timestamp": number(h.Modified)},
	}
	maps.Copy(extra, withoutMetadata(c.Flow.Extra))
	var out bytes.Buffer
	if err := flowformat.WriteJSON(&out, &flow.Flow{Root: &root, ParameterContexts: c.Flow.ParameterContexts, Extra: extra}, c.Types); err != nil {
		return nil, err
	}
	if out.Len() > flowformat.MaxSize {
		return nil, failure(ErrInvalid, "the flow is larger than %d MB", flowformat.MaxSize>>20)
	}
	return out.Bytes(), nil
}

func withoutMetadata(extra flow.Extra) flow.Extra {
	return without(extra, "flow", "snapshotMetadata", "bucket", "latest")
}

func without(extra flow.Extra, keys ...string) flow.Extra {
	extra = maps.Clone(extra)
	for _, key := range keys {
		delete(extra, key)
	}
	if len(extra) == 0 {
		return nil
	}
	return extra
}
