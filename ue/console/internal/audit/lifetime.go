package audit

import (
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/cpp"
	"github.com/replbook/replbook/ue/console/internal/decl"
)

const lifetimeFunction = "GetLifetimeReplicatedProps"

// A list is the raw text of a class's GetLifetimeReplicatedProps.
type list struct {
	words map[string]bool
	open  bool // a helper, a macro or an #include may add to it
	// An ancestor's hands the array to other code, which may list the properties of any child by reflection.
	inheritsOpen, handsOn bool
}

func (p *project) listOf(d *decl.Declaration) list {
	l := p.ownList(d)
	l.inheritsOpen = slices.ContainsFunc(p.lineage(d)[1:], func(d *decl.Declaration) bool {
		return p.ownList(d).handsOn
	})
	return l
}

func (p *project) ownList(d *decl.Declaration) list {
	l := list{words: map[string]bool{}}
	for _, fn := range p.functions[member{d.Cpp.Name, lifetimeFunction}] {
		if fn.Code == nil || len(fn.Params) != 1 {
			continue
		}
		var before, last string
		for word := range cpp.Words(fn.Code.Src) {
			l.handsOn = l.handsOn || word == fn.Params[0].Name && before != lifetimeFunction &&
				before != "GetLifetimeBlueprintReplicationList"
			l.open = l.open || l.handsOn || isUnknownMacro(word) || last == "#" && word == "include"
			l.words[word], before, last = true, last, word
		}
	}
	return l
}

// isUnlisted reports whether it is certain that nothing lists a tagged variable of a class with that list.
func (p *project) isUnlisted(v *decl.Variable, l list) bool {
	return len(l.words) > 0 && !l.open && !l.inheritsOpen && !l.words[v.Name] && len(p.listings[v]) == 0
}

func (p *project) checkLifetime(d *decl.Declaration) {
	if d.Cpp.Lifetime == nil {
		p.checkNoLifetime(d)
		return
	}
	l := p.listOf(d)
	for _, v := range d.Variables {
		if isTagged(v) && p.isUnlisted(v, l) {
			p.find(notListed, v.Pos,
				"%s is tagged to replicate, but %s::%s does not list it, so it is not sent, unless "+
					"your engine registers it unasked. Add DOREPLIFETIME(%[2]s, %[1]s).",
				v.Name, d.Cpp.Name, lifetimeFunction)
		}
	}
	if !l.words[lifetimeFunction] && !l.open && p.inheritsProperties(d) {
		p.find(noSuper, d.Cpp.Lifetime.Pos,
			"%s::%s does not call Super::%[2]s, so what it inherits from %s is not listed.",
			d.Cpp.Name, lifetimeFunction, d.Parent)
	}
	for _, entry := range d.Cpp.Lifetime.Entries {
		if v := p.listed(d, entry); v != nil && isEngineListing(entry.Macro) {
			p.checkEntry(listing{entry, d}, v)
		}
	}
}

func (p *project) checkNoLifetime(d *decl.Declaration) {
	i := slices.IndexFunc(d.Variables, isTagged)
	if i < 0 {
		return
	}
	elsewhere := p.qualified[member{d.Cpp.Name, lifetimeFunction}] || p.uses[d.Cpp.Name]&inListing != 0 ||
		p.uses[d.Variables[i].Name]&inOwnMacro != 0 && p.uses[d.Cpp.Name]&inOwnMacro != 0
	if p.hasAllBodies(d) && !elsewhere {
		p.find(noLifetime, d.Variables[i].Pos, "%s is tagged to replicate, but no file defines %s::%s to list it.",
			d.Variables[i].Name, d.Cpp.Name, lifetimeFunction)
	} else {
		p.note(unread, d.Pos, "%s::%s is not in these files, so what it lists was not checked.",
			d.Cpp.Name, lifetimeFunction)
	}
}

// inheritsProperties reports whether an ancestor is known to list something. Every actor and component does.
func (p *project) inheritsProperties(d *decl.Declaration) bool {
	root := p.root(d)
	return strings.HasPrefix(root, "A") || strings.HasSuffix(root, "Component") ||
		slices.ContainsFunc(p.lineage(d)[1:], func(d *decl.Declaration) bool { return len(entriesOf(d)) > 0 })
}

func (p *project) checkEntry(entry listing, v *decl.Variable) {
	adds := func(l listing) bool { return strings.HasPrefix(l.Macro, "DOREP") && isEngineListing(l.Macro) }
	if !adds(entry) {
		return
	}
	if !isTagged(v) {
		p.find(notTagged, entry.Pos, "%s is listed, but its declaration at %v is not UPROPERTY(Replicated). "+
			"A development build stops here.", v.Name, v.Pos)
		return
	}
	listings := p.listings[v]
	for _, first := range listings[:min(len(listings), deepest)] {
		comesFirst := first.in == entry.in && first.Line < entry.Line ||
			first.in.Cpp.Name == entry.in.Parent && entry.in.Cpp.Lifetime.CallsSuper
		if comesFirst && adds(first) && first.Condition != entry.Condition && isPlain(first.in) && isPlain(entry.in) {
			p.find(listedTwice, entry.Pos, "%s is listed with %s here, and with %s at %v. To change an inherited "+
				"condition, use RESET_REPLIFETIME_CONDITION.", v.Name, entry.Condition, first.Condition, first.Pos)
			return
		}
	}
}

// isPlain reports whether a class's list was read in full.
func isPlain(d *decl.Declaration) bool { return len(d.Cpp.Lifetime.Unread) == 0 }
