package core

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/replbook/replbook/ue/internal/hardcoded"
)

// FName is an identifier. Names that differ only in case are the same name: compare with IsEqual.
//
// Unreal keeps names in a table and passes indices around. Two processes fill their tables in
// different orders, so a name crosses the network as text, unless it is one of the few whose
// indices are compiled into the engine.
type FName string

// IsEqual reports whether two names are the same, ignoring case.
func (n FName) IsEqual(other FName) bool { return strings.EqualFold(string(n), string(other)) }

// SerializeName moves a name as text. That is always allowed, and is all that the 4.21 profile
// does, since the width of its hardcoded index is not known.
func (ar *FArchive) SerializeName(label string, n *FName) { ar.serializeName(label, n, false, 0) }

// SerializeHardcodedName is SerializeName, except that a compiled-in name is saved as its index.
func (ar *FArchive) SerializeHardcodedName(label string, n *FName) {
	for _, known := range hardcoded.Names {
		if known.Name == string(*n) {
			ar.serializeName(label, n, true, known.Index)
			return
		}
	}
	ar.SerializeName(label, n)
}

func (ar *FArchive) serializeName(label string, n *FName, isHardcoded bool, index uint32) {
	ar.BeginGroup(label)
	ar.SerializeBool("hardcoded", &isHardcoded)
	if isHardcoded {
		ar.SerializeIntPacked("name index", &index)
		if ar.IsLoading() {
			*n = ar.hardcodedName(index)
		}
	} else {
		text, number := n.split()
		ar.SerializeString("text", &text)
		ar.SerializeInt32("number", &number)
		if ar.IsLoading() {
			*n = joinName(text, number)
		}
	}
	ar.EndGroup(string(*n))
}

func (ar *FArchive) hardcodedName(index uint32) FName {
	for _, known := range hardcoded.Names {
		if known.Index == index {
			return FName(known.Name)
		}
	}
	ar.SetError(fmt.Errorf("unknown hardcoded name %d", index))
	return ""
}

// split separates a numeric suffix: "Door_3" is "Door" with number 4, since 0 means no suffix.
func (n FName) split() (text string, number int32) {
	at := strings.LastIndexByte(string(n), '_')
	suffix, err := strconv.ParseUint(string(n[at+1:]), 10, 30)
	if at < 0 || err != nil || joinName(string(n[:at]), int32(suffix)+1) != n {
		return string(n), 0
	}
	return string(n[:at]), int32(suffix) + 1
}

func joinName(text string, number int32) FName {
	if number <= 0 {
		return FName(text)
	}
	return FName(text + "_" + strconv.Itoa(int(number-1)))
}
