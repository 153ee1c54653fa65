package session

import (
	"fmt"

	"github.com/replbook/replbook/ue/console/internal/limits"
	"github.com/replbook/replbook/ue/sim"
)

var settleCommand = &command{
	name:    "settle",
	usage:   "settle",
	summary: "Runs quietly until everything has arrived",
	details: `
That is: logins are done, every awake actor has had its turn, no reliable bunch or property change is
unacked, and no call is queued or in flight. Acks, keep-alives and movement RPCs do not count. After
10 simulated seconds it says what is still busy, and stops.`,
	example: `
net PktLoss=30
spawn Weapon gun
settle
on c1 expect gun.Ammo == 30`,
	effect: changes,
	run:    settle,
}

func settle(c *call) error {
	if err := c.want(0, 0, ""); err != nil {
		return err
	}
	settler := c.world.Sim.NewSettler()
	_, err := c.runFrames(limits.Frames, c.world.Views.NarrateQuietly, func() (bool, error) {
		return settler.Step(), nil
	})
	if busy := settler.Busy; err == nil && busy != nil {
		where := "on " + busy.Machine.Name
		if busy.Conn != nil {
			where += "'s connection to " + c.world.Peer(busy.Conn)
		}
		if busy.Object != nil {
			where = fmt.Sprintf("for %s %s", c.world.Name(busy.Object), where)
		}
		c.say("Still busy after %d seconds: %s, %s.", sim.SettleSeconds, where, busy.What)
	}
	return err
}
