package session

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/inspect"
	"github.com/replbook/replbook/ue/console/internal/journal"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/shooter"
)

var graphCommand = &command{
	name:    "graph",
	usage:   "graph [CLIENT | classes]\ngraph route Class POLICY\ngraph team CLIENT N",
	summary: "Shows the replication graph, or changes how it routes a class",
	details: `
Start one with ´new graph=basic´ or ´new graph=shooter´. Alone, ´graph´ lists the global nodes. With a client, it
lists that connection's own, and its viewer's cell. ´graph classes´ gives each class's settings.

The other two forms need the shooter graph, and last until the next ´new´. ´graph team´ puts a player in a team,
whose pawns see each other at any distance; team 0 is none. ´graph route´ gives a class and its descendants a policy:

- ´NotRouted´: to no node.
- ´RelevantAllConnections´, ´RelevantOwnerConnection´: to everybody, or to the owning connection.
- ´RelevantInTurns´: to everybody, two actors a frame, as player states are.
- ´DependsOnOwner´: wherever its owner goes.
- ´Spatialize_Static´, ´Spatialize_Dynamic´, ´Spatialize_Dormancy´: to the grid, placed once, in every frame, or in
  every frame while awake.`,
	example: `
new graph=shooter
spawn Weapon gun
graph route Weapon RelevantAllConnections
graph`,
	complete: completeGraph,
	run:      graph,
}

var policies = shooter.NotRouted.EnumNames()

func completeGraph(s *Session, before []string, word string) []string {
	switch {
	case len(before) > 0 && strings.EqualFold(before[0], "route"):
		return positional(nil, classes, keywords(policies...), nil)(s, before, word)
	case len(before) > 0 && strings.EqualFold(before[0], "team"):
		return positional(nil, clients, nil)(s, before, word)
	}
	return positional(anyOf(clients, keywords("classes", "route", "team")), nil)(s, before, word)
}

func graph(c *call) error {
	g := inspect.GraphOf(c.world.All()[0].World)
	switch {
	case c.world.Setup.UsesIris():
		return errors.New("under Iris there is no graph, but filters: Net.Iris.PrintReplicatedObjects lists them")
	case g == nil:
		return errors.New("this world has no replication graph; start a server with one: new graph=shooter")
	case len(c.words) == 0:
		return c.view(c.Inspector().Graph(g), nil)
	case strings.EqualFold(c.words[0], "classes"):
		return c.view(c.Inspector().GraphClasses(g), c.want(1, 1, ""))
	case strings.EqualFold(c.words[0], "route"):
		c.world.Journal.Steered(journal.Server)
		return routeClass(c, g)
	case strings.EqualFold(c.words[0], "team"):
		c.world.Journal.Steered(journal.Server)
		return setTeam(c, g)
	case !clientPattern.MatchString(c.words[0]):
		return c.misuse("graph does not expect %q", c.words[0])
	}
	m, err := c.graphConnection(g)
	if err != nil {
		return err
	}
	return c.view(c.Inspector().GraphConnection(m), c.want(0, 0, ""))
}

// graphConnection takes the client that the first word names.
func (c *call) graphConnection(g ue.ReplicationGraph) (*ue.UNetReplicationGraphConnection, error) {
	server, _, err := c.ends()
	if err != nil {
		return nil, err
	}
	if m := g.Base().FindConnectionManager(server); m != nil {
		return m, nil
	}
	return nil, errors.New("that client is not connected")
}

func routeClass(c *call, g ue.ReplicationGraph) error {
	if err := c.want(3, 3, "a class and a policy"); err != nil {
		return err
	}
	router, ok := g.(inspect.Router)
	if !ok {
		return errors.New("this graph has no policies to change; the sample game's has: new graph=shooter")
	}
	class, err := c.world.FindClass(c.words[1])
	if err != nil {
		return err
	}
	policy := slices.IndexFunc(policies, func(name string) bool { return strings.EqualFold(name, c.words[2]) })
	switch {
	case ue.Cast[ue.AActor](class.GetDefaultObject()) == nil:
		return fmt.Errorf("%s is not an actor class, and only actors are routed", class.GetName())
	case policy < 0:
		return fmt.Errorf("the policy must be %s, not %q", text.List(policies, "or"), c.words[2])
	}
	c.effect = changes
	router.SetMappingPolicy(class, shooter.EClassRepNodeMapping(policy))
	return nil
}

func setTeam(c *call, g ue.ReplicationGraph) error {
	if err := c.want(3, 3, "a client and a team's number"); err != nil {
		return err
	}
	node := inspect.FindNode[*shooter.TeamNode](g)
	team, err := strconv.ParseUint(c.words[2], 10, 16)
	switch {
	case node == nil:
		return errors.New("this graph has no TeamNode; the sample game's has: new graph=shooter")
	case err != nil || !clientPattern.MatchString(c.words[1]):
		return c.misuse("graph team needs a client, and a number from 0 to 65535")
	}
	c.words = c.words[1:]
	m, err := c.graphConnection(g)
	if err == nil {
		c.effect = changes
		node.SetTeam(m.NetConnection, int(team))
	}
	return err
}
