package control

import (
	"context"
	"fmt"
	"strconv"

	"github.com/runnelhq/runnel/sdk"
)

const (
	copyIndex = "copy.index"
	maxCopies = 10_000_000
)

// DuplicateFlowFile declares the processor of that name.
func DuplicateFlowFile() sdk.ProcessorType {
	return sdk.ProcessorType{New: newDuplicator, Descriptor: sdk.Descriptor{
		Type: standard + "DuplicateFlowFile", Bundle: bundle,
		Description: "Makes copies of each FlowFile, which share its bytes.",
		Tags:        []string{"copy", "load", "test"},
		Properties: []sdk.Property{
			{Name: "Number of Copies", Kind: sdk.NonNegativeInteger, Default: "100", Required: true, Expressions: sdk.FlowFileScope,
				Description: "How many there are beside the original, up to 10 million."},
		},
		Relationships: []sdk.Relationship{{Name: sdk.Success, Description: "The copies, and the original."}},
		Writes:        []sdk.Attribute{{Name: copyIndex, Description: "The copy's number from 1, or 0 for the original."}},
	}}
}

func newDuplicator(c sdk.Config) (sdk.Processor, error) {
	copies := c.Get("Number of Copies")
	if copies.Int() > maxCopies {
		return nil, sdk.Unsupported(copies.Name, "may be %d at most", maxCopies)
	}
	return sdk.Each(func(ctx context.Context, s sdk.Session, ff sdk.FlowFile) (string, error) {
		count, err := copies.EvalInt(ff)
		if err != nil {
			return "", err
		} else if count > maxCopies {
			return "", fmt.Errorf("%d copies are over the limit of %d", count, maxCopies)
		}
		for i := int64(1); i <= count; i++ {
			if i%4096 == 0 && ctx.Err() != nil {
				return "", ctx.Err()
			}
			clone := s.Clone(ff)
			clone.Set(copyIndex, strconv.FormatInt(i, 10))
			s.Transfer(clone, sdk.Success)
		}
		ff.Set(copyIndex, "0")
		return sdk.Success, nil
	}), nil
}
