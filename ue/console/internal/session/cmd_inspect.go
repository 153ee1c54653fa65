package session

import (
	"errors"
	"fmt"
	"strings"

	"github.com/replbook/replbook/ue"
)

// takeAll removes a last word "all" from the arguments, and reports whether there was one.
func (c *call) takeAll() bool {
	last := len(c.words) - 1
	if last < 0 || !strings.EqualFold(c.words[last], "all") {
		return false
	}
	c.words = c.words[:last]
	return true
}

// ends returns both ends of the connection of the client that the first word names. On a client, that
// word may be left out, or be "server". The words after it remain.
func (c *call) ends() (server, client *ue.UNetConnection, err error) {
	m := c.world.Current
	if len(c.words) > 0 && clientPattern.MatchString(c.words[0]) {
		if m.Number == 0 || !strings.EqualFold(c.words[0], "server") {
			m, err = c.world.FindClient(c.words[0])
		}
		c.words = c.words[1:]
	} else if m.Number == 0 {
		err = c.misuse("%s needs a client, such as c1", c.command.name)
	}
	if err != nil {
		return nil, nil, err
	}
	return c.world.Ends(m)
}

// ownEnd is ends for a command that acts on the current machine's end.
func (c *call) ownEnd() (*ue.UNetConnection, error) {
	server, client, err := c.ends()
	switch here := c.world.Current; {
	case err != nil || here.Number == 0:
		return server, err
	case client.Driver.World != here.World:
		return nil, fmt.Errorf("%s is connected only to the server", here.Name)
	}
	return client, nil
}

var channelsCommand = &command{
	name:    "channels",
	usage:   "channels [CLIENT]",
	summary: "Shows this machine's end of a connection, channel by channel",
	details: `
OutReliable and InReliable are the last reliable sequence sent and delivered. OutRec holds the bunches
that are sent and unacked, and InRec those that came ahead of their turn. For the client's end, say ´on c1 channels´.`,
	example: `
spawn Weapon gun
step
channels c1`,
	complete: positional(clients, nil),
	run: func(c *call) error {
		end, err := c.ownEnd()
		if err != nil {
			return err
		}
		return c.view(c.Inspector().Channels(end), c.want(0, 0, ""))
	},
}

var guidsCommand = &command{
	name:    "guids",
	usage:   "guids CLIENT [all]",
	summary: "Lists the NetGUIDs, and what one client knows of each",
	details: "An object with a stable name is introduced by its path, " +
		"which is sent along until a packet that held it is acked.",
	example: `
spawn Weapon gun
step
guids c1`,
	complete: positional(clients, keywords("all"), nil),
	run: func(c *call) error {
		all := c.takeAll()
		server, client, err := c.ends()
		if err != nil {
			return err
		}
		return c.view(c.Inspector().GUIDs(server, client, all), c.want(0, 0, ""))
	},
}

var layoutCommand = &command{
	name:    "layout",
	usage:   "layout Class [all]",
	summary: "Shows a class's FRepLayout: its Parents, Cmds and handles",
	details: `
A handle is what names a leaf on the wire. Inside a dynamic array, handles count from 1 again. Under Iris it shows
the class's protocol instead: its states, and each member's bit of the change mask.`,
	example:  "layout Weapon",
	complete: positional(classes, keywords("all"), nil),
	run: func(c *call) error {
		all := c.takeAll()
		if err := c.want(1, 1, "a class"); err != nil {
			return err
		}
		class, err := c.world.FindClass(c.words[0])
		if err != nil {
			subject, notLabel := c.subject(c.words[0])
			if notLabel != nil {
				return err
			}
			class = subject.Object.GetClass()
		}
		return c.view(c.Inspector().Layout(class, all), nil)
	},
}

var repstateCommand = &command{
	name:    "repstate",
	usage:   "repstate ACTOR [CLIENT]",
	summary: "Shows the server's two histories of an object: the shared one, and a client's",
	details: `
It also takes a subobject, such as ´door.Lock´. With no client it shows them all. Iris keeps no histories, so there it
shows the quantized state that all connections share, and each one's change mask.`,
	example:  lostUpdate + "repstate gun c1",
	complete: positional(labels, clients, nil),
	run:      repstate,
}

func repstate(c *call) error {
	if err := c.want(1, 2, "an actor"); err != nil {
		return err
	}
	subject, err := c.subject(c.words[0])
	if err != nil {
		return err
	}
	var connections []*ue.UNetConnection
	if driver := c.world.All()[0].World.GetNetDriver(); driver != nil {
		connections = driver.ClientConnections
	}
	if c.words = c.words[1:]; len(c.words) > 0 {
		server, _, err := c.ends()
		if err != nil {
			return err
		}
		connections = []*ue.UNetConnection{server}
	}
	switch {
	case len(connections) == 0:
		return errors.New("no client is connected, so nothing is being replicated")
	case subject.Object.IsPendingKill():
		return fmt.Errorf("%s has been destroyed", subject.Name)
	}
	return c.view(c.Inspector().RepState(subject.Object, connections), c.want(0, 0, ""))
}
