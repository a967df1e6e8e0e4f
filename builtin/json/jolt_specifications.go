package json

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/runnelhq/runnel/builtin/internal/resource"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/jolt"
)

// maxCachedText bounds the specifications that are kept compiled, by their length.
const maxCachedText = 1 << 20

// specifications gives each FlowFile's transform. It is safe for concurrent use.
type specifications struct {
	operation jolt.Operation
	property  sdk.Value
	env       sdk.Env
	// fixed is the transform of a property without expressions.
	fixed *jolt.Transform

	mutex      sync.Mutex
	cached     map[string]*jolt.Transform
	cachedText int
}

func newSpecifications(operation jolt.Operation, property sdk.Value, env sdk.Env) (s *specifications, err error) {
	s = &specifications{operation: operation, property: property, env: env, cached: map[string]*jolt.Transform{}}
	switch {
	case operation != jolt.Sort && !property.IsSet:
		err = errors.New("is needed, unless the transform is a sort")
	case operation == jolt.Sort, property.Expression == nil && isInline(property.Text):
		s.fixed, err = jolt.Compile(operation, property.Text)
	case property.Expression == nil && strings.ContainsAny(property.Text, "{}\"\n"):
		err = errors.New("is neither JSON nor the path of a file")
	}
	if errors.Is(err, jolt.ErrCustom) {
		return nil, sdk.Unsupported(property.Name, "%v", err)
	} else if err != nil {
		return nil, sdk.Invalid(property.Name, "%v", err)
	}
	return s, nil
}

// Start reads a file that is the same for all FlowFiles.
func (s *specifications) Start(context.Context) (err error) {
	if s.fixed == nil && s.property.Expression == nil {
		s.fixed, _, err = s.compile(s.property.Text)
	}
	return err
}

func (s *specifications) compile(text string) (t *jolt.Transform, size int, err error) {
	if !isInline(text) {
		text, err = resource.ReadText(s.env, strings.TrimSpace(text))
	}
	if err == nil {
		t, err = jolt.Compile(s.operation, text)
	}
	if err != nil {
		return nil, 0, fmt.Errorf("property %q: %w", s.property.Name, err)
	}
	return t, len(text), nil
}

func (s *specifications) For(ff sdk.Metadata) (*jolt.Transform, error) {
	if s.fixed != nil {
		return s.fixed, nil
	}
	text, err := s.property.Eval(ff)
	if err != nil {
		return nil, err
	}
	s.mutex.Lock()
	t := s.cached[text]
	s.mutex.Unlock()
	if t != nil {
		return t, nil
	}
	t, size, err := s.compile(text)
	if err != nil {
		return nil, err
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.cachedText += size; s.cachedText > maxCachedText {
		clear(s.cached)
		s.cachedText = size
	}
	s.cached[text] = t
	return t, nil
}
