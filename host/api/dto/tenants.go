package dto

import "time"

// Tenant has no Usage while its flow cannot run. HostAccess means that its editors can act as the server's OS user.
type Tenant struct {
	Name       string   `json:"name"`
	Grants     []string `json:"grants"`
	Quotas     Quotas   `json:"quotas"`
	HostAccess bool     `json:"hostAccess"`
	Usage      *Usage   `json:"usage,omitzero"`
}

type Tenants struct {
	Tenants []Tenant `json:"tenants"`
}

// Quotas are in bytes where they are sizes. In a request 0 is the default, and in a reply no limit.
type Quotas struct {
	CPUShare     *int64 `json:"cpuShare,omitzero"`
	PluginMemory *int64 `json:"pluginMemory,omitzero"`
	QueuedBytes  *int64 `json:"queuedBytes,omitzero"`
	Components   *int64 `json:"components,omitzero"`
}

type Usage struct {
	BusySeconds   float64 `json:"busySeconds"`
	PluginMemory  int64   `json:"pluginMemory"`
	QueuedBytes   int64   `json:"queuedBytes"`
	Components    int64   `json:"components"`
	SourcesPaused bool    `json:"sourcesPaused"`
}

// Plugin is one version. It Needs kinds of grant, Asks for some by name, and has the Grants that an admin allowed.
type Plugin struct {
	Name       string      `json:"name"`
	Version    string      `json:"version"`
	Digest     string      `json:"digest"`
	Size       int64       `json:"size"`
	Uploaded   time.Time   `json:"uploaded,omitzero"`
	Processors []string    `json:"processors"`
	Needs      []string    `json:"needs"`
	Asks       []string    `json:"asks"`
	Grants     []string    `json:"grants"`
	UsedBy     []string    `json:"usedBy"`
	Usage      PluginUsage `json:"usage"`
	Error      string      `json:"error,omitzero"`
}

type PluginUsage struct {
	CPUSeconds float64 `json:"cpuSeconds"`
	Memory     int64   `json:"memory"`
	Instances  int64   `json:"instances"`
	Traps      int64   `json:"traps"`
}

type Plugins struct {
	Plugins []Plugin `json:"plugins"`
}

type PluginGrants struct {
	Grants []string `json:"grants"`
}
