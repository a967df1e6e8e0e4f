package record

import "github.com/runnelhq/runnel/sdk"

// Processors gives the family's processors.
func Processors() []sdk.ProcessorType { return []sdk.ProcessorType{ConvertRecord()} }

// Services gives the family's controller services.
func Services() []sdk.ServiceType {
	return []sdk.ServiceType{AvroSchemaRegistry(), CSVReader(), CSVRecordSetWriter(), JSONRecordSetWriter(), JSONTreeReader()}
}
