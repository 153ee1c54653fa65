package core

import "slices"

// A Label names a run of bits.
type Label struct {
	Name   string
	Value  string // as a person would write it; may be empty for a group
	Offset int    // in bits, from the start of the stream
	Width  int
	Depth  int  // how many groups enclose it
	Group  bool // it spans the deeper labels that follow it, and has no bits of its own
}

// Labels is what an archive records about its stream. The code that serializes a field is the code
// that labels it, so a dissection cannot disagree with the engine.
type Labels struct {
	List []Label // in stream order, each group before its members
	open []int   // indices in List of the groups not yet ended
}

// Label names the bits from start up to the current position. Serialize methods call it
// themselves; it is for formats that move bits by other means.
func (ar *FArchive) Label(name string, start int, value string) {
	if l := ar.Labels; l != nil && ar.err == nil {
		l.List = append(l.List, Label{
			Name: name, Value: value, Offset: start, Width: ar.pos - start, Depth: len(l.open),
		})
	}
}

// Describe replaces the value of the field just serialized with a more telling one, such as an
// enum's name.
func (ar *FArchive) Describe(value string) {
	if l := ar.Labels; l != nil && ar.err == nil && len(l.List) > 0 {
		l.List[len(l.List)-1].Value = value
	}
}

// BeginGroup encloses the fields up to the matching EndGroup under one name.
func (ar *FArchive) BeginGroup(name string) {
	if ar.Labels != nil {
		ar.Labels.begin(name, ar.pos)
	}
}

// EndGroup ends the innermost group, and gives it a summary, which may be empty.
func (ar *FArchive) EndGroup(value string) {
	if ar.Labels != nil {
		ar.Labels.end(value, ar.pos)
	}
}

func (l *Labels) begin(name string, pos int) {
	l.List = append(l.List, Label{Name: name, Offset: pos, Depth: len(l.open), Group: true})
	l.open = append(l.open, len(l.List)-1)
}

func (l *Labels) end(value string, pos int) {
	last := len(l.open) - 1
	group := &l.List[l.open[last]]
	group.Value, group.Width = value, pos-group.Offset
	l.open = slices.Delete(l.open, last, last+1)
}

// adopt copies the labels on n bits of src, starting at from, to the same bits at offset to.
// A label that straddles either end is cut to fit, as its field was.
func (l *Labels) adopt(src *Labels, from, n, to int) {
	for _, label := range src.List {
		start, end := max(label.Offset, from), min(label.Offset+label.Width, from+n)
		if start >= end {
			continue
		}
		if end-start < label.Width {
			label.Name += " (part)"
		}
		label.Offset, label.Width = start-from+to, end-start
		label.Depth += len(l.open)
		l.List = append(l.List, label)
	}
}
