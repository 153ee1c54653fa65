// Package live compiles the console to WebAssembly, for the site's live REPL.
//
// The program is in wasm, its logic in bridge, and the page that talks to it in site/assets/live.
package live

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing/fstest"

	"github.com/replbook/replbook/cmd/bookgen/internal/cache"
)

// ErrNoToolchain means that there is no go command to compile with.
var ErrNoToolchain = errors.New("there is no go command on the PATH")

const program = "cmd/bookgen/internal/live/wasm"

// folders hold the program and all that it imports. The lessons are not among them: the page
// fetches those, so that editing one does not mean compiling again.
var folders = []string{
	"go.mod", "go.sum", "ue", "internal/excerpt", "internal/search", "internal/source", "cmd/bookgen/internal/figure",
	"cmd/bookgen/internal/live",
}

// Build returns the site's files that hold the engine of tree. Unless cacheFile is empty, the compiled
// program is kept in that file.
func Build(tree fs.FS, cacheFile string) (map[string][]byte, error) {
	if _, err := exec.LookPath("go"); err != nil {
		return nil, ErrNoToolchain
	}
	module, err := gather(tree)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "bookgen-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	// The go line may choose another toolchain, and the loader must be that one's.
	if err := os.WriteFile(filepath.Join(dir, "go.mod"), module["go.mod"].Data, 0o666); err != nil {
		return nil, err
	}
	toolchain, err := goCommand(dir, "env", "GOVERSION", "GOROOT")
	if err != nil {
		return nil, err
	}
	version, root, _ := strings.Cut(strings.TrimSpace(toolchain), "\n")
	loader, err := os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return nil, fmt.Errorf("this Go installation lacks its WebAssembly loader: %w", err)
	}
	compiled, err := cached(cacheFile, hash(module, version), func() ([]byte, error) { return compile(module, dir) })
	if err != nil {
		return nil, err
	}
	source, err := engineSource(module)
	return map[string][]byte{
		"live/console.wasm.gz": compiled, "live/wasm_exec.js": loader, "live/source.json": source,
	}, err
}

// gather returns a module of the program alone. Its libraries are those that bookgen was built with, so Go has them.
func gather(tree fs.FS) (fstest.MapFS, error) {
	module := fstest.MapFS{}
	for _, folder := range folders {
		err := fs.WalkDir(tree, folder, func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
			case entry.Name() == "testdata":
				return fs.SkipDir
			case !entry.IsDir() && !strings.HasSuffix(name, "_test.go"):
				module[name] = &fstest.MapFile{}
				module[name].Data, err = fs.ReadFile(tree, name)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return module, nil
}

func hash(module fstest.MapFS, version string) []byte {
	sum := sha256.New()
	_, _ = fmt.Fprintln(sum, version)
	_ = json.NewEncoder(sum).Encode(module) // in order of name; plain data cannot fail
	return sum.Sum(nil)
}

// notInlined is nearly all but the runtime. Inlining it would add more than a tenth to the download.
const notInlined = `./... github.com/yuin/... github.com/kljensen/... gopkg.in/... golang.org/x/... go/... encoding/json
	encoding/xml regexp/... net/... crypto/... testing/... io/... path/... flag log html syscall context time os`

// compile returns the program gzipped, since few static hosts would compress it themselves.
func compile(module fstest.MapFS, dir string) ([]byte, error) {
	dir = filepath.Join(dir, "module")
	if err := os.CopyFS(dir, module); err != nil {
		return nil, err
	}
	// With -trimpath, Go's own cache serves whatever the folder is called.
	args := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", "console.wasm"}
	for packages := range strings.FieldsSeq(notInlined) {
		args = append(args, "-gcflags="+packages+"=-l")
	}
	_, err := goCommand(dir, append(args, "./"+program)...)
	if err != nil {
		return nil, err
	}
	plain, err := os.ReadFile(filepath.Join(dir, "console.wasm"))
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // it fails only for a level that is none
	_, err = w.Write(joinSegments(plain))
	err = errors.Join(err, w.Close())
	return packed.Bytes(), err
}

func goCommand(dir string, args ...string) (string, error) {
	var stderr bytes.Buffer
	command := exec.Command("go", args...)
	command.Dir, command.Stderr = dir, &stderr
	command.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "GOWORK=off", "GOFLAGS=-mod=readonly")
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("compiling the live REPL: go %s: %w\n%s", args[0], err, &stderr)
	}
	return string(out), nil
}

// engineSource is what the `source` command reads: the text of the engine's files, by name.
func engineSource(module fstest.MapFS) ([]byte, error) {
	texts := map[string]string{}
	for name, file := range module {
		if path.Ext(name) == ".go" && strings.HasPrefix(name, "ue/") && !strings.HasPrefix(name, "ue/console/") {
			texts[name] = string(file.Data)
		}
	}
	return json.Marshal(texts)
}

func cached(file string, key []byte, build func() ([]byte, error)) ([]byte, error) {
	if saved, ok := cache.Load(file, key); ok {
		return saved, nil
	}
	built, err := build()
	if err == nil {
		cache.Store(file, key, built)
	}
	return built, err
}
