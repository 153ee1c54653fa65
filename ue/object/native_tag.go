package object

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
)

// A fieldTag is a parsed `ue:"..."` tag, which stands in for UPROPERTY(...) and UFUNCTION(...).
type fieldTag struct {
	replicated, notReplicated bool
	repNotify                 string
	flags                     EFunctionFlags
	params                    []string // Go's reflection forgets parameter names, so a tag may give them
}

var functionSpecifiers = map[string]EFunctionFlags{
	"Server": FUNC_NetServer, "Client": FUNC_NetClient, "NetMulticast": FUNC_NetMulticast, "Remote": FuncRemote,
	"Reliable": FUNC_NetReliable, "Unreliable": 0, "WithValidation": FUNC_NetValidate, "Background": FuncBackground,
}

func parseTag(field reflect.StructField) (tag fieldTag, err error) {
	text, ok := field.Tag.Lookup("ue")
	switch {
	case !ok && strings.Contains(" "+strings.ToLower(string(field.Tag)), " ue:"):
		return tag, errors.New("its tag is malformed; write it as `ue:\"Replicated\"`")
	case !ok:
		return tag, nil
	case !field.IsExported():
		return tag, errors.New("a tagged field must be exported; capitalise it")
	}
	isFunc := field.Type.Kind() == reflect.Func
	for word := range strings.SplitSeq(text, ",") {
		word = strings.TrimSpace(word)
		key, value, _ := strings.Cut(word, "=")
		flag, isSpecifier := functionSpecifiers[word]
		switch {
		case isFunc && isSpecifier:
			tag.flags |= flag
		case isFunc && key == "Params":
			tag.params = strings.Fields(value)
		case isFunc:
			return tag, fmt.Errorf("unknown tag %q; an RPC takes Server, Client, NetMulticast or Remote, "+
				"and Reliable, Unreliable or WithValidation", word)
		case word == "Replicated", key == "ReplicatedUsing" && value != "":
			tag.replicated, tag.repNotify = true, tag.repNotify+value
		case word == "NotReplicated":
			tag.notReplicated = true
		default:
			return tag, fmt.Errorf("unknown tag %q; a property takes Replicated or ReplicatedUsing=OnRep_%s, "+
				"and conditions go in GetLifetimeReplicatedProps",
				word, field.Name)
		}
	}
	if isFunc && tag.flags&(FUNC_Net|FuncRemote) == 0 {
		return tag, errors.New("an RPC needs exactly one of Server, Client, NetMulticast and Remote")
	}
	return tag, nil
}

func (t fieldTag) paramName(i int) string {
	if i < len(t.params) {
		return t.params[i]
	}
	return fmt.Sprint("arg", i+1)
}
