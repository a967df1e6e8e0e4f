package tlscontext

import (
	"crypto/x509/pkix"
	"encoding/asn1"
	"fmt"
	"slices"
	"strings"
)

// NameStyle is one of the ways in which Java writes a distinguished name.
type NameStyle uint8

// The styles.
const (
	// RFC2253 is as in CN=a\,b,DC=c.
	RFC2253 NameStyle = iota
	// RFC1779 is as in CN="a,b", DC=c.
	RFC1779
	// NiFi1 is RFC1779 with further keywords, such as EMAILADDRESS.
	NiFi1
)

// Name writes a certificate's RawSubject or RawIssuer.
func Name(raw []byte, style NameStyle) string {
	var sequence pkix.RDNSequence
	_, _ = asn1.Unmarshal(raw, &sequence) // it was parsed with its certificate
	comma, plus := ", ", " + "
	if style == RFC2253 {
		comma, plus = ",", "+"
	}
	var names []string
	for _, set := range slices.Backward(sequence) {
		var parts []string
		for _, part := range set {
			parts = append(parts, style.format(part))
		}
		names = append(names, strings.Join(parts, plus))
	}
	return strings.Join(names, comma)
}

func (style NameStyle) format(part pkix.AttributeTypeAndValue) string {
	keyword, value := style.keyword(part.Type.String()), fmt.Sprint(part.Value)
	if style == RFC2253 {
		if keyword == "" {
			return pkix.RDNSequence{{part}}.String()
		}
		return keyword + strings.TrimPrefix(pkix.Name{CommonName: value}.String(), "CN")
	}
	if keyword == "" {
		keyword = "OID." + part.Type.String()
	}
	if strings.ContainsAny(value, ",+=\n<>#;\\\"") || strings.Contains(value, "  ") || value != strings.Trim(value, " ") {
		value = `"` + strings.NewReplacer(`"`, `\"`, `\`, `\\`).Replace(value) + `"`
	}
	return keyword + "=" + value
}

func (style NameStyle) keyword(oid string) string {
	if keyword := commonKeywords[oid]; keyword != "" || style != NiFi1 {
		return keyword
	}
	return furtherKeywords[oid]
}

var commonKeywords = map[string]string{
	"2.5.4.3": "CN", "2.5.4.6": "C", "2.5.4.7": "L", "2.5.4.8": "ST", "2.5.4.9": "STREET", "2.5.4.10": "O", "2.5.4.11": "OU",
	"0.9.2342.19200300.100.1.25": "DC", "0.9.2342.19200300.100.1.1": "UID",
}

var furtherKeywords = map[string]string{
	"1.2.840.113549.1.9.1": "EMAILADDRESS", "2.5.4.4": "SURNAME", "2.5.4.5": "SERIALNUMBER", "2.5.4.12": "T", "2.5.4.42": "GIVENNAME",
	"2.5.4.43": "INITIALS", "2.5.4.44": "GENERATION", "2.5.4.46": "DNQ", "1.3.6.1.4.1.42.2.11.2.1": "IP",
}
