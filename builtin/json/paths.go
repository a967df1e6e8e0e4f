package json

import (
	"errors"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/jsonpath"
)

const nullWritten = "the string 'null'"

func nullProperty() sdk.Property {
	return sdk.Property{Name: "Null Value Representation", Allowed: sdk.Choices("empty string", nullWritten), Default: "empty string", Required: true,
		Description: "What a result of null is written as."}
}

// pathReader is what SplitJson and EvaluateJsonPath share.
type pathReader struct{ null string }

func newPathReader(c sdk.Config) pathReader {
	if c.Get("Null Value Representation").Text == nullWritten {
		return pathReader{"null"}
	}
	return pathReader{}
}

func compilePath(property sdk.Value) (*jsonpath.Path, error) {
	path, err := jsonpath.Compile(property.Text)
	if err != nil {
		return nil, sdk.Invalid(property.Name, "%v", err)
	}
	return path, nil
}

func (pathReader) load(ff sdk.FlowFile, w *workspace) error {
	err := w.loadContent(ff)
	if err == nil && w.doc.Root().Kind() == jsonpath.Null {
		return errors.New("the JSON is just null")
	}
	return err
}

// text makes v the workspace's output: a scalar without quotes, and anything else as JSON.
func (r pathReader) text(v jsonpath.Value, w *workspace) []byte {
	switch {
	case v.Kind() <= jsonpath.Null:
		w.out = append(w.out[:0], r.null...)
	case v.IsScalar():
		w.out = append(w.out[:0], v.Text()...)
	default:
		w.out = v.AppendJSON(w.out[:0])
	}
	return w.out
}
