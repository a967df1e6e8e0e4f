package tlscontext_test

import (
	"crypto/x509/pkix"
	"encoding/asn1"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/sdk/tlscontext"
)

func TestNamesKeepTheirOrderAndCannotForgeAPart(t *testing.T) {
	raw, err := asn1.Marshal(pkix.RDNSequence{
		{{Type: asn1.ObjectIdentifier{0, 9, 2342, 19200300, 100, 1, 25}, Value: "org"}},
		{{Type: asn1.ObjectIdentifier{2, 5, 4, 3}, Value: "a, O=b"}},
		{{Type: asn1.ObjectIdentifier{2, 5, 4, 11}, Value: "é"}},
	})
	require.NoError(t, err)
	require.Equal(t, `OU=é,CN=a\, O=b,DC=org`, tlscontext.Name(raw, tlscontext.RFC2253))
	require.Equal(t, `OU=é, CN="a, O=b", DC=org`, tlscontext.Name(raw, tlscontext.RFC1779))
}
