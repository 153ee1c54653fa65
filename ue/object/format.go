package object

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/replbook/replbook/ue/internal/format"
	"github.com/replbook/replbook/ue/internal/mem"
)

// Format writes v, a value of the property's type or of one element of its fixed array, as a
// programmer would. name spells each live object that v refers to.
func (p *UProperty) Format(v reflect.Value, name func(*UObject) string) string {
	if !v.CanAddr() {
		addressable := reflect.New(v.Type()).Elem()
		addressable.Set(v)
		v = addressable
	}
	if v.Kind() == reflect.Array {
		return p.formatElements(v, name)
	}
	switch p.Kind {
	case KindEnum:
		return EnumName(p.Enum.Names, uint8(v.Uint()))
	case KindString, KindName:
		return strconv.Quote(v.String())
	case KindFloat:
		return format.Float(v.Float(), v.Type().Bits())
	case KindObject:
		if o := *mem.As[*UObject](mem.OfValue(v)); o != nil && !o.pendingKill {
			return name(o)
		}
		return "nil"
	case KindArray:
		return p.Array.Inner.formatElements(v, name)
	case KindStruct:
		return p.Struct.format(v, name)
	default:
		return fmt.Sprint(v)
	}
}

func (p *UProperty) formatElements(v reflect.Value, name func(*UObject) string) string {
	const shown = 16
	var parts []string
	for i := range min(v.Len(), shown) {
		parts = append(parts, p.Format(v.Index(i), name))
	}
	if v.Len() > shown {
		parts = append(parts, fmt.Sprintf("… %d in all", v.Len()))
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

func (s *UScriptStruct) format(v reflect.Value, name func(*UObject) string) string {
	if items := s.FastArrayItems; items != nil {
		return items.Format(items.MemberOf(v), name)
	}
	if text, ok := v.Interface().(fmt.Stringer); ok {
		return text.String()
	}
	var parts []string
	for _, member := range s.PropertyLink {
		parts = append(parts, member.Name+": "+member.Format(member.MemberOf(v), name))
	}
	return "{" + strings.Join(parts, ", ") + "}"
}
