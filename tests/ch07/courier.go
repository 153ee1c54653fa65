// Package ch07 holds the tests of chapter 7, and a long delivery to make.
package ch07

import "github.com/replbook/replbook/ue"

// Window is how many of its channel's places a courier may fill with pages.
const Window = 100

// ACourier takes a long document to the player who owns it, in reliable calls.
type ACourier struct {
	ue.AActor
	Waiting  []string // on the server: the pages not yet sent
	Received []string // on the client

	ClientPage    func(page string) `ue:"Client,Reliable"`
	ServerGotPage func()            `ue:"Server,Reliable"`

	onTheirWay int
}

// Construct makes the courier replicate.
func (c *ACourier) Construct() {
	c.AActor.Construct()
	c.BReplicates = true
}

// Tick runs on both machines.
func (c *ACourier) Tick(float32) {
	for len(c.Waiting) > 0 && c.onTheirWay < Window {
		c.ClientPage(c.Waiting[0])
		c.Waiting = c.Waiting[1:]
		c.onTheirWay++
	}
}

// ClientPage_Implementation runs on the client.
func (c *ACourier) ClientPage_Implementation(page string) {
	c.Received = append(c.Received, page)
	c.ServerGotPage()
}

// ServerGotPage_Implementation runs on the server.
func (c *ACourier) ServerGotPage_Implementation() {
	c.onTheirWay = max(c.onTheirWay-1, 0)
}
