package site

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
)

// movedTable keeps links from outside the book working when a section moves or is renamed.
const movedTable = "book/moved.txt"

// A forward stands at an anchor that its page no longer has. It is not among the page's ids, so the book's own
// links must name the new place.
type forward struct{ ID, URL, Page string }

func (b *builder) readMoved() error {
	text, err := fs.ReadFile(b.Tree, movedTable)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	table := &page{source: movedTable}
	for i, row := range strings.Split(string(text), "\n") {
		if links := strings.Fields(row); len(links) > 0 && !strings.HasPrefix(links[0], "#") {
			if err := b.addForward(table, i+1, links); err != nil {
				b.fail(table, i+1, err)
			}
		}
	}
	return err
}

func (b *builder) addForward(table *page, line int, links []string) error {
	oldName, oldID := table.locate(links[0])
	if len(links) != 2 || oldID == "" {
		return errors.New("write the old link with its anchor, and then the new one")
	}
	newName, newID := table.locate(links[1])
	from, to := b.bySource[oldName], b.bySource[newName]
	switch {
	case from == nil:
		return fmt.Errorf("there is no page %s", oldName)
	case to == nil:
		return fmt.Errorf("there is no page %s", newName)
	case from.ids[oldID]:
		return fmt.Errorf("%s still has the anchor #%s", oldName, oldID)
	}
	url := from.to(to.url)
	if newID != "" {
		url += "#" + newID
		b.anchors = append(b.anchors, anchorUse{table, to, line, newID})
	}
	from.forwards = append(from.forwards, forward{oldID, url, to.label()})
	return nil
}
