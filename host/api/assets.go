package api

import (
	"net/http"
	"os"
	"slices"

	"github.com/labstack/echo/v4"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/workspace"
)

func assetRoutes() []*route {
	const path = "/parameter-contexts/{id}/assets"
	return []*route{
		get(path, auth.Viewer, "Lists the context's files", showing(workspace.KindContext, func(c *call, context *workspace.Item) dto.AssetsEntity {
			return dto.AssetsEntity{Assets: each(c, c.view.In(context.ID, workspace.KindAsset), showAsset)}
		})),
		ask(http.MethodPost, path, auth.Editor, "Adds a file, named by the Filename header", func(c *call) (out dto.AssetEntity, err error) {
			asset, err := c.live.SaveAsset(c.author(nil), c.param("id"), c.Request().Header.Get("Filename"), c.Request().Body)
			if err != nil {
				return out, err
			}
			return showAsset(c, asset), nil
		}).taking(echo.MIMEOctetStream).upTo(maxAsset),
		// Assets are often keys, so reading one is for those who could use it anyway.
		raw(http.MethodGet, path+"/{assetId}", auth.Editor, "Downloads a file", echo.MIMEOctetStream, downloadAsset),
		ask(http.MethodDelete, path+"/{assetId}", auth.Editor, "Deletes a file that no parameter refers to", deleteAsset),
	}
}

func showAsset(c *call, item *workspace.Item) dto.AssetEntity {
	_, err := os.Stat(c.live.AssetPath(item))
	return dto.AssetEntity{Asset: dto.AssetDTO{ID: item.ID, Name: item.Name(), Digest: item.Value.(*workspace.Asset).Digest, MissingContent: err != nil}}
}

func (c *call) asset() (*workspace.Item, error) {
	asset, err := c.view.Find(c.param("assetId"), workspace.KindAsset)
	if err == nil && asset.Parent != c.param("id") {
		err = refusal.NotFound.Errorf("The %s is in another context.", asset)
	}
	return asset, err
}

func downloadAsset(c *call) error {
	asset, err := c.asset()
	if err != nil {
		return err
	}
	file, err := os.Open(c.live.AssetPath(asset))
	if err != nil {
		return refusal.NotFound.Errorf("The content of the %s is missing.", asset)
	}
	defer file.Close()
	return c.attach(asset.Name(), echo.MIMEOctetStream, file)
}

func deleteAsset(c *call) (out dto.AssetEntity, err error) {
	asset, err := c.asset()
	if err != nil {
		return out, err
	}
	return showAsset(c, asset), c.edit(nil, func(d *workspace.Draft) error {
		context, err := d.Find(asset.Parent)
		if err != nil {
			return err
		}
		for _, p := range context.Value.(*flow.ParameterContext).Parameters {
			if slices.Contains(workspace.AssetNames(p), asset.Name()) {
				return refusal.Conflict.Errorf("The parameter %q refers to the %s.", p.Name, asset)
			}
		}
		return d.Remove(asset.ID)
	})
}
