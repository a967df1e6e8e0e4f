package web

import (
	"slices"

	"github.com/runnelhq/runnel/builtin/oauth"
	"github.com/runnelhq/runnel/builtin/proxy"
	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/tlscontext"
)

const (
	tokenProvider = "Request OAuth2 Access Token Provider"
	bodyEnabled   = "Request Body Enabled"
	formName      = "Request Multipart Form-Data Name"
	bodyAttribute = "Response Body Attribute Name"
	formPrefix    = "post:form:"

	toOriginal = "Original"
	toResponse = "Response"
	toRetry    = "Retry"
	toNoRetry  = "No Retry"
	toFailure  = "Failure"

	statusCode       = "invokehttp.status.code"
	statusMessage    = "invokehttp.status.message"
	responseBody     = "invokehttp.response.body"
	requestURL       = "invokehttp.request.url"
	requestDuration  = "invokehttp.request.duration"
	responseURL      = "invokehttp.response.url"
	transactionID    = "invokehttp.tx.id"
	remoteDN         = "invokehttp.remote.dn"
	exceptionClass   = "invokehttp.java.exception.class"
	exceptionMessage = "invokehttp.java.exception.message"
)

// InvokeHTTP declares the processor of that name.
func InvokeHTTP() sdk.ProcessorType {
	return sdk.ProcessorType{New: newInvoker, Descriptor: sdk.Descriptor{
		Type:   "org.apache.nifi.processors.standard.InvokeHTTP",
		Bundle: "nifi-standard-nar",
		Description: "Makes an HTTP request for each FlowFile, or on its schedule if nothing feeds it. " +
			"POST, PUT and PATCH send the content, and the response becomes a new FlowFile.",
		Tags:    []string{"http", "https", "rest", "client"},
		Input:   sdk.InputAllowed,
		Effects: true,
		Needs:   []sdk.Grant{sdk.Connect},
		Properties: slices.Concat([]sdk.Property{
			{Name: "HTTP Method", Default: "GET", Required: true, Expressions: sdk.FlowFileScope, Description: "The request's method."},
			{Name: "HTTP URL", EarlierNames: was("Remote URL"), Required: true, Expressions: sdk.FlowFileScope,
				Description: "Where to send it. A user and password in the URL are dropped."},
		}, connectionProperties(), accountProperties(), requestProperties(), responseProperties()),
		Dynamic: &sdk.DynamicProperty{
			Name: "A header's name, or " + formPrefix + "NAME", Description: "The value of that header, or of that field of a multipart form.",
			Kind: sdk.AnyText, Expressions: sdk.FlowFileScope, MayBeSensitive: true,
		},
		Relationships: []sdk.Relationship{
			{Name: toOriginal, Description: "FlowFiles whose request got a 2xx status."},
			{Name: toResponse, Description: "The responses with a 2xx status, or all of them if Response Generation Required is set."},
			{Name: toRetry, Description: "FlowFiles whose request got a 5xx status. They are penalized."},
			{Name: toNoRetry, Description: "FlowFiles whose request got any other status."},
			{Name: toFailure, Description: "FlowFiles whose request could not be made, or got no whole answer. They are penalized."},
		},
		Writes: []sdk.Attribute{
			{Name: statusCode, Description: "The response's status."},
			{Name: statusMessage, Description: "The words after the status."},
			{Name: responseBody, Description: "The start of a response whose status is not 2xx."},
			{Name: requestURL, Description: "The URL that was asked for."},
			{Name: requestDuration, Description: "The milliseconds until the response began."},
			{Name: responseURL, Description: "The URL that any redirects led to."},
			{Name: transactionID, Description: "A UUID that a FlowFile and its response share."},
			{Name: remoteDN, Description: "The subject of the server's certificate."},
			{Name: exceptionClass, Description: "On a failure, the Java exception that NiFi has for its kind."},
			{Name: exceptionMessage, Description: "On a failure, its cause."},
			{Name: "mime.type", Description: "The response's Content-Type. Each header is also an attribute, as the server spelled it."},
		},
	}}
}

func was(name string) []string { return []string{name} }

func flag(name, earlier, initial string, required bool, description string) sdk.Property {
	p := sdk.Property{Name: name, EarlierNames: was(earlier), Kind: sdk.Boolean, Default: initial, Required: required, Description: description}
	if initial == "True" || initial == "False" {
		p.Kind, p.Allowed = sdk.Text, sdk.Choices("True", "False")
	}
	return p
}

func connectionProperties() []sdk.Property {
	const scope = sdk.EnvironmentScope
	proxied := sdk.If("Proxy Host")
	return []sdk.Property{
		flag("HTTP/2 Disabled", "disable-http2", "False", true, "Whether only HTTP/1.1 is offered over HTTPS."),
		{Name: sslService, Service: tlscontext.API, Description: "The keys and authorities for HTTPS. Without it, the system's authorities are trusted."},
		{Name: "Connection Timeout", Kind: sdk.Duration, Default: "5 secs", Required: true, Description: "How long connecting may take."},
		{Name: "Socket Read Timeout", EarlierNames: was("Read Timeout"), Kind: sdk.Duration, Default: "15 secs", Required: true,
			Description: "How long the server may be silent."},
		{Name: "Socket Write Timeout", Kind: sdk.Duration, Default: "15 secs", Required: true, Description: "How long the server may take nothing."},
		{Name: "Socket Idle Timeout", EarlierNames: was("idle-timeout"), Kind: sdk.Duration, Default: "5 mins", Required: true,
			Description: "How long an unused connection is kept."},
		{Name: "Socket Idle Connections", EarlierNames: was("max-idle-connections"), Kind: sdk.Integer, Default: "5", Required: true,
			Description: "How many unused connections are kept."},
		proxy.Property(),
		{Name: "Proxy Host", Expressions: scope, Description: "A proxy to use if there is no Proxy Configuration Service."},
		{Name: "Proxy Port", Kind: sdk.Port, Expressions: scope, When: proxied, Description: "That proxy's port."},
		{Name: "Proxy Type", Default: "http", Expressions: scope, When: proxied, Description: "In 2.x flows, socks or direct for a proxy that is not HTTP."},
		{Name: "invokehttp-proxy-user", Expressions: scope, When: proxied, Description: "The account at that proxy."},
		{Name: "invokehttp-proxy-password", Sensitive: true, Expressions: scope, When: proxied, Description: "The password at that proxy."},
	}
}

