package audit

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/object"
)

// A Class is what one class adds to replication.
type Class struct {
	Name       string     `json:"name"`
	Parent     string     `json:"parent"`
	File       string     `json:"file"`
	Line       int        `json:"line"`
	Summary    string     `json:"summary"` // to whom it goes, and how often
	Properties []Property `json:"properties"`
	RPCs       []RPC      `json:"rpcs"`
}

// A Property is a variable that is tagged to replicate.
type Property struct {
	Name      string   `json:"name"`
	Type      string   `json:"type"`
	Line      int      `json:"line"`
	Listed    bool     `json:"listed"`              // false only if that is certain
	Condition string   `json:"condition,omitempty"` // "" if it could not be read
	To        string   `json:"to"`
	OnRep     string   `json:"onRep,omitempty"`
	Always    bool     `json:"notifyAlways,omitempty"`
	PushBased bool     `json:"pushBased,omitempty"`
	FastArray bool     `json:"fastArray,omitempty"`
	Skipped   []string `json:"skippedMembers,omitempty"` // of its struct
}

// An RPC is a function that travels.
type RPC struct {
	Name      string `json:"name"`
	Line      int    `json:"line"`
	Kind      string `json:"kind"`
	Reliable  bool   `json:"reliable"`
	Validated bool   `json:"validated"`
}

var audiences = map[string]string{
	"COND_None": "all that have it", "COND_InitialOnly": "all, once", "COND_OwnerOnly": "the owner",
	"COND_SkipOwner": "all but the owner", "COND_SimulatedOnly": "simulated proxies",
	"COND_AutonomousOnly": "the autonomous proxy", "COND_InitialOrOwner": "all once, then the owner",
	"COND_SimulatedOrPhysics": "simulated proxies, or all under physics", "COND_Custom": "all, while active",
	"COND_ReplayOrOwner": "the owner and replays", "COND_ReplayOnly": "replays", "COND_SkipReplay": "all but replays",
	"COND_SimulatedOnlyNoReplay": "simulated proxies, not replays", "COND_Dynamic": "whomever the game says",
	"COND_Never": "nobody",
}

func (p *project) summarize(d *decl.Declaration) {
	c := Class{Name: d.Cpp.Name, Parent: d.Parent, File: d.File, Line: d.Line, Properties: []Property{}, RPCs: []RPC{}}
	l := p.listOf(d)
	for _, v := range d.Variables {
		if isTagged(v) {
			c.Properties = append(c.Properties, p.describe(d, v, l))
		}
	}
	for _, fn := range d.Functions {
		if isRPC(fn) {
			c.RPCs = append(c.RPCs,
				RPC{fn.Name, fn.Line, kindOf(fn), has(fn.Specifiers, "Reliable"), has(fn.Specifiers, "WithValidation")})
		}
	}
	own, _ := p.setting(d, "bReplicates", replicatesSetters)
	if len(c.Properties)+len(c.RPCs) > 0 || own.value == "true" && own.by == d {
		c.Summary = p.howItTravels(d)
		p.report.Classes = append(p.report.Classes, c)
	}
}

func (p *project) describe(d *decl.Declaration, v *decl.Variable, l list) Property {
	property := Property{Name: v.Name, Type: decl.TypeText(v.Type), Line: v.Line, Listed: true, To: "(not known)"}
	property.OnRep = onRepOf(v)
	if p.isUnlisted(v, l) {
		property.Listed, property.To = false, "nobody: not listed"
	}
	for _, entry := range p.listings[v] {
		if entry.in == d && isEngineListing(entry.Macro) {
			property.Condition, property.To = entry.Condition, cmp.Or(audiences[entry.Condition], entry.Condition)
			property.Always, property.PushBased = entry.NotifyAlways, entry.PushBased
		}
	}
	s := p.structOf(v)
	if property.FastArray = p.isFastArray(s); s != nil && !property.FastArray && !p.serializesItself(s) {
		_, skipped := p.membersOf(s)
		for _, member := range skipped {
			property.Skipped = append(property.Skipped, member.Name)
		}
	}
	return property
}

