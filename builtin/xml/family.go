// Package xml holds the processors that query, split, transform and validate XML.
package xml

import "github.com/runnelhq/runnel/sdk"

// Processors gives the family's processors.
func Processors() []sdk.ProcessorType {
	return []sdk.ProcessorType{EvaluateXPath(), EvaluateXQuery(), SplitXML(), TransformXML(), ValidateXML()}
}
