package lang

import (
	"go/ast"
	"reflect"

	"github.com/replbook/replbook/ue/console/internal/decl"
)

// An iterator is a place in an array, or in a list of actors.
type iterator struct {
	list value
	at   int
	born *stop // the doubt under which it was made
}

func init() {
	addCppBuiltin("TArray.CreateIterator TArray.CreateConstIterator", func(f *frame, c *cppCall) value {
		f.in.needKnown(c.receiver)
		return f.iterate(c.receiver)
	})
	addCppBuiltin("UWorld.GetPlayerControllerIterator", func(f *frame, _ *cppCall) value {
		return f.iterate(f.actorsOf(ast.NewIdent("APlayerController")))
	})
	addCppBuiltin("TActorRange", func(f *frame, c *cppCall) value { return f.actorsOf(c.template) })
	addCppBuiltin("iterator.GetIndex", func(_ *frame, c *cppCall) value {
		return makeInt(intType, int64(asIterator(c.receiver).at))
	})
	addCppBuiltin("iterator.RemoveCurrent", func(f *frame, c *cppCall) value {
		it := asIterator(c.receiver)
		index := evaluatedAll([]value{makeInt(intType, int64(it.at))})
		f.advance(it, -1)
		return removeElements(f, &cppCall{receiver: it.list, args: index, isEvaluated: true})
	})
}

func (f *frame) iterate(list value) value {
	return value{Value: reflect.ValueOf(&iterator{list: list, born: f.in.cpp.doubt})}
}

func (f *frame) actorsOf(class ast.Expr) value {
	named := f.classNamed(decl.NameOf(class))
	f.in.needKnown(named)
	return allActors(f, &ast.CallExpr{Args: evaluatedAll([]value{named})})
}

func asIterator(v value) *iterator {
	if !v.IsValid() {
		return nil
	}
	it, _ := reflect.TypeAssert[*iterator](v.Value)
	return it
}

func (f *frame) advance(it *iterator, by int) {
	if it.born != f.in.cpp.doubt {
		f.in.needCertainty()
	}
	it.at += by
}

// dereferenced returns the element that v is at, if it is an iterator, and otherwise v.
func (f *frame) dereferenced(v value) value {
	it := asIterator(v)
	if it == nil {
		return v
	}
	if it.at < 0 || it.at >= it.list.Len() {
		f.stop("the iterator is past the end, and Unreal would crash")
	}
	return f.in.element(it.list, it.at)
}
