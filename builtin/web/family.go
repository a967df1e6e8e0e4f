package web

import "github.com/runnelhq/runnel/sdk"

// Processors gives the family's processors.
func Processors() []sdk.ProcessorType {
	return []sdk.ProcessorType{GetHTTP(), HandleHTTPRequest(), HandleHTTPResponse(), InvokeHTTP(), ListenHTTP(), PostHTTP()}
}

// Services gives the family's controller services.
func Services() []sdk.ServiceType { return []sdk.ServiceType{ContextMap()} }
