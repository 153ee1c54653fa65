package world

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/console/internal/limits"
	"github.com/replbook/replbook/ue/sim"
)

// A Joiner says how a client differs from the usual. Each field may be left out.
type Joiner struct {
	Name    string
	Options string // further login options: ?Team=1
	Version int    // its NetworkVersion
	Token   string // for encryption
}

// issuedToken is the one encryption token that a simulated server knows.
const issuedToken = "ticket"

// keyFor stands in for the service that gives a client and its server the same key for a token.
func keyFor(issued string) func(token string) []byte {
	return func(token string) []byte {
		if token != issued {
			return nil
		}
		key := sha256.Sum256([]byte(token))
		return key[:]
	}
}

// Join starts the next client's handshake.
func (w *World) Join(j Joiner) (*sim.Machine, error) {
	switch {
	case len(w.Sim.Clients) == limits.Clients:
		return nil, fmt.Errorf("%d clients have joined this world, which is the limit", limits.Clients)
	case j.Token != "" && !w.Setup.Encryption:
		return nil, errors.New("a token names an encryption key, and this world has none; " +
			"start one with `new encryption=on`")
	case strings.Contains(j.Name+j.Token, "?"):
		return nil, errors.New("a name or a token cannot contain a ?, which separates login options")
	}
	const actorsOfAPlayer = 3
	if err := w.checkRoom(w.Sim.Server, actorsOfAPlayer, 1); err != nil {
		return nil, err
	}
	options, token := j.Options, cmp.Or(j.Token, issuedToken)
	if options != "" && options[0] != '?' {
		options = "?" + options
	}
	if j.Name != "" {
		options = "?Name=" + j.Name + options
	}
	if w.Setup.Encryption {
		options += "?EncryptionToken=" + token
	}
	m, err := w.Sim.Join(sim.JoinOptions{Options: options, Settings: func(s *ue.NetSettings) {
		s.NetworkVersion = cmp.Or(uint32(j.Version), s.NetworkVersion)
		if w.Setup.Encryption {
			s.EncryptionKey = keyFor(token)
		}
	}})
	if err == nil {
		w.applyLoadTime(m)
	}
	return m, err
}
