// Package control holds the processors that pace, order, repeat and watch FlowFiles.
package control

import "github.com/runnelhq/runnel/sdk"

const (
	standard = "org.apache.nifi.processors.standard."
	bundle   = "nifi-standard-nar"
)

// Processors gives the family's processors.
func Processors() []sdk.ProcessorType {
	return []sdk.ProcessorType{
		ControlRate(), DistributeLoad(), DuplicateFlowFile(), EnforceOrder(), LogMessage(), MonitorActivity(), RetryFlowFile(), UpdateCounter(),
	}
}
