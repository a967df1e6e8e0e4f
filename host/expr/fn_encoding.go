package expr

import (
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"strings"
)

func encodingFunctions() family {
	// Go and Java disagree on these two characters only.
	asJava := strings.NewReplacer("%2A", "*", "~", "%7E")
	return family{
		"urlEncode": transform(func(s string) string { return asJava.Replace(url.QueryEscape(wellFormed(s))) }),
		"urlDecode": tryTransform(func(s string) (string, error) {
			decoded, err := url.QueryUnescape(strings.ReplaceAll(s, "%+", "%0")) // Java reads the digits as a signed number
			return fromBytes([]byte(decoded)), err
		}),
		"base64Encode": transform(func(s string) string { return base64.StdEncoding.EncodeToString([]byte(wellFormed(s))) }),
		"base64Decode": tryTransform(base64Decode),
	}
}

// base64Decode takes padding or none, but no line breaks.
func base64Decode(s string) (string, error) {
	if strings.ContainsAny(s, "\r\n") {
		return "", errors.New("the Base64 text has a line break")
	}
	encoding := base64.RawStdEncoding
	if strings.HasSuffix(s, "=") {
		encoding = base64.StdEncoding
	}
	decoded, err := encoding.DecodeString(s)
	if err != nil {
		return "", fmt.Errorf("the text is not Base64: %w", err)
	}
	return fromBytes(decoded), nil
}
