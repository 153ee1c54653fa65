//go:build !js

// Package replbook holds a copy of the project's own files, so that the installed commands work in
// any directory. The engine is package ue.
package replbook

import (
	"embed"
	"io/fs"
)

// The files at the top are named one by one, since that is where users leave captures and working copies.
//
//go:embed all:book all:cmd all:internal all:tests all:ue all:walkthroughs
//go:embed go.mod go.sum *.go LICENSE README.md CONTRIBUTING.md .ci .gitattributes .gitignore .golangci.yml
var tree embed.FS

// Tree returns the module's files as they were when the program was built.
func Tree() fs.FS { return tree }
