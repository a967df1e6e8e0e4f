// Package crypto holds the processors that hash and encrypt.
package crypto

import "github.com/runnelhq/runnel/sdk"

const (
	standard = "org.apache.nifi.processors.standard."
	bundle   = "nifi-standard-nar"
)

// Processors gives the family's processors.
func Processors() []sdk.ProcessorType {
	return []sdk.ProcessorType{CryptographicHashContent(), EncryptContent(), HashAttribute(), HashContent()}
}
