package audit

import (
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/decl"
)

const replicatesSetters = "SetReplicates SetIsReplicated SetIsReplicatedByDefault"

// Engine classes whose objects never travel, with the reason.
var homebodies = []struct{ roots, reason string }{
	{"AGameModeBase AGameMode AGameSession", "exists only on the server. Use the GameState"},
	{"UUserWidget UCommonUserWidget UCommonActivatableWidget", "is a widget, which one machine makes for itself. " +
		"Go through the player controller"},
	{"UGameInstance UGameInstanceSubsystem UEngineSubsystem ULocalPlayerSubsystem", "belongs to no actor, and each " +
		"machine has its own. Use the GameState or the player controller"},
	{"UAnimInstance", "is made by each machine for itself. Use the pawn"},
}

// whyNever says why no object of a class can replicate, whatever a Blueprint child does, or returns "".
func (p *project) whyNever(d *decl.Declaration) string {
	if p.mayTravelByItself(d) {
		return ""
	}
	for _, h := range homebodies {
		if isOneOf(p.root(d), h.roots) {
			return h.reason
		}
	}
	isSealed := has(d.Cpp.Specifiers, "NotBlueprintable") && !has(d.Cpp.Specifiers, "Abstract") &&
		!p.isParent[d.Cpp.Name]
	if isSealed && p.isOff(d) && !p.mentions("SetReplicates SetRemoteRoleForBackwardsCompat") {
		return "does not set bReplicates, and is NotBlueprintable, so no child can. Set it in the constructor"
	}
	return ""
}

// mayTravelByItself reports whether an object that is no actor has taken steps to be replicated.
func (p *project) mayTravelByItself(d *decl.Declaration) bool {
	return len(p.overloads(d, "IsSupportedForNetworking"))+len(p.overloads(d, "CallRemoteFunction")) > 0
}

// isOff reports whether d is an actor whose constructors are all in sight, and leave bReplicates off.
func (p *project) isOff(d *decl.Declaration) bool {
	if !isOneOf(p.root(d), "AActor AInfo") {
		return false
	}
	s, isSet := p.setting(d, "bReplicates", replicatesSetters)
	if isSet {
		return s.value == "false"
	}
	return !slices.ContainsFunc(p.lineage(d), func(d *decl.Declaration) bool {
		return !p.hasAllBodies(d) || strings.Contains(d.Source, "bReplicates")
	})
}

func (p *project) checkClass(d *decl.Declaration) {
	property, rpc := slices.IndexFunc(d.Variables, isTagged), slices.IndexFunc(d.Functions, isRPC)
	p.checkGameState(d)
	if property < 0 && rpc < 0 {
		return
	}
	switch why := p.whyNever(d); {
	case why != "":
		for _, v := range d.Variables {
			if isTagged(v) {
				p.find(neverSent, v.Pos, "%s is never sent: %s %s.", v.Name, d.Cpp.Name, why)
			}
		}
		for _, fn := range d.Functions {
			if isRPC(fn) {
				p.find(neverSent, fn.Pos, "%s never travels: %s %s.", fn.Name, d.Cpp.Name, why)
			}
		}
	case p.isOff(d) && !p.isParent[d.Cpp.Name]:
		p.note(neverSent, d.Pos, "%s has replicated members, and bReplicates is off. They travel only if a Blueprint "+
			"child, or a call of SetReplicates, turns it on.", d.Cpp.Name)
	case rpc >= 0 && p.keepsCallsLocal(d):
		p.find(staysLocal, d.Functions[rpc].Pos,
			"%s runs where it is called: a UObject sends RPCs only if it overrides "+
				"GetFunctionCallspace and CallRemoteFunction.", d.Functions[rpc].Name)
	case isOneOf(p.root(d), "AGameStateBase AGameState"):
		for _, fn := range d.Functions {
			if kindOf(fn) == "Server" {
				p.note(staysLocal, fn.Pos, "No client owns the GameState, so a client's call of %s is dropped.",
					fn.Name)
			}
		}
	}
	if property >= 0 {
		p.checkDormancy(d)
	}
}

func isRPC(fn *decl.Function) bool { return kindOf(fn) != "" }

func (p *project) keepsCallsLocal(d *decl.Declaration) bool {
	return p.root(d) == "UObject" && !p.isParent[d.Cpp.Name] && !has(d.Cpp.Specifiers, "Abstract") &&
		!slices.ContainsFunc(p.lineage(d), func(d *decl.Declaration) bool {
			return hasWord(d.Source, func(word string) bool {
				return word == "CallRemoteFunction" || isUnknownMacro(word)
			})
		})
}

// checkDormancy makes only a note, since any Set node of a Blueprint flushes.
func (p *project) checkDormancy(d *decl.Declaration) {
	s, _ := p.setting(d, "NetDormancy", "")
	wakes := p.mentions("FlushNetDormancy ForceNetUpdate SetNetDormancy")
	if value := decl.Unqualified(s.value); isOneOf(value, "DORM_Initial DORM_DormantAll") && !wakes {
		p.note(neverFlushed, s.Pos, "This actor is dormant, and nothing here calls FlushNetDormancy. "+
			"What C++ writes to it while it sleeps is not sent.")
	}
}

// checkGameState finds the pairing that leaves clients without BeginPlay.
func (p *project) checkGameState(d *decl.Declaration) {
	if p.root(d) != "AGameModeBase" {
		return
	}
	s, _ := p.setting(d, "GameStateClass", "")
	name, _ := strings.CutSuffix(s.value, "::StaticClass()")
	if state := p.types[name]; name == "AGameState" || state != nil && p.root(state) == "AGameState" {
		p.find(mixedFramework, s.Pos,
			"%s is an AGameState, which waits for a match that an AGameModeBase never starts, so "+
				"clients get no BeginPlay. Derive the game mode from AGameMode, or the state from AGameStateBase.",
			name)
	}
}
