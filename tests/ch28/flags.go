package ch28

import "github.com/replbook/replbook/ue"

// A Minimap is one machine's own, and lasts as long as its world.
type Minimap struct {
	Held [3]int // how many flags are nobody's, team 1's and team 2's
}

// An AFlag belongs to whichever team took it last.
type AFlag struct {
	ue.AActor
	Team int32 `ue:"ReplicatedUsing=OnRep_Team"`

	counted   bool // these two are for the flag's own use
	countedAs int32
}

// Construct makes it replicate.
func (f *AFlag) Construct() {
	f.AActor.Construct()
	f.BReplicates, f.BAlwaysRelevant = true, true
}

// GetLifetimeReplicatedProps lists its team.
func (f *AFlag) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	f.AActor.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME(out, &f.Team)
}

func (f *AFlag) minimap() *Minimap { return ue.GetSubsystem[Minimap](f.GetWorld()) }

// BeginPlay puts the flag on this machine's minimap.
func (f *AFlag) BeginPlay() {
	f.counted, f.countedAs = true, f.Team
	f.minimap().Held[f.Team]++
}

// OnRep_Team moves it to its new team.
func (f *AFlag) OnRep_Team(old int32) {
	if f.counted {
		f.minimap().Held[f.countedAs]--
		f.BeginPlay()
	}
}

// EndPlay takes it off.
func (f *AFlag) EndPlay() {
	f.minimap().Held[f.countedAs]--
}
