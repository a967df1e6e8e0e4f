// Package socket holds the processors that speak plain TCP, UDP and syslog.
package socket

import "github.com/runnelhq/runnel/sdk"

// Processors gives the family's processors.
func Processors() []sdk.ProcessorType {
	return []sdk.ProcessorType{ListenSyslog(), ListenTCP(), ListenUDP(), PutTCP(), PutUDP()}
}
