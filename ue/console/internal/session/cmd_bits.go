package session

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/suggest"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/core"
)

var bitsCommand = &command{
	name:    "bits",
	usage:   "bits TYPE VALUE [+ TYPE VALUE ...]",
	summary: "Shows how a value is written to the wire, and what is read back",
	details: `
´bits´ alone lists the types. Values joined by ´+´ go into one stream, with nothing between them.
Bits are shown in the order sent, which is lowest first.`,
	example: `
bits bounded 5 10
bits FVector_NetQuantize10 120.57 -3 0
bits bool true + packed 300 + stop`,
	complete: func(_ *Session, before []string, _ string) []string {
		if len(before) > 0 && before[len(before)-1] != "+" {
			return nil
		}
		return wireTypeNames()
	},
	run: showBits,
}

func showBits(c *call) error {
	if len(c.words) == 0 {
		var t text.Table
		for _, w := range wireTypes {
			t.Styled(text.Literal(strings.TrimSpace("bits "+w.name+" "+w.operands)), text.Plain(w.about))
		}
		return c.view(text.Blocks{t.Block()}, nil)
	}
	fields, err := parseFields(c.words)
	if err != nil {
		return err
	}
	var w core.FBitWriter
	w.Labels = new(core.Labels)
	for _, f := range fields {
		f.write(&w.FArchive)
	}
	if w.Err() != nil {
		return w.Err()
	}
	c.emit(text.Labels(w.Labels.List, w.GetData()))
	c.say("%s, in %s: % x", text.Count(w.GetNumBits(), "bit"), text.Count(len(w.GetData()), "byte"), w.GetData())
	r := w.Reader()
	for _, f := range fields {
		if got := f.read(&r); got != f.value {
			c.emit(text.Paragraph(text.Plain(f.value+" is read back as "), text.Alert(got), text.Plain(".")))
		}
	}
	return r.Err()
}

// parseFields reads the values of a `bits`, which a lone + separates.
func parseFields(words []string) ([]wireField, error) {
	var fields []wireField
	for {
		end := slices.Index(words, "+")
		if end < 0 {
			end = len(words)
		}
		f, err := parseField(words[:end])
		if err != nil {
			return nil, err
		}
		if fields = append(fields, f); end == len(words) {
			return fields, nil
		}
		words = words[end+1:]
	}
}

func parseField(words []string) (wireField, error) {
	if len(words) == 0 {
		return wireField{}, errors.New("a + needs a type and a value on each side")
	}
	// A vector may also be written as Go does: FVector{1, 2, 3}.
	if whole := strings.Join(words, " "); !strings.Contains(whole, `"`) && strings.ContainsAny(whole, "{,") {
		words = append(strings.FieldsFunc(whole, func(r rune) bool { return strings.ContainsRune("{}, ", r) }), "")
		words = words[:max(1, len(words)-1)]
	}
	for _, w := range wireTypes {
		if !strings.EqualFold(w.name, words[0]) && !strings.EqualFold(w.name, "F"+words[0]) {
			continue
		}
		if len(words)-1 != len(strings.Fields(w.operands)) {
			return wireField{}, fmt.Errorf("write it as: bits %s %s", w.name, w.operands)
		}
		return w.parse(w.name, words[1:])
	}
	hint := suggest.Hint(words[0], wireTypeNames())
	if hint == "" {
		hint = "; `bits` alone lists them"
	}
	return wireField{}, fmt.Errorf("there is no wire type %q%s", words[0], hint)
}
