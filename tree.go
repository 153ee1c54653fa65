//go:build !js

// Package replbook holds a copy of the project's own files, so that the installed commands work in
// any directory. The engine is package ue.
package replbook

import (
	"embed"
	"io/fs"
)

//go:embed all:book all:cmd all:internal all:tests all:ue all:walkthroughs
//go:embed go.mod go.sum *.go [A-Z]* .ci .gitattributes .gitignore .golangci.yml
var tree embed.FS

// Tree returns the module's files as they were when the program was built.
func Tree() fs.FS { return tree }
