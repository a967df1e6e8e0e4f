package api

import (
	"bytes"
	"cmp"
	"net/http"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flow/flowformat"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/workspace"
)

// fileRoutes move whole groups in and out as flow definitions.
func fileRoutes() []*route {
	const group = "/process-groups/{id}"
	return append(resultRoutes[dto.ProcessGroupReplaceRequestEntity]("/process-groups/replace-requests", auth.Editor, "a replacement"),
		raw(http.MethodGet, group+"/download", auth.Viewer, "Downloads the group as a flow definition", echo.MIMEApplicationJSON, download).
			with("includeReferencedServices"),
		ask(http.MethodPost, group+"/process-groups/upload", auth.Editor,
			"Creates a group from a flow file of any format, with the parts file, groupName, positionX and positionY", upload).
			creates().taking(echo.MIMEMultipartForm).upTo(maxFlowFile),
		post(group+"/process-groups/import", auth.Editor, "Creates a group from a flow definition",
			func(c *call, in *dto.ProcessGroupUploadEntity) (dto.ProcessGroupEntity, error) {
				return c.importGroup(in.FlowSnapshot, in.GroupName, in.PositionDTO)
			}).creates().upTo(maxFlowFile),
		post(group+"/replace-requests", auth.Editor, "Replaces the group's contents, keeping queued data", aboutWith(flow.KindGroup, replaceGroup)).upTo(maxFlowFile),
	)
}

func readFlow(data []byte) (*flow.Flow, error) {
	f, err := flowformat.Read(bytes.NewReader(data))
	if err != nil {
		return nil, refusal.Invalid.Errorf("The flow cannot be read: %w", err)
	}
	return f, nil
}

func (c *call) attachDefinition(f *flow.Flow) error {
	var file bytes.Buffer
	if err := flowformat.WriteJSON(&file, f, c.view.Catalog.Descriptor); err != nil {
		return err
	}
	return c.attach(strings.ReplaceAll(f.Root.Name, " ", "_")+".json", echo.MIMEApplicationJSON, bytes.NewReader(file.Bytes()))
}

func download(c *call) error {
	group, err := c.item(flow.KindGroup)
	if err != nil {
		return err
	}
	return c.attachDefinition(c.view.Export(group.ID, c.flag("includeReferencedServices", false)))
}

func upload(c *call) (out dto.ProcessGroupEntity, err error) {
	parts, err := c.form()
	if err != nil {
		return out, err
	} else if parts["file"] == nil {
		return out, missing(`The part "file"`)
	}
	var at dto.PositionDTO
	for name, value := range map[string]*float64{"positionX": &at.X, "positionY": &at.Y} {
		if *value, err = coordinate("The part "+strconv.Quote(name), string(parts[name])); err != nil {
			return out, err
		}
	}
	return c.importGroup(parts["file"], strings.ToValidUTF8(string(parts["groupName"]), "\ufffd"), &at)
}

func (c *call) importGroup(file []byte, name string, at *dto.PositionDTO) (out dto.ProcessGroupEntity, err error) {
	f, err := readFlow(file)
	if err != nil {
		return out, err
	}
	var group *workspace.Item
	if err := c.edit(nil, func(d *workspace.Draft) (err error) {
		settings := &dto.ProcessGroupDTO{Component: dto.Component{Position: at}, Name: new(cmp.Or(name, f.Root.Name))}
		if group, err = groups().add(c, d, c.param("id"), &dto.ProcessGroupEntity{Component: settings}); err == nil {
			d.Sync(group.ID, f, c.importOptions())
		}
		return err
	}); err != nil {
		return out, err
	}
	return groups().created(c, group.ID)
}

func replaceGroup(c *call, group *workspace.Item, in *dto.ProcessGroupImportEntity) (out dto.ProcessGroupReplaceRequestEntity, err error) {
	f, err := readFlow(in.VersionedFlowSnapshot)
	if err != nil {
		return out, err
	}
	if group, err = c.editAt(group, in.ProcessGroupRevision, func(d *workspace.Draft) error {
		d.Sync(group.ID, f, workspace.Import{})
		d.Change(group.ID)
		return nil
	}); err != nil {
		return out, err
	}
	out.ProcessGroupRevision = revisionOf(group)
	out.Request = dto.ProcessGroupReplaceRequestDTO{Request: c.newRequest("process-groups/replace-requests"), ProcessGroupID: group.ID}
	return keep(c, out.Request.RequestID, out), nil
}
