package session

import (
	"fmt"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/limits"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/console/internal/world"
)

var spawnCommand = &command{
	name:    "spawn",
	usage:   "spawn Class label [Field=value ...] [count=N]",
	summary: "Spawns an actor on the current machine",
	details: `
The fields are set before BeginPlay. ´count=3´ makes ´label1´, ´label2´ and ´label3´. What a client
spawns stays on that client. If the class has a property called Count, write that with its capital.`,
	example: `
spawn Weapon gun Ammo=5 Location=FVector{500, 0, 0}
spawn Weapon spare count=3`,
	effect:   changes,
	complete: completeActor,
	run:      spawn,
}

var placeCommand = &command{
	name:    "place",
	usage:   "place Class label [map NAME] [sublevel NAME] [Field=value ...] [count=N]\nplace",
	summary: "Puts an actor in the map, for the next `new`",
	details: `
Every machine loads the map for itself, so a placed actor is there even if it does not replicate.
Placing a label again replaces it. Alone, ´place´ lists the map.

Naming a ´map´ or a ´sublevel´ makes it. A game starts in the map Floor. A server starts with all of its
map's sublevels, and a client with none: ´LoadStreamLevel("Cave")´ and ´UnloadStreamLevel("Cave")´ act
on a client for itself, and on the server for everybody.`,
	example: `
place Weapon trophy Ammo=1
new
on c1 expect trophy.Ammo == 1`,
	effect:   prepares,
	complete: completeActor,
	run:      place,
}

func completeActor(s *Session, before []string, word string) []string {
	if len(before) == 0 {
		return s.world.ClassNames()
	}
	class, err := s.world.FindClass(before[0])
	if err != nil || len(before) == 1 {
		return nil
	}
	start, offers := s.world.Lang.CompleteSetting(class, word)
	return append(prefixed(word[:start], offers), "count=")
}

// An actorOrder is the arguments of spawn and place.
type actorOrder struct {
	class    *ue.UClass
	labels   []string
	settings []string
}

func parseOrder(c *call) (order actorOrder, err error) {
	if err = c.want(1, len(c.words), "a class and a label"); err != nil {
		return order, err
	}
	if order.class, err = c.world.FindActorClass(c.words[0]); err != nil {
		return order, err
	}
	if len(c.words) == 1 || strings.Contains(c.words[1], "=") {
		return order, c.misuse("the actor needs a label, as in `%s %s %s`",
			c.command.name, c.words[0], strings.ToLower(order.class.GetName()))
	}
	order.labels = []string{c.words[1]}
	for _, word := range c.words[2:] {
		name, value, _ := strings.Cut(word, "=")
		if name != "count" && (!strings.EqualFold(name, "count") || order.class.FindProperty(name) != nil) {
			order.settings = append(order.settings, word)
			continue
		}
		count, err := number("count", value, 1, limits.Actors)
		if err != nil {
			return order, err
		}
		order.labels = nil
		for i := range count {
			order.labels = append(order.labels, fmt.Sprint(c.words[1], i+1))
		}
	}
	return order, nil
}

func spawn(c *call) error {
	order, err := parseOrder(c)
	if err != nil {
		return err
	}
	for _, label := range order.labels {
		if err := c.world.CheckFree(label); err != nil {
			return err
		}
	}
	c.world.Lang.SetContext(c.ctx)
	return c.world.Spawn(order.class, order.labels, order.settings)
}

func place(c *call) error {
	if len(c.words) == 0 {
		c.effect = looks
		c.listMap()
		return nil
	}
	where, err := cutPlace(c)
	if err != nil {
		return err
	}
	order, err := parseOrder(c)
	if err != nil {
		return err
	}
	for _, setting := range order.settings {
		if err := c.world.Lang.CheckSetting(order.class, setting); err != nil {
			return err
		}
	}
	replaced := map[string]bool{}
	var added []world.Placement
	for _, label := range order.labels {
		if err := c.world.CheckLabel(label); err != nil {
			return err
		}
		replaced[strings.ToLower(label)] = true
		where.Class, where.Label, where.Settings = order.class.GetName(), label, order.settings
		added = append(added, where)
	}
	kept := slices.DeleteFunc(slices.Clone(c.project.Map), func(p world.Placement) bool {
		return replaced[strings.ToLower(p.Label)]
	})
	if len(kept)+len(added) > limits.Actors {
		return fmt.Errorf("the map holds at most %s", text.Count(limits.Actors, "actor"))
	}
	kept = append(kept, added...)
	if err := world.CheckPlaces(kept); err != nil {
		return err
	}
	c.project.Map = kept
	c.world.Upcoming = c.project.Map
	return nil
}

// cutPlace takes `map NAME` and `sublevel NAME` out of the call's words.
func cutPlace(c *call) (where world.Placement, err error) {
	names := map[string]*string{"map": &where.Map, "sublevel": &where.Sublevel}
	for i := 2; i < len(c.words); {
		word := strings.ToLower(c.words[i])
		switch name := names[word]; {
		case name == nil:
			i++
		case i+1 == len(c.words) || strings.Contains(c.words[i+1], "=") || unquote(c.words[i+1]) == "":
			return where, c.misuse("%s needs a name after it", word)
		case *name != "":
			return where, c.misuse("an actor is in one %s", word)
		default:
			*name = unquote(c.words[i+1])
			c.words = slices.Delete(c.words, i, i+2)
		}
	}
	if ue.FirstMap.IsEqual(ue.FName(where.Map)) {
		where.Map = ""
	}
	return where, nil
}

func (s *Session) listMap() {
	if len(s.project.Map) == 0 {
		s.say("The map is an empty floor.")
	}
	var t text.Table
	for _, p := range s.project.Map {
		words := p.Settings
		if p.Sublevel != "" {
			words = append([]string{"sublevel", p.Sublevel}, words...)
		}
		if p.Map != "" {
			words = append([]string{"map", p.Map}, words...)
		}
		t.Row(p.Label, p.Class, strings.Join(words, " "))
	}
	s.emit(t.Block())
}
