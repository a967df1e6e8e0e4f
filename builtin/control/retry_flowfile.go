package control

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/runnelhq/runnel/sdk"
)

const (
	retry           = "retry"
	retriesExceeded = "retries_exceeded"
)

// RetryFlowFile declares the processor of that name.
func RetryFlowFile() sdk.ProcessorType {
	return sdk.ProcessorType{New: newRetrier, Descriptor: sdk.Descriptor{
		Type: standard + "RetryFlowFile", Bundle: bundle,
		Description: "Counts a FlowFile's visits in an attribute, and gives up on it after so many.",
		Tags:        []string{"retry", "loop"},
		Properties: []sdk.Property{
			{Name: "Retry Attribute", EarlierNames: []string{"retry-attribute"}, Default: "flowfile.retries", Required: true, Expressions: sdk.EnvironmentScope,
				Description: "The attribute that counts. The same name with .uuid says which processor counted."},
			{Name: "Maximum Retries", EarlierNames: []string{"maximum-retries"}, Kind: sdk.PositiveInteger, Default: "3", Required: true, Expressions: sdk.FlowFileScope,
				Description: "How often a FlowFile goes to retry."},
			{Name: "Penalize Retries", EarlierNames: []string{"penalize-retries"}, Kind: sdk.Boolean, Default: "true", Required: true,
				Description: "Whether it is penalized on the way."},
			{Name: "Fail on Nonnumerical Overwrite", EarlierNames: []string{"Fail on Non-numerical Overwrite"}, Kind: sdk.Boolean, Default: "false", Required: true,
				Description: "Whether a count that is no number is a failure, or starts again."},
			{Name: "Reuse Mode", EarlierNames: []string{"reuse-mode"}, Default: "fail", Required: true, Description: "What becomes of a count that another processor made.",
				Allowed: []sdk.Choice{
					{Value: "fail", Description: "The FlowFile fails."}, {Value: "warn", Description: "It starts again, with a warning."},
					{Value: "reset", Description: "It starts again."},
				}},
		},
		Dynamic: &sdk.DynamicProperty{Name: "An attribute", Expressions: sdk.FlowFileScope, Description: "Its value, for FlowFiles that go to retries_exceeded."},
		Relationships: []sdk.Relationship{
			{Name: retry, Description: "FlowFiles that may try again."},
			{Name: retriesExceeded, Description: "FlowFiles that have had their retries. Their count is removed."},
			{Name: sdk.Failure, Description: "FlowFiles whose count or limit cannot be used."},
		},
	}}
}

type retrier struct {
	sdk.Config
	count, counter, reuse string
	limit                 sdk.Value
	penalize, strict      bool
}

func newRetrier(c sdk.Config) (sdk.Processor, error) {
	count := c.Get("Retry Attribute").Text
	r := &retrier{
		Config: c, count: count, counter: count + ".uuid", reuse: c.Get("Reuse Mode").Text, limit: c.Get("Maximum Retries"),
		penalize: c.Get("Penalize Retries").Bool(), strict: c.Get("Fail on Nonnumerical Overwrite").Bool(),
	}
	return sdk.Each(r.route), nil
}

func (r *retrier) route(_ context.Context, _ sdk.Session, ff sdk.FlowFile) (string, error) {
	done, err := r.retriesOf(ff)
	if err != nil {
		return "", err
	}
	limit, err := r.limit.EvalInt(ff)
	if err != nil {
		return "", err
	}
	if done < limit {
		if r.penalize {
			ff.Penalize()
		}
		ff.Set(r.count, strconv.FormatInt(done+1, 10))
		ff.Set(r.counter, r.ID)
		return retry, nil
	}
	for _, attribute := range r.Dynamic {
		if value, err := attribute.Eval(ff); err != nil {
			return "", err
		} else if strings.TrimSpace(value) != "" {
			ff.Set(attribute.Name, value)
		}
	}
	ff.Delete(r.count)
	ff.Delete(r.counter)
	return retriesExceeded, nil
}

func (r *retrier) retriesOf(ff sdk.FlowFile) (int64, error) {
	text, counted := ff.Lookup(r.count)
	done, err := strconv.ParseInt(strings.TrimSpace(text), 10, 32)
	if err != nil && counted && r.strict {
		return 0, fmt.Errorf("the attribute %q is %q, and not a number", r.count, text)
	} else if err != nil {
		done = 0
	}
	if by := ff.Get(r.counter); strings.TrimSpace(by) == "" || by == r.ID {
		return done, nil
	}
	switch r.reuse {
	case "fail":
		return 0, fmt.Errorf("another processor has counted retries in %q; give each its own Retry Attribute", r.count)
	case "warn":
		r.Host.Log().Warn("another processor has counted retries in the same attribute, so the count starts again", "attribute", r.count)
	}
	return 0, nil
}
