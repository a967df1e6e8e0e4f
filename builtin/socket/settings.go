package socket

import (
	"strings"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/charset"
	"github.com/runnelhq/runnel/sdk/tlscontext"
)

const (
	sslService    = "SSL Context Service"
	characterSet  = "Character Set"
	networkCard   = "Local Network Interface"
	messageSize   = "Receive Buffer Size"
	queueSize     = "Max Size of Message Queue"
	socketBuffer  = "Max Size of Socket Buffer"
	batchSize     = "Max Batch Size"
	delimiterName = "Batching Message Delimiter"
)

func listenProperties(charsetScope sdk.ExpressionScope) []sdk.Property {
	return []sdk.Property{
		{Name: networkCard, Expressions: sdk.EnvironmentScope, Description: "The interface to listen on, such as eth0."},
		{Name: messageSize, Kind: sdk.DataSize, Default: "65507 B", Required: true, Description: "Over TCP, a longer message is dropped with a warning."},
		{Name: queueSize, Kind: sdk.PositiveInteger, Default: "10000", Required: true,
			Description: "How many messages may wait in memory. Beyond that, or 16 MB, nothing is read."},
		{Name: socketBuffer, Kind: sdk.DataSize, Default: "1 MB", Required: true, Description: "The buffer to ask the operating system for, over UDP."},
		{Name: characterSet, Kind: sdk.Charset, Default: "UTF-8", Required: true, Expressions: charsetScope, Description: "The encoding of the messages."},
		{Name: batchSize, Kind: sdk.PositiveInteger, Default: "1", Required: true, Description: "How many messages from one sender a FlowFile may hold."},
	}
}

func portProperty() sdk.Property {
	return sdk.Property{Name: "Port", Kind: sdk.Port, Required: true, Expressions: sdk.EnvironmentScope, Description: "The port."}
}

func delimiterProperty(name string, earlier ...string) sdk.Property {
	return sdk.Property{Name: name, EarlierNames: earlier, Kind: sdk.AnyText, Default: `\n`, Required: true,
		Description: `What stands between messages in a FlowFile, and ends each over TCP. \n, \r and \t are understood.`}
}

func serverProperties(when []sdk.Condition, authRequired bool) []sdk.Property {
	return []sdk.Property{
		{Name: sslService, Service: tlscontext.API, When: when, Description: "The keys for TLS."},
		{Name: "Client Auth", Default: "REQUIRED", Required: authRequired, Allowed: sdk.Choices("WANT", "REQUIRED", "NONE"), When: sdk.If(sslService),
			Description: "Whether clients must show a certificate."},
		{Name: "Worker Threads", EarlierNames: []string{"Max Number of TCP Connections"}, Default: "2", Ignored: true,
			Description: "Tunes NiFi's use of Java threads."},
	}
}

var escapes = strings.NewReplacer(`\n`, "\n", `\r`, "\r", `\t`, "\t")

func encodeDelimiter(text, charsetName string) ([]byte, error) {
	encoding, err := charset.Lookup(charsetName)
	if err != nil {
		return nil, err
	}
	return encoding.NewEncoder().Bytes([]byte(escapes.Replace(text)))
}
