//go:build !js

// Package terminal is replrepl's prompt, for a program that brings its own classes or graphs.
package terminal

import (
	"github.com/replbook/replbook/internal/prompt"
	"github.com/replbook/replbook/ue/console"
)

// Run opens the prompt, and returns when the user leaves. If standard input is not a terminal, Run executes it
// as a script, and returns the error of the first entry that fails.
//
// Output goes to standard output, so Out and Color are ignored. Files, Editor, Source, Lessons and Clinic are
// replrepl's own where they are left out.
func Run(options console.Options) error { return prompt.Run(options) }
