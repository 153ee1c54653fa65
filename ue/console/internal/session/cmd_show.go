package session

import (
	"fmt"
	"slices"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/inspect"
	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/world"
	"github.com/replbook/replbook/ue/console/output"
)

// Inspector returns a view of the engine's structures in the current world.
func (s *Session) Inspector() inspect.Inspector {
	return inspect.Inspector{World: s.world}
}

// subject resolves a word such as gun, door.Lock or gun.Ammo, which must have an object by now.
func (s *Session) subject(word string) (journal.Subject, error) {
	subject, err := s.world.Journal.Subject(word)
	if err == nil && subject.Object == nil {
		err = fmt.Errorf("no machine has %s yet", subject.Name)
	}
	return subject, err
}

// actor resolves a word that must name an actor.
func (s *Session) actor(word string) (*ue.AActor, error) {
	subject, err := s.subject(word)
	if err != nil {
		return nil, err
	}
	actor := ue.Cast[ue.AActor](subject.Object)
	if actor == nil || subject.Path != "" {
		return nil, fmt.Errorf("%s is not an actor", word)
	}
	return actor, nil
}

var showCommand = &command{
	name:    "show",
	usage:   "show ACTOR [all]\nshow ACTOR.PROPERTY",
	summary: "Shows one actor on every machine, side by side",
	details: `
A value that differs from the server's is marked ≠. Of the engine's own properties it shows only the
role and those that have been changed, unless you say ´all´.`,
	example:  lostUpdate + "show gun",
	complete: positional(labels, keywords("all"), nil),
	run:      showObject,
}

func showObject(c *call) error {
	all := c.takeAll()
	if err := c.want(1, 1, "an actor; `actors` lists them"); err != nil {
		return err
	}
	subject, err := c.subject(c.words[0])
	if err != nil {
		return err
	}
	if subject.Function != nil {
		return fmt.Errorf("%s is a function; `why %[1]s` tells what became of its last call", c.words[0])
	}
	in := c.Inspector()
	if !slices.ContainsFunc(in.Copies(subject.Object), func(o *ue.UObject) bool { return o != nil }) {
		c.say("No machine has %s any more.", subject.Name)
		return nil
	}
	rows := in.Compare(subject.Object, all || subject.Property != nil)
	if subject.Property != nil {
		rows = slices.DeleteFunc(rows, func(r inspect.Row) bool { return r.Name != subject.Property.Name })
	}
	return c.view(in.Show(subject.Object, rows), nil)
}

var actorsCommand = &command{
	name:     "actors",
	usage:    "actors [Class]",
	summary:  "Lists the actors, and the role of each machine's copy",
	details:  "Yours come first. A dot means that the machine has no copy.",
	example:  "spawn Weapon gun\nsettle\nactors",
	complete: positional(classes, nil),
	run: func(c *call) error {
		if err := c.want(0, 1, ""); err != nil {
			return err
		}
		actors := c.world.Actors()
		if c.args != "" {
			class, err := c.world.FindClass(c.args)
			if err != nil {
				return err
			}
			if actors = slices.DeleteFunc(actors, func(o *ue.UObject) bool { return !o.IsA(class) }); len(actors) == 0 {
				c.say("No machine has an actor of class %s.", class.GetName())
				return nil
			}
		}
		return c.view(c.Inspector().Actors(actors), nil)
	},
}

var ownerCommand = &command{
	name:    "owner",
	usage:   "owner ACTOR",
	summary: "Follows an actor's owners to its owning connection",
	example: `
spawn Weapon gun
gun.SetOwner(pawn1)
settle
owner gun`,
	complete: positional(labels, nil),
	run: func(c *call) error {
		if err := c.want(1, 1, "an actor"); err != nil {
			return err
		}
		actor, err := c.actor(c.words[0])
		if err != nil {
			return err
		}
		return c.view(c.Inspector().Owner(&actor.UObject), nil)
	},
}

var mapCommand = &command{
	name:    "map",
	usage:   "map [ACTOR ...]",
	summary: "Draws viewers, actors and cull circles from above",
	details: `
Everything is where the server has it. Given one actor, it draws that actor's own cull circle. Under a replication
graph it also draws the grid's cells. If there are sublevels, a table says which machines have each.`,
	example: `
pawn2.Location = FVector{30000, 0, 0}
spawn Weapon gun Location=FVector{8000, 5000, 0}
run 6s
map`,
	complete: labels,
	run:      drawMap,
}

func drawMap(c *call) error {
	var actors []*ue.AActor
	server := c.world.All()[0].World
	for _, word := range c.words {
		actor, err := c.actor(word)
		if err != nil {
			return err
		}
		if actor.IsPendingKill() || actor.GetWorld() != server {
			return fmt.Errorf("the server has no %s, so it is not on the map", word)
		}
		actors = append(actors, actor)
	}
	if len(actors) == 0 {
		actors = slices.DeleteFunc(server.Actors(), func(a *ue.AActor) bool {
			return !world.IsSpatial(a) || c.world.IsViewTarget(a)
		})
	}
	c.cause(output.Effect{Kind: output.MapShown})
	return c.view(c.Inspector().Map(actors, len(c.words) == 1), nil)
}
