//go:build !js

package terminal_test

import (
	"log"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console"
	"github.com/replbook/replbook/ue/terminal"
)

type ABrazier struct {
	ue.AActor
	Lit bool `ue:"Replicated"`
}

func (b *ABrazier) Construct() {
	b.AActor.Construct()
	b.BReplicates = true
}

func (b *ABrazier) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	b.AActor.GetLifetimeReplicatedProps(out)
	ue.DOREPLIFETIME(out, &b.Lit)
}

func (b *ABrazier) Kindle() { b.Lit = true }

func ExampleRun() {
	err := terminal.Run(console.Options{Classes: ue.Register[ABrazier]})
	if err != nil {
		log.Fatal(err)
	}
}
