// Package hardcoded lists the names that are compiled into Unreal, and so may travel as numbers.
package hardcoded

import "fmt"

// Names holds those whose indices are known.
var Names = [...]struct {
	Index uint32
	Name  string
}{{102, "Actor"}, {215, "Role"}, {216, "RemoteRole"}, {255, "Control"}, {256, "Voice"}}

// Name returns the name with an index, or a stand-in that shows the index.
func Name(index uint32) string {
	for _, known := range Names {
		if known.Index == index {
			return known.Name
		}
	}
	return fmt.Sprint("EName#", index)
}
