//go:build !js

package terminal_test

import (
	"log"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console"
	"github.com/replbook/replbook/ue/terminal"
)

type ALantern struct {
	ue.AActor
	Lit bool `ue:"Replicated"`
}

func (l *ALantern) Construct() {
	l.AActor.Construct()
	l.BReplicates = true
}

func (l *ALantern) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	l.AActor.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME(out, &l.Lit)
}

func (l *ALantern) Kindle() { l.Lit = true }

func ExampleRun() {
	err := terminal.Run(console.Options{Classes: ue.Register[ALantern]})
	if err != nil {
		log.Fatal(err)
	}
}
