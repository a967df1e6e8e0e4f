// Package sdk is the contract between Runnel and a processor, whether it is
// built in or runs as a WebAssembly plugin.
//
// A processor is a [Descriptor], which declares its settings as data, and a
// function that builds a [Processor] from a checked [Config]. Most map one
// FlowFile to one outcome, which [Each] makes a few lines.
package sdk
