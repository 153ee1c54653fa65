package audit

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/decl"
)

func (p *project) checkProperties(d *decl.Declaration) {
	for _, v := range d.Variables {
		if !isTagged(v) {
			continue
		}
		p.checkTravelling(v, 0)
		if onRep := onRepOf(v); onRep != "" {
			p.checkOnRep(d, v, onRep)
		} else if meant := "OnRep_" + v.Name; p.count[meant] <= 2 && p.isIdle(d, meant) {
			p.note(badOnRep, v.Pos, "Nothing here calls %s. To have it called, tag %s with ReplicatedUsing = %[1]s.",
				meant, v.Name)
		}
	}
}

func onRepOf(v *decl.Variable) string {
	if using := decl.Find(v.Cpp.Specifiers, "ReplicatedUsing"); using != nil && using.Value != nil {
		return using.Value.Src
	}
	return ""
}

// isIdle reports whether d has a function that does something, and is named only to declare and to define it.
func (p *project) isIdle(d *decl.Declaration, name string) bool {
	fns := p.functions[member{d.Cpp.Name, name}]
	return len(fns) == 1 && fns[0].Code != nil && len(fns[0].Code.Body.List) > 0 &&
		(p.count[name] == 1 || fns[0].Code.File != fns[0].File)
}

// engineOnReps are those that the plainest parents have. Of any other parent's nothing is assumed.
const engineOnReps = `OnRep_Owner OnRep_Instigator OnRep_ReplicatedMovement OnRep_ReplicateMovement OnRep_IsActive
	OnRep_AttachmentReplication OnRep_Controller OnRep_PlayerState OnRep_IsCrouched OnRep_ReplicatedBasedMovement
	OnRep_RootMotion OnRep_ReplayLastTransformUpdateTimeStamp`

func (p *project) checkOnRep(d *decl.Declaration, v *decl.Variable, name string) {
	fns := p.overloads(d, name)
	i := slices.IndexFunc(fns, func(fn *decl.Function) bool { return fn.Cpp.Reflected })
	mayInherit := !isOneOf(p.root(d), "UObject AActor AInfo APawn ACharacter UActorComponent UAttributeSet") ||
		isOneOf(name, engineOnReps) || !strings.HasPrefix(name, "OnRep")
	switch {
	case i >= 0:
		p.checkOnRepSignature(v, fns[i])
	case len(fns) == 0 && !mayInherit && !p.qualified[member{d.Cpp.Name, name}] && !p.isDeclaredUnseen(d, name):
		p.find(badOnRep, v.Pos, "%s is ReplicatedUsing %s, but %s has no such function.", v.Name, name, d.Cpp.Name)
	case len(fns) > 0 && !fns[len(fns)-1].Cpp.Override && (!fns[len(fns)-1].Cpp.Virtual || !mayInherit):
		p.find(badOnRep, fns[0].Pos, "%s is the OnRep of %s, so it must be a UFUNCTION().", name, v.Name)
	}
}

// isDeclaredUnseen reports whether a name stands before a bracket in the text of d or an ancestor, as under an #if.
func (p *project) isDeclaredUnseen(d *decl.Declaration, name string) bool {
	return slices.ContainsFunc(p.lineage(d), func(d *decl.Declaration) bool {
		return strings.Contains(d.Source, name+"(") || strings.Contains(d.Source, name+" (")
	})
}

func (p *project) checkOnRepSignature(v *decl.Variable, fn *decl.Function) {
	if fn.Result != nil {
		p.find(badOnRep, fn.Pos, "%s is the OnRep of %s, so it must return void.", fn.Name, v.Name)
	}
	if len(fn.Params) != 1 {
		return
	}
	have, want := strings.TrimSuffix(decl.TypeText(fn.Params[0].Type), "&"), decl.TypeText(v.Type)
	isKnown := func(name string) bool {
		return isOneOf(name, "int32 int64 float double FString FName") || p.types[name] != nil
	}
	if have != want && (isKnown(have) && (isKnown(want) || want == "bool") || have == "bool" && isKnown(want)) {
		p.find(badOnRep, fn.Pos, "%s takes %s, but it is given the old value of %s, which is %s.",
			fn.Name, have, v.Name, want)
	}
}

// elementOf strips references and arrays from a type.
func elementOf(t ast.Expr) ast.Expr {
	switch e := t.(type) {
	case *ast.UnaryExpr:
		return elementOf(e.X)
	case *ast.ArrayType:
		return elementOf(e.Elt)
	case *ast.IndexListExpr:
		if decl.NameOf(e) == "TArray" {
			return elementOf(e.Indices[0])
		}
	}
	return t
}

