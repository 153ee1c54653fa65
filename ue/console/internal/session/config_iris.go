package session

import (
	"fmt"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/console/internal/world"
)

// irisOptions are the keys of Unreal's ini files that concern Iris. All are read as a world starts.
var irisOptions = options[world.Setup]{
	switchOption("net.Iris.UseIrisReplication", func(s *world.Setup) *bool { return &s.Iris.Variable }),
	numberOption("net.Iris.MinimumNumberOfFramesBetweenBaselines", 1, 100_000, func(s *world.Setup) *int {
		return &s.Iris.BaselineFrames
	}),
	classOption("FilterConfigs", func(c *world.IrisClassConfig, fields map[string]string) (bool, error) {
		i, err := choice("DynamicFilterName", fields["dynamicfiltername"], world.IrisFilters...)
		c.Filter = world.IrisFilters[i]
		return true, err
	}),
	classOption("PrioritizerConfigs", func(c *world.IrisClassConfig, fields map[string]string) (bool, error) {
		name := fields["prioritizername"]
		if strings.EqualFold(name, "Default") {
			name += "Prioritizer"
		}
		i, err := choice("PrioritizerName", name, world.IrisPrioritizers...)
		c.Prioritizer = world.IrisPrioritizers[i]
		return true, err
	}),
	classOption("DeltaCompressionConfigs", func(_ *world.IrisClassConfig, fields map[string]string) (bool, error) {
		return !strings.EqualFold(fields["benabledeltacompression"], "false"), nil
	}),
}

// classOption is a key that has a line for each class, such as (ClassName=/Script/Engine.Pawn,DynamicFilterName=None).
func classOption(
	name string, read func(c *world.IrisClassConfig, fields map[string]string) (wanted bool, err error),
) option[world.Setup] {
	return option[world.Setup]{name: name, set: func(s *world.Setup, value string) error {
		fields := fieldsOf(value)
		c := world.IrisClassConfig{
			Class: classNameOf(fields), Forced: strings.EqualFold(fields["bforceenableonallinstances"], "true"),
		}
		if c.Class == "" {
			return fmt.Errorf("%s needs a class, and no spaces, as in %[1]s=(ClassName=Pawn,...)", name)
		}
		wanted, err := read(&c, fields)
		if wanted && err == nil {
			s.Iris.Classes = append(s.Iris.Classes, c)
		}
		return err
	}}
}

// fieldsOf reads (A=1,B=2), by lower-case name.
func fieldsOf(value string) map[string]string {
	fields := map[string]string{}
	for field := range strings.SplitSeq(strings.Trim(value, "()"), ",") {
		name, value, _ := strings.Cut(field, "=")
		fields[strings.ToLower(strings.TrimSpace(name))] = unquote(strings.TrimSpace(value))
	}
	return fields
}

func classNameOf(fields map[string]string) string {
	path := fields["classname"]
	return path[strings.LastIndexByte(path, '.')+1:]
}

// configuredClass returns the class that a KEY=VALUE is for, if it is for one.
func configuredClass(word string) string {
	_, value, _ := strings.Cut(word, "=")
	return strings.ToLower(classNameOf(fieldsOf(value)))
}

// announceIris says what a new world has made no use of.
func (s *Session) announceIris() {
	if setup := s.world.Setup; setup.Iris.Variable && !setup.UsesIris() {
		s.say("Engine %s has no Iris, and ignores net.Iris.UseIrisReplication: say `new engine=5.5`.",
			setup.Settings.Profile)
	}
	if unknown := s.world.UnknownIrisClasses(); len(unknown) > 0 {
		s.say("Iris's config names what is not declared yet: %s.", text.Some(unknown, 4))
	}
}
