package session

import (
	"errors"

	"github.com/replbook/replbook/ue/console/internal/lang"
	"github.com/replbook/replbook/ue/console/output"
)

var expectCommand = &command{
	name:    "expect",
	usage:   "expect CONDITION",
	summary: "Fails, with both sides' values, unless a condition holds",
	details: "It is silent when it holds. A script of ´expect´ lines is a test: see ´help scripts´.",
	example: `
spawn Weapon gun
settle
on c1 expect gun.Ammo == 30 && gun.Role == ROLE_SimulatedProxy`,
	effect:   marks,
	complete: expressions,
	run: func(c *call) error {
		if c.args == "" {
			return c.want(1, 1, "a condition")
		}
		c.cause(output.Effect{Kind: output.Checked})
		c.world.Lang.SetContext(c.ctx)
		return c.markUnmet(c.world.Lang.Expect(c.args))
	},
}

// markUnmet makes the error of a false expectation an ErrExpect that names its machine.
func (s *Session) markUnmet(err error) error {
	if !errors.As(err, new(*lang.ExpectError)) {
		return err
	}
	return lineError{unmet("on " + s.world.Current.Name + ", " + err.Error()), lineOf(err)}
}

// unmet is the error of an expectation that did not hold.
type unmet string

func (u unmet) Error() string { return string(u) }
func (unmet) Unwrap() error   { return ErrExpect }
