package web

import (
	"net/http"
	"strings"

	"github.com/runnelhq/runnel/sdk"
)

// standardHeaders maps canonical names to the one spelling that NiFi's server
// gives them, however they were sent.
func standardHeaders(dialect sdk.Dialect) map[string]string {
	names := `Accept Accept-Charset Accept-Encoding Accept-Language Accept-Ranges Age Allow Authorization Cache-Control
		Connection Content-Encoding Content-Language Content-Length Content-Location Content-MD5 Content-Range
		Content-Type Cookie Date ETag Expect Expires Forwarded From HTTP2-Settings Host If-Match If-Modified-Since
		If-None-Match If-Range If-Unmodified-Since Keep-Alive Last-Modified Location MIME-Version Max-Forwards Negotiate
		Origin Pragma Proxy-Authenticate Proxy-Authorization Proxy-Connection Range Referer Request-Range Retry-After
		Sec-WebSocket-Accept Sec-WebSocket-Extensions Sec-WebSocket-Key Sec-WebSocket-Protocol Sec-WebSocket-Version
		Server Servlet-Engine Set-Cookie Set-Cookie2 Strict-Transport-Security TE Trailer Transfer-Encoding Upgrade
		User-Agent Vary Via WWW-Authenticate Warning X-Forwarded-For X-Forwarded-Host X-Forwarded-Port X-Forwarded-Proto
		X-Forwarded-Server X-Powered-By`
	if dialect != sdk.NiFi1 {
		names += ` Access-Control-Allow-Credentials Access-Control-Allow-Headers Access-Control-Allow-Methods
		Access-Control-Allow-Origin Access-Control-Expose-Headers Access-Control-Max-Age Access-Control-Request-Headers
		Access-Control-Request-Method Alt-Svc Content-Disposition Content-Transfer-Encoding Link Timing-Allow-Origin`
	}
	spelled := map[string]string{}
	for name := range strings.FieldsSeq(names) {
		spelled[http.CanonicalHeaderKey(name)] = name
	}
	return spelled
}
