package world

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/iris"
)

// Iris is what a Setup says of Iris.
type Iris struct {
	// Option is iris=on. Variable is net.Iris.UseIrisReplication=1, which an engine without Iris ignores.
	Option, Variable bool
	Classes          []IrisClassConfig
	BaselineFrames   int // net.Iris.MinimumNumberOfFramesBetweenBaselines, or 0 for the default
}

// An IrisClassConfig is one line of the bridge's config. It gives a filter, a prioritizer, or else delta compression.
type IrisClassConfig struct {
	Class, Filter, Prioritizer string
	Forced                     bool
}

// IrisFilters are the dynamic filters that a class can be given.
var IrisFilters = []string{string(iris.NameNone), string(iris.SpatialFilter), string(iris.NotRoutedFilter)}

// IrisPrioritizers are the prioritizers that a class can be given. The last two are defined by newIris.
var IrisPrioritizers = []string{string(iris.NameNone), string(iris.DefaultPrioritizer), "OwnerBoost", "CountLimiter"}

// UsesIris reports whether the game replicates with Iris.
func (s Setup) UsesIris() bool {
	return s.Iris.Option || s.Iris.Variable && s.Settings.Profile >= ue.UE55
}

// CheckIris refuses what Iris cannot be combined with.
func (s Setup) CheckIris() error {
	switch {
	case !s.UsesIris():
		return nil
	case s.Settings.Profile < ue.UE55:
		return fmt.Errorf("engine %s has no Iris, which came in 5.1; say engine=5.5 as well", s.Settings.Profile)
	case !strings.EqualFold(s.Graph, NoGraph):
		return errors.New("a replication graph cannot run under Iris, whose filters do that job; " +
			"say graph=none or iris=off")
	}
	return nil
}

// Iris returns the server's system, or nil.
func (w *World) Iris() *iris.UReplicationSystem { return iris.GetReplicationSystem(w.Sim.Server.World) }

func (w *World) newIris() ue.ReplicationSystem {
	system := iris.New()
	system.(*iris.UReplicationSystem).OnCreated = func(s *iris.UReplicationSystem) {
		if frames := w.Setup.Iris.BaselineFrames; frames > 0 {
			s.MinimumNumberOfFramesBetweenBaselines = frames
		}
		limiter := iris.NewNetObjectCountLimiter(iris.ENetObjectCountLimiterMode_RoundRobin)
		if err := errors.Join(
			s.DefinePrioritizer("OwnerBoost", iris.NewSphereWithOwnerBoostNetObjectPrioritizer()),
			s.DefinePrioritizer("CountLimiter", limiter),
		); err != nil {
			panic(err)
		}
		w.unapplied = slices.Clone(w.Setup.Iris.Classes)
		w.configureIris(s)
	}
	return system
}

// ConfigureIris applies the configs whose classes have been declared since the world began.
func (w *World) ConfigureIris() {
	if len(w.unapplied) > 0 && w.Iris() != nil {
		w.configureIris(w.Iris())
	}
}

// UnknownIrisClasses returns the classes that are configured and not declared.
func (w *World) UnknownIrisClasses() (names []string) {
	for _, c := range w.unapplied {
		names = append(names, c.Class)
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

func (w *World) configureIris(s *iris.UReplicationSystem) {
	w.unapplied = slices.DeleteFunc(w.unapplied, func(c IrisClassConfig) bool {
		class, err := w.FindClass(c.Class)
		if err != nil {
			return false
		}
		switch name := ue.FName(class.GetName()); {
		case c.Filter != "":
			err = s.AddFilterConfig(iris.FObjectReplicationBridgeFilterConfig{
				ClassName: name, DynamicFilterName: ue.FName(c.Filter), BForceEnableOnAllInstances: c.Forced,
			})
		case c.Prioritizer != "":
			err = s.AddPrioritizerConfig(iris.FObjectReplicationBridgePrioritizerConfig{
				ClassName: name, PrioritizerName: ue.FName(c.Prioritizer), BForceEnableOnAllInstances: c.Forced,
			})
		default:
			s.EnableDeltaCompression(class)
		}
		if err != nil {
			w.fail(err)
		}
		return true
	})
}
