package trace

// A WriteLost reports that a flush took a sleeper's value as known, under book.LoseWritesBeforeFlush, so that no
// comparison will find it. A dynamic array is one leaf here.
type WriteLost struct {
	Object Object
	Path   string
	Value  Text
}

func (WriteLost) event() {}
