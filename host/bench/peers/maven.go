package peers

import (
	"archive/zip"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// fetch gives a directory whose lib holds the artifacts and all that they need.
// Each is group:artifact:version:type, with an optional :classifier. A NAR's jars
// join lib, and a zip is unpacked beside it.
func fetch(ctx context.Context, name string, artifacts []string) (string, error) {
	var pom strings.Builder
	pom.WriteString("<project><modelVersion>4.0.0</modelVersion><groupId>runnel</groupId><artifactId>peer</artifactId>" +
		"<version>1</version><packaging>pom</packaging><dependencies>\n")
	for _, artifact := range artifacts {
		pom.WriteString("<dependency>")
		parts := strings.Split(artifact, ":")
		for i, part := range parts {
			fmt.Fprintf(&pom, "<%[1]s>%[2]s</%[1]s>", []string{"groupId", "artifactId", "version", "type", "classifier"}[i], part)
		}
		if parts[3] != "jar" {
			pom.WriteString("<exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>")
		}
		pom.WriteString("</dependency>\n")
	}
	pom.WriteString("</dependencies></project>\n")

	return cached(name, []byte(pom.String()), func(dir string) error {
		if err := os.WriteFile(filepath.Join(dir, "pom.xml"), []byte(pom.String()), 0o644); err != nil {
			return err
		}
		if err := runTool(ctx, dir, "mvn", "--batch-mode", "--quiet", "-DoutputDirectory=lib",
			"org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies"); err != nil {
			return err
		}
		files, err := os.ReadDir(filepath.Join(dir, "lib"))
		for _, file := range files {
			if err == nil && path.Ext(file.Name()) != ".jar" {
				err = unpack(filepath.Join(dir, "lib", file.Name()), dir)
			}
		}
		return err
	})
}

func unpack(archive, dir string) error {
	r, err := zip.OpenReader(archive)
	if err != nil {
		return err
	}
	defer r.Close()
	if filepath.Ext(archive) == ".zip" {
		return os.CopyFS(dir, r)
	}
	jars, err := fs.Glob(r, "META-INF/bundled-dependencies/*.jar")
	if err != nil {
		return err
	}
	for _, jar := range jars {
		data, err := fs.ReadFile(r, jar)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dir, "lib", path.Base(jar)), data, 0o644); err != nil {
			return err
		}
	}
	return nil
}
