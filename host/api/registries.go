package api

import (
	"cmp"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flowdiff"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/tracking"
	"github.com/runnelhq/runnel/host/versions"
	"github.com/runnelhq/runnel/host/workspace"
)

func registryRoutes() []*route {
	const bucket = "/flow/registries/{id}/buckets/{bucket}"
	r := resource[dto.FlowRegistryClientEntity]{workspace.KindRegistry, auth.Admin, showRegistry, blankRegistry, updateRegistry}
	list := func(c *call) (dto.FlowRegistryClientsEntity, error) {
		return dto.FlowRegistryClientsEntity{Registries: each(c, c.view.In("", r.kind), showRegistry), CurrentTime: c.now}, nil
	}
	return append(r.routes(), descriptorRoute(r.kind),
		get("/controller/registry-clients", auth.Viewer, "Lists the registries", list),
		get("/flow/registries", auth.Viewer, "Lists the registries", list),
		post("/controller/registry-clients", auth.Admin, "Adds a registry",
			func(c *call, in *dto.FlowRegistryClientEntity) (dto.FlowRegistryClientEntity, error) {
				return r.create(c, "", in)
			}).creates(),
		get("/flow/registries/{id}/branches", auth.Viewer, "Lists the branches", inRegistry(listBranches)),
		get("/flow/registries/{id}/buckets", auth.Viewer, "Lists the buckets", inRegistry(listBuckets)).with("branch"),
		get(bucket+"/flows", auth.Viewer, "Lists a bucket's flows", inRegistry(listFlows)).with("branch"),
		get(bucket+"/flows/{flow}/details", auth.Viewer, "Describes a flow", inRegistry(describeFlow)).with("branch"),
		get(bucket+"/flows/{flow}/versions", auth.Viewer, "Lists a flow's versions, newest first", inRegistry(listVersions)).with("branch"),
		get("/flow/registries/{id}/branches/{branchA}/buckets/{bucketA}/flows/{flowA}/{versionA}/diff/branches/{branchB}/buckets/{bucketB}/flows/{flowB}/{versionB}",
			auth.Viewer, "Compares two versions", inRegistry(compareVersions)),
	)
}

func bucketRoutes() []*route {
	return []*route{post("/registries/{id}/buckets", auth.Editor, "Makes a bucket", func(c *call, in *dto.FlowRegistryBucketDTO) (dto.FlowRegistryBucketEntity, error) {
		err := c.live.Versions.CreateBucket(c.ctx(), c.param("id"), c.QueryParam("branch"), in.Name, c.who.User)
		return showBucket(c, in.Name), c.recordUnless(err, "Add", "Bucket", in.Name, "")
	}).creates().with("branch")}
}

func showRegistry(c *call, item *workspace.Item) dto.FlowRegistryClientEntity {
	return dto.FlowRegistryClientEntity{Entity: c.entity(item), Component: &dto.FlowRegistryClientDTO{
		ID: item.ID, Extension: c.extension(item), Settings: c.settings(item), Description: &item.Component().Comments, SupportsBranching: true,
	}}
}

func blankRegistry(_ *call, _ *flow.Group, in *dto.FlowRegistryClientEntity) (any, error) {
	if own := tracking.ClientType().Type; cmp.Or(in.Component.Type, own) != own {
		return nil, refusal.Invalid.Errorf("The one type of registry is %s, which takes any Git repository's URL.", own)
	}
	return tracking.NewClient(""), nil
}

func updateRegistry(c *call, _ *workspace.Draft, item *workspace.Item, entity *dto.FlowRegistryClientEntity) error {
	updateComponent(item, dto.Component{}, entity.Component.Name, entity.Component.Description)
	if err := c.updateSettings(item, entity.Component.Settings); err != nil {
		return err
	}
	_, err := c.live.Versions.Open(item.Extension())
	return err
}

func inRegistry[Out any](answer func(*call, *versions.Registry, versions.Location) (Out, error)) func(*call) (Out, error) {
	return func(c *call) (out Out, err error) {
		registry, err := c.live.Versions.Registry(c.param("id"))
		if err != nil {
			return out, err
		}
		out, err = answer(c, registry, versions.Location{Branch: cmp.Or(c.QueryParam("branch"), registry.DefaultBranch()), Bucket: c.param("bucket"), FlowID: c.param("flow")})
		return out, tracking.Refusal(err)
	}
}

