// Package builtin lists the processors and controller services that are
// compiled into Runnel. Each family has a package, and each processor a file.
package builtin

import (
	"github.com/runnelhq/runnel/builtin/attribute"
	"github.com/runnelhq/runnel/builtin/file"
	"github.com/runnelhq/runnel/builtin/generate"
	"github.com/runnelhq/runnel/builtin/oauth"
	"github.com/runnelhq/runnel/builtin/proxy"
	"github.com/runnelhq/runnel/builtin/record"
	"github.com/runnelhq/runnel/builtin/ssl"
	"github.com/runnelhq/runnel/builtin/text"
	"github.com/runnelhq/runnel/builtin/web"
	"github.com/runnelhq/runnel/sdk"
)

// Processors gives every built-in processor.
func Processors() []sdk.ProcessorType {
	return []sdk.ProcessorType{
		attribute.LogAttribute(),
		attribute.RouteOnAttribute(),
		attribute.ToCSV(),
		attribute.ToJSON(),
		attribute.UpdateAttribute(),
		file.GetFile(),
		file.PutFile(),
		generate.FlowFile(),
		record.ConvertRecord(),
		text.ExtractText(),
		text.ReplaceText(),
		web.InvokeHTTP(),
		web.ListenHTTP(),
	}
}

// Services gives every built-in controller service.
func Services() []sdk.ServiceType {
	return []sdk.ServiceType{
		oauth.AccessTokenProvider(),
		proxy.ConfigurationService(),
		record.AvroSchemaRegistry(),
		record.CSVReader(),
		record.CSVRecordSetWriter(),
		record.JSONRecordSetWriter(),
		record.JSONTreeReader(),
		ssl.PEMContextProvider(),
		ssl.RestrictedContextService(),
		ssl.StandardContextService(),
	}
}
