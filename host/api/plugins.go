package api

import (
	"net/http"
	"os"
	"slices"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/pluginstore"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/workspace"
	"github.com/runnelhq/runnel/sdk"
)

const (
	wasmMedia = "application/wasm"
	maxModule = 64 << 20
)

func pluginRoutes() []*route {
	const version = "/plugins/{name}/versions/{version}"
	remove := func(c *call) (dto.Plugins, error) {
		return c.listPlugins(c.live.Plugins.Remove(c.live.Workspace, c.author(nil), c.param("name"), c.param("version")))
	}
	return []*route{
		get("/plugins", auth.Viewer, "Lists every version of the tenant's plugins", func(c *call) (dto.Plugins, error) { return c.listPlugins(nil) }),
		ask(http.MethodPost, "/plugins", auth.Editor, "Adds the module in the body", uploadPlugin).creates().taking(wasmMedia).upTo(maxModule).with("name", "version"),
		ask(http.MethodDelete, "/plugins/{name}", auth.Editor, "Deletes every version of a plugin that no processor uses", remove),
		get(version, auth.Viewer, "Gets a version", func(c *call) (dto.Plugin, error) { return c.pathPlugin(nil) }),
		ask(http.MethodDelete, version, auth.Editor, "Deletes a version that no processor uses", remove),
		raw(http.MethodGet, version+"/module", auth.Editor, "Downloads the module", wasmMedia, downloadPlugin),
		ask(http.MethodPost, version+"/adopt", auth.Editor, "Moves all of the plugin's processors to this version, even while they run", func(c *call) (dto.Plugin, error) {
			return c.pathPlugin(c.live.Plugins.Adopt(c.live.Workspace, c.author(nil), c.param("name"), c.param("version")))
		}),
		put(version+"/grants", auth.Admin, "Sets what the version may reach, within the tenant's own grants", func(c *call, in *dto.PluginGrants) (dto.Plugin, error) {
			return c.pathPlugin(c.live.Plugins.Allow(c.live.Workspace, c.author(nil), c.param("name"), c.param("version"), in.Grants))
		}),
	}
}

func (c *call) listPlugins(failure error) (dto.Plugins, error) {
	c.see(c.live.View())
	return dto.Plugins{Plugins: each(c, c.view.In("", workspace.KindPlugin), showPlugin)}, failure
}

func (c *call) pathPlugin(failure error) (out dto.Plugin, err error) {
	if failure != nil {
		return out, failure
	}
	c.see(c.live.View())
	item, err := pluginstore.Find(&c.view.Items, c.param("name"), c.param("version"))
	if err != nil {
		return out, err
	}
	return showPlugin(c, item), nil
}

func showPlugin(c *call, item *workspace.Item) dto.Plugin {
	p := item.Value.(*workspace.Plugin)
	shown := dto.Plugin{
		Name: p.Name, Version: p.Version, Digest: p.Digest, Size: p.Size, Uploaded: p.Uploaded, Grants: p.Grants, UsedBy: workspace.IDs(c.view.PluginUsers(p)),
	}
	module, err := c.live.Plugins.Loaded(item)
	if err != nil {
		shown.Error = err.Error()
		return shown
	}
	shown.Processors = each(c, module.Processors(), func(_ *call, t sdk.ProcessorType) string { return t.Type })
	shown.Needs = each(c, pluginstore.Needs(module), func(_ *call, kind sdk.Grant) string { return string(kind) })
	shown.Asks = slices.Clone(module.Grants())
	usage := module.Usage()
	shown.Usage = dto.PluginUsage{CPUSeconds: usage.CPU.Seconds(), Memory: usage.Memory, Instances: int64(usage.Instances), Traps: usage.Traps}
	return shown
}

func uploadPlugin(c *call) (out dto.Plugin, err error) {
	module, err := c.body()
	if err != nil {
		return out, err
	}
	// Else an editor could give any code the grants that an admin allowed another.
	item, err := c.live.Plugins.Add(c.ctx(), c.live.Workspace, pluginstore.Upload{
		Author: c.author(nil), Module: module, Name: c.QueryParam("name"), Version: c.QueryParam("version"), KeepGrants: c.who.Role.Covers(auth.Admin),
	})
	if err != nil {
		return out, err
	}
	c.see(c.live.View())
	return showPlugin(c, item), nil
}

func downloadPlugin(c *call) error {
	item, err := pluginstore.Find(&c.view.Items, c.param("name"), c.param("version"))
	if err != nil {
		return err
	}
	p := item.Value.(*workspace.Plugin)
	file, err := os.Open(c.live.Plugins.Path(p))
	if err != nil {
		return refusal.NotFound.Errorf("The module is missing.")
	}
	defer file.Close()
	return c.attach(p.Name+"-"+p.Version+".wasm", wasmMedia, file)
}