// engineActor returns the default object of d's root, if that is an actor that the engine here has.
func (p *project) engineActor(d *decl.Declaration) *ue.AActor {
	name, isActor := strings.CutPrefix(p.root(d), "A")
	if class := p.engine.FindClass(name); isActor && class != nil {
		return object.Cast[ue.AActor](class.GetDefaultObject())
	}
	return nil
}

func (p *project) howItTravels(d *decl.Declaration) string {
	root, defaults := p.root(d), p.engineActor(d)
	replicates, _ := p.setting(d, "bReplicates", replicatesSetters)
	switch {
	case p.whyNever(d) != "":
		return "It never replicates."
	case strings.HasSuffix(root, "Component") && replicates.value == "true":
		return "A component: it goes where its actor goes, and as often."
	case strings.HasSuffix(root, "Component"):
		return "A component: once it is set to replicate, it goes where its actor goes, and as often."
	case !strings.HasPrefix(root, "A"):
		return "No actor: it travels only as a subobject of one."
	}
	parts := []string{p.audience(d, defaults)}
	hz := p.number(d, "NetUpdateFrequency", defaults, func(a *ue.AActor) float32 { return a.NetUpdateFrequency })
	if hz == "1" {
		parts = append(parts, "at most once a second")
	} else if hz != "" {
		parts = append(parts, "at most "+hz+" times a second")
	}
	s, _ := p.setting(d, "NetDormancy", "SetNetDormancy")
	if isOneOf(decl.Unqualified(s.value), "DORM_Initial DORM_DormantAll") {
		parts = append(parts, "while it is awake")
	}
	lead := "To "
	if p.isOff(d) {
		lead = "Once bReplicates is on: to "
	}
	return lead + strings.Join(parts, ", ") + "."
}

func (p *project) audience(d *decl.Declaration, defaults *ue.AActor) string {
	isOn := func(field string, byDefault bool) bool {
		s, isSet := p.setting(d, field, "")
		return s.value == "true" || !isSet && byDefault
	}
	cull := p.number(d, "NetCullDistanceSquared", defaults, func(a *ue.AActor) float32 {
		return a.NetCullDistanceSquared
	})
	squared, err := strconv.ParseFloat(cull, 64)
	switch {
	case len(p.overloads(d, "IsNetRelevantFor")) > 0:
		return "the clients that its IsNetRelevantFor picks"
	case isOn("bAlwaysRelevant", defaults != nil && defaults.BAlwaysRelevant):
		return "every client"
	case isOn("bNetUseOwnerRelevancy", false):
		return "the clients that have its owner"
	case isOn("bOnlyRelevantToOwner", defaults != nil && defaults.BOnlyRelevantToOwner):
		return "its owner alone"
	case defaults == nil:
		return "the clients that " + p.root(d) + " makes it relevant to"
	case err != nil || squared < 0:
		return "its owner, and clients within its cull distance"
	}
	return "its owner, and clients within " + text.Rounded(math.Sqrt(squared)/100) + " m"
}

// number returns the literal that a class gives to a field, or else its default. It is "" if neither is known.
func (p *project) number(d *decl.Declaration, field string, defaults *ue.AActor, get func(*ue.AActor) float32) string {
	s, isSet := p.setting(d, field, "Set"+field)
	n, err := strconv.ParseFloat(strings.TrimRight(s.value, "fF"), 32)
	switch {
	case !isSet && defaults != nil && !slices.ContainsFunc(p.lineage(d), p.lacksConstructor):
		n = float64(get(defaults))
	case err != nil:
		return ""
	}
	return strconv.FormatFloat(n, 'f', -1, 32)
}

func (p *project) lacksConstructor(d *decl.Declaration) bool {
	constructors := p.functions[member{d.Cpp.Name, d.Cpp.Name}]
	return len(constructors) > 0 && constructors[0].Code == nil
}