func listBranches(c *call, r *versions.Registry, _ versions.Location) (dto.FlowRegistryBranchesEntity, error) {
	names, err := r.Branches(c.ctx())
	return dto.FlowRegistryBranchesEntity{Branches: each(c, names, func(_ *call, name string) dto.FlowRegistryBranchEntity {
		return dto.FlowRegistryBranchEntity{Branch: dto.FlowRegistryBranchDTO{Name: name}}
	})}, err
}

func showBucket(c *call, name string) dto.FlowRegistryBucketEntity {
	return dto.FlowRegistryBucketEntity{ID: name, Permissions: c.permissions(auth.Editor), Bucket: dto.FlowRegistryBucketDTO{ID: name, Name: name}}
}

func listBuckets(c *call, r *versions.Registry, at versions.Location) (dto.FlowRegistryBucketsEntity, error) {
	names, err := r.Buckets(c.ctx(), at.Branch)
	return dto.FlowRegistryBucketsEntity{Buckets: each(c, names, showBucket)}, err
}

func (c *call) showVersionedFlow(branch string, f versions.Flow) dto.VersionedFlowEntity {
	return dto.VersionedFlowEntity{VersionedFlow: dto.VersionedFlowDTO{
		RegistryID: c.param("id"), Branch: branch, BucketID: f.Bucket, FlowID: f.ID, FlowName: f.Name, Description: f.Description,
	}}
}

func listFlows(c *call, r *versions.Registry, at versions.Location) (dto.VersionedFlowsEntity, error) {
	flows, err := r.Flows(c.ctx(), at.Branch, at.Bucket)
	return dto.VersionedFlowsEntity{VersionedFlows: each(c, flows, func(c *call, f versions.Flow) dto.VersionedFlowEntity { return c.showVersionedFlow(at.Branch, f) })}, err
}

func describeFlow(c *call, r *versions.Registry, at versions.Location) (dto.VersionedFlowEntity, error) {
	f, err := r.Flow(c.ctx(), at)
	return c.showVersionedFlow(at.Branch, f), err
}

func listVersions(c *call, r *versions.Registry, at versions.Location) (dto.VersionedFlowSnapshotMetadataSetEntity, error) {
	all, err := r.Versions(c.ctx(), at)
	return dto.VersionedFlowSnapshotMetadataSetEntity{VersionedFlowSnapshotMetadataSet: each(c, all, func(c *call, v versions.Version) dto.VersionedFlowSnapshotMetadataEntity {
		return dto.VersionedFlowSnapshotMetadataEntity{RegistryID: c.param("id"), VersionedFlowSnapshotMetadata: dto.RegisteredFlowSnapshotMetadata{
			Branch: at.Branch, BucketIdentifier: at.Bucket, FlowIdentifier: at.FlowID, Version: v.ID, Timestamp: v.Time.UnixMilli(), Author: v.Author, Comments: v.Comment,
		}}
	})}, err
}

func compareVersions(c *call, r *versions.Registry, _ versions.Location) (out dto.FlowComparisonEntity, err error) {
	var sides [2]*flow.Flow
	for i, side := range []string{"A", "B"} {
		at := versions.Location{Branch: c.param("branch" + side), Bucket: c.param("bucket" + side), FlowID: c.param("flow" + side)}
		if sides[i], err = r.Read(c.ctx(), at, c.param("version"+side)); err != nil {
			return out, err
		}
	}
	return comparison(flowdiff.Compare(sides[0], sides[1], c.view.Catalog.Descriptor)), nil
}

func comparison(differences []flowdiff.Difference) (out dto.FlowComparisonEntity) {
	for i, d := range differences {
		if i == 0 || differences[i-1].ComponentID != d.ComponentID {
			out.ComponentDifferences = append(out.ComponentDifferences, dto.ComponentDifferenceDTO{
				ComponentID: d.ComponentID, ComponentName: d.ComponentName, ComponentType: workspace.Title(d.Kind), ProcessGroupID: d.GroupID,
			})
		}
		last := &out.ComponentDifferences[len(out.ComponentDifferences)-1]
		last.Differences = append(last.Differences, dto.DifferenceDTO{DifferenceType: d.Type, Difference: d.Description})
	}
	return out
}
