package source

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const layout = `package ue

type FVector = core.FVector

// FRepLayout lists properties.
type FRepLayout struct {
	Cmds []int // flattened
	FVector FVector
}

// ReceivedNak marks.
func (l *FRepLayout) ReceivedNak() {
	l.Cmds = nil
}

func (c *UChannel[T]) ReceivedNak() {}

// The roles.
const (
	ROLE_None = iota
	ROLE_Authority
)
`

func load(t *testing.T) *Index {
	index, err := Load(fstest.MapFS{
		"ue/layout.go":      {Data: []byte(layout)},
		"ue/layout_test.go": {Data: []byte("package ue\nvar Cmds int\nfunc helper() {}")},
		"ue/core/vector.go": {Data: []byte("package core\ntype FVector struct{}\nfunc Unfinished() { if {")},
		"ue/testdata/x.go":  {Data: []byte("package x\nfunc Hidden() {}")},
		"copy/go.mod":       {},
		"copy/ue/layout.go": {Data: []byte(layout)},
		"ue/empty.go":       {},
	})
	require.NoError(t, err)
	return index
}

func TestFindAcceptsAnyUnambiguousSuffix(t *testing.T) {
	index := load(t)
	for name, want := range map[string]string{
		"ue.FRepLayout.ReceivedNak": "ue.FRepLayout.ReceivedNak",
		"FRepLayout::ReceivedNak()": "ue.FRepLayout.ReceivedNak",
		"uchannel.receivednak":      "ue.UChannel.ReceivedNak",
		"FVector":                   "ue.core.FVector",
		"ue/core.FVector":           "ue.core.FVector",
		"ue.FVector":                "ue.FVector",
		"Cmds":                      "ue.FRepLayout.Cmds",
		"helper":                    "ue.helper",
		"Unfinished":                "ue.core.Unfinished",
	} {
		symbol, err := index.Find(name)
		require.NoError(t, err, name)
		assert.Equal(t, want, symbol.FullName())
	}
}

func TestFindExplainsAFailure(t *testing.T) {
	index := load(t)
	for name, want := range map[string]string{
		"ReceivedNak": "ReceivedNak is ambiguous: it could be ue.FRepLayout.ReceivedNak or ue.UChannel.ReceivedNak",
		"FRepLayuot":  "no symbol FRepLayuot; did you mean ue.FRepLayout?",
		"Layout.Cmds": "no symbol Layout.Cmds; did you mean ue.FRepLayout.Cmds or ue.Cmds?",
		"Hidden":      "no symbol Hidden",
		"":            "no symbol ",
	} {
		_, err := index.Find(name)
		assert.EqualError(t, err, want)
	}
}

func TestSymbolLocatesItsText(t *testing.T) {
	index := load(t)
	nak, err := index.Find("FRepLayout.ReceivedNak")
	require.NoError(t, err)
	assert.Equal(t, "// ReceivedNak marks.\nfunc (l *FRepLayout) ReceivedNak() {\n\tl.Cmds = nil\n}", nak.Text)
	assert.Equal(t, []int{11, 12, 14}, []int{nak.FirstLine, nak.Line, nak.LastLine})
	assert.Equal(t, "{\n\tl.Cmds = nil\n}", layout[nak.BodyStart:nak.BodyEnd])

	role, err := index.Find("ROLE_Authority")
	require.NoError(t, err)
	assert.Equal(t, []int{18, 21, 22}, []int{role.FirstLine, role.Line, role.LastLine})
}
