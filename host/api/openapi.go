package api

import (
	"bytes"
	"encoding/json"
	"maps"
	"net/http"
	"reflect"
	"strconv"
	"strings"

	"github.com/invopop/jsonschema"
	"github.com/labstack/echo/v4"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/auth"
)

func documentRoutes() []*route {
	return []*route{raw(http.MethodGet, "/openapi.json", auth.Viewer, "Describes every operation that this server has", echo.MIMEApplicationJSON, func(c *call) error {
		document, err := c.server.document()
		if err != nil {
			return err
		}
		return c.JSONBlob(http.StatusOK, document)
	}).withoutFlow()}
}

type object = map[string]any

// ReplyDocument is the OpenAPI document with those fields required that every reply has. The UI's types come from it.
func ReplyDocument() ([]byte, error) { return openAPI(routes(), true) }

func openAPI(routes []*route, asReplies bool) ([]byte, error) {
	text := &jsonschema.Schema{Type: "string"}
	reflector := &jsonschema.Reflector{Anonymous: true, AllowAdditionalProperties: true, RequiredFromJSONSchemaTags: !asReplies, Mapper: func(t reflect.Type) *jsonschema.Schema {
		switch t {
		case reflect.TypeFor[dto.Properties]():
			return &jsonschema.Schema{Type: "object", AdditionalProperties: &jsonschema.Schema{AnyOf: []*jsonschema.Schema{text, {Type: "null"}}}}
		case reflect.TypeOf(dto.ProcessGroupImportEntity{}.VersionedFlowSnapshot):
			return &jsonschema.Schema{Type: "object", Description: "A flow definition."}
		}
		return nil
	}}
	schemas, paths := jsonschema.Definitions{}, map[string]object{}
	content := func(t reflect.Type, media string) object {
		if t != nil {
			schema := reflector.ReflectFromType(t)
			maps.Copy(schemas, schema.Definitions)
			return object{echo.MIMEApplicationJSON: object{"schema": object{"$ref": schema.Ref}}}
		} else if media != "" {
			return object{media: object{}}
		}
		return object{}
	}
	for _, r := range routes {
		operation := object{"summary": r.summary, "parameters": parametersOf(r, text), "x-role": r.role, "responses": object{
			strconv.Itoa(r.status): object{"description": http.StatusText(r.status), "content": content(r.out, r.gives)},
			"default":              object{"description": "Why it was refused.", "content": content(nil, echo.MIMETextPlain)},
		}}
		if body := content(r.in, r.takes); len(body) > 0 {
			operation["requestBody"] = object{"content": body}
		}
		if r.role == anyone {
			operation["security"] = []object{}
		}
		if r.mainOnly {
			operation["x-main-tenant-only"] = true
		}
		if paths[r.path] == nil {
			paths[r.path] = object{}
		}
		paths[r.path][strings.ToLower(r.method)] = operation
	}
	document, err := json.Marshal(object{
		"openapi": "3.1.0", "info": object{"title": "Runnel", "version": buildTag()}, "paths": paths, "security": []object{{"token": []string{}}},
		"components": object{"schemas": schemas, "securitySchemes": object{"token": object{"type": "http", "scheme": "bearer"}}},
	})
	return bytes.ReplaceAll(document, []byte("#/$defs/"), []byte("#/components/schemas/")), err
}

func parametersOf(r *route, text *jsonschema.Schema) []object {
	parameters := []object{}
	for _, match := range parameterPattern.FindAllStringSubmatch(r.path, -1) {
		parameters = append(parameters, object{"name": match[1], "in": "path", "required": true, "schema": text})
	}
	for _, name := range r.query {
		parameters = append(parameters, object{"name": name, "in": "query", "schema": text})
	}
	return parameters
}