// structOf returns the project's struct that a variable is, or is an array of, or nil.
func (p *project) structOf(v *decl.Variable) *decl.Declaration {
	if d := p.types[decl.NameOf(elementOf(v.Type))]; d != nil && d.Kind == decl.Struct {
		return d
	}
	return nil
}

// checkTravelling checks the type of a property, of an RPC's parameter, or of a member that travels inside one.
func (p *project) checkTravelling(v *decl.Variable, depth int) {
	if name := decl.NameOf(elementOf(v.Type)); name == "TMap" || name == "TSet" {
		advice := "Keep what must travel in a TArray."
		if depth > 0 {
			advice = "Its struct travels: tag it NotReplicated, or make it a TArray."
		}
		p.find(replicatedMap, v.Pos, "%s is a %s, which cannot be sent. %s", v.Name, name, advice)
	}
	d := p.structOf(v)
	if d == nil || p.travelled[d] || depth == deepest {
		return
	}
	p.travelled[d] = true
	p.checkTraits(d)
	if p.serializesItself(d) {
		return
	}
	sent, skipped := p.membersOf(d)
	if len(sent) == 0 && len(skipped) > 0 && p.root(d) == "" && !slices.ContainsFunc(skipped, isReflected) {
		p.find(badStruct, d.Pos, "%s travels, but none of its members is a UPROPERTY, so nothing of it is sent.",
			d.Name)
	}
	for _, inner := range sent {
		if !p.isFastArray(d) || p.isItem(p.structOf(inner)) { // a fast array sends its items alone
			p.checkTravelling(inner, depth+1)
		}
	}
}

func isReflected(v *decl.Variable) bool { return v.Cpp.Reflected }

func (p *project) isFastArray(d *decl.Declaration) bool {
	return d != nil && isOneOf(p.root(d), "FFastArraySerializer FIrisFastArraySerializer")
}

func (p *project) isItem(d *decl.Declaration) bool {
	return d != nil && p.root(d) == "FFastArraySerializerItem"
}

// serializesItself reports whether a struct may have code that decides what is sent of it.
func (p *project) serializesItself(d *decl.Declaration) bool {
	return len(p.overloads(d, "NetSerialize")) > 0 || p.uses[d.Name]&inOwnMacro != 0 ||
		p.mentions(d.Name+"NetSerializer") || slices.Contains(d.Cpp.Traits, "WithNetSerializer") ||
		!p.isFastArray(d) && len(p.overloads(d, "NetDeltaSerialize")) > 0
}

func (p *project) membersOf(d *decl.Declaration) (sent, skipped []*decl.Variable) {
	for _, d := range p.lineage(d) {
		for _, v := range d.Variables {
			if !has(v.Specifiers, "NotReplicated") {
				sent = append(sent, v)
			} else if !v.Cpp.Static {
				skipped = append(skipped, v)
			}
		}
	}
	return sent, skipped
}

// checkTraits looks for a serializer that the engine is not told of.
func (p *project) checkTraits(d *decl.Declaration) {
	isUnread := p.uses[d.Name]&inOwnMacro != 0 || p.uses[d.Name]&inTraits != 0 && len(d.Cpp.Traits) == 0 ||
		p.mentions("TEnableIf enable_if_t")
	isSerializer := func(trait string) bool { return strings.HasSuffix(trait, "Serializer") }
	if isUnread || slices.ContainsFunc(d.Cpp.Traits, isSerializer) {
		return
	}
	const message = "The engine never calls %s::%s, since no TStructOpsTypeTraits<%[1]s> says With%[2]sr = true."
	if fns := p.functions[member{d.Name, "NetDeltaSerialize"}]; len(fns) > 0 {
		p.find(badFastArray, fns[0].Pos, message, d.Name, "NetDeltaSerialize")
	} else if fns := p.functions[member{d.Name, "NetSerialize"}]; len(fns) > 0 {
		p.find(badStruct, fns[0].Pos, message, d.Name, "NetSerialize")
	}
}

func (p *project) checkMembers(d *decl.Declaration) {
	for _, v := range d.Variables {
		if isTagged(v) {
			p.find(badStruct, v.Pos,
				"%s is a member of a struct, and cannot be tagged to replicate. Every UPROPERTY of %s "+
					"travels when a replicated property holds it.", v.Name, d.Name)
		}
	}
}
