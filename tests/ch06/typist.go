// Package ch06 holds the tests of chapter 6, and a stream of keys to put together.
package ch06

import "github.com/replbook/replbook/ue"

// ATypist sends a player's keys to the server. None may wait for a resend, so the calls are unreliable.
type ATypist struct {
	ue.AActor
	Typed string // on the server: every key so far, with ? for one that never came

	ServerKeys func(number uint8, keys string) `ue:"Server"`

	newest uint8  // the number of the latest key that this machine knows of
	recent string // on the client: the latest keys, oldest first
}

// Construct makes the typist replicate.
func (t *ATypist) Construct() {
	t.AActor.Construct()
	t.BReplicates = true
}

// Press runs on the owning client. Each call repeats the two keys before, in case their own calls were lost.
func (t *ATypist) Press(key byte) {
	t.newest++
	t.recent = t.recent[max(len(t.recent)-2, 0):] + string(key)
	t.ServerKeys(t.newest, t.recent)
}

// ServerKeys_Implementation is given up to three keys, and the number of the last.
func (t *ATypist) ServerKeys_Implementation(number uint8, keys string) {
	for fresh := int(number - t.newest); fresh > 0; fresh-- {
		if fresh > len(keys) {
			t.Typed += "?"
		} else {
			t.Typed += string(keys[len(keys)-fresh])
		}
	}
	t.newest = number
}
