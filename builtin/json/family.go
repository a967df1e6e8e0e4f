// Package json holds the processors that query, split, transform and validate JSON.
package json

import "github.com/runnelhq/runnel/sdk"

// Processors gives the family's processors.
func Processors() []sdk.ProcessorType {
	return []sdk.ProcessorType{EvaluatePath(), Flatten(), JoltTransform(), Split(), Validate()}
}

// Services gives the family's controller services.
func Services() []sdk.ServiceType { return []sdk.ServiceType{SchemaRegistry()} }
