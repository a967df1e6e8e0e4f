package peers

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

//go:embed java/*.java
var javaSources embed.FS

// JDK is a Java Development Kit.
type JDK struct{ Home, Version string }

// FindJDK finds Java 21 or later: by JAVA_HOME, on the PATH, or among the system's.
func FindJDK() (JDK, error) {
	homes := []string{os.Getenv("JAVA_HOME")}
	if javac, err := exec.LookPath("javac"); err == nil {
		javac, _ = filepath.EvalSymlinks(javac)
		homes = append(homes, filepath.Dir(filepath.Dir(javac)))
	}
	installed, _ := filepath.Glob("/usr/lib/jvm/*")
	version := regexp.MustCompile(`JAVA_VERSION="((\d+)[^"]*)"`)
	for _, home := range append(homes, installed...) {
		release, _ := os.ReadFile(filepath.Join(home, "release"))
		if match := version.FindStringSubmatch(string(release)); match != nil {
			if major, _ := strconv.Atoi(match[2]); major >= 21 {
				return JDK{home, match[1]}, nil
			}
		}
	}
	return JDK{}, errors.New("NiFi needs a JDK of version 21 or later; install one, or set JAVA_HOME")
}

// javaProgram is a class of ours over released artifacts.
type javaProgram struct {
	main      string
	helpers   []string
	artifacts []string
	// classPath comes before the classes and the artifacts.
	classPath []string
}

// command builds the program if need be. It also gives the artifacts' directory.
func (p javaProgram) command(ctx context.Context, options ...string) (cmd *exec.Cmd, fetched string, err error) {
	jdk, err := FindJDK()
	if err != nil {
		return nil, "", err
	}
	if fetched, err = fetch(ctx, p.main+"-jars", p.artifacts); err != nil {
		return nil, "", err
	}
	jars := filepath.Join(fetched, "lib", "*")
	recipe := []byte(jars)
	sources := map[string][]byte{}
	for _, class := range append([]string{p.main}, p.helpers...) {
		source, err := javaSources.ReadFile("java/" + class + ".java")
		if err != nil {
			return nil, "", err
		}
		sources[class+".java"], recipe = source, append(recipe, source...)
	}
	classes, err := cached(p.main, recipe, func(dir string) error {
		args := []string{"--release", "21", "-proc:none", "-cp", jars}
		for name, source := range sources {
			if err := os.WriteFile(filepath.Join(dir, name), source, 0o644); err != nil {
				return err
			}
			args = append(args, name)
		}
		return runTool(ctx, dir, filepath.Join(jdk.Home, "bin", "javac"), args...)
	})
	args := append([]string{"-cp", strings.Join(append(p.classPath, classes, jars), string(os.PathListSeparator))}, options...)
	return exec.CommandContext(ctx, filepath.Join(jdk.Home, "bin", "java"), append(args, p.main)...), fetched, err
}

// ask runs the program once, with JSON on its standard input and output.
func (p javaProgram) ask(ctx context.Context, question, answer any, options ...string) error {
	cmd, _, err := p.command(ctx, options...)
	if err != nil {
		return err
	}
	input, err := json.Marshal(question)
	if err != nil {
		return err
	}
	var log bytes.Buffer
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &log
	output, err := cmd.Output()
	if err != nil {
		return fmt.Errorf("NiFi's %s: %w\n%s", p.main, err, &log)
	}
	return json.Unmarshal(output, answer)
}
