package api

import (
	"cmp"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/auth"
	"github.com/runnelhq/runnel/host/flow"
	"github.com/runnelhq/runnel/host/flow/flowxml"
	"github.com/runnelhq/runnel/host/refusal"
	"github.com/runnelhq/runnel/host/workspace"
)

// templateRoutes are at NiFi 1.x's paths.
func templateRoutes() []*route {
	const group = "/process-groups/{id}"
	return []*route{
		get("/flow/templates", auth.Viewer, "Lists the templates", func(c *call) (dto.TemplatesEntity, error) {
			return dto.TemplatesEntity{Templates: each(c, c.view.In("", workspace.KindTemplate), showTemplate), Generated: c.now}, nil
		}),
		raw(http.MethodPost, group+"/templates/upload", auth.Editor, "Adds the template in the part named template", echo.MIMEApplicationXML, func(c *call) error {
			parts, err := c.form()
			if err == nil && parts["template"] == nil {
				err = missing(`The part "template"`)
			}
			return importTemplate(c, parts["template"], err)
		}).creates().taking(echo.MIMEMultipartForm).upTo(maxFlowFile),
		raw(http.MethodPost, group+"/templates/import", auth.Editor, "Adds the template in the body", echo.MIMEApplicationXML, func(c *call) error {
			data, err := c.body()
			return importTemplate(c, data, err)
		}).creates().taking(echo.MIMEApplicationXML).upTo(maxFlowFile),
		post(group+"/templates", auth.Editor, "Makes a template of a selection", createTemplate).creates(),
		post(group+"/template-instance", auth.Editor, "Puts a template's components in the group", aboutWith(flow.KindGroup, instantiateTemplate)).creates(),
		raw(http.MethodGet, "/templates/{id}/download", auth.Viewer, "Downloads a template", echo.MIMEApplicationXML, func(c *call) error {
			item, err := c.item(workspace.KindTemplate)
			if err != nil {
				return err
			}
			return c.attach(strings.ReplaceAll(item.Name(), " ", "_")+".xml", echo.MIMEApplicationXML, strings.NewReader(item.Value.(*workspace.Template).XML))
		}),
		ask(http.MethodDelete, "/templates/{id}", auth.Editor, "Deletes a template", about(workspace.KindTemplate,
			func(c *call, item *workspace.Item) (dto.TemplateEntity, error) {
				return showTemplate(c, item), c.edit(nil, func(d *workspace.Draft) error { return d.Remove(item.ID) })
			})),
	}
}

func showTemplate(c *call, item *workspace.Item) dto.TemplateEntity {
	t := item.Value.(*workspace.Template)
	return dto.TemplateEntity{ID: item.ID, Permissions: c.permissions(auth.Editor), Template: dto.TemplateDTO{
		ID: item.ID, URI: c.uri("templates", item.ID), GroupID: t.GroupID, Name: t.Name, Description: t.Comments,
		Timestamp: t.Time.Local().Format("01/02/2006 15:04:05 MST"),
	}}
}

func (c *call) addTemplate(about flowxml.Template, f *flow.Flow) (out dto.TemplateEntity, err error) {
	group, err := c.item(flow.KindGroup)
	if err != nil {
		return out, err
	}
	about.GroupID, about.Time = group.ID, cmp.Or(about.Time, time.Now())
	workspace.StripSecrets(f, c.view.Catalog)
	var text strings.Builder
	if err := flowxml.WriteTemplate(&text, about, f, c.view.Catalog.Descriptor); err != nil {
		return out, refusal.Invalid.Wrap(err)
	}
	var item *workspace.Item
	err = c.edit(nil, func(d *workspace.Draft) error {
		item = d.Add(workspace.KindTemplate, "", &workspace.Template{
			Component: flow.Component{Name: about.Name, Comments: about.Description}, GroupID: group.ID, Time: about.Time, XML: text.String(),
		})
		return nil
	})
	if err != nil {
		return out, err
	}
	return showTemplate(c, item), nil
}

// importTemplate answers in XML, as NiFi does, unless JSON is asked for.
func importTemplate(c *call, data []byte, err error) error {
	if err != nil {
		return err
	}
	about, f, err := flowxml.ReadTemplate(data)
	if err != nil {
		return refusal.Invalid.Errorf("The template cannot be read: %w", err)
	}
	shown, err := c.addTemplate(about, f)
	if err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderLocation, shown.Template.URI)
	if strings.Contains(c.Request().Header.Get(echo.HeaderAccept), "json") {
		return c.reply(http.StatusCreated, shown)
	}
	return c.XML(http.StatusCreated, dto.TemplateXML{Template: shown.Template})
}

func createTemplate(c *call, in *dto.CreateTemplateRequestEntity) (out dto.TemplateEntity, err error) {
	ids, err := c.selected(in.SnippetID)
	if err != nil {
		return out, err
	}
	f, err := c.view.ExportSelection(ids)
	if err != nil {
		return out, err
	}
	return c.addTemplate(flowxml.Template{Name: in.Name, Description: in.Description}, f)
}

func instantiateTemplate(c *call, group *workspace.Item, in *dto.InstantiateTemplateRequestEntity) (out dto.FlowEntity, err error) {
	item, err := c.view.Find(in.TemplateID, workspace.KindTemplate)
	if err != nil {
		return out, err
	}
	_, f, err := flowxml.ReadTemplate([]byte(item.Value.(*workspace.Template).XML))
	if err != nil {
		return out, err
	}
	return c.instantiate(group, f, flow.Position{X: in.OriginX, Y: in.OriginY})
}
