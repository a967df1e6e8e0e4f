package main

import (
	"context"
	"strconv"
	"strings"

	"github.com/runnelhq/runnel/sdk"
)

const (
	maskProperty   = "Mask"
	kindsProperty  = "Kinds"
	countAttribute = "redact.count"
)

func redactType() sdk.ProcessorType {
	return sdk.ProcessorType{
		Descriptor: sdk.Descriptor{
			Type: "Redact",
			Description: "Masks e-mail addresses, payment card numbers, IBANs and US Social Security numbers in text of any size. " +
				"The text is UTF-8, or another encoding that extends ASCII.",
			Tags: []string{"mask", "personal data", "privacy"},
			Properties: []sdk.Property{
				{Name: maskProperty, Description: "What stands in place of each find.", Kind: sdk.AnyText, Default: "[REDACTED]", Expressions: sdk.FlowFileScope},
				{Name: kindsProperty, Description: "What to look for, separated by commas.", Default: allKinds},
			},
			Relationships: []sdk.Relationship{
				{Name: sdk.Success, Description: "The masked text."},
				{Name: sdk.Failure, Description: "Content that could not be masked, such as UTF-16 or binary data. It is unchanged."},
			},
			Writes: []sdk.Attribute{{Name: countAttribute, Description: "How many finds were masked."}},
		},
		New: newRedact,
	}
}

func newRedact(config sdk.Config) (sdk.Processor, error) {
	var wanted kinds
	for name := range strings.SplitSeq(config.Get(kindsProperty).Text, ",") {
		kind, ok := kindNamed(strings.ToLower(strings.TrimSpace(name)))
		if !ok {
			return nil, sdk.Invalid(kindsProperty, "%q is not one of: %s", strings.TrimSpace(name), allKinds)
		}
		wanted |= kind
	}
	mask := config.Get(maskProperty)
	return sdk.Each(func(_ context.Context, _ sdk.Session, ff sdk.FlowFile) (string, error) {
		text, err := mask.Eval(ff)
		if err != nil {
			return "", err
		}
		m := masker{kinds: wanted, mask: text}
		if err := sdk.Rewrite(ff, m.stream); err != nil {
			return "", err
		}
		ff.Set(countAttribute, strconv.Itoa(m.count))
		return sdk.Success, nil
	}), nil
}
