package tracking

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/versions"
	"github.com/runnelhq/runnel/host/workspace"
	"github.com/runnelhq/runnel/sdk"
)

const (
	urlProperty      = "Repository URL"
	pathProperty     = "Repository Path"
	branchProperty   = "Default Branch"
	usernameProperty = "Username"
	passwordProperty = "Password"
)

// ClientType declares the one kind of registry.
func ClientType() *sdk.Descriptor {
	return &sdk.Descriptor{
		Type: "runnel.GitFlowRegistryClient", Tags: []string{"git", "registry"},
		Description: "Keeps versions of flows in a Git repository, laid out as NiFi 2 does.",
		Properties: []sdk.Property{
			{Name: urlProperty, Description: "An http or https remote. Without one, it is the repository in the data directory."},
			{Name: pathProperty, Description: "The folder that holds the buckets."},
			{Name: branchProperty, Default: "main", Description: "The branch to use where none is named."},
			{Name: usernameProperty, Description: "The user at the remote."},
			{Name: passwordProperty, Sensitive: true, Description: "That user's password or access token."},
		},
	}
}

// NewClient gives the settings of a registry that is local until they are changed.
func NewClient(name string) *workspace.Registry {
	return &workspace.Registry{Extension: flow.Extension{
		Component: flow.Component{Name: name}, Type: ClientType().Type, SensitiveProperties: []string{passwordProperty},
	}}
}

// AddLocalRegistry gives a workspace that has no registry the one that needs no settings.
func AddLocalRegistry(w *workspace.Workspace) error {
	if len(w.View().In("", workspace.KindRegistry)) > 0 {
		return nil
	}
	_, err := w.Edit(workspace.Author{User: "runnel"}, func(d *workspace.Draft) error {
		d.Add(workspace.KindRegistry, "", NewClient("Local"))
		return nil
	})
	return err
}

// Registry opens a registry of the workspace.
func (c *Control) Registry(id string) (*versions.Registry, error) {
	item, err := c.workspace.View().Find(id, workspace.KindRegistry)
	if err != nil {
		return nil, err
	}
	return c.Open(item.Extension())
}

// Open opens the registry that some settings describe, which also checks them.
func (c *Control) Open(settings *flow.Extension) (*versions.Registry, error) {
	values := map[string]string{}
	for name, value := range settings.Properties {
		if ClientType().Property(name) == nil {
			return nil, refusal.Invalid.Errorf("A registry has no property %q.", name)
		} else if value != nil {
			values[name] = *value
		}
	}
	options := versions.Options{
		Dir: filepath.Join(c.workspace.Dir(), "registry.git"), Dial: c.dial,
		URL: values[urlProperty], Path: values[pathProperty], Branch: values[branchProperty],
		Username: values[usernameProperty], Password: values[passwordProperty],
	}
	if options.URL != "" {
		options.Dir = filepath.Join(c.workspace.Dir(), "remotes", fmt.Sprintf("%.16x.git", sha256.Sum256([]byte(settings.ID+options.URL))))
	}
	key := fmt.Sprintf("%s %q", settings.ID, values)
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.registries[key] == nil {
		registry, err := versions.Open(options)
		if err != nil {
			return nil, Refusal(err)
		}
		c.registries[key] = registry
	}
	return c.registries[key], nil
}

// Refusal gives a registry's error its kind.
func Refusal(err error) error {
	switch {
	case errors.Is(err, versions.ErrNotFound):
		return refusal.NotFound.Wrap(err)
	case errors.Is(err, versions.ErrInvalid):
		return refusal.Invalid.Wrap(err)
	case errors.Is(err, versions.ErrConflict), errors.Is(err, versions.ErrRemote):
		return refusal.Conflict.Wrap(err)
	}
	return err
}
