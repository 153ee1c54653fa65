package lang

import (
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/object"
)

// Complete offers what could finish the name that line ends in, which begins at the byte start.
func (in *Interp) Complete(line string) (start int, options []string) {
	start = nameStart(line)
	f := in.promptFrame()
	f.looking = true
	if before, ok := strings.CutSuffix(line[:start], "."); ok {
		// An expression that fails has no members to offer.
		_ = in.run(f, func() {
			e := f.parseExpression(before[operandStart(before):])
			if t := f.enumNamed(e); t != nil {
				options = t.Enum.Names
			} else {
				options = f.membersOf(f.eval(e))
			}
		})
		return start, matching(options, line[start:])
	}
	// After an operator, what stands on its left may say which enum is wanted.
	if before := strings.TrimRight(line[:start], " =!<>"); strings.TrimSpace(line[len(before):start]) != "" {
		_ = in.run(f, func() {
			if v := f.eval(f.parseExpression(before[operandStart(before):])); v.kind() == object.KindEnum {
				options = matching(v.t.Enum.Names, line[start:])
			}
		})
	}
	if len(options) == 0 {
		options = matching(f.names(), line[start:])
	}
	return start, options
}

// CompleteSetting offers what could finish word, the beginning of a setting for an object of class.
func (in *Interp) CompleteSetting(class *object.UClass, word string) (start int, options []string) {
	name, _, hasValue := strings.Cut(word, "=")
	if !hasValue {
		for _, name := range matching(propertyNames(class.PropertyLink), word) {
			options = append(options, name+"=")
		}
		return 0, options
	}
	start = len(name) + 1
	switch p := class.FindProperty(name); {
	case kindOf(p) == object.KindEnum:
		return start, matching(p.Enum.Names, word[start:])
	case kindOf(p) == object.KindBool:
		return start, matching([]string{"true", "false"}, word[start:])
	case isClassReference(p):
		return start, matching(in.classNames(), word[start:])
	}
	return in.Complete(word)
}

func matching(names []string, prefix string) []string {
	differs := func(name string) bool { return name == "" || !hasPrefixFold(name, prefix) }
	names = slices.DeleteFunc(slices.Clone(names), differs)
	slices.Sort(names)
	return slices.Compact(names)
}

func isNameByte(c byte) bool {
	return c == '_' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}

func nameStart(line string) int {
	i := len(line)
	for i > 0 && isNameByte(line[i-1]) {
		i--
	}
	return i
}

// operandStart returns where the chain of names, calls and indices that ends line begins.
func operandStart(line string) int {
	depth := 0
	for i := len(line); i > 0; i-- {
		switch c := line[i-1]; {
		case c == ')' || c == ']':
			depth++
		case depth > 0 && (c == '(' || c == '['):
			depth--
		case depth == 0 && c != '.' && !isNameByte(c):
			return i
		}
	}
	return 0
}
