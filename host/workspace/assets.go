package workspace

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/store/disk"
)

// assetsKey is where NiFi's files list a parameter's assets.
const assetsKey = "referencedAssets"

// AssetsDir is the one part of a data directory that its flow may reach.
func AssetsDir(dataDir string) string { return filepath.Join(dataDir, "assets") }

// AssetPath is where an asset's content is.
func (w *Workspace) AssetPath(asset *Item) string {
	path, _ := filepath.Abs(filepath.Join(AssetsDir(w.Dir()), asset.Parent, asset.Name()))
	return path
}

func (w *Workspace) removeAsset(asset *Item) error { return os.RemoveAll(w.AssetPath(asset)) }

// SaveAsset adds a file to a context, or replaces the one of its name.
func (w *Workspace) SaveAsset(author Author, contextID, name string, content io.Reader) (asset *Item, err error) {
	if !filepath.IsLocal(name) || strings.ContainsAny(name, "/\\,\x00") || name == "." || len(name) > 255 {
		return nil, refusal.Invalid.Errorf("%q cannot be an asset's name.", name)
	}
	if _, err := w.View().Find(contextID, KindContext); err != nil {
		return nil, err
	}
	// The upload may be slow, so it comes before the edit.
	staged, digest := filepath.Join(w.Dir(), "uploads", newID()), sha256.New()
	defer os.Remove(staged)
	if err := disk.WriteWhole(staged, io.TeeReader(content, digest)); err != nil {
		return nil, err
	}
	info, err := os.Stat(staged)
	if err != nil {
		return nil, err
	}
	_, err = w.Edit(author, func(d *Draft) error {
		if _, err := d.Find(contextID, KindContext); err != nil {
			return err
		}
		if earlier := d.assetNamed(contextID, name); earlier != nil {
			asset = d.Change(earlier.ID)
		} else {
			asset = d.Add(KindAsset, contextID, &Asset{Component: flow.Component{Name: name}})
		}
		asset.Value.(*Asset).Digest, asset.Value.(*Asset).Size = hex.EncodeToString(digest.Sum(nil)), info.Size()
		if err := d.checkShape(); err != nil {
			return err
		}
		dir := filepath.Dir(w.AssetPath(asset))
		if err := disk.Directory(dir).Make(); err != nil {
			return err
		}
		if err := os.Rename(staged, w.AssetPath(asset)); err != nil {
			return err
		}
		return disk.SyncDirectory(dir)
	})
	return asset, err
}

func (s *Items) assetNamed(contextID, name string) *Item {
	for _, asset := range s.In(contextID, KindAsset) {
		if asset.Name() == name {
			return asset
		}
	}
	return nil
}

// AssetNames lists the assets that a parameter stands for.
func AssetNames(p *flow.Parameter) (names []string) {
	references, _ := p.Extra[assetsKey].([]any)
	for _, reference := range references {
		fields, _ := reference.(map[string]any)
		if name, ok := fields["name"].(string); ok {
			names = append(names, name)
		}
	}
	return names
}

// AssetsOf lists those of them that its context has.
func (s *Items) AssetsOf(contextID string, p *flow.Parameter) (assets []*Item) {
	for _, name := range AssetNames(p) {
		if asset := s.assetNamed(contextID, name); asset != nil {
			assets = append(assets, asset)
		}
	}
	return assets
}

// SetAssets makes a parameter stand for the paths of some assets, or of none.
func SetAssets(p *flow.Parameter, assets []*Item) {
	if delete(p.Extra, assetsKey); len(assets) == 0 {
		return
	}
	var references []any
	for _, asset := range assets {
		references = append(references, map[string]any{"identifier": asset.ID, "name": asset.Name()})
	}
	if p.Extra == nil {
		p.Extra = flow.Extra{}
	}
	p.Value, p.Extra[assetsKey] = nil, references
}

// AssetPaths is the value of a parameter that stands for assets.
func (w *Workspace) AssetPaths(assets []*Item) string {
	var paths []string
	for _, asset := range assets {
		paths = append(paths, w.AssetPath(asset))
	}
	return strings.Join(paths, ",")
}

// fillAssetPaths does so for the plan alone, since the data directory may move.
func (w *Workspace) fillAssetPaths(v *View) {
	for i, item := range v.In("", KindContext) {
		context := v.Flow.ParameterContexts[i]
		if !slices.ContainsFunc(context.Parameters, func(p *flow.Parameter) bool { return p.Extra[assetsKey] != nil }) {
			continue
		}
		context = flow.Clone(context)
		for _, p := range context.Parameters {
			if assets := v.AssetsOf(item.ID, p); len(assets) > 0 {
				p.Value = new(w.AssetPaths(assets))
			}
		}
		v.Flow.ParameterContexts[i] = context
	}
}
