// Package proxy holds the service that names a proxy, and makes connections through one.
package proxy

import (
	"net"
	"net/url"
	"strconv"
	"strings"

	"github.com/runnelhq/runnel/sdk"
)

const (
	// API names the service. Its instances are of type [Server].
	API = "org.apache.nifi.proxy.ProxyConfigurationService"
	// ServiceProperty is the name of [Property].
	ServiceProperty = "Proxy Configuration Service"
)

// The kinds of proxy.
const (
	Direct = "DIRECT"
	HTTP   = "HTTP"
	SOCKS  = "SOCKS"
)

// Server is a proxy. The zero Server connects directly.
type Server struct {
	// URL has the scheme http or socks5, and any credentials.
	URL *url.URL
}

// Property declares a component's reference to the service.
func Property() sdk.Property {
	return sdk.Property{Name: ServiceProperty, EarlierNames: []string{"proxy-configuration-service"}, Service: API,
		Description: "The proxy to connect through. The environment's proxy variables never apply."}
}

// Of gives the proxy that a component's [Property] refers to.
func Of(c sdk.Config) Server {
	server, _ := c.Get(ServiceProperty).Service.(Server)
	return server
}

// ConfigurationService declares StandardProxyConfigurationService.
func ConfigurationService() sdk.ServiceType {
	const scope = sdk.EnvironmentScope
	return sdk.ServiceType{New: newService, Provides: []string{API}, Descriptor: sdk.Descriptor{
		Type:        "org.apache.nifi.proxy.StandardProxyConfigurationService",
		Bundle:      "nifi-proxy-configuration-nar",
		Description: "Names an HTTP or SOCKS proxy for other components.",
		Tags:        []string{"proxy", "socks", "http"},
		Properties: []sdk.Property{
			{Name: "Proxy Type", EarlierNames: []string{"proxy-type"}, Default: Direct, Required: true, Allowed: sdk.Choices(Direct, HTTP, SOCKS),
				Description: "The proxy's protocol, or DIRECT for none."},
			{Name: "SOCKS Version", EarlierNames: []string{"socks-version"}, Default: "SOCKS5", Required: true, Allowed: sdk.Choices("SOCKS4", "SOCKS5"),
				When: sdk.If("Proxy Type", SOCKS), Unsupported: "only SOCKS5 is spoken", Description: "The version of SOCKS."},
			{Name: "Proxy Server Host", EarlierNames: []string{"proxy-server-host"}, Expressions: scope, Description: "The proxy's name or address."},
			{Name: "Proxy Server Port", EarlierNames: []string{"proxy-server-port"}, Kind: sdk.Port, Expressions: scope, Description: "The proxy's port."},
			{Name: "Proxy User Name", EarlierNames: []string{"proxy-user-name"}, Expressions: scope, Description: "The account at the proxy."},
			{Name: "Proxy User Password", EarlierNames: []string{"proxy-user-password"}, Sensitive: true, Expressions: scope, Description: "Its password."},
		},
	}}
}

func newService(c sdk.Config) (any, error) {
	return New(c.Get("Proxy Type").Text, c.Get("Proxy Server Host"), c.Get("Proxy Server Port"), c.Get("Proxy User Name"), c.Get("Proxy User Password"))
}

// New checks a proxy's settings.
func New(kind string, host, port, user, password sdk.Value) (Server, error) {
	switch {
	case kind == Direct:
		return Server{}, nil
	case !host.IsSet:
		return Server{}, sdk.Invalid(host.Name, "is required for a proxy")
	case !port.IsSet:
		return Server{}, sdk.Invalid(port.Name, "is required for a proxy")
	case user.IsSet != password.IsSet:
		return Server{}, sdk.Invalid(user.Name, "must be set together with %q", password.Name)
	}
	u := &url.URL{Scheme: "http", Host: net.JoinHostPort(strings.Trim(host.Text, " []"), strconv.Itoa(port.Int()))}
	if kind == SOCKS {
		u.Scheme = "socks5"
	}
	if user.IsSet {
		u.User = url.UserPassword(user.Text, password.Text)
	}
	return Server{u}, nil
}
