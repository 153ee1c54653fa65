package session

import (
	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/output"
	"github.com/replbook/replbook/ue/trace"
)

// Config is console.Options, where each field is described.
type Config struct {
	Show    func(output.Block)
	Effect  func(output.Effect)
	Seed    uint64
	With    string
	Classes func(*ue.Classes) error
	Graphs  map[string]func() ue.UReplicationDriver
	Trace   func(machine string, event trace.Event)
	Files   Files
	Editor  func(script []byte) ([]byte, error)
	Source  func(symbol string) (string, error)
	Lessons []Lesson
	Clinic  []Lesson
}

// Files is console.Files.
type Files interface {
	ReadFile(name string) ([]byte, error)
	WriteFile(name string, data []byte) error
}

// A Lesson is console.Lesson.
type Lesson struct {
	Name, Title string
	Steps       []Step
	Closing     string
}

// A Step is console.Step.
type Step struct{ Prose, Input string }

// A Doc is console.Command: what `help` and the reference say of a command.
type Doc struct{ Name, Group, Usage, Summary, Details, Example string }