func accountProperties() []sdk.Property {
	digest := flag("Request Digest Authentication Enabled", "Digest Authentication", "false", true, "Whether the account answers digest challenges instead.")
	digest.When = sdk.If("Request Username")
	return []sdk.Property{
		{Name: tokenProvider, EarlierNames: was("oauth2-access-token-provider"), Service: oauth.API, Description: "The service that gives bearer tokens."},
		{Name: "OAuth2 Access Token Refresh Strategy", Default: "ON_TOKEN_EXPIRATION", When: sdk.If(tokenProvider),
			Allowed: sdk.Choices("ON_TOKEN_EXPIRATION", "ON_UNAUTHORIZED_RESPONSE"), Description: "Whether a 401 also ends a token's use."},
		{Name: "Request Username", EarlierNames: was("Basic Authentication Username"), Description: "The account for basic authentication."},
		{Name: "Request Password", EarlierNames: was("Basic Authentication Password"), Sensitive: true, Description: "Its password."},
		digest,
	}
}

// requestProperties do not depend on HTTP Method, which may be an expression.
func requestProperties() []sdk.Property {
	return []sdk.Property{
		flag("Request Failure Penalization Enabled", `Penalize on "No Retry"`, "false", false, "Whether FlowFiles for No Retry are penalized."),
		flag(bodyEnabled, "send-message-body", "true", false, "Whether POST, PUT and PATCH send the content."),
		{Name: formName, EarlierNames: was("form-body-form-name"), Expressions: sdk.FlowFileScope,
			Description: "Sends the content as this field of a multipart form."},
		flag("Request Multipart Form-Data Filename Enabled", "set-form-filename", "true", false, "Whether that field has the FlowFile's filename."),
		flag("Request Chunked Transfer-Encoding Enabled", "Use Chunked Encoding", "false", true, "Whether the body is sent without its length."),
		{Name: "Request Content-Encoding", EarlierNames: was("Content-Encoding"), Default: "DISABLED", Required: true,
			Allowed: sdk.Choices("DISABLED", "GZIP"), Description: "How the body is compressed."},
		{Name: "Request Content-Type", EarlierNames: was("Content-Type"), Default: "${mime.type}", Required: true, Expressions: sdk.FlowFileScope,
			Description: "The content's media type. If it is empty, application/octet-stream."},
		flag("Request Date Header Enabled", "Include Date Header", "True", true, "Whether a Date header is sent."),
		{Name: "Request Header Attributes Pattern", EarlierNames: was("Attributes to Send"), Kind: sdk.AnyText,
			Description: "A regular expression. Attributes whose names match it are sent as headers."},
		{Name: "Request User-Agent", EarlierNames: was("Useragent"), Expressions: sdk.FlowFileScope, Description: "The User-Agent header."},
	}
}

func responseProperties() []sdk.Property {
	const headersEnabled = "Response Header Request Attributes Enabled"
	return []sdk.Property{
		{Name: bodyAttribute, EarlierNames: was("Put Response Body In Attribute"), Expressions: sdk.FlowFileScope,
			Description: "Puts the response's body in this attribute of the FlowFile, and not in a new one."},
		{Name: "Response Body Attribute Size", EarlierNames: was("Max Length To Put In Attribute"), Kind: sdk.PositiveInteger, Default: "256",
			Required: true, Description: "How many bytes of a body go in an attribute."},
		flag("Response Body Ignored", "ignore-response-content", "false", true, "Whether the response's body is dropped."),
		flag("Response Cache Enabled", "use-etag", "false", true, "Whether responses to GET are kept, and fetched again only if they have changed."),
		{Name: "Response Cache Size", EarlierNames: was("etag-max-cache-size"), Kind: sdk.DataSize, Default: "10MB", Required: true,
			When: sdk.If("Response Cache Enabled", "true"), Description: "How much memory they may take."},
		{Name: "Response Cookie Strategy", EarlierNames: was("cookie-strategy"), Default: "DISABLED", Required: true,
			Allowed: sdk.Choices("DISABLED", "ACCEPT_ALL"), Description: "Whether cookies are kept and sent back, until the processor stops."},
		flag("Response Generation Required", "Always Output Response", "false", false, "Whether every response becomes a FlowFile."),
		{Name: "Response FlowFile Naming Strategy", EarlierNames: was("flow-file-naming-strategy"), Default: "RANDOM", Required: true,
			Allowed: sdk.Choices("RANDOM", "URL_PATH"), Description: "URL_PATH names the response to a GET after the end of the URL's path."},
		flag(headersEnabled, "Add Response Headers to Request", "false", false, "Whether the FlowFile also gets the response's headers."),
		{Name: "Response Header Request Attributes Prefix", Expressions: sdk.FlowFileScope, When: sdk.If(headersEnabled, "true"),
			Description: "What those attributes' names start with."},
		flag("Response Redirects Enabled", "Follow Redirects", "True", true, "Whether redirects are followed."),
	}
}
