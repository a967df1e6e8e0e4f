package json

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"unicode/utf8"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/jsonpath"
)

const toAttributes = "flowfile-attribute"

// EvaluatePath declares EvaluateJsonPath.
func EvaluatePath() sdk.ProcessorType {
	return sdk.ProcessorType{New: newEvaluator, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.processors.standard.EvaluateJsonPath",
		Bundle:      "nifi-standard-nar",
		Description: "Copies what JSONPaths select into attributes, or makes that the content.",
		Tags:        []string{"json", "extract", "jsonpath"},
		Properties: []sdk.Property{
			{Name: "Destination", Allowed: sdk.Choices("flowfile-content", toAttributes), Default: "flowfile-content", Required: true,
				Description: "Where results go. The content takes exactly one path."},
			{Name: "Return Type", Allowed: sdk.Choices("auto-detect", "json", "scalar"), Default: "auto-detect", Required: true,
				Description: "With scalar, a result that is an array or object fails. auto-detect is scalar for attributes, and json for content."},
			{Name: "Path Not Found Behavior", Allowed: sdk.Choices("warn", "ignore", "skip"), Default: "ignore", Required: true, When: sdk.If("Destination", toAttributes),
				Description: "A path that leads nowhere gives an empty attribute, with or without a warning, or is skipped."},
			nullProperty(), maxStringProperty(),
		},
		Dynamic: &sdk.DynamicProperty{Name: "An attribute's name", Description: "A JSONPath, such as $.order.id."},
		Relationships: []sdk.Relationship{
			{Name: "matched", Description: "FlowFiles with their results."},
			{Name: "unmatched", Description: "FlowFiles in which the path for the content leads nowhere."},
			{Name: sdk.Failure, Description: "FlowFiles that are not JSON, or whose result is not the scalar that was asked for."},
		},
	}}
}

type evaluator struct {
	pathReader
	names                 []string
	paths                 []*jsonpath.Path
	toContent, scalarOnly bool
	whenNotFound          string
	log                   func() *slog.Logger
}

func newEvaluator(c sdk.Config) (sdk.Processor, error) {
	e := &evaluator{
		pathReader: newPathReader(c), toContent: c.Get("Destination").Text != toAttributes, whenNotFound: c.Get("Path Not Found Behavior").Text,
		log: func() *slog.Logger { return c.Host.Log() },
	}
	returns := c.Get("Return Type").Text
	e.scalarOnly = returns == "scalar" || returns == "auto-detect" && !e.toContent
	var problems []error
	if e.toContent && len(c.Dynamic) != 1 {
		problems = append(problems, sdk.Invalid("Destination", "is the content, which takes exactly one path, and there are %d", len(c.Dynamic)))
	}
	for _, property := range c.Dynamic {
		path, err := compilePath(property)
		e.names, e.paths, problems = append(e.names, property.Name), append(e.paths, path), append(problems, err)
	}
	return withWorkspace(syntax{maxString: c.Get("Max String Length").Size(), ignoresRest: !e.toContent, anyBytes: true}, e.evaluate), errors.Join(problems...)
}

func (e *evaluator) evaluate(_ context.Context, _ sdk.Session, ff sdk.FlowFile, w *workspace) (string, error) {
	if err := e.load(ff, w); err != nil {
		return "", err
	}
	for i, path := range e.paths {
		result, err := path.Read(&w.doc)
		switch missing := errors.Is(err, jsonpath.ErrNotFound); {
		case missing && e.toContent:
			return "unmatched", nil
		case missing:
			e.notFound(ff, i)
		case err != nil:
			return "", fmt.Errorf("%s: %w", path, err)
		case e.scalarOnly && !result.IsScalar():
			return "", fmt.Errorf("%s gives an array or object, and not a scalar; to allow that, set Return Type to json", path)
		case !utf8.Valid(e.text(result, w)):
			return "", errNotUTF8
		case e.toContent:
			return "matched", ff.SetBytes(w.out)
		default:
			ff.Set(e.names[i], string(w.out))
		}
	}
	return "matched", nil
}

func (e *evaluator) notFound(ff sdk.FlowFile, i int) {
	if e.whenNotFound == "warn" {
		e.log().Warn("a path was not found", "path", e.paths[i].String(), "attribute", e.names[i], "uuid", ff.Get(sdk.UUID))
	}
	if e.whenNotFound != "skip" {
		ff.Set(e.names[i], "")
	}
}
