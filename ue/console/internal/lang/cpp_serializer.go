package lang

import (
	"go/ast"
	"reflect"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/core"
)

// A packageMap is the UPackageMap that NetSerialize is given.
type packageMap struct{}

func init() {
	addCppBuiltin("archive.SerializeBits archive.SerializeInt archive.SerializeIntPacked",
		func(f *frame, c *cppCall) value {
			return f.serialize(c.name, f.arguments(c)...)
		})
	addCppBuiltin("archive.IsSaving archive.IsLoading", func(f *frame, c *cppCall) value {
		return f.callArchive(c.name, &ast.CallExpr{})
	})
	addCppBuiltin("archive.IsError", func(f *frame, _ *cppCall) value { return makeBool(f.archive.Err() != nil) })
	addCppBuiltin("packageMap.SerializeObject", func(f *frame, c *cppCall) value {
		return f.serialize("Serialize", f.arguments(c)[2])
	})
	addCppBuiltin("struct.NetSerialize", func(f *frame, c *cppCall) value {
		return f.serialize("Serialize", evaluatedAs(c.holderOrBlank(), c.receiver))
	})
	addCppBuiltin("SerializePackedVector", serializePackedVector)
	addCppBuiltin("struct.SerializeCompressed struct.SerializeCompressedShort", func(f *frame, c *cppCall) value {
		rotator := c.receiver.Addr().Interface().(*core.FRotator)
		return f.serializeWith(c, func(ar *core.FArchive) {
			if c.name == "SerializeCompressed" {
				rotator.SerializeCompressed(ar)
			} else {
				rotator.SerializeCompressedShort(ar)
			}
		})
	})
}

// addCppSerializer gives a struct its NetSerialize, if a trial of that runs to its end. No bit of one can be skipped.
func (in *Interp) addCppSerializer(s *scope) {
	r, found := findRoutine(s.withParents(), netSerialize, nil)
	if !found || r.Code == nil {
		in.note(s.Pos, "No file defines %s::NetSerialize, so the members travel back to back.", s.Name)
		return
	}
	custom := &serializer{in: in, t: s.t, body: &body{title: r.title(), code: r.Code}, routine: r}
	if err := custom.rehearse(nil, fresh(s.t).Value); isStop(err) {
		in.note(r.Code.Pos, "%v The members travel back to back instead.", err)
		return
	}
	s.t.Struct.Serializer = custom.serialize
}

// runCpp is run, for a function of C++.
func (s *serializer) runCpp(a *archive) error {
	f := s.in.cppFrame(s.routine, s.routine.Code, nil)
	f.world, f.archive, f.looking, f.pos = a.world, a, a.rehearsal != nil, f.code.Base
	this := a.self
	this.settable = true
	args := []value{{Value: reflect.ValueOf(a)}, {Value: reflect.ValueOf(&packageMap{})}, newVariable(boolType, nil)}
	doubt := s.in.cpp.doubt
	defer func() { s.in.cpp.doubt = doubt }()
	return s.in.run(f, func() { f.callRoutine(s.routine, this, &cppCall{args: evaluatedAll(args), isEvaluated: true}) })
}

func (f *frame) serialize(call string, args ...ast.Expr) value {
	return f.strict("what is serialized", func() value {
		if f.in.needKnown(valueOf(args[0])); f.in.isOpaque(valueOf(args[0]).t) {
			fail("%s is not modelled", typeName(valueOf(args[0]).t))
		}
		f.callArchive(call, &ast.CallExpr{Args: args})
		return makeBool(true)
	})
}

func (f *frame) serializeWith(c *cppCall, serialize func(*core.FArchive)) value {
	return f.strict("what is serialized", func() value {
		f.engine(c.name, func() { serialize(f.archive.FArchive) })
		return makeBool(true)
	})
}

// serializePackedVector has the scales and widths that the quantized vectors have.
func serializePackedVector(f *frame, c *cppCall) value {
	form := strings.TrimPrefix(decl.TypeText(c.callee), c.name)
	t, _ := f.in.types.get("FVector_NetQuantize" + map[string]string{"<10, 24>": "10", "<100, 30>": "100"}[form])
	if !slices.Contains([]string{"<1, 20>", "<10, 24>", "<100, 30>"}, form) {
		f.stop("SerializePackedVector%s is not modelled", form)
	}
	vector := f.argument(c, 0)
	packed := newVariable(t, nil)
	f.write(packed, vector)
	if f.serialize("Serialize", evaluatedAs(c.args[0], packed)); f.archive.IsLoading() {
		f.write(vector, packed)
	}
	return makeBool(true)
}

// checkArchive stops at a call that is not modelled, if it is given the archive.
func (f *frame) checkArchive(c *cppCall, why string) {
	isArchive := func(arg ast.Expr) bool { return valueOf(arg).IsValid() && f.isArchive(valueOf(arg)) }
	if f.archive != nil && slices.ContainsFunc(append(f.arguments(c), &evaluated{value: c.receiver}), isArchive) {
		f.stop("%s", why)
	}
}
