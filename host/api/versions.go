package api

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/tracking"
	"github.com/runnelhq/runnel/host/workspace"
)

func versionRoutes() []*route {
	const path = "/versions/process-groups/{id}"
	return slices.Concat(
		resetRoutes("update-requests", "Changes the group to another version, keeping queued data", changeVersion),
		resetRoutes("revert-requests", "Undoes the group's local changes, keeping queued data",
			func(c *call, r tracking.Request, _ *dto.VersionControlInformationDTO) error {
				return c.live.Versions.Revert(c.ctx(), r)
			}),
		[]*route{
			get(path, auth.Viewer, "Asks the registry how the group stands", showing(flow.KindGroup, func(c *call, group *workspace.Item) dto.VersionControlInformationEntity {
				if group.Tracking != nil {
					c.live.Versions.Refresh(c.ctx(), group)
				}
				return c.versionEntity(group)
			})),
			post(path, auth.Editor, "Starts version control, or commits the local changes", aboutWith(flow.KindGroup, commit)),
			ask(http.MethodDelete, path, auth.Editor, "Stops version control", about(flow.KindGroup, stopTracking)).with("version", "clientId"),
			raw(http.MethodGet, path+"/download", auth.Viewer, "Downloads the version that the group is based on", echo.MIMEApplicationJSON, downloadVersion),
			get("/process-groups/{id}/local-modifications", auth.Viewer, "Lists the group's local changes", localChanges),
		})
}

func trackingOf(in *dto.VersionControlInformationDTO) workspace.Tracking {
	return workspace.Tracking{Registry: in.RegistryID, Branch: in.Branch, Bucket: in.BucketID, FlowID: in.FlowID, Version: in.Version}
}

func (c *call) versionedState(group *workspace.Item) string {
	if group.Tracking == nil {
		return ""
	}
	state, _ := c.live.Versions.State(c.view, group)
	return string(state)
}

func (c *call) versionControl(group *workspace.Item) *dto.VersionControlInformationDTO {
	t := group.Tracking
	if t == nil {
		return nil
	}
	state, explanation := c.live.Versions.State(c.view, group)
	shown := &dto.VersionControlInformationDTO{
		GroupID: group.ID, RegistryID: t.Registry, Branch: t.Branch, BucketID: t.Bucket, BucketName: t.Bucket,
		FlowID: t.FlowID, FlowName: t.Name, FlowDescription: t.Description, Version: t.Version, State: string(state), StateExplanation: explanation,
	}
	if registry := c.view.Item(t.Registry); registry != nil {
		shown.RegistryName = registry.Name()
	}
	return shown
}

func (c *call) versionEntity(group *workspace.Item) dto.VersionControlInformationEntity {
	return dto.VersionControlInformationEntity{ProcessGroupRevision: revisionOf(group), VersionControlInformation: c.versionControl(group)}
}

// versioned does something through version control, and tells how the group then stands.
func (c *call) versioned(group *workspace.Item, revision *dto.RevisionDTO, do func(tracking.Request) error) (out dto.VersionControlInformationEntity, err error) {
	version, err := versionOf(revision)
	if err == nil {
		err = do(tracking.Request{Author: c.author(revision), GroupID: group.ID, Revision: version})
	}
	if err != nil {
		return out, err
	}
	c.see(c.live.View())
	return c.versionEntity(cmp.Or(c.view.Item(group.ID), group)), nil
}

func commit(c *call, group *workspace.Item, in *dto.StartVersionControlRequestEntity) (dto.VersionControlInformationEntity, error) {
	return c.versioned(group, in.ProcessGroupRevision, func(r tracking.Request) error {
		f := in.VersionedFlow
		if !slices.Contains([]string{"", "COMMIT", "FORCE_COMMIT"}, f.Action) {
			return refusal.Invalid.Errorf("The action is COMMIT or FORCE_COMMIT.")
		}
		to := workspace.Tracking{Registry: f.RegistryID, Branch: f.Branch, Bucket: f.BucketID, FlowID: f.FlowID, Name: f.FlowName, Description: f.Description}
		return c.live.Versions.Commit(c.ctx(), r, to, f.Comments, f.Action == "FORCE_COMMIT")
	})
}

func stopTracking(c *call, group *workspace.Item) (out dto.VersionControlInformationEntity, err error) {
	revision, err := c.queryRevision()
	if err != nil {
		return out, err
	}
	if group, err = c.editAt(group, revision, func(d *workspace.Draft) error {
		_, err := tracking.Tracked(&d.Items, group.ID)
		d.Change(group.ID).Tracking = nil
		return err
	}); err != nil {
		return out, err
	}
	return c.versionEntity(group), nil
}

func changeVersion(c *call, r tracking.Request, to *dto.VersionControlInformationDTO) error {
	if to == nil || to.Version == "" {
		return missing("The version")
	}
	return c.live.Versions.ChangeVersion(c.ctx(), r, trackingOf(to))
}

func resetRoutes(name, summary string, reset func(*call, tracking.Request, *dto.VersionControlInformationDTO) error) []*route {
	return append(resultRoutes[dto.VersionedFlowUpdateRequestEntity]("/versions/"+name, auth.Editor, "a change of version"),
		post("/versions/"+name+"/process-groups/{id}", auth.Editor, summary, aboutWith(flow.KindGroup,
			func(c *call, group *workspace.Item, in *dto.VersionControlInformationEntity) (out dto.VersionedFlowUpdateRequestEntity, err error) {
				after, err := c.versioned(group, in.ProcessGroupRevision, func(r tracking.Request) error { return reset(c, r, in.VersionControlInformation) })
				if err != nil {
					return out, err
				}
				out.ProcessGroupRevision = after.ProcessGroupRevision
				out.Request = dto.VersionedFlowUpdateRequestDTO{Request: c.newRequest("versions", name), ProcessGroupID: group.ID, VersionControlInformation: after.VersionControlInformation}
				return keep(c, out.Request.RequestID, out), nil
			})))
}

func downloadVersion(c *call) error {
	group, err := tracking.Tracked(&c.view.Items, c.param("id"))
	if err != nil {
		return err
	}
	f, err := c.live.Versions.Read(c.ctx(), new(*group.Tracking))
	if err != nil {
		return err
	}
	workspace.StripSecrets(f, c.view.Catalog)
	return c.attachDefinition(f)
}

func localChanges(c *call) (out dto.FlowComparisonEntity, err error) {
	group, err := tracking.Tracked(&c.view.Items, c.param("id"))
	if err != nil {
		return out, err
	}
	changes, err := c.live.Versions.Changes(c.view, group)
	if err != nil {
		c.live.Versions.Refresh(c.ctx(), group)
		changes, err = c.live.Versions.Changes(c.view, group)
	}
	return comparison(changes), err
}
