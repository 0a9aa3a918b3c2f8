package site

import (
	"archive/zip"
	"bytes"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/robotsmith/robotsmith/internal"
)

// builtEngine is empty in a checkout. scripts/release lays an archive of the engine's files over it.
//
//go:embed engine.zip
var builtEngine string

// MustBuild reports whether this binary has to build the engine. A release's carries it.
func MustBuild() bool { return builtEngine == "" }

// needs is what building takes, and how to do without.
const needs = "a binary built from a checkout compiles the engine as WebAssembly. That needs Go 1.26 or later on PATH, " +
	"and its modules in the module cache or from a proxy. A release's binary needs neither"

// engine returns the WebAssembly files, and Go's loader for them.
func engine(ctx context.Context) (map[string][]byte, error) {
	if MustBuild() {
		if _, err := exec.LookPath("go"); err != nil {
			return nil, errors.New("site needs the go command here, as " + needs)
		}
		files, err := buildEngine(ctx)
		if err != nil {
			return nil, fmt.Errorf("%w\nhint: %s", err, needs)
		}
		return files, nil
	}
	archive, err := zip.NewReader(strings.NewReader(builtEngine), int64(len(builtEngine)))
	if err != nil {
		return nil, err
	}
	return readAll(archive)
}

// hot lists the packages that are built with inlining. In the rest it would add 7% to the download and gain little.
var hot = []string{
	"runtime", "internal/runtime/...", "internal/abi", "internal/bytealg", "internal/stringslite", "internal/byteorder", "internal/goarch",
	"math/bits", "strings", "bytes", "slices", "cmp", "iter", "sync/atomic", "unicode/utf8",
	"./internal/engine/match", "./internal/engine/syntax",
}

// buildEngine compiles the embedded source, and returns the wasm and Go's loader for it.
func buildEngine(ctx context.Context) (map[string][]byte, error) {
	dir, err := os.MkdirTemp("", "robotsmith-site-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	if err := errors.Join(os.CopyFS(filepath.Join(dir, "internal"), internal.Source), writeModule(dir)); err != nil {
		return nil, err
	}
	run := func(args ...string) (string, error) {
		command := exec.CommandContext(ctx, "go", args...)
		command.Dir = dir
		// go.sum pins every module's code, so the checksum database has nothing to add.
		command.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "GOFLAGS=-mod=mod", "GOWORK=off", "GOSUMDB=off")
		var problems bytes.Buffer
		command.Stderr = &problems
		out, err := command.Output()
		if err != nil {
			return "", fmt.Errorf("go %s failed (%w): %s", args[0], err, bytes.TrimSpace(problems.Bytes()))
		}
		return strings.TrimSpace(string(out)), nil
	}
	root, err := run("env", "GOROOT")
	if err != nil {
		return nil, err
	}
	loader, err := os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{"third_party/wasm_exec.js": loader}
	for name, tag := range map[string]string{"engine.wasm": "", "policies.wasm": "policies", "data.wasm": "data"} {
		build := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-gcflags=all=-l", "-tags=" + tag, "-o", name}
		for _, pattern := range hot {
			build = append(build, "-gcflags="+pattern+"=")
		}
		if _, err := run(append(build, "./internal/face/wasm")...); err != nil {
			return nil, err
		}
		if files[name], err = os.ReadFile(filepath.Join(dir, name)); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// writeModule writes a go.mod and go.sum with the very versions that this binary was built from.
func writeModule(dir string) error {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return errors.New("this binary does not record its modules: build it with go build or go install")
	}
	mod, sum := "module github.com/robotsmith/robotsmith\n\ngo 1.26.0\n\n", ""
	for _, m := range info.Deps {
		mod += fmt.Sprintf("require %s %s\n", m.Path, m.Version)
		if m.Sum != "" {
			sum += fmt.Sprintf("%s %s %s\n", m.Path, m.Version, m.Sum)
		}
	}
	return errors.Join(os.WriteFile(filepath.Join(dir, "go.mod"), []byte(mod), 0o666), os.WriteFile(filepath.Join(dir, "go.sum"), []byte(sum), 0o666))
}
