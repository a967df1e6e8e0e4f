package guest

import "github.com/runnelhq/runnel/sdk"

// Plugin is what a module says of itself. All of it is optional.
type Plugin struct {
	// Name is small letters, digits and hyphens.
	Name string `json:"name,omitempty"`
	// Version is dotted numbers with an optional suffix, such as 1.2.0-rc.1.
	Version string `json:"version,omitempty"`
	// Grants are suggested to whoever runs it, such as connect:api.example.com:443.
	// Each must be of a kind that one of its processors Needs.
	Grants []string `json:"grants,omitempty"`
}

var registered struct {
	plugin Plugin
	types  []sdk.ProcessorType
}

// Describe names the plugin to the host. Call it from init.
func Describe(p Plugin) { registered.plugin = p }

// Register offers processors to the host. Call it from init.
func Register(offered ...sdk.ProcessorType) { registered.types = append(registered.types, offered...) }
